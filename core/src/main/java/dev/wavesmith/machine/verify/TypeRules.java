package dev.wavesmith.machine.verify;

import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.AtomicOrdering;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import org.jspecify.annotations.Nullable;

/** The rules of the generic opcodes that compute, convert or access memory. */
final class TypeRules extends TypedChecks {
  TypeRules(MachineInstruction instruction, Findings findings) {
    super(instruction, findings);
  }

  void check() {
    switch (instruction.opcode().id()) {
      case Op.G_ASSERT_SEXT, Op.G_ASSERT_ZEXT, Op.G_SEXT_INREG -> checkInRegister();
      case Op.G_ASSERT_ALIGN -> require(immediate(2) >= 1, "alignment immediate must be >= 1");
      case Op.G_CONSTANT -> checkConstant(Operand.Kind.TYPED_INTEGER, "operand must be cimm");
      case Op.G_FCONSTANT -> checkConstant(Operand.Kind.TYPED_FLOAT, "operand must be fpimm");
      case Op.G_LOAD, Op.G_STORE, Op.G_ZEXTLOAD, Op.G_SEXTLOAD -> checkAccess();
      case Op.G_PHI ->
          require(
              instruction.operands().stream()
                  .allMatch(operand -> !operand.isRegister() || result.matches(operand.type())),
              "Generic Instruction G_PHI has operands with incompatible/missing types");
      case Op.G_BITCAST -> checkBitcast();
      case Op.G_INTTOPTR, Op.G_PTRTOINT, Op.G_ADDRSPACE_CAST -> checkPointerCast();
      case Op.G_PTR_ADD, Op.G_PTRMASK -> checkPointerArithmetic();
      case Op.G_SEXT, Op.G_ZEXT, Op.G_ANYEXT, Op.G_FPEXT -> checkResize(true);
      case Op.G_TRUNC, Op.G_FPTRUNC, Op.G_TRUNC_SSAT_S, Op.G_TRUNC_SSAT_U, Op.G_TRUNC_USAT_U ->
          checkResize(false);
      case Op.G_SELECT -> {
        if (source.isVector()) {
          checkSameLanes(result, source);
        }
      }
      case Op.G_ICMP, Op.G_FCMP ->
          require(
              result.count() == type(2).count(),
              "Generic vector icmp/fcmp must preserve number of lanes");
      case Op.G_INTRINSIC,
          Op.G_INTRINSIC_W_SIDE_EFFECTS,
          Op.G_INTRINSIC_CONVERGENT,
          Op.G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS ->
          checkIntrinsic();

      default -> checkRarerOpcodes();
    }
  }

  private void checkRarerOpcodes() {
    switch (instruction.opcode().id()) {
      case Op.G_BSWAP ->
          require(result.elementBits() % 16 == 0, "G_BSWAP size must be a multiple of 16 bits");
      case Op.G_SBFX, Op.G_UBFX ->
          require(!result.isVector(), "Bitfield extraction is not supported on vectors");
      case Op.G_SHL, Op.G_LSHR, Op.G_ASHR, Op.G_ROTR, Op.G_ROTL ->
          require(
              source.isVector() == type(2).isVector(),
              "Shifts and rotates require operands to be either all scalars or all vectors");
      case Op.G_SMIN, Op.G_SMAX, Op.G_UMIN, Op.G_UMAX ->
          require(
              !result.isPointerOrPointerVector(),
              "Generic smin/smax/umin/umax does not support pointer operands");
      case Op.G_SCMP, Op.G_UCMP -> checkThreeWayCompare();
      case Op.G_IS_FPCLASS -> checkClassTest();
      case Op.G_DYN_STACKALLOC -> {
        require(result.isPointer(), "dst operand 0 must be a pointer type");
        require(source.isScalar(), "src operand 1 must be a scalar reg type");
      }
      case Op.G_PREFETCH -> checkPrefetch();
      case Op.G_MEMCPY, Op.G_MEMCPY_INLINE, Op.G_MEMMOVE -> checkMemoryCopy();
      default -> {}
    }
  }

  private void checkThreeWayCompare() {
    require(
        !source.isPointerOrPointerVector(),
        "Generic scmp/ucmp does not support pointers as operands");
    require(
        !result.isPointerOrPointerVector(),
        "Generic scmp/ucmp does not support pointers as a result");
    require(
        result.count() == source.count(), "Generic vector scmp/ucmp must preserve number of lanes");
  }

  private void checkClassTest() {
    checkSameLanes(result, source);
    if (require(
        instruction.operand(2).isImmediate(),
        "floating-point class set (operand 2) must be an immediate")) {
      require(immediate(2) >>> 10 == 0, "Incorrect floating-point class set (operand 2)");
    }
  }

  private void checkPrefetch() {
    require(result.isPointer(), "addr operand must be a pointer");
    require(immediate(1) >>> 1 == 0, "rw operand must be an immediate 0-1");
    require(immediate(2) >>> 2 == 0, "locality operand must be an immediate 0-3");
    require(immediate(3) >>> 1 == 0, "cache type operand must be an immediate 0-1");
  }

  private void checkMemoryCopy() {
    if (require(
        instruction.memoryOperands().size() == 2, "memcpy/memmove must have 2 memory operands")) {
      require(
          result.isPointer() && source.isPointer(), "memory instruction operand must be a pointer");
    }
  }

  private void checkInRegister() {
    if (requireOfOpcode(instruction.operand(2).isImmediate(), "expects an immediate operand #2")) {
      requireOfOpcode(immediate(2) > 0, "size must be >= 1");
      requireOfOpcode(
          immediate(2) < source.elementBits(), "size must be less than source bit width");
    }
  }

