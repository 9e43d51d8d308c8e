package dev.wavesmith.codegen.select;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterClasses;
import dev.wavesmith.isa.opcode.SubregisterIndex;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.ControlFlow;
import java.util.Objects;

/**
 * {@code si-fixup-vector-isel}: turns a global load, store or atomic whose address is a scalar base
 * plus a 32-bit vector offset into its {@code _SADDR} form. The additions stay, used or not.
 */
public final class UseScalarAddresses implements FunctionPass {
  public static final PassFlag<Boolean> ENABLE =
      PassFlag.ofSwitch(
          "amdgpu-enable-global-sgpr-addr",
          false,
          "Let si-fixup-vector-isel use scalar base addresses");

  public static final PassInfo INFO =
      PassInfo.of("si-fixup-vector-isel", UseScalarAddresses::new)
          .enabledBy(ENABLE)
          .needing(FunctionProperty.SSA);

  @Override
  public void run(MachineFunction function, PassContext context) {
    if (!function.target().has(Feature.FLAT_GLOBAL_INSTS)) {
      return;
    }
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction access : block) {
        if (access.has(Trait.GLOBAL)
            && !access.isBundled()
            && access.operand(OperandName.SADDR) == null) {
          tryToFold(access);
        }
      }
    }
  }

  private void tryToFold(MachineInstruction access) {
    Opcode scalarForm = access.opcode().withSuffix("_SADDR" + access.opcode().suffix());
    SplitAddress address = SplitAddress.of(access.operand(OperandName.VADDR));
    if (scalarForm == null
        || address == null
        || !isCurrentAt(address.low(), access)
        || !isCurrentAt(address.high(), access)) {
      return;
    }
    // From gfx1250 on, the hardware sign-extends the offset.
    if (access.function().target().has(Feature.GFX1250_INSTS) && !address.hasNonNegativeOffset()) {
      return;
    }
    InstructionBuilder folded = InstructionBuilder.before(access, scalarForm);
    for (OperandInfo expected : scalarForm.operands()) {
      folded.add(
          switch (expected.name()) {
            case SADDR -> base(address, folded.instruction());
            case VADDR -> address.offset().newUse();
            default -> Objects.requireNonNull(access.operand(expected.name())).copy();
          });
    }
    MachineInstruction replacement =
        folded.flags(access.flags()).memory(access.memoryOperands()).instruction();
    while (replacement.operandCount() > scalarForm.operandCount()) {
      replacement.removeOperand(replacement.operandCount() - 1);
    }
    for (int i = access.explicitOperandCount(); i < access.operandCount(); i++) {
      replacement.add(access.operand(i).copy());
    }
    access.remove();
  }

  /** The register that the halves are of, if it will do; otherwise a new pair. */
  private static Operand base(SplitAddress address, MachineInstruction user) {
    VirtualRegister whole = address.low().register();
    RegisterClass registerClass = whole.registerClass();
    if (registerClass != null
        && registerClass.isSubclassOf(RegisterClasses.SREG_64_XEXEC_XNULL)
        && address.low().index() == 0
        && address.high().isSame(new Dword(whole, 1))) {
      whole.clearKillFlags();
      return Operand.register(whole, 0);
    }
    VirtualRegister pair = user.function().newVirtualRegister(RegisterClasses.SREG_64_XEXEC_XNULL);
    InstructionBuilder.before(user, Opcode.of(Op.REG_SEQUENCE))
        .def(pair)
        .add(address.low().newUse())
        .immediate(SubregisterIndex.SUB0.id())
        .add(address.high().newUse())
        .immediate(SubregisterIndex.SUB1.id());
    return Operand.register(pair, 0);
  }

  /**
   * Whether a scalar still holds, at the access, what each lane added. A lane that left a loop
   * early keeps its own sum, while the scalar goes on changing for the others.
   */
  private boolean isCurrentAt(Dword scalar, MachineInstruction access) {
    MachineInstruction definition = scalar.register().definition();
    return definition != null
        && (definition.block() == access.block()
            || access.function().analysis(ControlFlow.CYCLES).innermost(definition.block())
                == null);
  }
}
