package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Loads of one kind that follow each other form a clause. After a page fault the hardware replays
 * the clause, so none of its loads may overwrite what one of them reads. Any other instruction ends
 * it. Clauses are found along the layout, since a branch ends them too.
 */
final class SoftClauseHazard extends Hazard {
  static final List<Hazard> ALL =
      List.of(
          new SoftClauseHazard("smem-clause-replay", "scalar", Chips.XNACK, Kind.SMEM),
          new SoftClauseHazard("vmem-clause-replay", "vector", Chips.GCN_XNACK, Kind.VMEM));

  private SoftClauseHazard(String name, String unit, Chips chips, Kind kind) {
    super(
        new Heading(
            name,
            chips,
            Standing.NEEDED,
            List.of(Reference.manual("CDNA2", "section 8.2"), Reference.LLVM_22),
            "With XNACK, consecutive "
                + unit
                + " loads may be replayed together, so none may overwrite a register that one of"
                + " them reads; 1 wait state parts them. LLVM also parts a store from the loads."),
        kind,
        kind,
        PlainCure.NOPS);
  }

  @Override
  void find(MachineInstruction second, Search search) {
    IssueWindow window = search.window;

    int length = 0;
    int firstLoad = -1;
    for (; length < window.size() && (search.thorough || search.llvmRemembers(length)); length++) {
      MachineInstruction member = window.get(length);
      if (member == null || !firstKind.has(member)) {
        break;
      }
      firstLoad = writesAny(member) ? length : firstLoad;
    }
    if (firstLoad < 0) {
      return;
    }
    MachineInstruction last = member(window, 0);
    for (int age = 0; age < length; age++) {
      MachineInstruction member = member(window, age);
      PhysicalRegister register = overwritten(second, member, search);
      register = register != null ? register : overwritten(member, second, search);
      // Until now the first load was alone, and so free to overwrite what the clause reads.
      register = register != null || firstLoad > 0 ? register : overwritten(last, member, search);
      if (register != null) {
        Standing standing = search.llvmRemembers(age) ? standing() : Standing.MISSED_BY_LLVM;
        search.report(new Finding(this, standing, member, second, register, 1));
        return;
      }
    }
    PhysicalRegister own = overwritten(second, second, search);
    if (own != null) {
      search.report(Finding.of(this, last, second, own));
    } else if (second.has(Trait.STORE)) {
      search.report(
          new Finding(this, Standing.CAUTIOUS, member(window, firstLoad), second, null, 1));
    }
  }

  private static MachineInstruction member(IssueWindow window, int age) {
    return Objects.requireNonNull(window.get(age));
  }

  private static boolean writesAny(MachineInstruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (Operands.WRITES.pick(instruction, i) != null) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable PhysicalRegister overwritten(
      MachineInstruction writer, MachineInstruction reader, Search search) {
    for (int i = 0; i < writer.operandCount(); i++) {
      PhysicalRegister written = Operands.WRITES.pick(writer, i);
      if (written != null && reads(reader, written, search)) {
        return written;
      }
    }
    return null;
  }

  /**
   * A load of half a register names the other half as a source. LLVM counts that; a replay does
   * not.
   */
  private static boolean reads(
      MachineInstruction reader, PhysicalRegister register, Search search) {
    boolean skipsTied = search.trustsGuards && !reader.has(Trait.STORE);
    for (int i = 0; i < reader.operandCount(); i++) {
      PhysicalRegister source = Operands.READS.pick(reader, i);
      if (source != null
          && source.overlaps(register)
          && !(skipsTied && reader.operand(i).tied() != null)) {
        return true;
      }
    }
    return false;
  }
}
