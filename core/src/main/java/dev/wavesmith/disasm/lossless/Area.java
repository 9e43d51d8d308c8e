package dev.wavesmith.disasm.lossless;

import dev.wavesmith.mc.Elf;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A section that is to be written as assembly, and what has been learnt about its offsets. */
final class Area {
  /** What is defined at one offset. */
  static final class Spot {
    final List<Name> names = new ArrayList<>();

    /** The private label here, once something refers to it. */
    @Nullable String label;

    /** The symbols that end here, whose sizes are stated as distances. */
    final List<Name> endings = new ArrayList<>();
  }

  /** Its index in the file's table of sections. */
  final int section;

  final String name;
  final int type;
  final long flags;
  final long alignment;
  final long entrySize;
  final long address;
  final long size;
  final byte[] bytes;

  /** What follows the type in the section's directive, such as its group. */
  String extraArguments = "";

  final TreeMap<Long, Spot> spots = new TreeMap<>();
  final TreeMap<Long, List<Reference>> references = new TreeMap<>();

  /** The offsets at which an instruction starts. */
  final BitSet instructions = new BitSet();

  /** For the word at which an instruction starts, its number among the {@link Encodings}. */
  int[] encodings = {};

  /** The offsets in the middle of an instruction, a pointer or a block, where no label fits. */
  final BitSet interior = new BitSet();

  /** The labels that share a line with their instruction, so that no edit comes between the two. */
  final Map<Long, String> attachedLabels = new HashMap<>();

  /** The offsets of the {@code s_getpc_b64} instructions that are written as such. */
  final BitSet pinnable = new BitSet();

  /** The labels for the ends of {@code s_getpc_b64} instructions, by the instructions' offsets. */
  final Map<Long, String> pinnedLabels = new TreeMap<>();

  /** The label that comes before all else, once something refers to it. */
  @Nullable String startLabel;

  /** The expression for an instruction's branch target or literal. */
  private final Map<Integer, String> operands = new HashMap<>();

  /** The keys of that map. Most instructions are not among them, and this is quicker to ask. */
  private final BitSet withOperands = new BitSet();

  /** Lines that stand for the bytes from an offset to the end of its interior. */
  final TreeMap<Long, String> blocks = new TreeMap<>();

  /** Lines that come before the bytes at an offset. */
  final TreeMap<Long, String> remarks = new TreeMap<>();

  Area(
      int section,
      String name,
      int type,
      long flags,
      long alignment,
      long entrySize,
      long address,
      long size,
      byte[] bytes) {
    this.section = section;
    this.name = name;
    this.type = type;
    this.flags = flags;
    this.alignment = Math.max(1, alignment);
    this.entrySize = entrySize;
    this.address = address;
    this.size = size;
    this.bytes = bytes;
  }

  boolean isCode() {
    return (flags & Elf.SHF_EXECINSTR) != 0 && bytes.length > 0;
  }

  /** Whether it holds DWARF for a debugger, whose offsets into the code are plain numbers. */
  boolean isDebugInformation() {
    return !isLoaded() && name.startsWith(".debug");
  }

  boolean isLoaded() {
    return (flags & Elf.SHF_ALLOC) != 0;
  }

  Spot spot(long offset) {
    return spots.computeIfAbsent(offset, unused -> new Spot());
  }

  void refer(long offset, Reference reference) {
    references.computeIfAbsent(offset, unused -> new ArrayList<>()).add(reference);
  }

  /** The reference at an offset, if there is exactly one. */
  @Nullable Reference referenceAt(long offset) {
    List<Reference> here = references.get(offset);
    return here != null && here.size() == 1 ? here.get(0) : null;
  }

  /** Whether these bytes exist, and no instruction, block or inner symbol has any of them. */
  boolean isFree(long offset, long length) {
    if (offset < 0 || length <= 0 || offset + length > bytes.length) {
      return false;
    }
    int from = (int) offset;
    int to = (int) (offset + length);
    return interior.get(from, to).isEmpty()
        && !interior.get(to)
        && instructions.get(from, to).isEmpty()
        && spots.subMap(offset, false, offset + length, false).isEmpty()
        && blocks.subMap(offset, offset + length).isEmpty();
  }

  void setOperand(int instruction, String expression) {
    operands.put(instruction, expression);
    withOperands.set(instruction);
  }

  @Nullable String operandAt(int instruction) {
    return withOperands.get(instruction) ? operands.get(instruction) : null;
  }

  void setBlock(long offset, int length, String text) {
    blocks.put(offset, text);
    interior.set((int) offset + 1, (int) offset + length);
  }

  void remark(long offset, String line) {
    remarks.merge(offset, line, String::concat);
  }

  /** The end of the instruction or block that starts at an offset. */
  int endOfItem(long offset) {
    return interior.nextClearBit((int) offset + 1);
  }

  /** The nearest offset, at or before this one, at which a label can stand. */
  long boundary(long offset) {
    long inside = Math.max(0, Math.min(size, offset));
    return inside < bytes.length ? interior.previousClearBit((int) inside) : inside;
  }
}
