package dev.wavesmith.object.link;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Sizes;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives sorted sections their addresses and file offsets, and makes the program headers. Each
 * segment starts on a new page, at the offset in it where the last one ended, so that the file
 * needs no padding.
 */
final class Layout {
  private static final long PAGE = 0x1000;

  final List<OutputSection> sections;
  final List<Segment> segments = new ArrayList<>();

  /** The end of the last section in the file. */
  long fileSize;

  private final List<Segment> loads = new ArrayList<>();

  Layout(List<OutputSection> sections, Limits limits) {
    this.sections = sections;
    Segment table = new Segment(Segment.PHDR, Segment.READ, 8);
    segments.add(table);
    addLoads();
    addDescriptiveSegments();
    table.offset = ElfFormat.HEADER_SIZE;
    table.address = ElfFormat.HEADER_SIZE;
    table.fileSize = (long) segments.size() * ElfFormat.PROGRAM_HEADER_SIZE;
    table.memorySize = table.fileSize;
    assignAddresses(table.offset + table.fileSize);
    assignOffsets(table.offset + table.fileSize);
    limits.requireOutputFits(fileSize, null);
    for (int index = segments.size() - 1; index > 0; index--) {
      Segment segment = segments.get(index);
      segment.measure(index == 1);
      if (segment.type == Segment.GNU_RELRO) {
        long end = Sizes.alignUp(segment.address + segment.memorySize, PAGE);
        segment.memorySize = end - segment.address;
      } else if (segment.type == Segment.LOAD && segment.memorySize == 0) {
        segments.remove(index);
      }
    }
  }

  private void addLoads() {
    Segment load = null;
    for (OutputSection section : sections) {
      if (!section.has(Elf.SHF_ALLOC)) {
        break;
      }
      if (load == null
          || load.permissions != permissions(section)
          || (load.last().isRelro() && !section.isRelro())
          || (!load.last().hasBytes() && section.hasBytes())) {
        load = new Segment(Segment.LOAD, permissions(section), PAGE);
        loads.add(load);
      }
      load.add(section);
    }
    segments.addAll(loads);
  }

  private void addDescriptiveSegments() {
    Segment relro = new Segment(Segment.GNU_RELRO, Segment.READ, 1);
    List<Segment> notes = new ArrayList<>();
    Segment note = null;
    for (OutputSection section : sections) {
      if (section.type == ElfFormat.SHT_DYNAMIC) {
        segments.add(new Segment(Segment.DYNAMIC, permissions(section), 1).add(section));
      }
      if (section.isRelro() && section.has(Elf.SHF_ALLOC)) {
        relro.add(section);
      }
      if (section.type != Elf.SHT_NOTE || !section.has(Elf.SHF_ALLOC)) {
        note = null;
      } else if (note != null && note.last().alignment == section.alignment) {
        note.add(section);
      } else {
        note = new Segment(Segment.NOTE, permissions(section), 1).add(section);
        notes.add(note);
      }
    }
    segments.add(relro);
    segments.add(new Segment(Segment.GNU_STACK, Segment.READ | Segment.WRITE, 0));
    segments.addAll(notes);
  }

  private void assignAddresses(long headersEnd) {
    long next = headersEnd;
    for (Segment load : loads) {
      for (OutputSection section : load.sections) {
        section.address = Sizes.alignUp(next, section.alignment);
        if (section.name.equals(OutputSection.RELRO_PADDING)) {
          section.size = Sizes.alignUp(next, PAGE) - next;
        } else {
          next = section.address + section.size;
        }
      }
      next = Sizes.alignUp(next, PAGE) + next % PAGE;
    }
  }

  private void assignOffsets(long headersEnd) {
    fileSize = headersEnd;
    for (Segment load : loads) {
      OutputSection first = load.sections.get(0);
      long start = fileSize + Math.floorMod(first.address - fileSize, load.alignment);
      if (load.last().address + load.last().size == first.address) {
        start = Sizes.alignUp(fileSize, first.alignment);
      }
      fileSize = start;
      for (OutputSection section : load.sections) {
        place(section, section.hasBytes() ? start + section.address - first.address : fileSize);
      }
    }
    for (OutputSection section : sections) {
      if (!section.has(Elf.SHF_ALLOC)) {
        place(section, Sizes.alignUp(fileSize, section.alignment));
      }
    }
  }

  private void place(OutputSection section, long offset) {
    section.fileOffset = offset;
    fileSize = offset + (section.hasBytes() ? section.size : 0);
  }

  private static int permissions(OutputSection section) {
    return Segment.READ
        | (section.has(Elf.SHF_WRITE) ? Segment.WRITE : 0)
        | (section.has(Elf.SHF_EXECINSTR) ? Segment.EXECUTE : 0);
  }
}
