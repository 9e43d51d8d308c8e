package dev.wavesmith.disasm.lossless;

import static dev.wavesmith.object.descriptor.KernelDescriptor.PRELOAD_PROLOGUE;

import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.object.descriptor.DescriptorBuilder;
import dev.wavesmith.object.descriptor.DescriptorRecovery;
import dev.wavesmith.object.descriptor.DescriptorWriter;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;

/** Turns the kernel descriptors of a program into {@code .amdhsa_kernel} blocks. */
final class Descriptors {
  private final Program program;
  private final List<Name> symbols = new ArrayList<>();

  Descriptors(Program program) {
    this.program = program;
    for (Name name : program.names) {
      if (program.identity.isHsa()
          && name.name.endsWith(KernelDescriptor.SYMBOL_SUFFIX)
          && name.symbol.type() == Elf.STT_OBJECT
          && name.symbol.size() == KernelDescriptor.SIZE
          && name.area != null
          && Bytes.fits(name.offset, KernelDescriptor.SIZE, name.area.bytes.length)) {
        symbols.add(name);
      }
    }
  }

  /** How many of the kernels run in waves of 32, or of 64. */
  long count(Target target, boolean wave32) {
    long count = 0;
    for (Name symbol : symbols) {
      Area area = symbol.area;
      if (area != null) {
        count += read(target, area, symbol).isWave32() == wave32 ? 1 : 0;
      }
    }
    return count;
  }

  void convert(Target target, Limits limits) {
    for (Name symbol : symbols) {
      Area area = symbol.area;
      if (area == null || !area.isFree(symbol.offset, KernelDescriptor.SIZE)) {
        continue;
      }
      KernelDescriptor descriptor = read(target, area, symbol);
      Name kernel = program.named(symbol.name.substring(0, symbol.name.lastIndexOf('.')));
      if (kernel != null && isBlockFor(kernel, area, symbol, descriptor)) {
        writeBlock(kernel, area, symbol, descriptor, limits);
      } else if (program.linked && descriptor.entryDistance() != 0) {
        keepEntry(area, symbol, descriptor);
      }
      if (kernel != null && kernel.area != null && descriptor.hasPreloadEntry()) {
        keepPreloadEntry(kernel.area, kernel);
      }
    }
  }

  private static KernelDescriptor read(Target target, Area area, Name symbol) {
    return new KernelDescriptor(target, area.bytes, (int) symbol.offset);
  }

  /** Whether a block with the kernel's name would give this descriptor and its symbol. */
  private boolean isBlockFor(Name kernel, Area area, Name symbol, KernelDescriptor descriptor) {
    Reference entry = area.referenceAt(symbol.offset + KernelDescriptor.ENTRY_OFFSET);
    int references =
        area.references.subMap(symbol.offset, symbol.offset + KernelDescriptor.SIZE).size();
    if (kernel.binding != symbol.binding || references != (entry == null ? 0 : 1)) {
      return false;
    }
    if (entry == null) {
      return kernel.area != null
          && (program.linked || kernel.area == area)
          && kernel.area.address + kernel.offset
              == area.address + symbol.offset + descriptor.entryDistance();
    }
    long addend = entry.addend() - KernelDescriptor.ENTRY_OFFSET;
    boolean leadsToKernel =
        entry.name() == kernel
            ? addend == 0
            : entry.area() != null && entry.area() == kernel.area && addend == kernel.offset;
    return entry.type() == RelocationType.REL64 && leadsToKernel;
  }

  private void writeBlock(
      Name kernel, Area area, Name symbol, KernelDescriptor descriptor, Limits limits) {
    int version = program.identity.codeObjectVersion();
    DescriptorBuilder builder = DescriptorRecovery.recover(descriptor, version);
    TextBuffer text = new TextBuffer();
    DescriptorWriter.print(kernel.text(), builder, version, limits, text);
    area.setBlock(symbol.offset, KernelDescriptor.SIZE, text.toString());
    area.references.remove(symbol.offset + KernelDescriptor.ENTRY_OFFSET);
    symbol.isDescriptor = true;
    kernel.isKernel = true;
    if (kernel.symbol.visibility() != symbol.symbol.visibility()) {
      kernel.visibilityComesLast = true;
      symbol.visibilityComesLast = true;
    }
  }

  /** The no-ops of the prologue take up an edit, and {@code .org} refuses one that is too long. */
  private static void keepPreloadEntry(Area code, Name kernel) {
    if (!code.isCode()
        || !Bytes.fits(kernel.offset, PRELOAD_PROLOGUE + Integer.BYTES, code.bytes.length)
        || !code.instructions.get((int) kernel.offset + PRELOAD_PROLOGUE)) {
      return;
    }
    int end = (int) kernel.offset + PRELOAD_PROLOGUE;
    int start = end;
    while (start > kernel.offset
        && (start == end || !code.spots.containsKey((long) start))
        && code.instructions.get(start - Integer.BYTES)
        && Bytes.word(code.bytes, start - Integer.BYTES) == AreaWriter.NO_OPERATION) {
      start -= Integer.BYTES;
    }
    String entry = kernel.text() + "+" + PRELOAD_PROLOGUE;
    String fill = "(" + entry + "-.)/4, 4, 0x" + Integer.toHexString(AreaWriter.NO_OPERATION);
    String text =
        "\t.fill "
            + fill
            + "\n\t.org "
            + entry
            + " ; A launch that preloads arguments starts here.\n";
    if (start == end) {
      code.remark(end, text);
    } else {
      code.instructions.clear(start, end);
      code.setBlock(start, end - start, text);
    }
  }

  /** A descriptor that stays data must still follow its code. */
  private void keepEntry(Area area, Name symbol, KernelDescriptor descriptor) {
    long entry = area.address + symbol.offset + descriptor.entryDistance();
    Area code = program.areaAt(entry);
    if (code != null) {
      String start = program.label(code, entry - code.address);
      area.setBlock(
          symbol.offset + KernelDescriptor.ENTRY_OFFSET,
          Long.BYTES,
          "\t.quad " + start + "-" + program.label(area, symbol.offset) + "\n");
    }
  }
}
