package dev.wavesmith.machine;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes and dissolves bundles, whose BUNDLE header sums up the registers of the members. */
public final class Bundles {
  private Bundles() {}

  /** Bundles a run of lone instructions under a new header, which it returns. */
  public static MachineInstruction bundle(MachineInstruction first, MachineInstruction last) {
    MachineInstruction header =
        InstructionBuilder.before(first, Opcode.of(Op.BUNDLE)).debugLocation(null).instruction();
    Summary summary = new Summary();
    List<MemoryOperand> accesses = new ArrayList<>();
    List<MemoryOperand> firstAccesses = List.of();
    boolean accessesAreKnown = true;
    MachineInstruction end = last.next();
    for (MachineInstruction at = first; at != null && at != end; at = at.next()) {
      at.setBundledWithPrevious(true);
      if (header.debugLocation() == null) {
        header.setDebugLocation(at.debugLocation());
      }
      if (at.isDebug()) {
        continue;
      }
      summary.add(at);
      int frame = InstructionFlag.FRAME_SETUP.bit() | InstructionFlag.FRAME_DESTROY.bit();
      header.setFlags(header.flags() | (at.flags() & frame));
      if (at.has(Trait.LOAD) || at.has(Trait.STORE)) {
        accessesAreKnown &= !at.memoryOperands().isEmpty();
        if (firstAccesses.isEmpty() || !areAlike(firstAccesses, at.memoryOperands())) {
          accesses.addAll(at.memoryOperands());
        }
        firstAccesses = firstAccesses.isEmpty() ? at.memoryOperands() : firstAccesses;
      }
    }
    summary.addTo(header);
    header.setMemoryOperands(accessesAreKnown ? accesses : List.of());
    return header;
  }

  private static boolean areAlike(List<MemoryOperand> first, List<MemoryOperand> second) {
    boolean alike = first.size() == second.size();
    for (int i = 0; alike && i < first.size(); i++) {
      MemoryOperand one = first.get(i);
      MemoryOperand other = second.get(i);
      alike =
          one.base().equals(other.base())
              && one.offset() == other.offset()
              && one.size() == other.size()
              && one.flags() == other.flags()
              && one.alignment() == other.alignment()
              && one.addressSpace() == other.addressSpace()
              && one.annotations().isSameAs(other.annotations());
    }
    return alike;
  }

  /** Removes a header and leaves its members as lone instructions. */
  public static void dissolve(MachineInstruction header) {
    MachineInstruction end = header.nextOutsideBundle();
    for (MachineInstruction at = header.next(); at != null && at != end; at = at.next()) {
      at.setBundledWithPrevious(false);
      for (int i = 0; i < at.operandCount(); i++) {
        at.operand(i).setFlag(Operand.INTERNAL, false);
      }
    }
    header.remove();
  }

  /** The header's operands, in the order in which the members first name their registers. */
  private static final class Summary {
    private final List<Operand> defs = new ArrayList<>();
    private final List<Operand> uses = new ArrayList<>();

    void add(MachineInstruction member) {
      for (Operand operand : member.operands()) {
        if (operand.isUse() && namesRegister(operand)) {
          addUse(operand);
        }
      }
      for (Operand operand : member.operands()) {
        if (operand.isDef() && namesRegister(operand)) {
          Operand def = find(defs, operand);
          if (def == null) {
            defs.add(implicitCopy(operand, Operand.DEF | Operand.DEAD));
          } else {
            def.setFlag(Operand.DEAD, operand.isDead());
          }
        }
      }
    }

    private void addUse(Operand operand) {
      Operand def = find(defs, operand);
      if (def != null || isWrittenInside(operand.physical())) {
        operand.setFlag(Operand.INTERNAL, true);
        if (def != null && operand.isKill()) {
          def.setFlag(Operand.DEAD, true);
        }
        return;
      }
      Operand use = find(uses, operand);
      if (use == null) {
        uses.add(implicitCopy(operand, Operand.UNDEF | Operand.KILL));
      } else if (operand.isKill()) {
        use.setKill(true);
      }
    }

    private boolean isWrittenInside(@Nullable PhysicalRegister register) {
      if (register == null) {
        return false;
      }
      long missing = -1L >>> (Long.SIZE - register.unitCount());
      for (Operand def : defs) {
        PhysicalRegister written = def.physical();
        if (written != null && !def.isDead() && written.overlaps(register)) {
          long units = -1L >>> (Long.SIZE - written.unitCount());
          int distance = written.firstUnit() - register.firstUnit();
          missing &= ~(distance >= 0 ? units << distance : units >>> -distance);
        }
      }
      return missing == 0;
    }

    void addTo(MachineInstruction header) {
      for (Operand def : defs) {
        header.add(def);
      }
      for (Operand use : uses) {
        header.add(use);
      }
    }

    private static boolean namesRegister(Operand operand) {
      return operand.physical() != null || operand.virtual() != null;
    }

    private static @Nullable Operand find(List<Operand> operands, Operand wanted) {
      for (Operand operand : operands) {
        if (operand.hasSameRegister(wanted)) {
          return operand;
        }
      }
      return null;
    }

    private static Operand implicitCopy(Operand operand, int keptFlags) {
      Operand copy = operand.copy().setSubregister(null);
      copy.setFlag(~keptFlags, false);
      copy.setFlag(Operand.IMPLICIT, true);
      return copy;
    }
  }
}
