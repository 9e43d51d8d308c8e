package dev.wavesmith.object.link;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.source.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers input sections and the linker's own tables into output sections, by name. */
final class SectionCollector {
  /** A section named by one of these and a dotted suffix joins the section of that name. */
  private static final List<String> PREFIXES =
      List.of(
          ".text",
          ".data.rel.ro",
          ".data",
          ".rodata",
          ".bss.rel.ro",
          ".bss",
          ".init_array",
          ".fini_array",
          ".ctors",
          ".dtors",
          ".gcc_except_table");

  private static final int LOWEST_PRIORITY = 65536;

  private final Map<String, OutputSection> sections = new LinkedHashMap<>();
  private final List<MergedSection> merged = new ArrayList<>();
  private final Limits limits;
  private boolean padRelro = true;

  SectionCollector(List<InputObject> inputs, List<Chunk> commons, Limits limits) {
    this.limits = limits;
    for (Chunk common : commons) {
      add(common);
    }
    FrameTable frames = null;
    for (InputObject input : inputs) {
      for (Chunk chunk : input.chunks) {
        if (chunk == null) {
          continue;
        }
        if (chunk.name.equals(Linker.NO_RELRO_PADDING) && chunk.size == 0) {
          padRelro = false;
        }
        if (chunk.name.equals(".eh_frame") && chunk.size > 0) {
          frames = frames == null ? new FrameTable() : frames;
          frames.add(chunk, input);
        } else if (isMergeable(chunk)) {
          mergedSectionFor(chunk).add(chunk, input.name);
        } else {
          add(chunk);
        }
      }
    }
    for (MergedSection section : merged) {
      section.finish(limits);
    }
    if (frames != null) {
      add(frames.finish());
    }
    sortByPriority(".init_array");
    sortByPriority(".fini_array");
  }

  void add(Chunk chunk) {
    String name = outputName(chunk.name);
    OutputSection section = sections.get(name);
    if (section == null) {
      section = new OutputSection(name);
      sections.put(name, section);
    }
    section.add(chunk);
  }

  @Nullable Chunk firstChunkOf(String name) {
    OutputSection section = sections.get(name);
    return section == null ? null : section.chunks.get(0);
  }

  /** Finishes the sections: packs, sorts and numbers them. */
  List<OutputSection> inOutputOrder() {
    if (padRelro) {
      long flags = Elf.SHF_ALLOC | Elf.SHF_WRITE;
      add(new Chunk(OutputSection.RELRO_PADDING, Elf.SHT_NOBITS, flags, 1, 0));
    }
    List<OutputSection> ordered = new ArrayList<>(sections.values());
    Collections.sort(ordered);
    int index = 1;
    for (OutputSection section : ordered) {
      section.pack(limits);
      section.index = index++;
    }
    return ordered;
  }

  private static boolean isMergeable(Chunk chunk) {
    return chunk.has(Elf.SHF_MERGE)
        && chunk.type != Elf.SHT_NOBITS
        && chunk.entrySize > 0
        && chunk.size > 0
        && chunk.relocations.isEmpty();
  }

  private MergedSection mergedSectionFor(Chunk input) {
    String name = outputName(input.name);
    for (MergedSection section : merged) {
      if (section.accepts(name, input)) {
        return section;
      }
    }
    MergedSection section = new MergedSection(name, input);
    merged.add(section);
    add(section.chunk());
    return section;
  }

  private void sortByPriority(String name) {
    OutputSection section = sections.get(name);
    if (section != null) {
      section.chunks.sort(Comparator.comparingInt(SectionCollector::priority));
    }
  }

  private static int priority(Chunk chunk) {
    String suffix = chunk.name.substring(chunk.name.lastIndexOf('.') + 1);
    return suffix.matches("\\d{1,9}") ? Integer.parseInt(suffix) : LOWEST_PRIORITY;
  }

  private static String outputName(String name) {
    for (String prefix : PREFIXES) {
      if (name.startsWith(prefix)
          && (name.length() == prefix.length() || name.charAt(prefix.length()) == '.')) {
        return prefix;
      }
    }
    return name;
  }
}
