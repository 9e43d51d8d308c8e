package dev.wavesmith.codegen.legalize.memory;

import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_ATOMIC_CMPXCHG;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_ADD;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_AND;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_FADD;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_FMAX;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_FMIN;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_MAX;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_MIN;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_OR;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_SUB;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_UDEC_WRAP;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_UINC_WRAP;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_UMAX;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_UMIN;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_USUB_COND;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_USUB_SAT;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_XCHG;
import static dev.wavesmith.isa.opcode.Op.G_ATOMICRMW_XOR;
import static dev.wavesmith.isa.opcode.Op.G_ATOMIC_CMPXCHG;
import static dev.wavesmith.isa.opcode.Op.G_ATOMIC_CMPXCHG_WITH_SUCCESS;
import static dev.wavesmith.isa.opcode.Op.G_FENCE;
import static dev.wavesmith.isa.opcode.Op.G_PREFETCH;
import static dev.wavesmith.machine.build.Types.FLAT_PTR;
import static dev.wavesmith.machine.build.Types.GLOBAL_PTR;
import static dev.wavesmith.machine.build.Types.LOCAL_PTR;
import static dev.wavesmith.machine.build.Types.REGION_PTR;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.Condition;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.Arrays;
import java.util.List;

/** The rules for atomic operations and fences. T0 is the value and T1 the address. */
public final class Atomics {
  private static final Condition IN_DATA_SHARE = typeIn(1, LOCAL_PTR, REGION_PTR);
  private static final Condition IN_LDS = typeIn(1, LOCAL_PTR);
  private static final Condition IN_GLOBAL = typeIn(1, GLOBAL_PTR);
  private static final Condition IN_FLAT = typeIn(1, FLAT_PTR);
  private static final Condition IN_GLOBAL_OR_BUFFER =
      typeIn(1, GLOBAL_PTR, LowLevelType.pointer(AddressSpace.BUFFER_FAT_POINTER));
  private static final Condition ANYWHERE =
      IN_DATA_SHARE.or(IN_GLOBAL).or(IN_FLAT.and(anyOf(Feature.FLAT_ADDRESS_SPACE)));
  private static final Condition ADDS_DOUBLES = anyOf(Feature.GFX90A_INSTS, Feature.GFX1250_INSTS);

  public static final List<RuleSet> RULES =
      List.of(
          RuleSet.of(
                  G_ATOMICRMW_XCHG,
                  G_ATOMICRMW_ADD,
                  G_ATOMICRMW_SUB,
                  G_ATOMICRMW_AND,
                  G_ATOMICRMW_OR,
                  G_ATOMICRMW_XOR,
                  G_ATOMICRMW_MAX,
                  G_ATOMICRMW_MIN,
                  G_ATOMICRMW_UMAX,
                  G_ATOMICRMW_UMIN,
                  G_ATOMICRMW_UINC_WRAP,
                  G_ATOMICRMW_UDEC_WRAP)
              .inOrder(legal(S32, S64).when(ANYWHERE)),
          RuleSet.of(G_ATOMICRMW_USUB_COND, G_ATOMICRMW_USUB_SAT)
              .inOrder(legal(S32).when(ANYWHERE)),
          RuleSet.of(G_ATOMICRMW_FADD)
              .inOrder(
                  legal(S32).when(IN_DATA_SHARE).when(Feature.GFX8_INSTS),
                  legal(S32)
                      .when(IN_GLOBAL)
                      .when(anyOf(Feature.ATOMIC_FADD_RTN_INSTS, Feature.ATOMIC_FADD_NO_RTN_INSTS)),
                  legal(S32).when(IN_FLAT).when(Feature.FLAT_ATOMIC_FADD_F32_INST),
                  legal(S64).when(IN_LDS.or(IN_GLOBAL).or(IN_FLAT)).when(ADDS_DOUBLES),
                  legal(V2S16).when(IN_LDS).when(Feature.ATOMIC_DS_PK_ADD_16_INSTS),
                  legal(V2S16)
                      .when(IN_GLOBAL_OR_BUFFER)
                      .when(
                          anyOf(
                              Feature.ATOMIC_BUFFER_GLOBAL_PK_ADD_F16_INSTS,
                              Feature.ATOMIC_BUFFER_GLOBAL_PK_ADD_F16_NO_RTN_INSTS)),
                  legal(V2S16).when(IN_GLOBAL).when(Feature.ATOMIC_GLOBAL_PK_ADD_BF16_INST),
                  legal(V2S16).when(IN_FLAT).when(Feature.ATOMIC_FLAT_PK_ADD_16_INSTS)),
          RuleSet.of(G_ATOMICRMW_FMIN, G_ATOMICRMW_FMAX)
              .inOrder(
                  legal(S32, S64).when(IN_LDS),
                  legal(S32).when(IN_GLOBAL_OR_BUFFER).when(Feature.ATOMIC_FMIN_FMAX_GLOBAL_F32),
                  legal(S64).when(IN_GLOBAL_OR_BUFFER).when(Feature.ATOMIC_FMIN_FMAX_GLOBAL_F64),
                  legal(S32).when(IN_FLAT).when(Feature.ATOMIC_FMIN_FMAX_FLAT_F32),
                  legal(S64).when(IN_FLAT).when(Feature.ATOMIC_FMIN_FMAX_FLAT_F64)),
          RuleSet.of(G_ATOMIC_CMPXCHG)
              .inOrder(
                  legal(S32, S64).when(IN_DATA_SHARE),
                  lower(Atomics::pairValues).on(S32, S64).when(IN_GLOBAL.or(IN_FLAT))),
          RuleSet.of(G_ATOMIC_CMPXCHG_WITH_SUCCESS).inOrder(lower(Atomics::compareAfterwards)),
          RuleSet.of(G_FENCE, G_PREFETCH).inOrder(legal()));

  private Atomics() {}

  private static Condition anyOf(Feature... features) {
    return q -> Arrays.stream(features).anyMatch(q::has);
  }

  /** Outside the data share, the new and the expected value go in one tuple. */
  private static void pairValues(Builder b, MachineInstruction mi) {
    VirtualRegister pair = b.merge(mi.type(0).withCount(2), mi.reg(3), mi.reg(2));
    b.multi(G_AMDGPU_ATOMIC_CMPXCHG, List.of(mi.reg(0)), mi.reg(1), pair)
        .setMemoryOperands(mi.memoryOperands());
  }

  private static void compareAfterwards(Builder b, MachineInstruction mi) {
    MachineInstruction exchange =
        b.multi(G_ATOMIC_CMPXCHG, List.of(mi.type(0)), mi.reg(2), mi.reg(3), mi.reg(4));
    exchange.setMemoryOperands(mi.memoryOperands());
    b.compare(Predicate.EQ, mi.reg(1), exchange.reg(0), mi.reg(3));
    b.copy(mi.reg(0), exchange.reg(0));
  }
}
