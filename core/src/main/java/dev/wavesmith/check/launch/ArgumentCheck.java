package dev.wavesmith.check.launch;

import static dev.wavesmith.object.descriptor.KernelDescriptor.PRELOAD_PROLOGUE;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.disasm.scalar.RegisterValues;
import dev.wavesmith.disasm.scalar.Value;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.lift.Kernel;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Place;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.RegisterSet;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.source.Severity;
import dev.wavesmith.source.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds the loads from a kernel's arguments, and their preloading, against the arguments' size. */
final class ArgumentCheck implements Writes.Visitor {
  /** The runtime aligns the arguments to this, so compilers widen a load up to it. */
  static final int ALIGNMENT = 16;

  private final Lifted lifted;
  private final Kernel kernel;
  private final KernelDescriptor descriptor;
  private final Target target;
  private final Declarations declarations;
  private final List<Finding> findings = new ArrayList<>();

  /**
   * Where the launch puts the address of the arguments; null if nowhere, or if they have no size.
   */
  private final @Nullable PhysicalRegister pointer;

  /** The bytes that the runtime allocates, or -1 if nothing says how many. */
  private final long size;

  private final long listedSize;

  private boolean skipsPrologue;

  /** Whether some instruction may make another address out of the pointer. */
  private boolean isPassedOn;

  private final List<MachineInstruction> loadsFromElsewhere = new ArrayList<>();

  ArgumentCheck(Lifted lifted, Kernel kernel, InitialState initial) {
    this.lifted = lifted;
    this.kernel = kernel;
    descriptor = kernel.descriptor();
    target = lifted.routine().target();
    declarations = new Declarations(lifted.program(), kernel);
    long own = descriptor.value(Field.KERNARG_SIZE);
    own = own == 0 ? -1 : own;
    size =
        kernel.metadata() == null ? own : kernel.metadata().number(MetadataCheck.KERNARG_SIZE, own);
    listedSize = listedSize(kernel.metadata());
    pointer = size < 0 ? null : initial.argumentPointer();
    checkPreload();
  }

  private void checkPreload() {
    Field length = Field.USER_SGPR_KERNARG_PRELOAD_LENGTH;
    if (descriptor.valueOrZero(length) == 0) {
      return;
    }
    long words =
        descriptor.value(Field.USER_SGPR_KERNARG_PRELOAD_OFFSET) + descriptor.value(length);
    if (size >= 0 && Integer.BYTES * words > Sizes.alignUp(size, Integer.BYTES)) {
      findings.add(pastEnd(declarations.field(length), "the preload", Integer.BYTES * words));
    }
    skipsPrologue = descriptor.hasPreloadEntry();
    Routine routine = lifted.routine();
    // A compiler leaves just the prologue of a kernel whose body is unreachable.
    int least = lifted.program().isCompiled() ? PRELOAD_PROLOGUE : PRELOAD_PROLOGUE + 1;
    if (skipsPrologue && routine.limit() - routine.entry() < least) {
      reportSkipped(declarations.field(length), "the code is no longer than that");
    }
  }

  private void reportSkipped(Place place, String problem) {
    skipsPrologue = false;
    findings.add(
        LaunchRule.PRELOAD_ENTRY
            .at(place, "a launch that preloads arguments skips the first 256 bytes, but " + problem)
            .withAdvice(
                "start with loads of the same arguments, a wait and a branch past .p2align 8"));
  }

  @Override
  public void visit(MachineInstruction instruction, RegisterSet written) {
    if (skipsPrologue
        && !instruction.has(Trait.SALU)
        && !instruction.has(Trait.SMEM)
        && isInPrologue(instruction)) {
      reportSkipped(place(instruction), "this is among them");
    }
    if (pointer == null) {
      return;
    }
    PhysicalRegister base = baseOf(instruction);
    if (base == pointer && !written.hasPartOf(pointer)) {
      checkLoad(instruction, 0);
    } else if (base != null) {
      loadsFromElsewhere.add(instruction);
      isPassedOn |= base == pointer && instruction.has(Trait.SMEM);
    } else if (!isPassedOn
        && instruction.reads(pointer)
        && !Writes.onlyMasks(instruction, pointer)) {
      isPassedOn = !written.hasPartOfDword(pointer.firstUnit());
    }
  }

