package dev.wavesmith.codegen.legalize.artifact;

import static dev.wavesmith.isa.opcode.Op.G_AND;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_CONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_IMPLICIT_DEF;
import static dev.wavesmith.isa.opcode.Op.G_MERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_SEXT_INREG;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.Step;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;

/** Cancels an extension or a truncation against what defines its source. */
final class CastCombines {
  private final Combination c;
  private final Builder b;

  CastCombines(Combination combination) {
    c = combination;
    b = combination.b;
  }

  /** Whether the cast has been replaced. */
  boolean combine(MachineInstruction cast) {
    MachineInstruction inner = Values.definition(Values.origin(cast.reg(1)));
    if (inner == null) {
      return false;
    }
    if (inner.is(G_CONSTANT) && c.step(G_CONSTANT, cast.type(0)) == Step.LEGAL) {
      TypedConstant value = inner.operand(1).constant();
      return c.redefined(
          b.constant(cast.reg(0), cast.is(G_ZEXT) ? value.unsigned() : value.signed()));
    }
    return cast.is(G_TRUNC) ? truncation(cast, inner) : extension(cast, inner);
  }

  private boolean extension(MachineInstruction outer, MachineInstruction inner) {
    VirtualRegister result = outer.reg(0);
    return switch (inner.opcode().id()) {
      case G_TRUNC ->
          outer.is(G_ANYEXT)
              ? keepAnyBits(result, inner)
              : outer.is(G_ZEXT) ? clearHighBits(result, inner) : copySignBit(result, inner);
      case G_SEXT ->
          outer.is(G_ZEXT)
              ? clearHighBits(result, inner)
              : c.redefined(b.sext(result, inner.reg(1)));
      case G_ZEXT -> {
        if (outer.is(G_ZEXT)) {
          b.setRegister(outer, 1, inner.reg(1));
        } else {
          b.zext(result, inner.reg(1));
        }
        yield c.redefined(result);
      }
      case G_ANYEXT -> outer.is(G_ANYEXT) && c.redefined(b.anyext(result, inner.reg(1)));
      case G_IMPLICIT_DEF -> undefined(outer);
      default -> false;
    };
  }

  private boolean keepAnyBits(VirtualRegister result, MachineInstruction truncation) {
    if (!c.leavesCopies && result.genericType().equals(truncation.type(1))) {
      c.replace(result, truncation.reg(1));
    } else {
      b.resize(G_ANYEXT, result, truncation.reg(1));
    }
    return c.redefined(result);
  }

  private boolean clearHighBits(VirtualRegister result, MachineInstruction inner) {
    LowLevelType type = result.genericType();
    if (!c.supports(G_AND, type) || !c.supportsConstant(type)) {
      return false;
    }
    int bits = inner.type(0).elementBits();
    if (c.leavesCopies) {
      VirtualRegister mask = b.constant(type, Masks.of(0, bits));
      b.and(result, sourceAs(type, inner), mask);
      return true;
    }
    VirtualRegister wide = sourceAs(type, inner);
    if (b.bits().known(wide).leadingZeros() >= type.elementBits() - bits) {
      c.replace(result, wide);
    } else {
      b.zextInReg(result, wide, bits);
    }
    return true;
  }

  private boolean copySignBit(VirtualRegister result, MachineInstruction truncation) {
    LowLevelType type = result.genericType();
    if (!c.supports(G_SEXT_INREG, type)) {
      return false;
    }
    int bits = truncation.type(0).elementBits();
    VirtualRegister wide = sourceAs(type, truncation);
    if (!c.leavesCopies && b.bits().signBits(wide) > type.elementBits() - bits) {
      c.replace(result, wide);
    } else {
      b.sextInReg(result, wide, bits);
    }
    return true;
  }

  /** The source of a truncation or a sign extension, brought to a type. */
  private VirtualRegister sourceAs(LowLevelType type, MachineInstruction inner) {
    return !c.leavesCopies && type.equals(inner.type(1))
        ? inner.reg(1)
        : b.resize(inner.is(G_SEXT) ? G_SEXT : G_ANYEXT, type, inner.reg(1));
  }

  /** The new bits of a defined extension must agree with the old ones, as those of zero do. */
  private boolean undefined(MachineInstruction extension) {
    LowLevelType type = extension.type(0);
    boolean any = extension.is(G_ANYEXT);
    if (any ? c.step(G_IMPLICIT_DEF, type) != Step.LEGAL : !c.supportsConstant(type)) {
      return false;
    }
    Destination result = c.leavesCopies ? extension.reg(0) : type;
    c.replace(extension.reg(0), any ? b.undef(result) : b.constant(result, 0));
    return true;
  }

  private boolean truncation(MachineInstruction outer, MachineInstruction inner) {
    VirtualRegister result = outer.reg(0);
    if (inner.is(G_MERGE_VALUES)) {
      return lowPieces(result, inner);
    }
    if (inner.is(G_TRUNC)) {
      return c.redefined(b.trunc(result, inner.reg(1)));
    }
    VirtualRegister equal = c.finder.findEqual(result);
    if (equal != null) {
      b.moveBefore(outer);
      c.replace(result, equal);
    }
    return equal != null;
  }

  private boolean lowPieces(VirtualRegister result, MachineInstruction merge) {
    LowLevelType type = result.genericType();
    LowLevelType piece = merge.type(1);
    if (!type.isScalar() || !piece.isScalar()) {
      return false;
    }
    if (type.equals(piece)) {
      c.replace(result, merge.reg(1));
      return true;
    }
    if (type.bits() < piece.bits()) {
      return c.redefined(b.trunc(result, merge.reg(1)));
    }
    return type.bits() % piece.bits() == 0
        && c.supports(G_MERGE_VALUES, type, piece)
        && c.redefined(b.merge(result, merge.regs(1, 1 + type.bits() / piece.bits())));
  }
}
