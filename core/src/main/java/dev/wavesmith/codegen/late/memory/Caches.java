package dev.wavesmith.codegen.late.memory;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.operand.CachePolicy;
import dev.wavesmith.machine.MemoryOperand;
import java.util.List;

/** The caches of one target: how an access gets past them, and how they are emptied for a scope. */
final class Caches {
  /** The ways to access memory. */
  enum Access {
    LOAD,
    STORE,
    UPDATE
  }

  /** A cache instruction, with its policy operand or with none. */
  record Step(int opcode, int policy) {
    static final int NO_POLICY = -1;

    Step(int opcode) {
      this(opcode, NO_POLICY);
    }
  }

  /** The hierarchies that differ in their controls. */
  private enum Family {
    GFX6,
    GFX90A,
    GFX940,
    GFX10,
    GFX11,
    GFX12
  }

  // What GFX940 calls the bits, and two temporal hints of GFX12.
  private static final int SC0 = CachePolicy.GLC;
  private static final int SC1 = CachePolicy.SCC;
  private static final int NT = CachePolicy.SLC;
  private static final int NON_TEMPORAL = 1;
  private static final int LAST_USE = 3;

  private final Target target;
  private final Family family;
  private final boolean mended;

  Caches(Target target, boolean mended) {
    this.target = target;
    this.mended = mended;
    family =
        switch (target.generation()) {
          case GFX12 -> Family.GFX12;
          case GFX11 -> Family.GFX11;
          case GFX10 -> Family.GFX10;
          default ->
              target.has(Feature.GFX940_INSTS)
                  ? Family.GFX940
                  : target.has(Feature.GFX90A_INSTS) ? Family.GFX90A : Family.GFX6;
        };
  }

  /** Whether the threads of a scope may be behind different first-level caches. */
  boolean separate(Scope scope) {
    if (scope != Scope.WORKGROUP) {
      return scope.isAtLeast(Scope.CLUSTER);
    }
    return target.has(Feature.WORKGROUP_PROCESSORS)
        ? target.workgroupSpansTwoUnits()
        : splitsWorkgroups();
  }

  /** Whether the waves of a workgroup may run on any compute units, and so have no LDS. */
  boolean splitsWorkgroups() {
    return target.has(Feature.GFX90A_INSTS) && target.has(Feature.TGSPLIT);
  }

  /** Whether accesses can overtake a write-back or an invalidation for this scope, or it them. */
  boolean reordersUpkeep(Scope scope) {
    return mended && target.has(Feature.GFX1250_INSTS) && scope.isAtLeast(Scope.AGENT);
  }

  /** The policy with which an atomic access reaches the cache that its scope shares. */
  long coherent(long policy, Access access, Scope scope) {
    if (family == Family.GFX940) {
      // An update has no use for SC0, which asks for its result.
      return policy
          | (access != Access.UPDATE ? scopeBits(scope) : scope == Scope.SYSTEM ? SC1 : 0);
    } else if (!separate(scope)) {
      return policy;
    } else if (family == Family.GFX12) {
      return (policy & ~CachePolicy.SCOPE) | scopeBits(scope);
    }
    int secondLevel = family == Family.GFX10 && scope != Scope.WORKGROUP ? CachePolicy.DLC : 0;
    return access == Access.LOAD ? policy | CachePolicy.GLC | secondLevel : policy;
  }

  /** The policy of an access that is not atomic, given the flags of its memory operands. */
  long hinted(long policy, boolean loads, int flags) {
    boolean isVolatile = (flags & MemoryOperand.VOLATILE) != 0;
    boolean streams = (flags & MemoryOperand.NON_TEMPORAL) != 0;
    if (family == Family.GFX12) {
      int hint =
          loads && (flags & MemoryOperand.LAST_USE) != 0 ? LAST_USE : streams ? NON_TEMPORAL : 0;
      long hinted = hint == 0 ? policy : (policy & ~CachePolicy.TEMPORAL_HINT) | hint;
      return isVolatile ? hinted | CachePolicy.SCOPE_SYSTEM : hinted;
    }
    return policy | (isVolatile ? volatileBits(loads) : streams ? streamingBits(loads) : 0);
  }

  private int volatileBits(boolean loads) {
    return switch (family) {
      case GFX940 -> SC0 | SC1;
      case GFX10 -> loads ? CachePolicy.GLC | CachePolicy.DLC : 0;
      case GFX11 -> CachePolicy.DLC | (loads ? CachePolicy.GLC : 0);
      default -> loads ? CachePolicy.GLC : 0;
    };
  }

  private int streamingBits(boolean loads) {
    return switch (family) {
      case GFX940 -> NT;
      case GFX10 -> CachePolicy.SLC | (loads ? 0 : CachePolicy.GLC);
      case GFX11 -> CachePolicy.SLC | CachePolicy.DLC | (loads ? 0 : CachePolicy.GLC);
      default -> CachePolicy.SLC | CachePolicy.GLC;
    };
  }

  private int scopeBits(Scope scope) {
    boolean isField = family == Family.GFX12;
    return switch (scope) {
      case SYSTEM -> isField ? CachePolicy.SCOPE_SYSTEM : SC0 | SC1;
      case AGENT -> isField ? CachePolicy.SCOPE_DEVICE : SC1;
      case CLUSTER, WORKGROUP -> isField ? 1 << CachePolicy.SCOPE_SHIFT : SC0;
      case WAVE, THREAD -> 0;
    };
  }

  /** What drops the lines that may be stale for a scope, from the outside in. */
  List<Step> invalidation(Scope scope) {
    if (!separate(scope)) {
      return List.of();
    }
    return switch (family) {
      case GFX12 -> List.of(new Step(Op.GLOBAL_INV, scopeBits(scope)));
      case GFX940 -> List.of(new Step(Op.BUFFER_INV, scopeBits(scope)));
      case GFX10, GFX11 ->
          scope == Scope.WORKGROUP
              ? List.of(new Step(Op.BUFFER_GL0_INV))
              : List.of(new Step(Op.BUFFER_GL1_INV), new Step(Op.BUFFER_GL0_INV));
      case GFX6, GFX90A ->
          family == Family.GFX90A && scope == Scope.SYSTEM
              ? List.of(new Step(Op.BUFFER_INVL2), firstLevelInvalidation())
              : List.of(firstLevelInvalidation());
    };
  }

  /** The graphics drivers do not mark coherent memory as volatile, so they drop all lines. */
  private Step firstLevelInvalidation() {
    Triple.Os os = target.triple().os();
    boolean dropsAll =
        !target.has(Feature.VOLATILE_L1_INVALIDATION)
            || os == Triple.Os.AMDPAL
            || os == Triple.Os.MESA3D;
    return new Step(dropsAll ? Op.BUFFER_WBINVL1 : Op.BUFFER_WBINVL1_VOL);
  }

  /** What makes dirty lines visible to a scope. Most caches write through and need nothing. */
  List<Step> writeBack(Scope scope) {
    boolean hasSeveralL2 = family == Family.GFX940 || target.has(Feature.GFX1250_INSTS);
    if (!scope.isAtLeast(hasSeveralL2 ? Scope.AGENT : Scope.SYSTEM)) {
      return List.of();
    }
    return switch (family) {
      case GFX12 -> List.of(new Step(Op.GLOBAL_WB, scopeBits(scope)));
      case GFX90A, GFX940 -> List.of(new Step(Op.BUFFER_WBL2, scopeBits(scope)));
      default -> List.of();
    };
  }
}
