package dev.wavesmith.fix;

import dev.wavesmith.fix.text.Patch;
import dev.wavesmith.fix.text.Splice;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes some repairs, and corrects the distances that they change. Nothing is deduced from how an
 * operand is written: the patched text is assembled, each distance is measured again, and what it
 * falls short by is added to its operand. A larger number can make its instruction longer, so this
 * repeats until all are right.
 */
final class Revision {
  private static final int MAX_TRIES = 8;
  private static final String ALSO_DATA = "the same line of the macro also writes data";

  /**
   * A revision that was made.
   *
   * @param corrected how many numbers it corrected
   */
  record Result(Stage stage, Patch patch, int corrected) {}

  private final Stage stage;
  private final Layout layout;
  private final List<Repair> repairs;
  private final Objections objections;
  private final Corrections corrections;
  private List<Splice> counts = List.of();

  private Revision(Stage stage, List<Repair> repairs) {
    this.stage = stage;
    this.repairs = repairs;
    layout = stage.layout();
    objections = new Objections(layout, repairs);
    corrections = new Corrections(stage, objections);
  }

  static Result of(Stage stage, List<Repair> repairs) throws Refusal {
    return new Revision(stage, repairs).make();
  }

  private Result make() throws Refusal {
    corrections.objectToAllWhereLost();
    objections.raise();
    refuseAmongData();
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      Patch patch = patch();
      Diagnostics diagnostics = new Diagnostics();
      Stage next = stage.with(patch, diagnostics);
      if (next == null) {
        Diagnostic error = diagnostics.all().stream().filter(Diagnostic::isError).toList().get(0);
        throw new Refusal("with the edit, the assembler says: " + error.message());
      }
      if (!dataSizes(next).equals(dataSizes(stage))) {
        throw new Refusal(ALSO_DATA);
      }
      Movement movement = new Movement(layout, next.layout(), patch, repairs);
      if (tries == 0) {
        counts = new InstructionCounts(stage, movement, objections).corrections();
      }
      boolean areRight = !corrections.measure(movement);
      objections.raise();
      if (areRight && (tries > 0 || counts.isEmpty())) {
        return new Result(next, patch, corrections.count() + counts.size());
      }
    }
    throw new Refusal("the edit changes a distance that cannot be corrected");
  }

  private Patch patch() {
    List<Splice> splices = new ArrayList<>(counts);
    splices.addAll(corrections.splices());
    repairs.forEach(repair -> splices.addAll(repair.splices));
    return new Patch(splices);
  }

  /** A macro's argument can make one line an instruction in one call and a directive in another. */
  private void refuseAmongData() throws Refusal {
    List<Repair> mixed = new ArrayList<>();
    for (Repair repair : repairs) {
      if (repair.addsCode()
          && layout.copiesOf(repair.site).stream().map(item -> item.kind).distinct().count() > 1) {
        mixed.add(repair);
      }
    }
    if (!mixed.isEmpty()) {
      throw new Refusal(ALSO_DATA, mixed);
    }
  }

  /** The sizes of the sections of data. That of the unwind table follows the code. */
  private static List<Long> dataSizes(Stage stage) {
    List<Long> sizes = new ArrayList<>();
    for (ElfSection section : stage.program.file().sections()) {
      if ((section.flags() & (Elf.SHF_ALLOC | Elf.SHF_EXECINSTR)) == Elf.SHF_ALLOC
          && !section.name().equals(".eh_frame")) {
        sizes.add(section.size());
      }
    }
    return sizes;
  }
}
