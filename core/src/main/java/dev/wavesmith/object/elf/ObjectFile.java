package dev.wavesmith.object.elf;

import dev.wavesmith.mc.ObjectModule;
import dev.wavesmith.mc.ObjectSection;

/**
 * A relocatable object in memory: what the assembler finishes with and the linker starts from.
 *
 * @param name what messages call it
 */
public record ObjectFile(String name, ElfIdentity identity, ObjectModule module) {
  /**
   * Reads a relocatable ELF file.
   *
   * @throws dev.wavesmith.source.InputError if it is anything else, or is corrupt
   */
  public static ObjectFile read(String name, byte[] data) {
    ElfFile file = ElfFile.readAmdgpu(data);
    return new ObjectFile(name, file.identity(), ObjectReader.read(file));
  }

  /** The bytes of all sections. */
  public long contentSize() {
    long size = 0;
    for (ObjectSection section : module.sections()) {
      size += section.bytes().length;
    }
    return size;
  }

  /** The relocatable ELF file, laid out as llvm-mc does it. */
  public byte[] toBytes() {
    return ObjectWriter.write(identity, module);
  }
}
