package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.RegisterSet;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.hazard.Timing;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds the edges that registers cause, walking a region from its end. */
final class RegisterDependences {
  /** A later operand on one unit; with no node, a use after the region. */
  private static final class Mention {
    final @Nullable Node node;
    final @Nullable Operand operand;
    final @Nullable Mention next;

    Mention(@Nullable Node node, @Nullable Operand operand, @Nullable Mention next) {
      this.node = node;
      this.operand = operand;
      this.next = next;
    }
  }

  private static final int LOAD_LATENCY = 4;

  /** The quick compiler copies an array many times faster than it fills one. */
  private static final @Nullable Mention[] NONE = new Mention[PhysicalRegister.UNITS];

  private final Timing timing;

  private final @Nullable Mention[] uses = new Mention[PhysicalRegister.UNITS];
  private final @Nullable Mention[] defs = new Mention[PhysicalRegister.UNITS];

  RegisterDependences(Timing timing) {
    this.timing = timing;
  }

  /** Links the nodes. The boundary is the instruction after them, if there is one. */
  void link(Node[] nodes, @Nullable MachineInstruction boundary, RegisterSet liveOut) {
    System.arraycopy(NONE, 0, uses, 0, NONE.length);
    System.arraycopy(NONE, 0, defs, 0, NONE.length);
    for (int i = 0; boundary != null && i < boundary.operandCount(); i++) {
      Operand operand = boundary.operand(i);
      if (operand.isUse()) {
        mention(uses, null, isDeclared(operand) ? operand : null, operand.physical());
      }
    }
    if (boundary == null || !(boundary.has(Trait.CALL) || boundary.has(Trait.BARRIER))) {
      Mention outside = new Mention(null, null, null);
      for (int unit = liveOut.nextUnit(0); unit >= 0; unit = liveOut.nextUnit(unit + 1)) {
        uses[unit] = uses[unit] == null ? outside : uses[unit];
      }
    }
    for (int n = nodes.length - 1; n >= 0; n--) {
      Node node = nodes[n];
      boolean feeds = linkOperands(node, true);
      linkOperands(node, false);
      if (!feeds && MemoryAccess.mayLoad(node.instruction)) {
        node.height = Math.max(node.height, timing.latency(node.instruction) - 1);
      }
    }
  }

  /** Returns whether a later instruction reads one of the results. */
  private boolean linkOperands(Node node, boolean results) {
    boolean feeds = false;
    for (int i = 0; i < node.instruction.operandCount(); i++) {
      Operand operand = node.instruction.operand(i);
      PhysicalRegister register = operand.physical();
      if (register == null || operand.isDef() != results || register.isConstant()) {
        continue;
      }
      Mention walked = null;
      for (int unit = register.firstUnit(); unit < register.endUnit(); walked = defs[unit++]) {
        for (Mention later = defs[unit];
            later != null && defs[unit] != walked;
            later = later.next) {
          boolean bothDead =
              results && operand.isDead() && Objects.requireNonNull(later.operand).isDead();
          if (later.node != null && later.node != node && !bothDead) {
            node.precede(later.node, Node.Reason.REUSE, results ? 1 : 0);
          }
        }
      }
      walked = null;
      for (int unit = register.firstUnit(); results && unit < register.endUnit(); unit++) {
        for (Mention later = uses[unit];
            later != null && uses[unit] != walked;
            later = later.next) {
          feeds |= later.node != node && later.operand != null;
          feed(node, operand, later);
        }
        walked = uses[unit];
        uses[unit] = null;
        defs[unit] = operand.isDead() ? defs[unit] : null;
      }
      mention(results ? defs : uses, node, operand, register);
    }
    return feeds;
  }

  private void feed(Node node, Operand result, Mention reader) {
    int latency = latency(node, result, reader);
    if (reader.node == null) {
      node.height = Math.max(node.height, latency);
    } else if (reader.node != node) {
      node.precede(reader.node, Node.Reason.DATA, latency);
    }
  }

  private static void mention(
      @Nullable Mention[] table,
      @Nullable Node node,
      @Nullable Operand operand,
      @Nullable PhysicalRegister register) {
    if (register != null) {
      Mention mention = null;
      for (int unit = register.firstUnit(); unit < register.endUnit(); unit++) {
        // Units with the same future share one list, so that a walk can skip all but the first.
        if (mention == null || mention.next != table[unit]) {
          mention = new Mention(node, operand, table[unit]);
        }
        table[unit] = mention;
      }
    }
  }

  private int latency(Node writer, Operand result, Mention reader) {
    Operand use = reader.operand;
    PhysicalRegister register = use == null ? null : use.physical();
    if (use != null && register != null) {
      if (writer.instruction.is(Op.BUNDLE)) {
        return latencyAfterBundle(writer.instruction, register);
      } else if (use.instruction().is(Op.BUNDLE)) {
        return latencyIntoBundle(writer.instruction, use.instruction(), register);
      }
    }
    boolean isReal = isDeclared(result) && (use == null || isDeclared(use));
    if (!isReal && register != PhysicalRegister.VCC_LO) {
      return 0;
    }
    int index = 0;
    for (int i = 0; writer.instruction.operand(i) != result; i++) {
      index += writer.instruction.operand(i).isDef() ? 1 : 0;
    }
    if (index >= writer.cost.latencies().size()) {
      return writer.instruction.has(Trait.META)
          ? 0
          : MemoryAccess.mayLoad(writer.instruction) ? LOAD_LATENCY : 1;
    }
    int early = reader.node == null ? 0 : reader.node.cost.earlyRead();
    return writer.cost.latencies().get(index)
        + (early > 0 && use != null && isFirstRead(use) ? early : 0);
  }

  private int latencyAfterBundle(MachineInstruction header, PhysicalRegister register) {
    int latency = 0;
    for (MachineInstruction at = header.next();
        at != null && at.isBundledWithPrevious();
        at = at.next()) {
      latency =
          at.writes(register)
              ? timing.latency(at)
              : Math.max(latency - (at.has(Trait.META) ? 0 : 1), 0);
    }
    return latency;
  }

  private int latencyIntoBundle(
      MachineInstruction writer, MachineInstruction header, PhysicalRegister register) {
    int latency = timing.latency(writer);
    for (MachineInstruction at = header.next();
        at != null && at.isBundledWithPrevious() && !at.reads(register);
        at = at.next()) {
      latency -= at.has(Trait.META) ? 0 : 1;
    }
    return Math.max(latency, 0);
  }

  private static boolean isFirstRead(Operand use) {
    for (int i = 0; use.instruction().operand(i) != use; i++) {
      if (use.instruction().operand(i).readsRegister()) {
        return false;
      }
    }
    return true;
  }

  /** Whether the opcode has the operand, and not only the liveness of a larger register. */
  private static boolean isDeclared(Operand operand) {
    Opcode opcode = operand.instruction().opcode();
    PhysicalRegister register = operand.physical();
    return operand.isImplicit()
        ? register != null
            && (operand.isDef() ? opcode.implicitDefs() : opcode.implicitUses()).contains(register)
        : !opcode.has(Trait.VARIADIC);
  }
}
