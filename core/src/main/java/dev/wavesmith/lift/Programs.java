package dev.wavesmith.lift;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.object.bundle.CodeObjects;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the programs in an object, a code object, a bundle or a library. */
public final class Programs {
  private Programs() {}

  /**
   * The programs of a file. Those of a bundle are named after their targets, and those of an
   * archive after its members too.
   *
   * @param wanted picks the programs for one GPU, and settles XNACK where they leave it open
   * @throws InputError if none fits, or the file is corrupt
   */
  public static List<Program> in(String name, byte[] data, @Nullable Target wanted, Limits limits) {
    try {
      List<CodeObjects.Found> files = CodeObjects.in(data, limits);
      List<Program> programs = new ArrayList<>();
      List<String> present = new ArrayList<>();
      Set<String> labels = new HashSet<>();
      for (CodeObjects.Found found : files) {
        ElfFile file = found.file();
        String id = CodeObjects.describe(file);
        String label = found.member().isEmpty() ? id : found.member() + "," + id;
        String entry = labels.add(label) ? label : label + ",entry=" + present.size();
        present.add(id);
        if (wanted == null || CodeObjects.suits(file, wanted)) {
          String own = files.size() == 1 ? name : name + "(" + entry + ")";
          programs.add(Program.of(own, file, targetOf(file, wanted), limits));
        }
      }
      if (programs.isEmpty()) {
        throw new InputError("no code object fits the GPU; it holds " + String.join(", ", present));
      }
      return programs;
    } catch (InputError error) {
      throw new InputError(name + ": " + error.getMessage());
    }
  }

  private static Target targetOf(ElfFile file, @Nullable Target wanted) {
    Target own = file.identity().target();
    if (wanted == null || own.xnack() != Target.Setting.ANY || wanted.xnack() == own.xnack()) {
      return own;
    }
    return own.with(Feature.XNACK, wanted.xnack() == Target.Setting.ON);
  }
}
