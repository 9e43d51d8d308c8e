package dev.wavesmith.disasm.lossless;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.TextBuffer;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;

/** Writes one area: its labels, instructions, blocks and data, in the order of their offsets. */
final class AreaWriter {
  /** What the assembler pads code with: {@code s_nop 0}. */
  static final int NO_OPERATION = 0xbf800000;

  private static final int CODE_END = 0xbf9f0000;

  private static final int KERNEL_ALIGNMENT = 256;
  private static final int SHORTEST_RUN = 8;
  private static final int WORDS_PER_LINE = 4;

  private static final Map<Integer, String> TYPES =
      Map.of(
          Elf.SHT_PROGBITS, "@progbits",
          Elf.SHT_NOBITS, "@nobits",
          Elf.SHT_NOTE, "@note",
          Elf.SHT_INIT_ARRAY, "@init_array",
          Elf.SHT_FINI_ARRAY, "@fini_array",
          Elf.SHT_PREINIT_ARRAY, "@preinit_array");

  private static final String FLAG_LETTERS = "awxMSoGTRe";
  private static final List<Long> FLAGS =
      List.of(
          Elf.SHF_ALLOC,
          Elf.SHF_WRITE,
          Elf.SHF_EXECINSTR,
          Elf.SHF_MERGE,
          Elf.SHF_STRINGS,
          Elf.SHF_LINK_ORDER,
          Elf.SHF_GROUP,
          Elf.SHF_TLS,
          Elf.SHF_GNU_RETAIN,
          Elf.SHF_EXCLUDE);

  private final Area area;
  private final Code code;
  private final Rehearsal rehearsal;
  private final TextBuffer out;

  /** The end of the sized symbols that have started so far. */
  private long coveredUntil;

  AreaWriter(Area area, Code code, Rehearsal rehearsal, TextBuffer out) {
    this.area = area;
    this.code = code;
    this.rehearsal = rehearsal;
    this.out = out;
  }

  static boolean isPadding(int word) {
    return word == 0 || word == NO_OPERATION || word == CODE_END;
  }

  void write() {
    open();
    if (area.startLabel != null) {
      out.append(area.startLabel).append(":\n");
    }
    long at = 0;
    boolean aligned = true;
    while (true) {
      writeSpot(at, aligned);
      if (at >= area.size) {
        return;
      }
      long end = next(area.spots, at);
      long padding = end < area.size ? startOfPadding(at, end) : startOfTail(at);
      while (at < padding) {
        at = writeItem(at, padding);
      }
      aligned = at < end;
      if (aligned && end < area.size) {
        writeAlignment(Bytes.word(area.bytes, (int) at));
      } else if (aligned) {
        writeTail(Bytes.word(area.bytes, (int) at));
      }
      at = end;
    }
  }

  void open() {
    out.append("\n\t.section ");
    out.append(area.name.matches("[\\w.]+") ? area.name : Name.quoted(area.name)).append(",\"");
    for (int index = 0; index < FLAGS.size(); index++) {
      if ((area.flags & FLAGS.get(index)) != 0) {
        out.append(FLAG_LETTERS.charAt(index));
      }
    }
    out.append("\",").append(TYPES.getOrDefault(area.type, "@0x" + Integer.toHexString(area.type)));
    if ((area.flags & Elf.SHF_MERGE) != 0) {
      out.append(',').decimal(area.entrySize);
    }
    out.append(area.extraArguments).append('\n');
    if (area.alignment > 1) {
      out.append("\t.p2align ").decimal(Long.numberOfTrailingZeros(area.alignment)).append('\n');
    }
  }

  private void writeSpot(long at, boolean aligned) {
    Area.Spot spot = area.spots.get(at);
    if (spot == null) {
      return;
    }
    for (Name name : spot.endings) {
      out.append("\t.size ").append(name.text()).append(", .-").append(name.text()).append('\n');
    }
    if (!aligned && isAlignedFunction(at) && spot.names.stream().anyMatch(name -> name.isKernel)) {
      writeAlignment(NO_OPERATION);
    }
    // The label comes first, so that what is inserted after a name belongs to both.
    if (spot.label != null) {
      out.append(spot.label).append(":\n");
    }
    for (Name name : spot.names) {
      coveredUntil = Math.max(coveredUntil, at + name.symbol.size());
      if (!name.isDescriptor) {
        out.append(name.symbol.type() == Elf.STT_NOTYPE ? "" : "\n");
        Declarations.writeType(name, out);
        out.append(name.text()).append(":\n");
      }
    }
  }

  private boolean isAlignedFunction(long offset) {
    Area.Spot spot = area.spots.get(offset);
    return area.isCode()
        && area.alignment >= KERNEL_ALIGNMENT
        && offset % KERNEL_ALIGNMENT == 0
        && spot != null
        && spot.names.stream()
            .anyMatch(name -> name.isKernel || name.symbol.type() == Elf.STT_FUNC);
  }

  /** Where the words begin that only pad up to a function at {@code end}; that, if none do. */
  private long startOfPadding(long start, long end) {
    if (end - start < 4 || !isAlignedFunction(end)) {
      return end;
    }
    int filler = Bytes.word(area.bytes, (int) end - 4);
    return filler == NO_OPERATION || filler == 0
        ? startOfRun(Math.max(start, end - KERNEL_ALIGNMENT + 4), end)
        : end;
  }

