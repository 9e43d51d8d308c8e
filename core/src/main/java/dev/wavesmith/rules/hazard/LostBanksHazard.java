package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.operand.BitField;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;

/**
 * On gfx1250 any write of MODE also sets the VGPR banks, from bits 12 to 19 of its value. A value
 * with some of those bits is taken to mean it.
 */
final class LostBanksHazard extends Hazard {
  private static final BitField NEW_BANKS = new BitField(0, 8);
  private static final BitField OLD_BANKS = new BitField(8, 8);

  LostBanksHazard() {
    super(
        new Heading(
            "setreg-resets-banks",
            Chips.SETREG_BANKS_BUG,
            Standing.REPORTED,
            List.of(Reference.llvmPullRequest(174681), Reference.llvmPullRequest(218941)),
            "A write of any part of MODE also overwrites the VGPR banks, which must then be set"
                + " again."),
        Kind.SET_BANKS,
        Kind.SET_REGISTER,
        new SetAgain());
  }

  @Override
  void find(MachineInstruction write, Search search) {
    Operand value = write.operand(0);
    if (!HardwareField.isWriteOfMode(write)
        || HardwareField.coversAny(write, HardwareField.BANKS)
        || (value.isImmediate() && HardwareField.BANKS.get(value.immediate()) != 0)
        || areSetAgain(write)) {
      return;
    }
    MachineInstruction change = search.match(LostBanksHazard::step, 0, write, () -> this);
    if (change != null) {
      int banks = NEW_BANKS.get(change.operand(0).immediate());
      search.report(new Finding(this, standing(), null, write, null, banks));
    }
  }

  private static int step(int state, MachineInstruction earlier) {
    if (Kind.SET_BANKS.has(earlier)) {
      return NEW_BANKS.get(earlier.operand(0).immediate()) != 0 ? Pattern.FOUND : Pattern.SAFE;
    }
    return HardwareField.isWriteOfMode(earlier) ? Pattern.SAFE : state;
  }

  /** Whether the banks are set, or the wave ends, before anything depends on them. */
  private static boolean areSetAgain(MachineInstruction write) {
    for (MachineInstruction at = write.next(); at != null; at = at.next()) {
      if (Kind.SET_BANKS.has(at) || at.is(Op.S_ENDPGM)) {
        return true;
      } else if (Kind.VECTOR.has(at) && !Kind.VECTOR_NOP.has(at)) {
        return false;
      }
    }
    return false;
  }

  /** What a finding lacks is the banks that were lost. */
  private static final class SetAgain implements Cure {
    @Override
    public String advice(Finding finding) {
      return "insert s_nop 0 and " + statement(finding) + " after it";
    }

    @Override
    public List<Edit> edits(Finding finding) {
      return List.of(new Edit.After("s_nop 0"), new Edit.After(statement(finding)));
    }

    @Override
    public void apply(Finding finding) {
      MachineInstruction write = finding.second();
      InstructionBuilder.after(write, Opcode.of(Op.S_SET_VGPR_MSB)).immediate(immediate(finding));
      InstructionBuilder.after(write, Opcode.of(Op.S_NOP)).immediate(0);
    }

    private static String statement(Finding finding) {
      return "s_set_vgpr_msb 0x" + Integer.toHexString(immediate(finding));
    }

    private static int immediate(Finding finding) {
      return NEW_BANKS.place(finding.missing()) | OLD_BANKS.place(finding.missing());
    }
  }
}
