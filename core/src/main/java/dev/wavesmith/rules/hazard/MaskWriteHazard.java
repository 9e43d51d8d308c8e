package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.operand.DependencyCounter;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * In wave64 on gfx11, once a VALU has read an SGPR pair as a lane mask, the next write of the pair
 * may be seen late. The cure is a wait after the write, which can serve several writes as long as
 * nothing reads an SGPR between them.
 */
final class MaskWriteHazard extends Hazard {
  private static final int SGPR_COUNTERS =
      DependencyWait.SA_SDST.and(DependencyWait.VA_SDST).and(DependencyWait.VA_VCC).fields;

  /** How far ahead a wait that is there already is looked for. */
  private static final int FURTHEST_WAIT = 64;

  /** How many instructions after the write a read is sure to be early. */
  private static final int EARLY_READ = 3;

  MaskWriteHazard() {
    super(
        new Heading(
            "mask-overwrite",
            Chips.GFX11_WAVE64,
            Standing.CAUTIOUS,
            List.of(Reference.MESA_ACO, Reference.LLVM_22),
            "In wave64, an SGPR that a VALU read as a mask or carry and that is then overwritten"
                + " may give its old value to an early read. LLVM waits after every such write, and"
                + " it is needed if a SALU writes and the read follows at once."),
        Kind.MASK_READER,
        Kind.ALU,
        new WaitAfter());
  }

  @Override
  void find(MachineInstruction writer, Search search) {
    PhysicalRegister written = firstSgpr(writer, Operands.WRITES);
    if (written == null
        || !search.isMaskSomewhere(written)
        || (search.trustsGuards && isAwaited(writer, written))) {
      return;
    }
    int allDwords = (1 << Math.min(written.dwords(), 2)) - 1;
    MachineInstruction reader =
        search.match(
            (state, earlier) -> step(state, earlier, written),
            allDwords,
            writer,
            () -> List.of(this, written));
    if (reader != null) {
      boolean isSure =
          Kind.SALU.has(writer) && isUndisturbed(reader, writer) && isReadAtOnce(writer, written);
      search.report(
          new Finding(this, isSure ? Standing.NEEDED : standing(), reader, writer, written, 1));
    }
  }

  /** A VALU in between that reads an SGPR or a constant may end the hazard. */
  private static boolean isUndisturbed(MachineInstruction reader, MachineInstruction writer) {
    MachineInstruction at = writer.previous();
    for (int i = 0; at != null && at != reader && i < FURTHEST_WAIT; i++, at = at.previous()) {
      if (Kind.VALU.has(at) && readsScalarValue(at)) {
        return false;
      }
    }
    return at == reader;
  }

  private static boolean readsScalarValue(MachineInstruction valu) {
    for (int i = valu.defCount(); i < valu.opcode().operandCount(); i++) {
      if (valu.opcode().operand(i).valueType() != null && !valu.operand(i).isRegister()) {
        return true;
      }
    }
    return firstSgpr(valu, Operands.READS) != null;
  }

  private static boolean isReadAtOnce(MachineInstruction writer, PhysicalRegister written) {
    MachineInstruction later = writer.next();
    for (int i = 0; later != null && i < EARLY_READ; i++, later = later.next()) {
      if (Kind.ALU.has(later) && later.reads(written)) {
        return true;
      }
    }
    return false;
  }

  /** A state has a bit for each dword that no write in between has covered already. */
  private static int step(int state, MachineInstruction earlier, PhysicalRegister written) {
    if (Kind.MASK_READER.has(earlier) && maskOf(earlier).overlaps(written)) {
      return Pattern.FOUND;
    }
    int left = state;
    for (int i = 0; i < earlier.operandCount(); i++) {
      PhysicalRegister covered = sgpr(earlier, i, Operands.WRITES);
      if (covered != null && covered.overlaps(written)) {
        int from = Math.max(0, covered.firstUnit() - written.firstUnit()) / 2;
        int to = (covered.firstUnit() + covered.unitCount() - written.firstUnit() + 1) / 2;
        left &= ~((1 << Math.min(to, 2)) - (1 << Math.min(from, 2)));
      }
    }
    return left == 0 ? Pattern.SAFE : left;
  }

  static PhysicalRegister maskOf(MachineInstruction reader) {
    Operand mask = Kind.DIV_FMAS.has(reader) ? null : reader.operand(OperandName.SRC2);
    PhysicalRegister named = mask == null ? null : mask.physical();
    return named == null ? PhysicalRegister.VCC : named;
  }

  private static boolean isAwaited(MachineInstruction writer, PhysicalRegister written) {
    DependencyWait wait = waitFor(writer, written);
    MachineInstruction later = writer.next();
    for (int i = 0; later != null && i < FURTHEST_WAIT; i++, later = later.next()) {
      if (wait.isDoneBy(later)) {
        return true;
      }
      if (!later.is(Op.BUNDLE) && later.reads(written)) {
        break;
      }
    }
    return false;
  }

  private static DependencyWait waitFor(MachineInstruction writer, PhysicalRegister written) {
    if (!Kind.VALU.has(writer)) {
      return DependencyWait.SA_SDST;
    }
    return Operands.Bank.VCC.has(written) ? DependencyWait.VA_VCC : DependencyWait.VA_SDST;
  }

  /** The register at this position if it is VCC, or an SGPR that the assembly names. */
  private static @Nullable PhysicalRegister sgpr(
      MachineInstruction instruction, int index, Operands operands) {
    PhysicalRegister register = operands.pick(instruction, index);
    if (register == null || Operands.Bank.VCC.has(register)) {
      return register;
    }
    boolean special =
        register == PhysicalRegister.M0
            || register == PhysicalRegister.SCC
            || register.overlaps(PhysicalRegister.NULL)
            || Operands.Bank.EXEC.has(register);
    return !special
            && !instruction.operand(index).isImplicit()
            && Operands.Bank.SCALAR.has(register)
        ? register
        : null;
  }

  private static @Nullable PhysicalRegister firstSgpr(
      MachineInstruction instruction, Operands operands) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      PhysicalRegister register = sgpr(instruction, i, operands);
      if (register != null) {
        return register;
      }
    }
    return null;
  }

  /** Waits after the write, and takes over the like waits before it that nothing needed yet. */
  private static final class WaitAfter implements Cure {
    @Override
    public String advice(Finding finding) {
      return "insert " + needed(finding).text(finding.target()) + " after it";
    }

    @Override
    public List<Edit> edits(Finding finding) {
      return List.of(new Edit.After(needed(finding).text(finding.target())));
    }

    @Override
    public void apply(Finding finding) {
      MachineInstruction writer = finding.second();
      int noWait = DependencyCounter.noWait(finding.target());
      int others = noWait & ~SGPR_COUNTERS;
      int fields = needed(finding).fields;
      MachineInstruction earlier = writer;
      while (earlier != null
          && (!Clock.takesTime(earlier) || firstSgpr(earlier, Operands.READS) == null)) {
        MachineInstruction wait = earlier;
        earlier = earlier.previous();
        if (wait.is(Op.S_WAITCNT_DEPCTR)
            && !wait.isBundled()
            && (wait.operand(0).immediate() & others) == others) {
          fields |= noWait & ~(int) wait.operand(0).immediate();
          wait.remove();
        }
      }
      new DependencyWait(fields).insertAfter(writer);
    }

    private static DependencyWait needed(Finding finding) {
      return waitFor(finding.second(), Objects.requireNonNull(finding.register()));
    }
  }
}
