package dev.wavesmith.isa.opcode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.isa.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the binary index that the table compiler writes, and makes each opcode when it is first
 * asked for. The table compiler's {@code OpcodeIndexWriter} describes the layout.
 */
final class OpcodeIndex {
  static final OpcodeIndex INSTANCE = new OpcodeIndex();

  private static final int SLOTS = 1 << 16;
  private static final int HEADER = 8;
  private static final int OPCODE_BYTES = 6;
  private static final int TRAITS = Trait.values().length;

  private final byte[] data = OpcodeData.bytes();
  private final int opcodeStart;
  private final int offsetStart;
  // Opcodes have only final fields, so a thread may read this without the lock.
  private final @Nullable Opcode[] opcodes;
  private final @Nullable Object[] entries;

  // Filled at first use, since only the lifter asks by operation.
  private final Map<String, Integer> firstOfOperation = new HashMap<>();
  private int[] nextOfOperation = {};

  private OpcodeIndex() {
    opcodes = new Opcode[u32(0)];
    entries = new Object[u32(4)];
    opcodeStart = HEADER + 2 * SLOTS;
    offsetStart = opcodeStart + OPCODE_BYTES * opcodes.length;
  }

  int count() {
    return opcodes.length;
  }

  @Nullable Opcode find(String name) {
    for (int slot = (name.hashCode() * 0x9e3779b1) >>> 16; ; slot = (slot + 1) % SLOTS) {
      int id = u16(HEADER + 2 * slot) - 1;
      if (id < 0) {
        return null;
      }
      Opcode opcode = get(id);
      if (opcode.name().equals(name)) {
        return opcode;
      }
    }
  }

  /** The opcodes of one row of the tables. */
  synchronized List<Opcode> ofOperation(String operation) {
    if (firstOfOperation.isEmpty()) {
      linkOperations();
    }
    List<Opcode> found = new ArrayList<>();
    for (int id = firstOfOperation.getOrDefault(operation, -1); id >= 0; id = nextOfOperation[id]) {
      found.add(get(id));
    }
    return found;
  }

  private void linkOperations() {
    int[] first = new int[entries.length];
    Arrays.fill(first, -1);
    nextOfOperation = new int[opcodes.length];
    for (int id = opcodes.length - 1; id >= 0; id--) {
      int entry = u16(opcodeStart + OPCODE_BYTES * id);
      nextOfOperation[id] = first[entry];
      first[entry] = id;
    }
    for (int entry = 0; entry < first.length; entry++) {
      if (first[entry] >= 0) {
        firstOfOperation.put(text(entry).toLowerCase(Locale.ROOT), first[entry]);
      }
    }
  }

  Opcode get(int id) {
    Opcode opcode = opcodes[id];
    return opcode != null ? opcode : load(id);
  }

  private synchronized Opcode load(int id) {
    Opcode opcode = opcodes[id];
    if (opcode == null) {
      int at = opcodeStart + OPCODE_BYTES * id;
      opcode = new Opcode(id, text(u16(at)), text(u16(at + 2)), shape(u16(at + 4)));
      opcodes[id] = opcode;
    }
    return opcode;
  }

  @SuppressWarnings("EnumOrdinal") // The table never leaves the process.
  private Opcode.Shape shape(int entry) {
    if (entries[entry] instanceof Opcode.Shape known) {
      return known;
    }
    int[] fields = numbers(entry);
    List<OperandInfo> operands = new ArrayList<>();
    for (int operand : numbers(fields[1])) {
      operands.add(operand(operand));
    }
    boolean[] traits = new boolean[TRAITS];
    for (int trait : numbers(fields[4])) {
      traits[Trait.valueOf(text(trait)).ordinal()] = true;
    }
    Opcode.Shape shape =
        new Opcode.Shape(
            fields[0],
            List.copyOf(operands),
            registers(fields[2]),
            registers(fields[3]),
            traits,
            fields[5],
            text(fields[6]));
    entries[entry] = shape;
    return shape;
  }

  private OperandInfo operand(int entry) {
    if (entries[entry] instanceof OperandInfo known) {
      return known;
    }
    int[] fields = numbers(entry);
    List<RegisterClass> classes = new ArrayList<>();
    for (int name : numbers(fields[6])) {
      classes.add(Objects.requireNonNull(RegisterClass.named(text(name)), text(name)));
    }
    OperandInfo operand =
        new OperandInfo(
            OperandName.valueOf(text(fields[0])),
            OperandKind.valueOf(text(fields[1])),
            text(fields[2]).isEmpty() ? null : ValueType.valueOf(text(fields[2])),
            fields[3] - 1,
            fields[4] - 1,
            fields[5] != 0,
            List.copyOf(classes));
    entries[entry] = operand;
    return operand;
  }

  private List<PhysicalRegister> registers(int entry) {
    List<PhysicalRegister> registers = new ArrayList<>();
    for (int name : numbers(entry)) {
      registers.add(Objects.requireNonNull(PhysicalRegister.named(text(name)), text(name)));
    }
    return List.copyOf(registers);
  }

  private String text(int entry) {
    if (entries[entry] instanceof String known) {
      return known;
    }
    String text = new String(data, start(entry), start(entry + 1) - start(entry), ISO_8859_1);
    entries[entry] = text;
    return text;
  }

  private int[] numbers(int entry) {
    int[] numbers = new int[(start(entry + 1) - start(entry)) / 2];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = u16(start(entry) + 2 * i);
    }
    return numbers;
  }

  private int start(int entry) {
    return u32(offsetStart + 4 * entry);
  }

  private int u16(int at) {
    return (data[at] & 0xff) << 8 | (data[at + 1] & 0xff);
  }

  private int u32(int at) {
    return u16(at) << 16 | u16(at + 2);
  }
}
