package dev.wavesmith.disasm.lossless;

import dev.wavesmith.isa.Target;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.object.link.Linker;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** Rebuilds a file from its disassembly, so that no loss goes unreported. */
final class RoundTrip {
  private RoundTrip() {}

  static void check(
      ElfFile original,
      byte[] text,
      Target target,
      Limits limits,
      Reassembler assembler,
      Diagnostics diagnostics) {
    Diagnostics problems = new Diagnostics();
    ObjectFile object = assembler.assemble(Source.of("<disassembly>", text), target, problems);
    byte[] rebuilt = null;
    if (object != null) {
      rebuilt =
          original.isRelocatable()
              ? object.toBytes()
              : Linker.link(List.of(object), limits, problems);
    }
    if (rebuilt == null) {
      Diagnostic first =
          problems.all().stream().filter(Diagnostic::isError).findFirst().orElseThrow();
      diagnostics.add(
          Diagnostic.warning(null, "the disassembly does not assemble as it is")
              .withNote(first.span(), first.message()));
      return;
    }
    List<String> changed = differences(original, ElfFile.read(rebuilt));
    if (!changed.isEmpty()) {
      String names = Name.printable(String.join(", ", changed));
      diagnostics.add(
          Diagnostic.warning(null, "assembling the disassembly will move or change " + names)
              .withHint("that is to be expected of a file that ld.lld did not lay out"));
    }
  }

  private static List<String> differences(ElfFile original, ElfFile rebuilt) {
    Map<String, Queue<ElfSection>> byName = new HashMap<>();
    for (ElfSection section : rebuilt.sections()) {
      byName.computeIfAbsent(section.name(), unused -> new ArrayDeque<>()).add(section);
    }
    List<String> changed = new ArrayList<>();
    for (ElfSection section : original.sections()) {
      ElfSection twin = byName.getOrDefault(section.name(), new ArrayDeque<>()).poll();
      boolean same =
          twin != null
              && twin.address() == section.address()
              && twin.size() == section.size()
              && Arrays.equals(rebuilt.bytes(twin), original.bytes(section));
      if (section.isLoaded() && !same) {
        changed.add(section.name());
      }
    }
    return changed;
  }
}
