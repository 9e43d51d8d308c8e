package dev.wavesmith.machine.build;

import static dev.wavesmith.isa.opcode.Op.COPY;
import static dev.wavesmith.isa.opcode.Op.G_ADD;
import static dev.wavesmith.isa.opcode.Op.G_AND;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_ASHR;
import static dev.wavesmith.isa.opcode.Op.G_BITCAST;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_CONCAT_VECTORS;
import static dev.wavesmith.isa.opcode.Op.G_EXTRACT;
import static dev.wavesmith.isa.opcode.Op.G_FABS;
import static dev.wavesmith.isa.opcode.Op.G_FADD;
import static dev.wavesmith.isa.opcode.Op.G_FCMP;
import static dev.wavesmith.isa.opcode.Op.G_FMA;
import static dev.wavesmith.isa.opcode.Op.G_FMUL;
import static dev.wavesmith.isa.opcode.Op.G_FNEG;
import static dev.wavesmith.isa.opcode.Op.G_FPEXT;
import static dev.wavesmith.isa.opcode.Op.G_FPTRUNC;
import static dev.wavesmith.isa.opcode.Op.G_FSUB;
import static dev.wavesmith.isa.opcode.Op.G_ICMP;
import static dev.wavesmith.isa.opcode.Op.G_IMPLICIT_DEF;
import static dev.wavesmith.isa.opcode.Op.G_INTTOPTR;
import static dev.wavesmith.isa.opcode.Op.G_LSHR;
import static dev.wavesmith.isa.opcode.Op.G_MERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_MUL;
import static dev.wavesmith.isa.opcode.Op.G_OR;
import static dev.wavesmith.isa.opcode.Op.G_PTRTOINT;
import static dev.wavesmith.isa.opcode.Op.G_PTR_ADD;
import static dev.wavesmith.isa.opcode.Op.G_SELECT;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_SEXT_INREG;
import static dev.wavesmith.isa.opcode.Op.G_SHL;
import static dev.wavesmith.isa.opcode.Op.G_STORE;
import static dev.wavesmith.isa.opcode.Op.G_SUB;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_UNMERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_XOR;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;

