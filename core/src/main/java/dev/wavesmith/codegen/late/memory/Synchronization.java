package dev.wavesmith.codegen.late.memory;

import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.AtomicOrdering;
import dev.wavesmith.machine.InstructionExtras;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What an atomic access or a fence orders, and for whom.
 *
 * @param ordering the ordering, with that of a failed compare-and-swap merged in
 * @param accessed the address spaces that the instruction itself may touch
 * @param ordered the address spaces whose other accesses it orders
 * @param crossesSpaces whether accesses to different address spaces are ordered with each other
 */
record Synchronization(
    AtomicOrdering ordering, Scope scope, int accessed, int ordered, boolean crossesSpaces) {
  // Sets of address spaces.
  static final int GLOBAL = 1;
  static final int LDS = 2;
  static final int SCRATCH = 4;
  static final int GDS = 8;
  static final int OTHER = 16;
  static final int ATOMIC_SPACES = GLOBAL | LDS | SCRATCH | GDS;

  /** What an access without memory operands is taken for. */
  static final Synchronization STRONGEST =
      new Synchronization(
          AtomicOrdering.SEQ_CST, Scope.SYSTEM, ATOMIC_SPACES | OTHER, ATOMIC_SPACES, true);

  private static final String UNKNOWN_SCOPE = "Unsupported atomic synchronization scope";

  /** The orderings by the numbers that a fence has for them. */
  private static final List<AtomicOrdering> NUMBERED =
      List.of(
          AtomicOrdering.NOT_ATOMIC,
          AtomicOrdering.UNORDERED,
          AtomicOrdering.MONOTONIC,
          AtomicOrdering.MONOTONIC,
          AtomicOrdering.ACQUIRE,
          AtomicOrdering.RELEASE,
          AtomicOrdering.ACQ_REL,
          AtomicOrdering.SEQ_CST);

  static int spacesOf(MachineInstruction instruction) {
    int spaces = 0;
    for (MemoryOperand access : instruction.memoryOperands()) {
      spaces |=
          switch (access.addressSpace()) {
            case AddressSpace.FLAT -> GLOBAL | LDS | SCRATCH;
            case AddressSpace.GLOBAL,
                AddressSpace.BUFFER_FAT_POINTER,
                AddressSpace.BUFFER_RESOURCE,
                AddressSpace.BUFFER_STRIDED_POINTER ->
                GLOBAL;
            case AddressSpace.LOCAL -> LDS;
            case AddressSpace.PRIVATE -> SCRATCH;
            case AddressSpace.REGION -> GDS;
            default -> OTHER;
          };
    }
    return spaces;
  }

  /**
   * What the memory operands of an instruction ask for together, or null if none is atomic.
   *
   * @param joinsScopes whether two scopes of which neither includes the other give one that
   *     includes both. LLVM 22 takes the later.
   */
  static @Nullable Synchronization ofAccess(MachineInstruction instruction, boolean joinsScopes) {
    if (instruction.memoryOperands().isEmpty()) {
      return STRONGEST;
    }
    // Buffer atomics come from intrinsics, whose memory operands need not say that they are atomic.
    boolean isAtomicAnyway =
        instruction.function().target().isAtLeast(Generation.GFX12)
            && MemoryAccess.isBuffer(instruction)
            && (instruction.has(Trait.ATOMIC_RETURN) || instruction.has(Trait.ATOMIC_NO_RETURN));
    AtomicOrdering ordering = AtomicOrdering.NOT_ATOMIC;
    String widest = "singlethread";
    for (MemoryOperand access : instruction.memoryOperands()) {
      if (access.isAtomic()) {
        MemoryOperand.Atomicity atomicity = access.atomicity();
        String scope = atomicity.scope();
        if (!includes(widest, scope, instruction)) {
          boolean isFirst = ordering == AtomicOrdering.NOT_ATOMIC;
          boolean replaces = isFirst || !joinsScopes || includes(scope, widest, instruction);
          widest = replaces ? scope : Scope.widerForAllSpaces(widest, scope);
        }
        ordering = ordering.merge(atomicity.ordering()).merge(atomicity.failureOrdering());
      }
    }
    if (ordering == AtomicOrdering.NOT_ATOMIC && !isAtomicAnyway) {
      return null;
    }
    int accessed = spacesOf(instruction);
    if ((accessed & ATOMIC_SPACES) == 0) {
      throw new InputError(unsupported(instruction, "Unsupported atomic address space"));
    }
    int ordered = ATOMIC_SPACES & (Scope.isForOneSpace(widest) ? accessed : -1);
    return of(instruction, ordering, widest, accessed, ordered);
  }

  static Synchronization ofFence(MachineInstruction fence, Diagnostics diagnostics) {
    long number = fence.operand(0).immediate();
    if (number < 0 || number >= NUMBERED.size()) {
      throw new InputError(unsupported(fence, "Unsupported atomic ordering"));
    }
    String name =
        Scope.nameWithNumber(fence.operand(1).immediate(), fence.function().module().ir());
    if (name == null) {
      throw new InputError(unsupported(fence, UNKNOWN_SCOPE));
    }
    InstructionExtras extras = fence.extras();
    int named =
        extras == null || extras.mmra == null ? 0 : spacesNamed(extras.mmra, fence, diagnostics);
    return of(
        fence, NUMBERED.get((int) number), name, ATOMIC_SPACES, named == 0 ? ATOMIC_SPACES : named);
  }

  private static Synchronization of(
      MachineInstruction instruction,
      AtomicOrdering ordering,
      String name,
      int accessed,
      int ordered) {
    Scope scope = Scope.named(name);
    if (scope == null) {
      throw new InputError(unsupported(instruction, UNKNOWN_SCOPE));
    }
    // No more threads can take part than share the memory.
    Scope sharing =
        (accessed & (GLOBAL | OTHER)) != 0
            ? Scope.SYSTEM
            : (accessed & GDS) != 0
                ? Scope.AGENT
                : (accessed & LDS) != 0 ? Scope.WORKGROUP : Scope.THREAD;
    scope = scope.isAtLeast(sharing) ? sharing : scope;
    if (scope == Scope.CLUSTER && !instruction.function().target().has(Feature.CLUSTERS)) {
      scope = Scope.AGENT;
    }
    return new Synchronization(ordering, scope, accessed, ordered, !Scope.isForOneSpace(name));
  }

  private static boolean includes(String outer, String inner, MachineInstruction instruction) {
    Scope outerScope = Scope.named(outer);
    Scope innerScope = Scope.named(inner);
    if (outerScope == null || innerScope == null) {
      throw new InputError(
          unsupported(instruction, "Unsupported non-inclusive atomic synchronization scope"));
    }
    return outerScope.isAtLeast(innerScope)
        && (Scope.isForOneSpace(inner) || !Scope.isForOneSpace(outer));
  }

  /** The address spaces to which a tag, or a list of tags, restricts a fence. */
  private static int spacesNamed(Metadata tags, MachineInstruction fence, Diagnostics diagnostics) {
    boolean isOneTag =
        tags.operands().size() == 2 && tags.operands().get(0).kind() == Metadata.Kind.STRING;
    int spaces = 0;
    for (Metadata tag : isOneTag ? List.of(tags) : tags.operands()) {
      if (tag.operands().size() == 2
          && tag.operands().get(0).text().equals("amdgpu-synchronize-as")) {
        String name = tag.operands().get(1).text();
        int space = name.equals("global") ? GLOBAL : name.equals("local") ? LDS : 0;
        if (space == 0) {
          String message =
              "unknown address space '" + name + "'; expected one of 'global', 'local'";
          diagnostics.warning(null, unsupported(fence, message));
        }
        spaces |= space;
      }
    }
    return spaces;
  }

  /** A message in the form in which llc refuses something in a function. */
  private static String unsupported(MachineInstruction instruction, String message) {
    IrFunction function = instruction.function().ir();
    StringJoiner parameters = new StringJoiner(", ", " (", ")");
    for (LocalValue argument : function.arguments()) {
      parameters.add(argument.type().toString());
    }
    return "<unknown>:0:0: in function "
        + function.name()
        + " "
        + function.returnType()
        + parameters
        + ": "
        + message;
  }
}
