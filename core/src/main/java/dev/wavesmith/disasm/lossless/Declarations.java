package dev.wavesmith.disasm.lossless;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfSymbol;
import dev.wavesmith.source.TextBuffer;
import java.util.List;
import java.util.Map;

/** Writes what is to be said of symbols outside their areas, before and after those. */
final class Declarations {
  private static final List<String> VISIBILITIES =
      List.of("", ".internal", ".hidden", ".protected");

  private final Program program;
  private final TextBuffer before = new TextBuffer();
  private final TextBuffer after = new TextBuffer();

  /** Also marks in the areas where each symbol ends, so it must come before they are written. */
  Declarations(Program program) {
    this.program = program;
    for (Map.Entry<String, String> alias : program.aliases.entrySet()) {
      after.append("\t.set " + alias.getKey() + ", " + alias.getValue() + "\n");
    }
    for (Name name : program.declarations) {
      if (name.symbol.section() != ElfFormat.SHN_COMMON || name.binding == Elf.STB_WEAK) {
        directive(before, name.binding == Elf.STB_WEAK ? ".weak" : ".globl", name).append('\n');
      }
      define(name);
    }
    for (Name name : program.names) {
      if (!program.declarations.contains(name)) {
        if (name.isKernel) {
          // A descriptor takes over the binding that its kernel has at that point.
          directive(before, ".local", name).append('\n');
        }
        define(name);
      }
    }
  }

  TextBuffer beforeAreas() {
    return before;
  }

  TextBuffer afterAreas() {
    return after;
  }

  static void writeType(Name name, TextBuffer out) {
    int type = name.symbol.type();
    if (type == Elf.STT_FUNC || type == Elf.STT_OBJECT) {
      directive(out, ".type", name).append(type == Elf.STT_FUNC ? ",@function\n" : ",@object\n");
    } else if (type == Elf.STT_AMDGPU_HSA_KERNEL) {
      directive(out, ".amdgpu_hsa_kernel", name).append('\n');
    }
  }

  private void define(Name name) {
    ElfSymbol symbol = name.symbol;
    if (symbol.visibility() != Elf.STV_DEFAULT) {
      TextBuffer out = name.visibilityComesLast ? after : before;
      directive(out, VISIBILITIES.get(symbol.visibility()), name).append('\n');
    }
    if (symbol.section() == ElfFormat.SHN_COMMON) {
      directive(before, ".comm", name).append(", ").decimal(symbol.size()).append(", ");
      before.decimal(Long.numberOfTrailingZeros(symbol.value())).append('\n');
    } else if (symbol.section() == ElfFormat.SHN_AMDGPU_LDS) {
      directive(before, ".amdgpu_lds", name).append(", ").decimal(symbol.size()).append(", ");
      before.decimal(symbol.value()).append('\n');
    } else if (!name.isDescriptor) {
      defineValue(name);
    }
  }

  private void defineValue(Name name) {
    Area area = name.area;
    long size = name.symbol.size();
    boolean isLabel = area != null && area.boundary(name.offset) == name.offset;
    if (!isLabel) {
      writeType(name, after);
    }
    if (area != null && !isLabel) {
      directive(after, ".set", name)
          .append(", ")
          .append(program.label(area, name.offset))
          .append('\n');
    } else if (name.symbol.section() == ElfFormat.SHN_ABS) {
      directive(after, ".set", name).append(", ").decimal(name.offset).append('\n');
    }
    if (area != null
        && isLabel
        && size > 0
        && area.boundary(name.offset + size) == name.offset + size) {
      area.spot(name.offset + size).endings.add(name);
    } else if (size != 0) {
      directive(after, ".size", name).append(", ").decimal(size).append('\n');
    }
  }

  private static TextBuffer directive(TextBuffer out, String directive, Name name) {
    return out.append('\t').append(directive).append(' ').append(name.text());
  }
}