import dev.wavesmith.ir.IrType;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.isa.opcode.Intrinsic;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * Builds generic instructions, with a short call for each common one. The first argument says where
 * the result goes: a type for a new register, or a register. {@link #op} builds any other opcode.
 */
public class GenericBuilder extends Emitter {
  /** A builder that shares all that it can, and that nothing observes. */
  public GenericBuilder(MachineFunction function) {
    this(new Editor(function, Sharing.EVERYTHING, Observer.NONE));
  }

  public GenericBuilder(Editor editor) {
    super(editor, 0, false);
  }

  protected GenericBuilder(Editor editor, int flags, boolean isVerbatim) {
    super(editor, flags, isVerbatim);
  }

  /** A builder at the same moving position that neither folds nor reuses. */
  public GenericBuilder verbatim() {
    return new GenericBuilder(editor, flags, true);
  }

  /**
   * A builder at the same moving position whose instructions, but for constants, have these flags.
   */
  public GenericBuilder withFlags(int flags) {
    return new GenericBuilder(editor, flags, isVerbatim);
  }

  public VirtualRegister constant(Destination result, long value) {
    return constant(result, TypedConstant.integer(result.genericType().elementBits(), value));
  }

  public VirtualRegister constant(Destination result, BigInteger value) {
    return constant(
        result, TypedConstant.of(IrType.integer(result.genericType().elementBits()), value));
  }

  public VirtualRegister floatConstant(Destination result, double value) {
    return constant(
        result, TypedConstant.floating(Types.ieee(result.genericType().elementBits()), value));
  }

  public VirtualRegister undef(Destination result) {
    return op(G_IMPLICIT_DEF, result);
  }

  public VirtualRegister copy(Destination result, VirtualRegister x) {
    return op(COPY, result, x);
  }

  public VirtualRegister anyext(Destination result, VirtualRegister x) {
    return op(G_ANYEXT, result, x);
  }

  public VirtualRegister sext(Destination result, VirtualRegister x) {
    return op(G_SEXT, result, x);
  }

  public VirtualRegister zext(Destination result, VirtualRegister x) {
    return op(G_ZEXT, result, x);
  }

  public VirtualRegister trunc(Destination result, VirtualRegister x) {
    return op(G_TRUNC, result, x);
  }

  public VirtualRegister bitcast(Destination result, VirtualRegister x) {
    return op(G_BITCAST, result, x);
  }

  public VirtualRegister ptrToInt(Destination result, VirtualRegister x) {
    return op(G_PTRTOINT, result, x);
  }

  public VirtualRegister intToPtr(Destination result, VirtualRegister x) {
    return op(G_INTTOPTR, result, x);
  }

  public VirtualRegister fneg(Destination result, VirtualRegister x) {
    return op(G_FNEG, result, x);
  }

  public VirtualRegister fabs(Destination result, VirtualRegister x) {
    return op(G_FABS, result, x);
  }

  public VirtualRegister fpext(Destination result, VirtualRegister x) {
    return op(G_FPEXT, result, x);
  }

  public VirtualRegister fptrunc(Destination result, VirtualRegister x) {
    return op(G_FPTRUNC, result, x);
  }

  public VirtualRegister add(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_ADD, result, x, y);
  }

  public VirtualRegister sub(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_SUB, result, x, y);
  }

  public VirtualRegister mul(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_MUL, result, x, y);
  }

  public VirtualRegister and(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_AND, result, x, y);
  }

  public VirtualRegister or(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_OR, result, x, y);
  }

  public VirtualRegister xor(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_XOR, result, x, y);
  }

  public VirtualRegister shl(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_SHL, result, x, y);
  }

  public VirtualRegister lshr(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_LSHR, result, x, y);
  }

  public VirtualRegister ashr(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_ASHR, result, x, y);
  }

  public VirtualRegister ptrAdd(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_PTR_ADD, result, x, y);
  }

  public VirtualRegister fadd(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_FADD, result, x, y);
  }

  public VirtualRegister fsub(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_FSUB, result, x, y);
  }

  public VirtualRegister fmul(Destination result, VirtualRegister x, VirtualRegister y) {
    return op(G_FMUL, result, x, y);
  }

  public VirtualRegister fma(
      Destination result, VirtualRegister x, VirtualRegister y, VirtualRegister z) {
    return op(G_FMA, result, x, y, z);
  }

  public VirtualRegister select(
      Destination result,
      VirtualRegister condition,
      VirtualRegister ifTrue,
      VirtualRegister ifFalse) {
    return op(G_SELECT, result, condition, ifTrue, ifFalse);
  }

  public VirtualRegister not(Destination result, VirtualRegister x) {
    return xor(result, x, constant(result.genericType(), -1));
  }

  /** A G_ICMP or a G_FCMP, as the predicate says. */
  public VirtualRegister compare(
      Predicate predicate, Destination result, VirtualRegister x, VirtualRegister y) {
    return instruction(
            predicate.isFloat() ? G_FCMP : G_ICMP,
            List.of(result),
            Operand.predicate(predicate),
            use(x),
            use(y))
        .reg(0);
  }

  public VirtualRegister sextInReg(Destination result, VirtualRegister x, int bits) {
    return instruction(G_SEXT_INREG, List.of(result), use(x), Operand.immediate(bits)).reg(0);
  }

  public VirtualRegister zextInReg(Destination result, VirtualRegister x, int bits) {
    return and(result, x, constant(result.genericType(), Masks.of(0, bits)));
  }

  /** Extends with the given opcode, truncates or copies, as the sizes ask. */
  public VirtualRegister resize(int extension, Destination result, VirtualRegister x) {
    int growth = result.genericType().bits() - x.genericType().bits();
    return op(growth > 0 ? extension : growth < 0 ? G_TRUNC : COPY, result, x);
  }

  /** Gives the same bits another type: a copy, a conversion of a pointer or a bitcast. */
  public VirtualRegister cast(Destination result, VirtualRegister x) {
    LowLevelType from = x.genericType();
    LowLevelType to = result.genericType();
    if (from.equals(to)) {
      return copy(result, x);
    }
    return op(
        from.isPointerOrPointerVector()
            ? G_PTRTOINT
            : to.isPointerOrPointerVector() ? G_INTTOPTR : G_BITCAST,
        result,
        x);
  }

  /**
   * Joins equal pieces with G_MERGE_VALUES, G_BUILD_VECTOR or G_CONCAT_VECTORS, as the types ask.
   */
  public VirtualRegister merge(Destination result, List<VirtualRegister> pieces) {
    return op(mergeOpcode(result.genericType(), pieces.get(0).genericType()), result, pieces);
  }

  public VirtualRegister merge(Destination result, VirtualRegister... pieces) {
    return merge(result, Arrays.asList(pieces));
  }

  public static int mergeOpcode(LowLevelType whole, LowLevelType piece) {
    return !whole.isVector()
        ? G_MERGE_VALUES
        : piece.isVector() ? G_CONCAT_VECTORS : G_BUILD_VECTOR;
  }

  /** Splits a value into equal pieces, lowest first. An equal split in the block is reused. */
  public List<VirtualRegister> unmerge(LowLevelType piece, VirtualRegister whole) {
    int count = whole.genericType().bits() / piece.bits();
    return multi(G_UNMERGE_VALUES, Collections.nCopies(count, piece), whole).regs(0, count);
  }

  /** Splits a value into the given registers. Such a split is never shared. */
  public void unmerge(List<VirtualRegister> pieces, VirtualRegister whole) {
    multi(G_UNMERGE_VALUES, pieces, whole);
  }

  /** The bits of a value from {@code offset} on. */
  public VirtualRegister extract(Destination result, VirtualRegister whole, int offset) {
    return result.genericType().bits() == whole.genericType().bits()
        ? cast(result, whole)
        : fresh(G_EXTRACT, List.of(result), use(whole), Operand.immediate(offset)).reg(0);
  }

  /** An address some bytes further on in the same object. */
  public VirtualRegister offsetInObject(VirtualRegister address, long bytes) {
    LowLevelType type = address.genericType();
    return bytes == 0
        ? address
        : offsetInObject(type, address, constant(Types.asScalar(type), bytes));
  }

  public VirtualRegister offsetInObject(
      Destination result, VirtualRegister address, VirtualRegister bytes) {
    return withFlags(InstructionFlag.NO_UNSIGNED_WRAP.bit() | InstructionFlag.IN_BOUNDS.bit())
        .ptrAdd(result, address, bytes);
  }

  /** A G_LOAD, G_SEXTLOAD or G_ZEXTLOAD. */
  public VirtualRegister load(
      int opcode, Destination result, VirtualRegister address, MemoryOperand access) {
    MachineInstruction load = multi(opcode, List.of(result), address);
    load.setMemoryOperands(List.of(access));
    return load.reg(0);
  }

  public void store(VirtualRegister value, VirtualRegister address, MemoryOperand access) {
    multi(G_STORE, List.of(), value, address).setMemoryOperands(List.of(access));
  }

  /** A call of the intrinsic for a constant of {@link Amdgcn}. More operands may be added to it. */
  public MachineInstruction intrinsic(
      int id, List<? extends Destination> results, VirtualRegister... sources) {
    Intrinsic callee = Intrinsic.of(id);
    MachineInstruction call =
        fresh(Objects.requireNonNull(callee.caller()).id(), results, Operand.intrinsic(callee));
    for (VirtualRegister source : sources) {
      call.add(use(source));
    }
    return call;
  }

  public VirtualRegister intrinsic(int id, Destination result, VirtualRegister... sources) {
    return intrinsic(id, List.of(result), sources).reg(0);
  }
}
