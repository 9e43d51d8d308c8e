package dev.wavesmith.tables.mir;

import static dev.wavesmith.tables.EnumWriter.constantName;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.tables.Generated;
import dev.wavesmith.tables.Row;
import dev.wavesmith.tables.TableException;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Writes the MIR opcodes as a binary index, and their ids as the constants of {@code Op}.
 *
 * <p>The index is big-endian: the counts of opcodes and of entries (32 bits each); a hash table of
 * 65,536 slots with 1 + id, probed linearly; for each opcode the entries of its operation, suffix
 * and shape; the offset of each entry and of the end (32 bits each); the entries. An entry is a
 * text or a list of 16-bit numbers, and equal entries are stored once.
 */
public final class OpcodeIndexWriter {
  private static final int SLOTS = 1 << 16;

  /** Families so large that passes tell their members apart by trait and operand, not by name. */
  private static final List<String> WITHOUT_CONSTANTS = List.of("IMAGE_", "V_DUAL_", "TBUFFER_");

  private final Map<String, Integer> entries = new LinkedHashMap<>();
  private final Map<String, Integer> operands = new HashMap<>();
  private final Map<String, Integer> traits = new HashMap<>();

  private OpcodeIndexWriter() {}

  public static void write(List<MirOpcode> opcodes, Generated out) throws IOException {
    out.data("dev.wavesmith.isa.opcode.OpcodeData", new OpcodeIndexWriter().index(opcodes));
    StringBuilder source =
        new StringBuilder(
            """
            /** The id of each MIR opcode, apart from image, dual and typed buffer ones. */
            public final class Op {
              private Op() {}

            """);
    for (int id = 0; id < opcodes.size(); id++) {
      String name = opcodes.get(id).name();
      if (WITHOUT_CONSTANTS.stream().noneMatch(name::startsWith)) {
        source.append("  public static final int ").append(name).append(" = " + id + ";\n");
      }
    }
    out.java("dev.wavesmith.isa.opcode.Op", source + "}\n");
  }

  private byte[] index(List<MirOpcode> opcodes) throws IOException {
    StringBuilder records = new StringBuilder();
    for (MirOpcode opcode : opcodes) {
      records.append(packed(text(opcode.operation), text(opcode.suffix), shape(opcode)));
    }
    if (entries.size() >= SLOTS || opcodes.size() >= SLOTS * 3 / 4) {
      throw new TableException("the MIR opcodes have outgrown their 16-bit index");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream data = new DataOutputStream(bytes);
    data.writeInt(opcodes.size());
    data.writeInt(entries.size());
    data.writeBytes(packed(hashTable(opcodes)));
    data.writeBytes(records.toString());
    int offset = data.size() + 4 * (entries.size() + 1);
    for (String entry : entries.keySet()) {
      data.writeInt(offset);
      offset += entry.length() - 1;
    }
    data.writeInt(offset);
    for (String entry : entries.keySet()) {
      data.write(entry.substring(1).getBytes(ISO_8859_1));
    }
    return bytes.toByteArray();
  }

  private static int[] hashTable(List<MirOpcode> opcodes) {
    int[] slots = new int[SLOTS];
    for (int id = 0; id < opcodes.size(); id++) {
      String name = opcodes.get(id).name();
      int slot = (name.hashCode() * 0x9e3779b1) >>> 16;
      for (; slots[slot] != 0; slot = (slot + 1) % SLOTS) {
        if (opcodes.get(slots[slot] - 1).name().equals(name)) {
          throw opcodes.get(id).row.error("the MIR opcode " + name + " is defined twice");
        }
      }
      slots[slot] = id + 1;
    }
    return slots;
  }

  private int shape(MirOpcode opcode) {
    return entry(
        'S',
        packed(
            opcode.defs.size(),
            list(
                opcode.operands(),
                text -> operands.computeIfAbsent(text, t -> operand(t, opcode.row))),
            list(opcode.writes, this::text),
            list(opcode.reads, this::text),
            list(
                List.copyOf(opcode.traits),
                trait -> traits.computeIfAbsent(trait, t -> text(constantName(t)))),
            opcode.size,
            text(opcode.schedulingClass)));
  }

  private int operand(String text, Row row) {
    MirOperand operand = MirOperand.parse(text, row);
    return entry(
        'O',
        packed(
            text(operand.name()),
            text(operand.kind()),
            text(operand.valueType()),
            operand.typeIndex() + 1,
            operand.tiedTo() + 1,
            operand.earlyClobber() ? 1 : 0,
            list(operand.classes(), this::text)));
  }

  private int list(List<String> items, ToIntFunction<String> number) {
    int[] numbers = new int[items.size()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = number.applyAsInt(items.get(i));
    }
    return entry('L', packed(numbers));
  }

  private int text(String text) {
    return entry('T', text);
  }

  /** The kind keeps apart entries with the same bytes, since the reader caches one object each. */
  private int entry(char kind, String bytes) {
    return entries.computeIfAbsent(kind + bytes, key -> entries.size());
  }

  /** Sixteen-bit numbers as a string with one byte in each character. */
  private static String packed(int... numbers) {
    StringBuilder bytes = new StringBuilder();
    for (int number : numbers) {
      bytes.append((char) (number >> 8 & 0xff)).append((char) (number & 0xff));
    }
    return bytes.toString();
  }
}