  /** Where the padding begins that a compiler puts after all code; the end, if there is none. */
  private long startOfTail(long start) {
    int line = code.target.gpu().instructionCacheLine();
    long tail = area.size - code.target.bytesAfterCode();
    if (!area.isCode()
        || tail < start
        || tail == area.size
        || tail % line != 0
        || area.alignment < line
        || area.bytes.length == 0
        || !isPadding(Bytes.word(area.bytes, (int) tail))) {
      return area.size;
    }
    long at = startOfRun(Math.max(start, tail - line + 4), area.size);
    return at <= tail ? at : area.size;
  }

  /** How far back the word before {@code end} repeats, outside of any function. */
  private long startOfRun(long earliest, long end) {
    int filler = Bytes.word(area.bytes, (int) end - 4);
    long at = end;
    while (at - 4 >= Math.max(earliest, coveredUntil) && isPlainWord((int) at - 4, filler)) {
      at -= 4;
    }
    return next(area.remarks, at - 1) < end ? end : at;
  }

  private void writeTail(int filler) {
    int log2 = Integer.numberOfTrailingZeros(code.target.gpu().instructionCacheLine());
    out.append("\t.p2alignl ").decimal(log2).append(", 0x").hex(filler & 0xffffffffL, 8);
    out.append('\n');
    writeRun(code.target.bytesAfterCode() / 4, filler).append('\n');
  }

  private void writeAlignment(int filler) {
    int log2 = Integer.numberOfTrailingZeros(KERNEL_ALIGNMENT);
    if (filler == NO_OPERATION) {
      out.append("\t.p2align ").decimal(log2).append('\n');
    } else {
      out.append("\t.p2alignl ").decimal(log2).append(", 0\n");
    }
  }

  /** Writes what starts at an offset, and returns where it ends. */
  private long writeItem(long at, long limit) {
    if (!area.remarks.isEmpty()) {
      out.append(area.remarks.getOrDefault(at, ""));
    }
    if (area.bytes.length == 0) {
      out.append("\t.zero ").decimal(limit - at).append('\n');
      return limit;
    }
    String block = area.blocks.get(at);
    if (block != null) {
      out.append(block);
      return area.endOfItem(at);
    }
    int start = (int) at;
    if (area.instructions.get(start)) {
      return writeInstruction(start, (int) limit);
    }
    int instruction = area.instructions.nextSetBit(start);
    long end = Math.min(limit, Math.min(next(area.blocks, at), next(area.remarks, at)));
    return writeData(start, (int) (instruction < 0 ? end : Math.min(end, instruction)));
  }

  private int writeInstruction(int at, int limit) {
    int size = area.endOfItem(at) - at;
    int word = Bytes.word(area.bytes, at);
    int run =
        isPadding(word) && at >= coveredUntil
            ? runLength(at, (int) Math.min(limit, next(area.remarks, at)))
            : 0;
    String operand = area.operandAt(at);
    String pinned = area.pinnable.get(at) ? area.pinnedLabels.get((long) at) : null;
    if (pinned != null) {
      Pins.open(pinned, out);
    }
    if (!area.attachedLabels.isEmpty() && area.attachedLabels.containsKey((long) at)) {
      out.append(Objects.requireNonNull(area.attachedLabels.get((long) at))).append(':');
    }
    if (run >= SHORTEST_RUN) {
      writeRun(run, word).append(" ; ");
      size = 4 * run;
    } else if (operand == null && !rehearsal.comesBack(area, at)) {
      writeWords(at, at + size).append(" ; ");
    } else {
      out.append('\t');
    }
    if (operand == null && !code.hasVgprBanks) {
      rehearsal.print(area, at, out);
    } else {
      code.decode(area, at);
      code.print(operand, out);
      code.follow();
    }
    if (pinned != null) {
      Pins.close(pinned, out);
    }
    out.append('\n');
    return at + size;
  }

  /** Writes one line of the data up to {@code end}, and returns where that line ends. */
  private int writeData(int start, int end) {
    int run = runLength(start, end);
    int words = Math.min((end - start) / 4, WORDS_PER_LINE);
    if (run >= SHORTEST_RUN) {
      writeRun(run, Bytes.word(area.bytes, start)).append('\n');
      return start + 4 * run;
    }
    if (words > 0) {
      writeWords(start, start + 4 * words).append('\n');
      return start + 4 * words;
    }
    for (int at = start; at < end; at++) {
      out.append(at == start ? "\t.byte 0x" : ", 0x").hex(area.bytes[at] & 0xff, 2);
    }
    out.append('\n');
    return end;
  }

  private TextBuffer writeRun(int count, int word) {
    return out.append("\t.fill ").decimal(count).append(", 4, 0x").hex(word & 0xffffffffL, 8);
  }

  private TextBuffer writeWords(int start, int end) {
    for (int at = start; at < end; at += 4) {
      out.append(at == start ? "\t.long 0x" : ", 0x").hex(Bytes.get(area.bytes, at, 4), 8);
    }
    return out;
  }

  /** How often the word at {@code start} repeats before {@code end}. */
  private int runLength(int start, int end) {
    int at = start;
    while (at + 4 <= end && isPlainWord(at, Bytes.word(area.bytes, start))) {
      at += 4;
    }
    return (at - start) / 4;
  }

  /** Whether a word has this value, and is not part of anything longer. */
  private boolean isPlainWord(int at, int value) {
    return Bytes.word(area.bytes, at) == value
        && !area.interior.get(at)
        && !area.interior.get(at + 4)
        && !area.blocks.containsKey((long) at);
  }

  private long next(NavigableMap<Long, ?> events, long after) {
    Long offset = events.higherKey(after);
    return offset == null ? area.size : offset;
  }
}
