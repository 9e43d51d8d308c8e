package dev.wavesmith.mc.dwarf;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Leb128;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Operator;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Section;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.source.TextBuffer;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The source files and positions of a program, and the {@code .debug_line} section they make. */
public final class LineTable {
  /** A source file. The directory is empty for that of the compilation. */
  public record File(
      String directory, String name, @Nullable BigInteger md5, @Nullable String text) {}

  /** The source position of the code that follows. */
  public record Position(
      int file,
      long line,
      long column,
      boolean isStatement,
      boolean startsBlock,
      boolean endsPrologue,
      boolean startsEpilogue,
      long isa,
      long discriminator) {}

  record Row(Symbol address, Position position) {}

  /** The version that numbers files from 0, which naming a file 0 selects. */
  private static final int VERSION_WITH_ROOT = 5;

  private static final int USUAL_VERSION = 4;
  private static final byte[] OPERAND_COUNTS = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};

  // The columns of the directory and file lists, each a content type and its form.
  private static final byte[] PATH_COLUMN = {0x01, 0x1f};
  private static final byte[] DIRECTORY_COLUMN = {0x02, 0x0f};
  private static final byte[] MD5_COLUMN = {0x05, 0x1e};
  private static final byte[] TEXT_COLUMN = {(byte) 0x81, 0x40, 0x1f};

  private final TreeMap<Integer, File> files = new TreeMap<>();
  private final Map<String, Integer> directories = new LinkedHashMap<>();
  private final Map<Section, List<Row>> rows = new LinkedHashMap<>();
  private final Map<String, Integer> stringOffsets = new HashMap<>();
  private final TextBuffer strings = new TextBuffer();
  private int withMd5;

  public @Nullable File file(int number) {
    return files.get(number);
  }

  /** Adds a file, and returns it as it is listed: its directory apart from its name. */
  public File add(int number, File file) {
    File root = files.get(0);
    String directory = root != null && root.directory.equals(file.directory) ? "" : file.directory;
    String name = file.name;
    int slash = name.lastIndexOf('/');
    if (number != 0 && directory.isEmpty() && slash >= 0) {
      directory = name.substring(0, Math.max(slash, 1));
      name = name.substring(slash + 1);
    }
    if (number != 0 && !directory.isEmpty()) {
      directories.putIfAbsent(directory, directories.size() + 1);
    }
    File listed = new File(directory, name, file.md5, file.text);
    files.put(number, listed);
    withMd5 += file.md5 == null ? 0 : 1;
    return listed;
  }

  /** Whether some files have a checksum and others have none. */
  public boolean mixesChecksums() {
    return withMd5 != 0 && withMd5 != files.size();
  }

  /** The lowest number that is skipped below the highest, or 0 if there is none. */
  public int firstMissingNumber() {
    int expected = 1;
    for (int number : files.tailMap(1).keySet()) {
      if (number != expected++) {
        return expected - 1;
      }
    }
    return 0;
  }

  public void addRow(Output output, Position position) {
    List<Row> list = rows.get(output.currentSection());
    if (list == null) {
      list = new ArrayList<>();
      rows.put(output.currentSection(), list);
    }
    list.add(new Row(output.here(), position));
  }

  /** Writes the table for code that has been laid out. */
  public void write(ObjectOutput out) {
    if (files.isEmpty()) {
      return;
    }
    boolean rooted = files.containsKey(0);
    out.switchSection(out.section(Section.Header.of(".debug_line", Elf.SHT_PROGBITS, 0)));
    Symbol end = writeLength(out);
    out.integer(rooted ? VERSION_WITH_ROOT : USUAL_VERSION, 2);
    if (rooted) {
      out.bytes(new byte[] {Long.BYTES, 0});
    }
    Symbol program = writeLength(out);
    out.bytes(LineProgram.parameters());
    out.bytes(OPERAND_COUNTS);
    if (rooted) {
      writeColumnedLists(out);
    } else {
      writePlainLists(out);
    }
    out.label(program, null);
    for (Map.Entry<Section, List<Row>> sequence : rows.entrySet()) {
      new LineProgram(out).write(sequence.getValue(), sequence.getKey());
    }
    out.label(end, null);
    if (rooted) {
      out.switchSection(stringSection(out));
      out.bytes(strings.toBytes());
    }
  }

  /** Writes the distance from after this field to the label that it returns, yet to be defined. */
  static Symbol writeLength(Output out) {
    Symbol start = out.symbols().temporary();
    Symbol end = out.symbols().temporary();
    out.value(Expr.difference(end, start), Integer.BYTES, null);
    out.label(start, null);
    return end;
  }

  private void writePlainLists(Output out) {
    TextBuffer lists = new TextBuffer();
    for (String directory : directories.keySet()) {
      lists.append(directory).appendByte(0);
    }
    lists.appendByte(0);
    for (File file : files.values()) {
      lists.append(file.name).appendByte(0);
      lists.append(Leb128.encode(directories.getOrDefault(file.directory, 0), false));
      // No time and no size.
      lists.appendByte(0).appendByte(0);
    }
    out.bytes(lists.appendByte(0).toBytes());
  }

  private void writeColumnedLists(Output out) {
    File root = files.firstEntry().getValue();
    out.integer(1, 1);
    out.bytes(PATH_COLUMN);
    out.bytes(Leb128.encode(directories.size() + 1L, false));
    writeString(root.directory.isEmpty() ? "." : root.directory, out);
    for (String directory : directories.keySet()) {
      writeString(directory, out);
    }
    boolean hasMd5 = withMd5 == files.size();
    boolean hasText = false;
    for (File file : files.values()) {
      hasText |= file.text != null;
    }
    out.integer(2 + (hasMd5 ? 1 : 0) + (hasText ? 1 : 0), 1);
    out.bytes(PATH_COLUMN);
    out.bytes(DIRECTORY_COLUMN);
    out.bytes(hasMd5 ? MD5_COLUMN : new byte[0]);
    out.bytes(hasText ? TEXT_COLUMN : new byte[0]);
    out.bytes(Leb128.encode(files.size(), false));
    for (Map.Entry<Integer, File> entry : files.entrySet()) {
      File file = entry.getValue();
      writeString(file.name, out);
      int directory = entry.getKey() == 0 ? 0 : directories.getOrDefault(file.directory, 0);
      out.bytes(Leb128.encode(directory, false));
      if (hasMd5 && file.md5 != null) {
        out.integer(Long.reverseBytes(file.md5.shiftRight(Long.SIZE).longValue()), Long.BYTES);
        out.integer(Long.reverseBytes(file.md5.longValue()), Long.BYTES);
      }
      if (hasText) {
        writeString(file.text == null ? "" : file.text, out);
      }
    }
  }

  private void writeString(String text, Output out) {
    Integer offset = stringOffsets.get(text);
    if (offset == null) {
      offset = strings.length();
      stringOffsets.put(text, offset);
      strings.append(text).appendByte(0);
    }
    Expr start = Expr.of(stringSection(out).start());
    out.value(Expr.binary(start, Operator.ADD, Expr.of(offset)), Integer.BYTES, null);
  }

  private static Section stringSection(Output out) {
    return out.section(
        Section.Header.of(".debug_line_str", Elf.SHT_PROGBITS, Elf.SHF_MERGE | Elf.SHF_STRINGS, 1));
  }
}
