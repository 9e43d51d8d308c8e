package dev.wavesmith.lift;

import dev.wavesmith.isa.Decoder;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.print.InstructionPrinter;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.object.elf.ElfSymbol;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.TextBuffer;
import java.util.BitSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One section of code, with what its object and its source say about it. Offsets are within it. */
public final class Code {
  static final int S_NOP_0 = 0xbf800000;

  final byte[] data;
  final int start;
  final int size;

  /** The symbols that name a place in it; of several, the one that says most. */
  final NavigableMap<Integer, ElfSymbol> symbols = new TreeMap<>();

  /** The offsets at which the linker has yet to fill something in. */
  final BitSet relocated = new BitSet();

  /** The routines that start in it. */
  final NavigableMap<Integer, Routine> routines = new TreeMap<>();

  private final ElfSection section;
  private final @Nullable SourceMap map;
  private final int indexInMap;

  // For the text of instructions, made at first use.
  private @Nullable Target textTarget;
  private @Nullable Decoder decoder;
  private @Nullable InstructionPrinter printer;

  Code(ElfFile file, ElfSection section, @Nullable SourceMap map, int indexInMap) {
    this.section = section;
    this.map = map;
    this.indexInMap = indexInMap;
    data = file.data();
    start = (int) section.offset();
    size = (int) section.size();
  }

  public ElfSection section() {
    return section;
  }

  /** The statement that wrote the byte at an offset; null if the input was not assembly. */
  public SourceMap.@Nullable Statement statementAt(int offset) {
    return map == null ? null : map.at(indexInMap, offset);
  }

  /** The routine in whose range an offset lies. One starts at the start of every section. */
  Routine routineAround(int offset) {
    return Objects.requireNonNull(routines.floorEntry(offset)).getValue();
  }

  /** Whether the source shows an instruction to start at an offset. */
  boolean startsInstruction(int offset) {
    SourceMap.Statement statement = statementAt(offset);
    return statement != null
        && statement.kind() == SourceMap.Kind.INSTRUCTION
        && statement.address() == offset;
  }

  boolean hasSource() {
    return map != null;
  }

  /** Whether a directive wrote the byte, as far as is known. */
  boolean isFrom(SourceMap.Kind kind, int offset) {
    SourceMap.Statement statement = statementAt(offset);
    return statement != null && statement.kind() == kind;
  }

  /** Whether the source shows an offset to lie past the start of an instruction. */
  boolean isInsideInstruction(int offset) {
    SourceMap.Statement statement = statementAt(offset);
    // The no-op that pads some branches on gfx10.1 belongs to their statement.
    return statement != null
        && statement.kind() == SourceMap.Kind.INSTRUCTION
        && statement.address() != offset
        && word(offset) != S_NOP_0;
  }

  /** The instruction at an offset, as the disassembler prints it. */
  synchronized String text(int offset, Target target) {
    if (decoder == null || printer == null || !Objects.equals(target, textTarget)) {
      textTarget = target;
      decoder = InstructionLifter.decoderFor(target);
      printer = new InstructionPrinter(target.withHalves(), Dialect.DEFAULT);
    }
    Instruction decoded = new Instruction();
    if (decoder.decode(data, start + offset, start + size, decoded) == 0) {
      return ".long 0x" + Integer.toHexString(word(offset));
    }
    TextBuffer text = new TextBuffer();
    printer.print(decoded, null, text);
    return text.toString().strip();
  }

  int word(int offset) {
    return Bytes.word(data, start + offset);
  }

  /** An offset as {@code symbol+0x1c}, from the start of its routine or else of the section. */
  String nameOf(int offset) {
    Map.Entry<Integer, Routine> routine = routines.floorEntry(offset);
    boolean isNamed = routine != null && !routine.getValue().name().isEmpty();
    return routine != null && isNamed
        ? routine.getValue().name() + "+0x" + Integer.toHexString(offset - routine.getKey())
        : section.name() + "+0x" + Integer.toHexString(offset);
  }
}
