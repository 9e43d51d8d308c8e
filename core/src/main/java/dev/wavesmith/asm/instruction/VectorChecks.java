package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.operand.Dpp;

/** The rules for the registers and modifiers of vector ALU instructions. */
final class VectorChecks {
  private VectorChecks() {}

  static void checkRegisters(BoundInstruction bound) {
    for (int i = 0; i < 3; i++) {
      if (bound.instruction.register(Role.source(i)) == Register.LDS_DIRECT) {
        checkLdsDirect(bound, Role.source(i));
      }
    }
    if (bound.form().is(Property.TRUE16) && bound.written(Role.OP_SEL) != null) {
      checkHalves(bound);
    }
  }

  /** A source that could also be a constant matches at any alignment, and is checked last. */
  static void checkAlignment(BoundInstruction bound) {
    for (int i = 0; i < 3; i++) {
      int register = bound.instruction.register(Role.source(i));
      if (Register.dwords(register) > 1 && !Slot.isAligned(register, bound.target)) {
        throw bound.error(
            Role.NONE,
            "invalid register class: vgpr tuples must be 64 bit aligned",
            SlotDescription.alignmentRule(register, bound.target));
      }
    }
  }

  private static void checkLdsDirect(BoundInstruction bound, Role role) {
    if (bound.target.has(Feature.GFX90A_INSTS) || !bound.target.has(Feature.LDS_DIRECT_OPERAND)) {
      throw bound.error(role, "lds_direct is not supported on this GPU", null);
    } else if (bound.form().is(Property.REVERSED) || bound.form().is(Property.SDWA)) {
      throw bound.error(role, "lds_direct cannot be used with this instruction", null);
    } else if (role != Role.SRC0) {
      throw bound.error(role, "lds_direct may be used as src0 only", null);
    }
  }

  private static void checkHalves(BoundInstruction bound) {
    long select = bound.instruction.get(Role.OP_SEL);
    int sources = SourceModifier.listedSources(bound.form());
    for (int i = 0; select != 0 && i <= sources; i++) {
      Role role = i < sources ? Role.source(i) : Role.VDST;
      int register = bound.instruction.register(role);
      if (Register.isHalf(register) && Register.isHighHalf(register) != ((select >> i & 1) != 0)) {
        throw bound.error(
            Role.OP_SEL,
            "op_sel operand conflicts with 16-bit operand suffix",
            "leave op_sel out: .l and .h say the same");
      }
    }
  }

  static void checkModifiers(BoundInstruction bound) {
    Form form = bound.form();
    Instruction instruction = bound.instruction;
    if (instruction.get(Role.CLAMP) != 0
        && form.is(Property.INTEGER_CLAMP)
        && !bound.target.has(Feature.INT_CLAMP_INSTS)) {
      throw bound.error(Role.CLAMP, "integer clamping is not supported on this GPU", null);
    }
    if (form.has(Role.OP_SEL)) {
      checkSelects(bound);
    }
    if (form.has(Role.NEG_LO)) {
      checkNegation(bound, Role.NEG_LO, SourceModifier.NEG, "neg_lo");
      checkNegation(bound, Role.NEG_HI, SourceModifier.NEG_HI, "neg_hi");
    }
    if (form.is(Property.DPP)) {
      checkDpp(bound);
    }
    if (form.is(Property.RELATIVE_SOURCE)
        && form.is(Property.SDWA)
        && !Register.isVector(instruction.register(Role.SRC0))) {
      throw bound.error(Role.SRC0, "source operand must be a VGPR", null);
    }
    if (form.has(Role.SDST) && form.is(Property.LONG)) {
      checkNoAbs(bound, "ABS not allowed in VOP3B instructions", true);
    }
    if (form.is(Property.SDWA)
        && form.is(Property.ACCUMULATES)
        && instruction.get(Role.DST_SEL) != Syntax.DST_SEL.otherwise) {
      throw bound.error(
          bound.wroteSuffix() ? Role.NONE : Role.DST_SEL,
          "invalid operand for instruction",
          "an instruction that accumulates writes all of its result: use dst_sel:DWORD");
    }
    // Where s_set_vgpr_msb gives each operand a bank, equal numbers may be different registers.
    if (form.is(Property.EARLY_RESULT) && !bound.target.has(Feature.VGPRS_1024_ADDRESSABLE)) {
      checkEarlyResult(bound);
    }
  }

