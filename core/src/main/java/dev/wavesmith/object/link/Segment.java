package dev.wavesmith.object.link;

import dev.wavesmith.object.elf.ByteSink;
import java.util.ArrayList;
import java.util.List;

/** A program header, which spans a run of output sections. */
final class Segment {
  static final int LOAD = 1;
  static final int DYNAMIC = 2;
  static final int NOTE = 4;
  static final int PHDR = 6;
  static final int GNU_STACK = 0x6474e551;
  static final int GNU_RELRO = 0x6474e552;

  static final int EXECUTE = 1;
  static final int WRITE = 2;
  static final int READ = 4;

  final int type;
  final int permissions;
  final List<OutputSection> sections = new ArrayList<>();
  long alignment;
  long offset;
  long address;
  long fileSize;
  long memorySize;

  Segment(int type, int permissions, long alignment) {
    this.type = type;
    this.permissions = permissions;
    this.alignment = alignment;
  }

  Segment add(OutputSection section) {
    sections.add(section);
    if (type != GNU_RELRO) {
      alignment = Math.max(alignment, section.alignment);
    }
    return this;
  }

  OutputSection last() {
    return sections.get(sections.size() - 1);
  }

  /** Takes the extent from the sections; the first segment also holds the file's headers. */
  void measure(boolean fromStartOfFile) {
    if (sections.isEmpty()) {
      return;
    }
    offset = fromStartOfFile ? 0 : sections.get(0).fileOffset;
    address = fromStartOfFile ? 0 : sections.get(0).address;
    fileSize = last().fileOffset - offset + (last().hasBytes() ? last().size : 0);
    memorySize = last().address + last().size - address;
  }

  void writeTo(ByteSink out) {
    out.u32(type).u32(permissions).u64(offset).u64(address).u64(address);
    out.u64(fileSize).u64(memorySize).u64(alignment);
  }
}
