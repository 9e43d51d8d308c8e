package dev.wavesmith.disasm.objdump;

import dev.wavesmith.disasm.Branches;
import dev.wavesmith.disasm.objdump.SymbolIndex.Mark;
import dev.wavesmith.isa.Decoder;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.print.InstructionPrinter;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.descriptor.DescriptorListing;
import dev.wavesmith.object.descriptor.KernelCode;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.TextBuffer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Lists regions: their headings, then their descriptor, data or instructions. */
final class RegionPrinter {
  private static final int FLUSH_SIZE = 1 << 20;

  private static final int DATA_PER_LINE = 8;
  private static final int SHORTEST_SKIPPED_ZEROS = 8;

  private final byte[] data;
  private final Selection selection;
  private final SymbolIndex symbols;
  private final Target target;
  private final int codeObjectVersion;
  private final Dialect dialect;
  private final EncodingColumn encodings = new EncodingColumn();
  private final Decoder decoder;
  private final InstructionPrinter printer;
  private final Instruction instruction = new Instruction();
  private final TextBuffer out = new TextBuffer();

  /** The labels made up for the branch targets of this region, by address. */
  private final TreeMap<Long, String> labels = new TreeMap<>();

  private final TextShapes shapes;

  /** False where the VGPR banks that earlier instructions chose decide an instruction's text. */
  private final boolean cachesText;

  private int labelCount;

  RegionPrinter(
      ElfFile file,
      Selection selection,
      SymbolIndex symbols,
      Target target,
      int codeObjectVersion,
      Dialect dialect) {
    this.data = file.data();
    this.selection = selection;
    this.symbols = symbols;
    this.target = target;
    this.codeObjectVersion = codeObjectVersion;
    this.dialect = dialect;

    this.cachesText = !target.has(Feature.GFX1250_INSTS);
    this.decoder = new Decoder(target);
    this.printer = new InstructionPrinter(target, dialect);
    this.shapes = new TextShapes(decoder, printer);
  }

  void print(List<Region> regions, Batches.Worker sink) throws IOException {
    for (Region region : regions) {
      print(region, sink);
    }
    sink.write(out);
  }

  private void print(Region region, Batches.Worker sink) throws IOException {
    ElfSection section = region.section();
    if (region.opensSection()) {
      out.append("\nDisassembly of section ").append(section.name()).append(":\n");
    }
    out.append('\n');
    boolean isData = section.isCode() && !selection.allSections();
    for (Mark mark : region.shown()) {
      heading(mark.address, mark.name);
      isData &= mark.type == Elf.STT_OBJECT;
    }
    if (!section.hasBytes()) {
      out.append("...\n");
      return;
    }
    long start = region.start() + header(region);
    int from = (int) Math.max(start, selection.startAddress() - section.address());
    if (isData) {
      data(section, from, (int) region.end());
    } else {
      code(region, from, sink);
    }
  }

  private void heading(long address, String name) {
    if (selection.leadingAddress()) {
      out.hex(address, 16).append(' ');
    }
    out.append('<').append(name).append(">:\n");
  }

  /** Prints the descriptor that the region starts with, if it does, and returns its size. */
  private int header(Region region) {
    for (Mark mark : region.marks()) {
      if (mark.type == Elf.STT_AMDGPU_HSA_KERNEL) {
        return undecodable(region, mark, "code object v2 is not supported", KernelCode.SIZE);
      }
      if (mark.type == Elf.STT_OBJECT && mark.name.endsWith(KernelDescriptor.SYMBOL_SUFFIX)) {
        try {
          out.append(descriptor(region, mark));
          return KernelDescriptor.SIZE;
        } catch (InputError error) {
          return undecodable(region, mark, error.diagnostic().message(), KernelDescriptor.SIZE);
        }
      }
    }
    return 0;
  }

  private TextBuffer descriptor(Region region, Mark mark) {
    int size = KernelDescriptor.SIZE;
    if (region.end() - region.start() != size || mark.address % size != 0) {
      throw new InputError("kernel descriptor must be 64-byte aligned");
    }
    int start = (int) (region.section().offset() + region.start());
    String kernel = mark.name.substring(0, mark.name.lastIndexOf('.'));
    return DescriptorListing.of(
        kernel, new KernelDescriptor(target, data, start), codeObjectVersion, dialect);
  }

  private int undecodable(Region region, Mark mark, String reason, int size) {
    out.append("; error decoding ").append(mark.name).append(": ").append(reason);
    out.append("\n; decoding failed region as bytes\n");
    ElfSection section = region.section();
    for (long at = region.start(); at < Math.min(section.size(), region.start() + size); at++) {
      out.append("\t.byte\t 0x").hex(data[(int) (section.offset() + at)] & 0xff).append('\n');
    }
    return size;
  }

  private void data(ElfSection section, int start, int end) {
    int base = (int) section.offset();
    for (int line = start; line < end; line += DATA_PER_LINE) {
      int count = Math.min(DATA_PER_LINE, end - line);
      String address = Long.toHexString(section.address() + line);
      out.repeat(' ', Math.max(0, 8 - address.length())).append(address).append(':');
      for (int index = 0; index < count; index++) {
        out.append(' ').hex(data[base + line + index] & 0xff, 2);
      }
      out.repeat(' ', 3 * (DATA_PER_LINE - count) + 9);
      for (int index = 0; index < count; index++) {
        out.append(Tables.printable(data[base + line + index]));
      }
      out.append('\n');
    }
  }

