package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.READS;
import static dev.wavesmith.rules.hazard.Operands.RESULTS;
import static dev.wavesmith.rules.hazard.Operands.SOURCES;
import static dev.wavesmith.rules.hazard.Operands.WRITES;
import static dev.wavesmith.rules.hazard.PairHazard.named;

import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.NamedChoice;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.hazard.Operands.Bank;
import java.util.List;
import java.util.Objects;

/** The results that gfx942 and gfx950 do not forward in time to the next VALU instruction. */
final class ForwardingHazards {
  private static final int WHOLE_DWORD = NamedChoice.DST_SEL.defaultValue();

  /** The value of dst_unused that keeps the rest of the result. */
  private static final int PRESERVE = 2;

  static final List<Hazard> ALL =
      List.of(
          named(
                  "trans-forwarding",
                  "The result of a transcendental needs 1 wait state before a VALU that is no"
                      + " transcendental reads it.")
              .on(Chips.FROM_CDNA3)
              .from(Manuals.CDNA3, Reference.LLVM_22)
              .first(Kind.TRANS, RESULTS)
              .then(Kind.VALU_BUT_TRANS, Operands.ALL)
              .when(pair -> isSource(pair) || readsOldResult(pair))
              .missedWhen(pair -> !isSource(pair))
              .needsWaitStates(1),
          named(
                  "partial-write-forwarding",
                  "A VGPR that was written in part, through dst_sel or op_sel, needs 1 wait state"
                      + " before a VALU uses it. LLVM also counts packed maths as such a write, and"
                      + " overwriting as a use.")
              .on(Chips.FROM_CDNA3)
              .from(Manuals.CDNA3, Reference.LLVM_22)
              .first(Kind.PARTIAL_WRITER, RESULTS)
              .then(Kind.VALU_OR_INLINE_ASSEMBLY, Operands.ALL)
              .when(ForwardingHazards::sharesPartialResult)
              .cautiousWhen(
                  pair ->
                      pair.first.has(Trait.VOP3P)
                          || (pair.second.operand(pair.operand).isDef() && !readsOldResult(pair)))
              .needsWaitStates(1),
          named(
                  "sgpr-forwarding",
                  "An SGPR that a VALU wrote needs 2 wait states before a VALU reads it as a value."
                      + " LLVM counts carries and the mask of v_cndmask too.")
              .on(Chips.FROM_CDNA3)
              .from(Manuals.CDNA3, Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.VALU, SOURCES.in(Bank.SCALAR))
              .cautiousWhen(pair -> readsCarry(pair) || pair.isReplacedBySalu())
              .disputedWhen(ForwardingHazards::readsMask)
              .needsWaitStates(2),
          named(
                  "vcc-forwarding",
                  "VCC needs 2 wait states after a VALU write before a VALU reads it as a value."
                      + " LLVM counts carries and the mask of v_cndmask too.")
              .on(Chips.FROM_CDNA3)
              .from(Manuals.CDNA3, Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.VALU, Operands.implied(PhysicalRegister.VCC))
              .that(instruction -> READS.overlap(instruction, PhysicalRegister.VCC) != null)
              .cautiousWhen(pair -> readsCarry(pair) || pair.isReplacedBySalu())
              .disputedWhen(ForwardingHazards::readsMask)
              .needsWaitStates(2),
          named(
                  "vgpr-before-readlane",
                  "v_readlane and v_readfirstlane need 1 wait state after a VALU write of the VGPR"
                      + " that they read.")
              .on(Chips.FROM_CDNA3)
              .from(Manuals.CDNA3, Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.READ_LANE, Operands.named(OperandName.SRC0))
              .needsWaitStates(1),
          named(
                  "exec-before-lane-access",
                  "v_readlane, v_readfirstlane and v_writelane need 4 wait states after a VALU"
                      + " write of EXEC. LLVM counts a write that a SALU has since replaced too.")
              .on(Chips.FROM_CDNA3)
              .from(Manuals.CDNA3, Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.LANE_ACCESS, Operands.implied(PhysicalRegister.EXEC))
              .cautiousWhen(Encounter::isReplacedBySalu)
              .needsWaitStates(4),
          named(
                  "vgpr-before-permlane",
                  "v_permlane needs 2 wait states after a VALU write of a VGPR that it reads.")
              .on(Chips.CDNA4)
              .from(Manuals.CDNA4, Reference.LLVM_22)
              .first(Kind.VALU, WRITES)
              .then(Kind.PERMLANE, SOURCES.in(Bank.VGPR))
              .disputedWhen(pair -> Kind.PERMLANE.has(pair.first) && pair.distance > 0)
              .stallsScheduler(false)
              .needsWaitStates(2),
          named("exec-before-permlane", "v_permlane needs 4 wait states after v_cmpx.")
              .on(Chips.CDNA4)
              .from(Manuals.CDNA4, Reference.LLVM_22)
              .first(Kind.COMPARE, WRITES)
              .then(Kind.PERMLANE, Operands.implied(PhysicalRegister.EXEC))
              .cautiousWhen(Encounter::isReplacedBySalu)
              .stallsScheduler(false)
              .needsWaitStates(4));

