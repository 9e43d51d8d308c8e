package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.RegisterMask;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a rule may consult while it looks at one instruction, and where it reports. */
final class Search {
  /** How many issue slots LLVM remembers, without and with accumulation registers in use. */
  private static final int SHORT_MEMORY = 5;

  private static final int LONG_MEMORY = 19;

  final MachineFunction function;

  /** Whether to find what LLVM 22 overlooks. */
  final boolean thorough;

  /** Whether a guard that is there already counts. LLVM adds some without looking. */
  final boolean trustsGuards;

  final IssueWindow window = new IssueWindow();
  final PathSearch paths;
  final Lookback lookback;
  final List<Finding> found = new ArrayList<>();
  private int llvmMemory;
  private @Nullable BitSet usedUnits;
  private @Nullable BitSet maskUnits;
  private @Nullable Boolean mixesLdsAndVmem;

  Search(MachineFunction function, boolean thorough, boolean trustsGuards, boolean scheduling) {
    this.function = function;
    this.thorough = thorough;
    this.trustsGuards = trustsGuards;
    paths = new PathSearch(function);
    lookback = new Lookback(function, thorough, scheduling ? window : null, paths);
  }

  void report(Finding finding) {
    found.add(finding);
  }

  /** The instruction at which some path before {@code last} matches, as {@link PathSearch#find}. */
  @Nullable MachineInstruction match(
      Pattern pattern, int start, MachineInstruction last, Supplier<@Nullable Object> question) {
    PathSearch.Match match = paths.find(pattern.overCode(), start, last, question);
    return match == null ? null : match.first();
  }

  /** How many issue slots LLVM remembers in this function. */
  int llvmMemory() {
    if (llvmMemory == 0) {
      llvmMemory =
          function.contents().mayTouch(RegisterFile.AGPR) && usesFirstAgpr()
              ? LONG_MEMORY
              : SHORT_MEMORY;
    }
    return llvmMemory;
  }

  private boolean usesFirstAgpr() {
    PhysicalRegister first = Objects.requireNonNull(PhysicalRegister.of(RegisterFile.AGPR, 0, 1));
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount(); i++) {
          PhysicalRegister register = at.operand(i).physical();
          if ((register != null ? register.overlaps(first) : at.operand(i).clobbers(first))
              && !at.isDebug()) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** A scheduler's search that starts afresh, for another thread. */
  Search fork() {
    Search fork = new Search(function, thorough, trustsGuards, true);
    fork.llvmMemory = llvmMemory();
    return fork;
  }

  /** Whether LLVM remembers the slot of this age. Only an old one costs a look at the function. */
  boolean llvmRemembers(int age) {
    return age < SHORT_MEMORY || age < llvmMemory();
  }

  /** Whether the function names, or lets a callee change, a register from this range. */
  boolean usesAny(RegisterFile file, int from, int to) {
    if (usedUnits == null) {
      usedUnits = findUsedUnits();
    }
    PhysicalRegister lowest = Objects.requireNonNull(PhysicalRegister.of(file, from, 1));
    int used = usedUnits.nextSetBit(lowest.firstUnit());
    return used >= 0 && used < lowest.firstUnit() + (to - from) * lowest.unitCount();
  }

  /**
   * Whether any instruction reads the register as a lane mask. If none does, no path needs a walk.
   */
  boolean isMaskSomewhere(PhysicalRegister register) {
    if (maskUnits == null) {
      maskUnits = new BitSet();
      for (MachineBlock block : function.blocks()) {
        for (MachineInstruction instruction : block) {
          if (Kind.MASK_READER.has(instruction)) {
            PhysicalRegister mask = MaskWriteHazard.maskOf(instruction);
            maskUnits.set(mask.firstUnit(), mask.endUnit());
          }
        }
      }
    }
    int next = maskUnits.nextSetBit(register.firstUnit());
    return next >= 0 && next < register.endUnit();
  }

  /** Whether LLVM, which does not look into bundles for this, sees both kinds of access. */
  boolean llvmSeesLdsAndVmem() {
    if (mixesLdsAndVmem == null) {
      int seen = 0;
      for (MachineBlock block : function.blocks()) {
        for (MachineInstruction instruction : block) {
          if (!instruction.isBundledWithPrevious()) {
            seen |= LdsBranchHazard.memoryOf(instruction);
            seen |= Kind.VMEM.has(instruction) ? LdsBranchHazard.VMEM : 0;
          }
        }
      }
      mixesLdsAndVmem = seen == LdsBranchHazard.BOTH;
    }
    return mixesLdsAndVmem;
  }

  private BitSet findUsedUnits() {
    BitSet units = new BitSet(PhysicalRegister.UNITS);
    Set<RegisterMask> masks = new HashSet<>();
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        for (int i = 0; i < instruction.operandCount() && !instruction.isDebug(); i++) {
          Operand operand = instruction.operand(i);
          PhysicalRegister register = operand.physical();
          if (register != null) {
            units.set(register.firstUnit(), register.firstUnit() + register.unitCount());
          } else if (operand.kind() == Operand.Kind.REGISTER_MASK
              && masks.add(operand.registerMask())) {
            addClobbered(operand, RegisterFile.VGPR, units);
            addClobbered(operand, RegisterFile.AGPR, units);
          }
        }
      }
    }
    return units;
  }

  private static void addClobbered(Operand mask, RegisterFile file, BitSet units) {
    for (int index = 0; index < file.count(); index++) {
      PhysicalRegister register = Objects.requireNonNull(PhysicalRegister.of(file, index, 1));
      if (mask.clobbers(register)) {
        units.set(register.firstUnit(), register.firstUnit() + register.unitCount());
      }
    }
  }
}
