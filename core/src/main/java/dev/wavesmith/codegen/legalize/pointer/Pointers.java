package dev.wavesmith.codegen.legalize.pointer;

import static dev.wavesmith.codegen.legalize.rule.Conditions.isPointer;
import static dev.wavesmith.codegen.legalize.rule.Conditions.types;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.narrow;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.unsupported;
import static dev.wavesmith.codegen.legalize.rule.Rules.widen;
import static dev.wavesmith.isa.opcode.Op.G_ADDRSPACE_CAST;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_WAVE_ADDRESS;
import static dev.wavesmith.isa.opcode.Op.G_DYN_STACKALLOC;
import static dev.wavesmith.isa.opcode.Op.G_FRAME_INDEX;
import static dev.wavesmith.isa.opcode.Op.G_GLOBAL_VALUE;
import static dev.wavesmith.isa.opcode.Op.G_INTTOPTR;
import static dev.wavesmith.isa.opcode.Op.G_PTRMASK;
import static dev.wavesmith.isa.opcode.Op.G_PTRTOINT;
import static dev.wavesmith.isa.opcode.Op.G_PTR_ADD;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_STACKRESTORE;
import static dev.wavesmith.isa.opcode.Op.G_STACKSAVE;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
import static dev.wavesmith.machine.build.Types.PRIVATE_PTR;
import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.rule.Condition;
import dev.wavesmith.codegen.legalize.rule.Mutation;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.build.Types;
import java.util.List;
import java.util.Objects;

/** The rules for making pointers, for arithmetic on them, and for the stack. */
public final class Pointers {
  private static final Condition SAME_SIZE = q -> q.bits(0) == q.bits(1);
  private static final Condition IS_BUFFER =
      q -> q.type(0).isPointer() && AddressSpace.isBuffer(q.type(0).addressSpace());

  public static final List<RuleSet> RULES =
      List.of(
          withInteger(1, G_SEXT, RuleSet.of(G_PTR_ADD).inOrder(unsupported().when(IS_BUFFER))),
          withInteger(
              1,
              G_ZEXT,
              RuleSet.of(G_PTRMASK)
                  .inOrder(unsupported().when(isPointer(0).and(q -> q.bits(0) > 64)))),
          withInteger(1, G_ZEXT, RuleSet.of(G_INTTOPTR)),
          withInteger(0, G_ZEXT, RuleSet.of(G_PTRTOINT)),
          RuleSet.of(G_ADDRSPACE_CAST).inOrder(scalarize(0), lower(AddressSpaceCasts::lower)),
          RuleSet.of(G_GLOBAL_VALUE)
              .inOrder(unsupported().on(PRIVATE_PTR), lower(GlobalAddresses::lower)),
          RuleSet.of(G_FRAME_INDEX, G_STACKRESTORE).inOrder(legal(PRIVATE_PTR)),
          RuleSet.of(G_DYN_STACKALLOC).inOrder(legal(types(PRIVATE_PTR, S32))),
          RuleSet.of(G_STACKSAVE).inOrder(lower(Pointers::readStackPointer).on(PRIVATE_PTR)));

  private Pointers() {}

  /** Adds the rules that bring an integer, T0 or T1, to the size of the pointer beside it. */
  private static RuleSet withInteger(int index, int extension, RuleSet first) {
    Mutation pointerSize = q -> Types.asScalar(q.type(1 - index));
    return first
        .inOrder(
            scalarize(0),
            legal(SAME_SIZE),
            widen(index, pointerSize).when(q -> q.bits(index) < q.bits(1 - index)),
            narrow(index, pointerSize))
        .widening(
            (b, mi, typeIndex, type) ->
                resize(b, mi, typeIndex == 0, type, typeIndex == 0 ? G_TRUNC : extension))
        .narrowing(
            (b, mi, typeIndex, type) ->
                resize(b, mi, typeIndex == 0, type, typeIndex == 0 ? extension : G_TRUNC));
  }

  private static void resize(
      Builder b, MachineInstruction mi, boolean isResult, LowLevelType type, int conversion) {
    if (isResult) {
      Operands.convertResult(b, mi, 0, type, conversion);
    } else {
      Operands.convertSource(b, mi, mi.operandCount() - 1, type, conversion);
    }
  }

  /** The stack pointer counts the bytes of the whole wave, and a pointer those of one lane. */
  private static void readStackPointer(Builder b, MachineInstruction mi) {
    PhysicalRegister stackPointer = Objects.requireNonNull(PhysicalRegister.named("sgpr32"));
    b.fresh(G_AMDGPU_WAVE_ADDRESS, List.of(mi.reg(0)), Operand.register(stackPointer, 0));
  }
}
