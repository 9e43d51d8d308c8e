package dev.wavesmith.object.link;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.ObjectModule;
import dev.wavesmith.mc.ObjectSection;
import dev.wavesmith.mc.ObjectSymbol;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One object during a link: the sections that it contributes, and what its symbols mean. */
final class InputObject {
  final String name;
  final ObjectModule module;

  /** By section index; null where the section is discarded. */
  final List<@Nullable Chunk> chunks = new ArrayList<>();

  /** By symbol index, once they are resolved. */
  final List<LinkSymbol> symbols = new ArrayList<>();

  /** Keeps the COMDAT groups that no earlier object has, and adds them to {@code seenGroups}. */
  InputObject(ObjectFile file, Set<String> seenGroups) {
    name = file.name();
    module = file.module();
    List<String> groups = new ArrayList<>();
    for (ObjectSection section : module.sections()) {
      if ((section.flags() & Elf.SHF_TLS) != 0) {
        throw new InputError(
            name + ": the thread-local section " + section.name() + " is not supported");
      }
      boolean keep =
          (section.flags() & Elf.SHF_EXCLUDE) == 0 && !section.name().equals(".note.GNU-stack");
      if (section.comdat()) {
        String signature = nameOf(module.symbols().get(section.group()));
        keep &= !seenGroups.contains(signature);
        groups.add(signature);
      }
      chunks.add(keep ? new Chunk(section) : null);
    }
    seenGroups.addAll(groups);
  }

  /** The first section of this name, even if it is discarded. */
  @Nullable ObjectSection section(String wanted) {
    for (ObjectSection section : module.sections()) {
      if (section.name().equals(wanted)) {
        return section;
      }
    }
    return null;
  }

  /** A section's own symbol goes by the name of the section. */
  String nameOf(ObjectSymbol symbol) {
    boolean ofSection = symbol.type() == Elf.STT_SECTION && symbol.section() >= 0;
    return ofSection ? module.sections().get(symbol.section()).name() : symbol.name();
  }
}
