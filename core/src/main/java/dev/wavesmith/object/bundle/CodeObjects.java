package dev.wavesmith.object.bundle;

import dev.wavesmith.isa.Target;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.util.ArrayList;
import java.util.List;

/** Finds the AMDGPU ELF files in an input of any kind. */
public final class CodeObjects {
  /**
   * A code object of an input.
   *
   * @param member the name of the archive's member that it is or is in; empty outside an archive
   */
  public record Found(String member, ElfFile file) {}

  private final List<Found> found = new ArrayList<>();
  private final OffloadBundles bundles;
  private boolean sawBitcode;

  private CodeObjects(Limits limits) {
    bundles = new OffloadBundles(limits);
  }

  /**
   * The input itself if it is one, or else those that it holds.
   *
   * @throws InputError if there is none, or the input is corrupt
   */
  public static List<Found> in(byte[] data, Limits limits) {
    Container kind = Container.of(data);
    if (kind == null) {
      throw new InputError("not a code object, an offload bundle or a library with one");
    }
    CodeObjects search = new CodeObjects(limits);
    if (kind == Container.ARCHIVE) {
      search.inArchive(data);
    } else {
      search.inFile("", data);
    }
    if (search.found.isEmpty()) {
      throw new InputError(
          "it holds no AMDGPU code object"
              + (search.sawBitcode ? ", only LLVM bitcode that is yet to be compiled" : ""));
    }
    return search.found;
  }

  private void inArchive(byte[] data) {
    for (Archive.Member member : Archive.members(data)) {
      try {
        inFile(member.name(), member.bytes());
      } catch (InputError error) {
        throw new InputError(member.name() + ": " + error.getMessage());
      }
    }
  }

  private void inFile(String member, byte[] data) {
    Container kind = Container.of(data);
    if (kind == Container.ARCHIVE) {
      throw new InputError("an archive inside an archive is not supported");
    } else if (!take(member, data) && kind != null) {
      for (byte[] image : bundles.imagesIn(data)) {
        take(member, image);
      }
    }
  }

  /** Adds a file if it is a code object, and says whether it was. */
  private boolean take(String member, byte[] data) {
    sawBitcode |= Bytes.startsWith(data, 0, "BC\u00c0\u00de");
    ElfFile file = ElfFile.isElf(data) ? ElfFile.read(data) : null;
    return file != null && file.isAmdgpu() && found.add(new Found(member, file));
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