  private static void checkSelects(BoundInstruction bound) {
    Form form = bound.form();
    Target target = bound.target;
    long select = bound.instruction.get(Role.OP_SEL);
    String problem = null;
    if (form.is(Property.LANE_PERMUTE) && select > 3) {
      problem = "it has two entries here: fi and bound_ctrl";
    } else if (form.is(Property.DOT) && target.has(Feature.GFX940_INSTS)) {
      boolean changesHigh = bound.written(Role.OP_SEL_HI) != null;
      problem =
          select != 0 || changesHigh
              ? "dot products take no op_sel or op_sel_hi on this GPU"
              : null;
    } else if (form.is(Property.DOT) && form.format == Format.VOP3 && (select & 3) != 0) {
      problem = "the packed sources of a dot product have no half to select";
    } else if (form.is(Property.PACKED_F32)
        && target.has(Feature.PACKED_F32_SCALAR_SPLAT)
        && selectsHighScalar(bound)) {
      problem =
          "a scalar source gives its low 32 bits to both halves; clear its op_sel and op_sel_hi";
    }
    if (problem != null) {
      throw bound.error(Role.OP_SEL, "invalid op_sel operand", problem);
    }
  }

  private static boolean selectsHighScalar(BoundInstruction bound) {
    long both = bound.instruction.get(Role.OP_SEL) | bound.instruction.get(Role.OP_SEL_HI);
    for (int i = 0; i < 3; i++) {
      int register = bound.instruction.register(Role.source(i));
      if (register != Register.NONE && !Register.isVector(register) && (both >> i & 1) != 0) {
        return true;
      }
    }
    return false;
  }

  private static void checkNegation(BoundInstruction bound, Role list, int bit, String name) {
    Form form = bound.form();
    long negated = bound.instruction.get(list);
    boolean restricted =
        form.is(Property.DOT) || form.is(Property.WMMA) || form.is(Property.SWMMAC);
    for (int i = 0; restricted && i < 3; i++) {
      if ((negated >> i & 1) != 0 && (form.encodedBits(Role.modifiersOfSource(i)) & bit) == 0) {
        throw bound.error(
            list, "invalid " + name + " operand", "source " + i + " cannot be negated");
      }
    }
  }

  private static void checkDpp(BoundInstruction bound) {
    Instruction instruction = bound.instruction;
    Target target = bound.target;
    if (bound.form().is(Property.DOUBLE_PRECISION_DPP)
        && !Dpp.suitsDoublePrecision(instruction.get(Role.DPP_CTRL))) {
      throw bound.error(
          Role.DPP_CTRL, "DP ALU dpp only supports " + Dpp.forDoublePrecision(target).text(), null);
    }
    if (!target.has(Feature.DPP_SRC1_SGPR) && instruction.kind(Role.SRC1) != Instruction.ABSENT) {
      int register = instruction.register(Role.SRC1);
      if (!Register.isVector(register)) {
        throw bound.error(
            register == Register.NONE ? Role.NONE : Role.SRC1,
            register == Register.NONE
                ? "src1 immediate operand invalid for instruction"
                : "invalid operand for instruction",
            "with DPP, the second source must be a VGPR on this GPU");
      }
    }
  }

  /** For the encodings that have no room for abs. */
  static void checkNoAbs(BoundInstruction bound, String message, boolean atMnemonic) {
    for (int i = 0; i < 3; i++) {
      if ((bound.instruction.get(Role.modifiersOfSource(i)) & SourceModifier.ABS) != 0) {
        throw bound.parser.lexer.error(
            atMnemonic ? bound.start() : bound.at(Role.source(i)), message);
      }
    }
  }

  private static void checkEarlyResult(BoundInstruction bound) {
    int result = bound.instruction.register(Role.VDST);
    for (int i = 0; i < 3; i++) {
      if (Register.overlap(result, bound.instruction.register(Role.source(i)))) {
        bound.parser.reportPitfall(
            bound.at(Role.source(i)),
            "destination must be different than all sources",
            "this instruction writes part of its result before it has read its sources");
        return;
      }
    }
  }
}