  private void checkConstant(Operand.Kind kind, String otherwise) {
    require(!result.isVector(), "Instruction cannot use a vector result type");
    Operand value = instruction.operand(1);
    if (requireOfOpcode(value.kind() == kind, otherwise)) {
      require(value.constant().width() == result.bits(), "inconsistent constant size");
    }
  }

  private void checkAccess() {
    require(source.isPointer(), "Generic memory instruction must access a pointer");
    if (!require(
        instruction.memoryOperands().size() == 1,
        "Generic instruction accessing memory must have one mem operand")) {
      return;
    }
    MemoryOperand access = instruction.memoryOperands().get(0);
    LowLevelType accessed = access.type();
    boolean isStore = instruction.is(Op.G_STORE);
    if (isStore) {
      require(access.size() <= result.bytes(), "store memory size cannot exceed value size");
    } else if (instruction.is(Op.G_LOAD)) {
      require(access.size() <= result.bytes(), "load memory size cannot exceed result size");
      checkRange(access.annotations().range(), accessed);
    } else {
      require(
          accessed == null || accessed.bits() < result.bits(),
          "Generic extload must have a narrower memory type");
    }
    AtomicOrdering ordering = access.atomicity().ordering();
    require(
        ordering != AtomicOrdering.ACQ_REL
            && ordering != (isStore ? AtomicOrdering.ACQUIRE : AtomicOrdering.RELEASE),
        isStore
            ? "atomic store cannot use acquire ordering"
            : "atomic load cannot use release ordering");
  }

  private void checkRange(@Nullable Metadata range, @Nullable LowLevelType accessed) {
    IrValue bound =
        range == null || range.operands().isEmpty() ? null : range.operands().get(0).value();
    if (bound != null && accessed != null) {
      require(
          accessed.element().matches(LowLevelType.scalar((int) bound.type().sizeInBits()))
              && accessed.isScalar() == result.isScalar()
              && accessed.count() == result.count(),
          "range is incompatible with the result type");
    }
  }

  private void checkBitcast() {
    require(
        result.isPointer() == source.isPointer(),
        "bitcast cannot convert between pointers and other types");
    require(result.bits() == source.bits(), "bitcast sizes must match");
    require(!result.equals(source), "bitcast must change the type");
  }

  private void checkPointerCast() {
    checkSameLanes(result, source);
    boolean toPointer = result.isPointerOrPointerVector();
    boolean fromPointer = source.isPointerOrPointerVector();
    if (instruction.is(Op.G_INTTOPTR)) {
      require(toPointer, "inttoptr result type must be a pointer");
      require(!fromPointer, "inttoptr source type must not be a pointer");
    } else if (instruction.is(Op.G_PTRTOINT)) {
      require(fromPointer, "ptrtoint source type must be a pointer");
      require(!toPointer, "ptrtoint result type must not be a pointer");
    } else if (require(toPointer && fromPointer, "addrspacecast types must be pointers")) {
      require(
          result.addressSpace() != source.addressSpace(),
          "addrspacecast must convert different address spaces");
    }
  }

  private void checkPointerArithmetic() {
    LowLevelType amount = type(2);
    if (instruction.is(Op.G_PTRMASK)) {
      require(result.isPointerOrPointerVector(), "ptrmask result type must be a pointer");
      require(!amount.isPointerOrPointerVector(), "ptrmask mask type must be an integer");
      checkSameLanes(result, amount);
      return;
    }
    boolean hasPointer =
        require(source.isPointerOrPointerVector(), "gep first operand must be a pointer");
    require(!amount.isPointerOrPointerVector(), "gep offset operand must not be a pointer");
    if (hasPointer) {
      require(
          amount.elementBits() == indexBits(source),
          "gep offset operand must match index size for address space");
    }
  }

  private static int indexBits(LowLevelType pointer) {
    return switch (pointer.addressSpace()) {
      case AddressSpace.BUFFER_FAT_POINTER, AddressSpace.BUFFER_STRIDED_POINTER -> 32;
      case AddressSpace.BUFFER_RESOURCE -> 48;
      default -> pointer.elementBits();
    };
  }

  private void checkResize(boolean widens) {
    require(
        !result.isPointerOrPointerVector() && !source.isPointerOrPointerVector(),
        "Generic extend/truncate can not operate on pointers");
    checkSameLanes(result, source);
    if (widens) {
      require(
          result.elementBits() > source.elementBits(),
          "Generic extend has destination type no larger than source");
    } else {
      require(
          result.elementBits() < source.elementBits(),
          "Generic truncate has destination type no smaller than source");
    }
  }

  private void checkIntrinsic() {
    int index = instruction.defCount();
    if (!require(
        index < instruction.operandCount()
            && instruction.operand(index).kind() == Operand.Kind.INTRINSIC,
        "G_INTRINSIC first src operand must be an intrinsic ID")) {
      return;
    }
    Opcode right = instruction.operand(index).intrinsic().caller();
    if (right == null) {
      return;
    }
    boolean hasEffects = right.has(Trait.SIDE_EFFECTS);
    boolean isConvergent = right.has(Trait.CONVERGENT);
    if (requireOfOpcode(
        hasEffects == instruction.has(Trait.SIDE_EFFECTS),
        hasEffects ? "used with intrinsic that accesses memory" : "used with readnone intrinsic")) {
      requireOfOpcode(
          isConvergent == instruction.has(Trait.CONVERGENT),
          isConvergent
              ? "used with a convergent intrinsic"
              : "used with a non-convergent intrinsic");
    }
  }
}