  private void code(Region region, int start, Batches.Worker sink) throws IOException {
    ElfSection section = region.section();
    int end = (int) region.end();
    if (selection.labelBranches()) {
      labelBranchTargets(section, start, end);
    }
    printer.setVgprMode(0);
    boolean annotated = !region.relocations().isEmpty() || !labels.isEmpty();
    int base = (int) section.offset();
    for (int at = start; at < end; ) {
      int zeros = data[base + at] == 0 && !selection.keepZeros() ? zeros(region, at) : 0;
      if (zeros > 0) {
        out.append("\t\t...\n");
        at += zeros;
      } else {
        at += annotated ? annotatedInstruction(region, at) : instruction(section, at);
      }
      if (out.length() >= FLUSH_SIZE) {
        sink.write(out);
      }
    }
  }

  /** The length of a run of zeros that is worth skipping. It ends at the next relocation. */
  private int zeros(Region region, int start) {
    int base = (int) region.section().offset();
    int end = start;
    while (end < region.end() && data[base + end] == 0) {
      end++;
      if (region.relocations().containsKey(end - 1L)) {
        end--;
        break;
      }
    }
    return end - start < SHORTEST_SKIPPED_ZEROS ? 0 : (end - start) & ~3;
  }

  private int annotatedInstruction(Region region, int at) {
    long address = region.section().address() + at;
    String label = labels.get(address);
    if (label != null) {
      out.append('\n');
      heading(address, label);
    }
    int size = instruction(region.section(), at);
    for (String lines : region.relocations().subMap((long) at, (long) at + size).values()) {
      out.append(lines);
    }
    return size;
  }

  private int instruction(ElfSection section, int offset) {
    int at = (int) section.offset() + offset;
    int end = (int) (section.offset() + section.size());
    long address = section.address() + offset;
    int lineStart = out.length();
    boolean cacheable = cachesText && end - at >= Long.BYTES;
    int size = cacheable ? shapes.append(data, at, out) : 0;
    if (size > 0) {
      encodings.append(out.length() - lineStart, address, data, at, size, out);
      out.append('\n');
      return size;
    }
    size = decoder.decode(data, at, end, instruction);
    out.append('\t');
    boolean describeTarget = false;
    if (size == 0) {
      size = unknown(at, end);
      printer.setVgprMode(0);
    } else if (Branches.isBranch(instruction)) {
      describeTarget = branch(section, address);
      printer.follow(instruction);
    } else {
      printer.print(instruction, null, out);
      printer.follow(instruction);
      if (cacheable && decoder.remark().isEmpty()) {
        shapes.add(instruction, size, out, lineStart);
      }
    }
    encodings.append(out.length() - lineStart, address, data, at, size, out);
    if (describeTarget) {
      describeTarget(section, Branches.target(instruction, address));
    }
    String remark = size < 4 ? "" : decoder.remark();
    if (!remark.isEmpty()) {
      out.append(" ; ").append(remark);
    }
    out.append('\n');
    return size;
  }

  private int unknown(int at, int end) {
    if (end - at >= Integer.BYTES) {
      out.append(".long 0x").hex(Bytes.get(data, at, Integer.BYTES), 8);
      return Integer.BYTES;
    }
    for (int index = at; index < end; index++) {
      out.append(index == at ? ".byte 0x" : ", 0x").hex(data[index] & 0xff, 2);
    }
    return end - at;
  }

  /** Prints a branch, and returns whether its destination still needs a description. */
  private boolean branch(ElfSection section, long address) {
    long destination = Branches.target(instruction, address);
    Mark mark = symbols.labelAt(section, destination);
    String name = mark != null ? mark.name : labels.get(destination);
    if (name == null) {
      printer.print(instruction, null, out);
      return instruction.form().slotCount() == 1
          || instruction.form().operation().startsWith("s_subvector");
    }
    instruction.set(Branches.OPERAND, Instruction.SYMBOL, 0);
    printer.print(instruction, name, out);
    return false;
  }

  private void describeTarget(ElfSection section, long destination) {
    Mark mark = symbols.nearest(section, destination);
    if (mark != null) {
      out.append(" <").append(mark.text);
      if (destination != mark.address) {
        out.append("+0x").hex(destination - mark.address);
      }
      out.append('>');
    }
  }

  private void labelBranchTargets(ElfSection section, int start, int end) {
    labels.clear();
    int base = (int) section.offset();
    for (int at = start; at < end; ) {
      int size = decoder.decode(data, base + at, base + (int) section.size(), instruction);
      if (size > 0 && Branches.isBranch(instruction)) {
        long destination = Branches.target(instruction, section.address() + at);
        if (symbols.labelAt(section, destination) == null) {
          labels.put(destination, "");
        }
      }
      at += Math.max(size, Integer.BYTES);
    }
    for (Map.Entry<Long, String> label : labels.entrySet()) {
      label.setValue("L" + labelCount++);
    }
  }
}