  private ForwardingHazards() {}

  private static boolean isSource(Encounter pair) {
    return SOURCES.pick(pair.second, pair.operand) != null;
  }

  /** Whether the register is the second's result, of which it must read the part that it keeps. */
  private static boolean readsOldResult(Encounter pair) {
    MachineInstruction second = pair.second;
    return pair.isThrough(OperandName.VDST)
        && !second.has(Trait.VOP3P)
        && writesInPart(second)
        && second.immediateOr(OperandName.DST_UNUSED, PRESERVE) == PRESERVE;
  }

  /** The manual gives a carry no wait states. */
  private static boolean readsCarry(Encounter pair) {
    return readsMask(pair) && !pair.second.opcode().operation().startsWith("V_CNDMASK");
  }

  /** Whether the second takes one bit for each lane from the register, and not its value. */
  private static boolean readsMask(Encounter pair) {
    if (!Kind.MASK_READER.has(pair.second) || Kind.DIV_FMAS.has(pair.second)) {
      return false;
    }
    PhysicalRegister register = Objects.requireNonNull(pair.register);
    return Operands.named(OperandName.SRC0).overlap(pair.second, register) == null
        && Operands.named(OperandName.SRC1).overlap(pair.second, register) == null;
  }

  private static boolean sharesPartialResult(Encounter pair) {
    if (pair.first.isInlineAssembly()) {
      return true;
    }
    Operand result = pair.first.operand(OperandName.VDST);
    PhysicalRegister written = result == null ? null : result.physical();
    return written != null
        && written.overlaps(Objects.requireNonNull(pair.register))
        && writesInPart(pair.first);
  }

  private static boolean writesInPart(MachineInstruction instruction) {
    if (instruction.has(Trait.SDWA)) {
      return instruction.immediateOr(OperandName.DST_SEL, WHOLE_DWORD) != WHOLE_DWORD;
    }
    Opcode opcode = instruction.opcode();
    String operation = opcode.operation();
    if (operation.startsWith("V_CVT_SCALEF32_SR_PK_FP4_")) {
      return true;
    }
    if (opcode.indexOf(OperandName.OP_SEL) < 0) {
      return false;
    }
    // The place of a single byte is in the op_sel bits of the result and of the third source.
    boolean writesByte =
        operation.contains("_SR_FP8_")
            || operation.contains("_SR_BF8_")
            || operation.contains("_PK_FP4_");
    return hasModifier(instruction, OperandName.SRC0_MODS, SourceModifier.RESULT_OP_SEL)
        || (writesByte && hasModifier(instruction, OperandName.SRC2_MODS, SourceModifier.OP_SEL));
  }

  private static boolean hasModifier(MachineInstruction instruction, OperandName name, int bit) {
    return (instruction.immediateOr(name, 0) & bit) != 0;
  }
}
