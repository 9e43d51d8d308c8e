package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.ConstantBus;
import dev.wavesmith.isa.ConstantCodes;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.InlineConstants;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.ValueType;
import org.jspecify.annotations.Nullable;

/** The limits on the scalar values of one instruction: one literal, and the {@link ConstantBus}. */
final class ScalarValueChecks {
  private static final Role[] SOURCES = {Role.SRC0, Role.SRC1, Role.SRC2};
  private static final Role[] OWN_LITERAL = {Role.IMM};
  private static final String ONE_LITERAL = "only one unique literal operand is allowed";

  private static final String NO_LITERALS = "literal operands are not supported";

  private final Target target;
  private final ConstantCodes constants;

  private final int[] busRegisters = new int[8];
  private int busRegisterCount;
  private int busLiterals;
  private int busLiteralBits;

  /** Where the first literal is, or -1. */
  private int literalAt;

  private long literal;
  private boolean literalIsSymbol;

  ScalarValueChecks(Target target) {
    this.target = target;
    constants = new ConstantCodes(target);
  }

  void checkScalar(BoundInstruction bound) {
    Form form = bound.form();
    if (form.format == Format.SOP2 || form.format == Format.SOPC) {
      literalAt = -1;
      checkLiterals(bound, SOURCES, false);
      checkLiterals(bound, OWN_LITERAL, false);
    } else if (form.is(Property.NULL_ONLY)
        && target.has(Feature.NULL_WAIT_REGISTER)
        && bound.instruction.register(Role.SDST) != Register.NULL) {
      throw bound.error(Role.SDST, "src0 must be null", null);
    }
  }

  void checkVector(BoundInstruction bound, @Nullable BoundInstruction partner) {
    if (partner == null && readsOnlyVgprs(bound)) {
      return;
    }
    Form form = bound.form();
    literalAt = -1;
    if (form.is(Property.LONG) || form.has(Role.IMM) || partner != null) {
      checkLiterals(bound, SOURCES, form.is(Property.LONG) && !target.has(Feature.VOP3_LITERAL));
    }
    if (partner != null) {
      checkLiterals(partner, SOURCES, false);
    }
    if (form.has(Role.IMM)) {
      checkLiterals(bound, OWN_LITERAL, false);
    }
    if (partner != null) {
      checkLiterals(partner, OWN_LITERAL, false);
    }
    busRegisterCount = 0;
    busLiterals = 0;
    addImplied(bound);
    if (partner != null) {
      addImplied(partner);
    }
    int limit = ConstantBus.capacity(target, form.is(Property.ONE_SCALAR));
    checkBus(bound, limit);
    if (partner != null) {
      checkBus(partner, limit);
    }
  }

  private static boolean readsOnlyVgprs(BoundInstruction bound) {
    Instruction instruction = bound.instruction;
    for (int i = 0; i < 3; i++) {
      if (instruction.kind(SOURCES[i]) > Instruction.FIELD
          && !Register.isVector(instruction.register(SOURCES[i]))) {
        return false;
      }
    }
    return true;
  }

  /** The code of the literal that a role holds, or zero. */
  private int literalCode(Instruction instruction, @Nullable Slot slot) {
    if (slot == null || instruction.kind(slot.role) < Instruction.CONSTANT) {
      return 0;
    }
    int code = constants.code(instruction, slot);
    return code >= InlineConstants.LITERAL64 ? code : 0;
  }

  private void checkLiterals(BoundInstruction bound, Role[] roles, boolean noneAllowed) {
    Instruction instruction = bound.instruction;
    for (Role role : roles) {
      Slot slot = bound.form().slot(role);
      int code = literalCode(instruction, slot);
      if (code == 0 || slot == null) {
        continue;
      }
      long value = instruction.get(role);
      boolean forced =
          instruction.kind(role) != Instruction.SYMBOL
              && slot.syntax != Syntax.LITERAL
              && constants.isInline(value, slot.type);
      if (forced && noneAllowed) {
        bound.parser.reportPitfall(bound.at(role), NO_LITERALS, "leave lit() out");
        continue;
      }
      boolean tooWide = slot.type == ValueType.F64 ? (int) value != 0 : !Constants.fits(value, 32);
      if (code == InlineConstants.LITERAL && slot.type.bits == 64 && tooWide) {
        throw bound.error(
            role,
            "invalid operand for instruction",
            "only the 32-bit encodings take a 64-bit literal");
      } else if (noneAllowed) {
        throw bound.error(
            role,
            NO_LITERALS,
            "before gfx10 only the 32-bit encodings take a literal; move it to a register");
      }
      long bits = ConstantCodes.literalBits(instruction, slot, code);
      boolean isSymbol = instruction.kind(role) == Instruction.SYMBOL;
      if (literalAt >= 0 && (bits != literal || isSymbol || literalIsSymbol)) {
        int at =
            bound.form().format.isScalarAlu() && !bound.form().has(Role.IMM)
                ? bound.at(Role.SRC1)
                : Math.max(literalAt, bound.at(role));
        throw bound.parser.lexer.error(at, ONE_LITERAL, "move one of the values to a register");
      }
      if (literalAt < 0) {
        literalAt = bound.at(role);
        literal = bits;
        literalIsSymbol = isSymbol;
      }
    }
  }

  private void addImplied(BoundInstruction bound) {
    Form form = bound.form();

    if (form.is(Property.READS_VCC)) {
      addRegister(Register.VCC);
    } else if (form.is(Property.READS_M0)
        || form.is(Property.RELATIVE_SOURCE)
        || form.format == Format.VINTRP) {
      addRegister(Register.M0);
    }
    if (form.has(Role.IMM)) {
      busLiterals = 1;
      busLiteralBits = 32;
    }
  }

  private void addRegister(int register) {
    for (int i = 0; i < busRegisterCount; i++) {
      if (busRegisters[i] == register) {
        return;
      }
    }
    busRegisters[busRegisterCount++] = register;
  }

  private void checkBus(BoundInstruction bound, int limit) {
    Instruction instruction = bound.instruction;
    for (int i = 0; i < 3; i++) {
      Role role = SOURCES[i];
      Slot slot = bound.form().slot(role);
      int register = instruction.register(role);
      if (register != Register.NONE) {
        if (ConstantBus.carries(
            register, role == Role.SRC1 && bound.form().is(Property.LANE_WRITE))) {
          addRegister(register);
        }
      } else if (slot != null && literalCode(instruction, slot) != 0) {
        // One literal that is read at two widths takes the bus twice.
        int bits = 32 * slot.dwords(target);
        busLiterals = busLiterals == 0 || (busLiterals == 1 && bits == busLiteralBits) ? 1 : 2;
        busLiteralBits = bits;
      }
      if (busRegisterCount + busLiterals > limit) {
        throw bound.error(
            role,
            "invalid operand (violates constant bus restrictions)",
            "this instruction can read "
                + (limit == 1 ? "one scalar value" : "two scalar values")
                + ", counting SGPRs, literals and any implied vcc or m0; copy one to a VGPR");
      }
    }
  }
}
