package dev.wavesmith.object.bundle;

import dev.wavesmith.isa.Target;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.util.ArrayList;
import java.util.List;

/** Finds the AMDGPU ELF files in an input of any kind. */
public final class CodeObjects {
  private CodeObjects() {}

  /**
   * The input itself if it is one, or else those in its offload bundles.
   *
   * @throws InputError if there is none, or the input is corrupt
   */
  public static List<ElfFile> in(byte[] data, Limits limits) {
    if (!OffloadBundles.isBundle(data) && !ElfFile.isElf(data)) {
      throw new InputError("not a code object, an offload bundle or a library with one");
    }
    if (ElfFile.isElf(data) && ElfFile.read(data).isAmdgpu()) {
      return List.of(ElfFile.read(data));
    }
    List<ElfFile> files = new ArrayList<>();
    for (BundleEntry entry : OffloadBundles.read(data, limits)) {
      ElfFile file = ElfFile.isElf(entry.bytes()) ? ElfFile.read(entry.bytes()) : null;
      if (file != null && file.isAmdgpu()) {
        files.add(file);
      }
    }
    if (files.isEmpty()) {
      throw new InputError("it holds no AMDGPU code object");
    }
    return files;
  }

  /** Whether a file is for the wanted GPU, and has none of the opposite settings. */
  public static boolean suits(ElfFile file, Target wanted) {
    if (file.identity().gpu() == null) {
      return false;
    }
    Target target = file.identity().target();
    return target.gpu().elfMachine() == wanted.gpu().elfMachine()
        && agree(target.xnack(), wanted.xnack())
        && agree(target.sramecc(), wanted.sramecc());
  }

  /** The GPU and settings of a file, as {@code -mcpu} takes them. */
  public static String describe(ElfFile file) {
    return file.identity().gpu() == null ? "unknown" : file.identity().target().processorId();
  }

  private static boolean agree(Target.Setting first, Target.Setting second) {
    return first == second || first == Target.Setting.ANY || second == Target.Setting.ANY;
  }
}