  private boolean isInPrologue(MachineInstruction instruction) {
    int distance = lifted.offset(instruction) - lifted.routine().entry();
    return distance >= 0 && distance < PRELOAD_PROLOGUE;
  }

  /** The pair of SGPRs that a scalar or a global load counts from. */
  private static @Nullable PhysicalRegister baseOf(MachineInstruction instruction) {
    boolean isScalar = instruction.has(Trait.SMEM);
    if ((!isScalar && !instruction.has(Trait.GLOBAL))
        || !MemoryAccess.mayLoad(instruction)
        || instruction.defCount() == 0) {
      return null;
    }
    Operand base = instruction.operand(isScalar ? OperandName.SBASE : OperandName.SADDR);
    PhysicalRegister register = base == null ? null : base.physical();
    return register != null && register.dwords() == 2 ? register : null;
  }

  /** Only a kernel that moves its pointer needs the analysis of scalar values, which is slower. */
  @Override
  public List<Finding> findings() {
    if (pointer != null && isPassedOn) {
      for (MachineInstruction load : loadsFromElsewhere) {
        Role role = load.has(Trait.SMEM) ? Role.SBASE : Role.SADDR;
        Value.Argument base = values().argument(lifted.offset(load), role);
        if (base != null && base.register() == pointer.index()) {
          checkLoad(load, base.offset());
        }
      }
    }
    return findings;
  }

  private RegisterValues values() {
    return lifted.program().values().of(lifted.routine());
  }

  /** An offset in a register counts as zero unless it is known, since it has no sign. */
  private void checkLoad(MachineInstruction load, long moved) {
    int unit = load.has(Trait.SMEM) && target.has(Feature.SMRD_ENCODING) ? Integer.BYTES : 1;
    long start = moved + unit * load.immediateOr(OperandName.OFFSET, 0);
    Operand added = load.operand(OperandName.SOFFSET);
    if (added != null && added.physical() != null && added.physical() != PhysicalRegister.NULL) {
      Integer known = values().constant(lifted.offset(load), Role.SOFFSET);
      start += known == null ? 0 : Integer.toUnsignedLong(known);
    }
    long end = start + AccessWidth.of(load);
    boolean isCompiled = lifted.program().isCompiled();
    if (end > size && listedSize > Math.max(start, size)) {
      // The metadata says that there is an argument, so the value is meant.
      findings.add(pastEnd(place(load), "this load", end));
    } else if (start >= size) {
      Finding finding = pastEnd(place(load), "this load", end);
      findings.add(
          isCompiled ? finding.milder(Severity.WARNING, "the value may not be used") : finding);
    } else if (end > Sizes.alignUp(size, isCompiled ? ALIGNMENT : Integer.BYTES)) {
      findings.add(
          pastEnd(place(load), "this load", end)
              .milder(Severity.WARNING, "its last registers get no argument"));
    } else if (listedSize > 0 && start >= listedSize && !isCompiled) {
      findings.add(
          LaunchRule.PAST_ARGUMENTS
              .at(place(load), "this load starts at byte " + start + ", past all that .args lists")
              .milder(Severity.WARNING, "HIP passes only the listed arguments")
              .withAdvice("add the argument to .args"));
    }
  }

  /** Where the last argument that the metadata lists ends; zero if it lists none. */
  private static long listedSize(@Nullable Node entry) {
    List<Node> arguments = entry == null ? List.of() : entry.list(".args");
    return arguments.stream()
        .mapToLong(argument -> argument.number(".offset", 0) + argument.number(".size", 0))
        .max()
        .orElse(0);
  }

  private Finding pastEnd(Place place, String subject, long end) {
    Place declared =
        kernel.metadata() == null
            ? declarations.field(Field.KERNARG_SIZE)
            : MetadataMap.ofKernel(lifted.program(), kernel.metadata())
                .place(MetadataCheck.KERNARG_SIZE);
    return LaunchRule.PAST_ARGUMENTS
        .at(place, subject + " ends at byte " + end + " of the arguments, which have " + size)
        .withRelated(declared, "declared here");
  }

  private Place place(MachineInstruction instruction) {
    return Objects.requireNonNull(lifted.place(instruction));
  }
}
