package dev.wavesmith.codegen.emit;

import dev.wavesmith.isa.Allowance;
import dev.wavesmith.isa.ConstantBus;
import dev.wavesmith.isa.ConstantCodes;
import dev.wavesmith.isa.DualPorts;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.InlineConstants;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.MemoryOffsets;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.ValueType;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.operand.CachePolicy;
import dev.wavesmith.machine.Contents;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.Operand;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Finds what the encoder would drop from an instruction, since it keeps only the bits that have
 * room. The verifier has already counted the literals. Each method gives the message for the loss,
 * or null if there is none.
 */
final class LostOperands {
  private static final int ATTRIBUTE_CHANNELS = 4;

  private final Target target;
  private final ConstantCodes constants;

  LostOperands(Target target) {
    this.target = target;
    constants = new ConstantCodes(target);
  }

  /** Checks a number that goes into a field as it is. */
  @Nullable String inField(Form form, Role role, long value) {
    if (role == Role.CPOL && form.is(Property.ATOMIC) && contradictsResult(form, value)) {
      return "bit 0 of an atomic's cpol must be set if it has a result, and only then";
    } else if (value == 0) {
      return null;
    }
    return switch (role) {
      case OFFSET -> inOffset(form, value);
      case CPOL -> inFlags(form, role, value & ~CachePolicy.SPELLING_BITS);
      // The compiler sets op_sel_hi by default, also where the operation has no choice of halves.
      case SRC0_MODS, SRC1_MODS, SRC2_MODS ->
          inFlags(form, role, isPacked(form) ? value & ~SourceModifier.OP_SEL_HI : value);
      // From gfx11 every export of a pixel shader updates the valid mask.
      case VM -> form.has(role) ? inNumber(form, role, value) : null;
      case A16 -> form.format == Format.BVH ? inRayFlag(form, value) : inNumber(form, role, value);
      default -> inNumber(form, role, value);
    };
  }

  /** The hardware knows from this bit alone whether to write the old value to a register. */
  private static boolean contradictsResult(Form form, long policy) {
    return form.is(Property.RETURNS) != ((policy & CachePolicy.ATOMIC_RETURN) != 0);
  }

  /** A ray's opcode says whether its direction is in half precision, and its flag repeats that. */
  private @Nullable String inRayFlag(Form form, long value) {
    return form.is(Property.HALF_ADDRESS) && fits(value, 1)
        ? null
        : "a16 " + value + " does not agree with the opcode";
  }

  private static boolean isPacked(Form form) {
    return form.format == Format.VOP3P;
  }

  /** MIR writes a field's bits as a signed or an unsigned number, so a flag may be -1. */
  private @Nullable String inNumber(Form form, Role role, long value) {
    int bits = Long.bitCount(form.encodedBits(role));
    if (bits == 0) {
      return form.mnemonic() + " has no " + name(role) + " on " + target.gpu().llvmName();
    }
    return fits(value, bits) ? null : tooWide(role, value, bits);
  }

  private @Nullable String inFlags(Form form, Role role, long flags) {
    long lost = flags & ~form.encodedBits(role);
    return lost == 0
        ? null
        : "%s has no room for the bits 0x%x of %s on %s"
            .formatted(form.mnemonic(), lost, name(role), target.gpu().llvmName());
  }

  private @Nullable String inOffset(Form form, long offset) {
    int bits = MemoryOffsets.bits(form);
    if (bits == 0 || form.format == Format.DS) {
      return inNumber(form, Role.OFFSET, offset);
    }
    // Flat accesses share their field with global ones, but ignore its sign.
    boolean hasSignBit = MemoryOffsets.hasSignBit(form, target);
    long most = (1L << (hasSignBit || form.format == Format.FLAT ? bits - 1 : bits)) - 1;
    long least = hasSignBit && !form.is(Property.THROUGH_BUFFER) ? ~most : 0;
    return offset >= least && offset <= most
        ? null
        : "offset " + offset + " does not fit its field, which holds " + least + " to " + most;
  }

  /** Checks a register that has no field, because the encoding implies it. */
  @Nullable String inImpliedRegister(Form form, Operand operand) {
    if (operand.tied() != null || (operand.isUse() && operand.isUndef())) {
      return null;
    }
    PhysicalRegister implied =
        operand.isDef()
            ? target.isWave32() ? PhysicalRegister.VCC_LO : PhysicalRegister.VCC
            : operand.instruction().operand(0).physical();
    return operand.physical() == implied
        ? null
        : "%s has no field for $%s, and uses $%s in its place"
            .formatted(form.mnemonic(), operand.physical(), implied);
  }

  /** Checks the number or the channel of an attribute, which share a field. */
  @Nullable String inAttribute(Form form, long value, boolean isChannel) {
    long count =
        isChannel
            ? ATTRIBUTE_CHANNELS
            : (form.encodedBits(Role.ATTRIBUTE) + 1) / ATTRIBUTE_CHANNELS;
    return value >= 0 && value < count
        ? null
        : tooWide(Role.ATTRIBUTE, value, Long.numberOfTrailingZeros(count));
  }

  /** Checks a source's constant, which the instruction already holds. */
  @Nullable String inConstant(Instruction half, Slot slot) {
    long value = half.get(slot.role);
    if (slot.syntax == Syntax.OPERAND && !slot.allows(Allowance.INLINE)) {
      return "%s of %s must be a register on %s"
          .formatted(name(slot.role), half.form().mnemonic(), target.gpu().llvmName());
    } else if (slot.type.bits < Long.SIZE) {
      boolean readsHighHalf =
          slot.type.isHalfFloat()
              && slot.role.sourceIndex() >= 0
              && SourceModifier.selectsHighHalf(half, slot.role);
      // Like a register, a constant may hold more than a 16-bit source reads of it.
      int bits = readsHighHalf ? Short.SIZE : Integer.SIZE;
      return fits(value, bits) ? null : tooWide(slot.role, value, bits);
    } else if (constants.code(half, slot) != InlineConstants.LITERAL) {
      return null;
    }
    // A 32-bit literal is the high half of a double, and is extended as its integer operation says.
    long read =
        slot.type == ValueType.F64
            ? value & -1L << Integer.SIZE
            : half.form().extendsLiteralSign() ? (int) value : value & 0xffffffffL;
    return read == value
        ? null
        : "0x%x does not fit a 32-bit literal, and would be read as 0x%x".formatted(value, read);
  }

  /** Checks that the ports can serve both halves of a dual instruction. */
  @Nullable String inPair(Instruction pair) {
    int clash = DualPorts.firstClash(pair, pair.second(), target, /* asInLlvm= */ false);
    if (clash != DualPorts.RESULT) {
      return clash == DualPorts.NO_CLASH
          ? null
          : "the src" + clash + " operands of a dual instruction must be in different VGPR banks";
    }
    return pair.form().is(Property.LONG)
        ? "the results of a dual instruction must not overlap"
        : "one result of a dual instruction must be an even register, and the other odd";
  }

  /** The verifier, like LLVM's, lets m0 pass as the value too, where it does take the bus. */
  @Nullable String inLaneWrite(Instruction write) {
    int lane = write.register(Role.SRC1);
    return write.register(Role.SRC0) == Register.M0
            && lane != Register.NONE
            && ConstantBus.carries(lane, /* selectsLane= */ true)
            && ConstantBus.capacity(target, write.form().is(Property.ONE_SCALAR)) < 2
        ? "v_writelane_b32 cannot read both m0 and another scalar register on "
            + target.gpu().llvmName()
        : null;
  }

  /** Checks a function that names a VGPR above 255, whose high bits are in the mode register. */
  static @Nullable String inVgprBanks(MachineFunction function) {
    Contents contents = function.contents();
    return contents.mayHave(Op.S_SET_VGPR_MSB) || contents.mayHave(Op.INLINEASM)
        ? null
        : "a VGPR above 255 needs s_set_vgpr_msb, which amdgpu-lower-vgpr-encoding inserts";
  }

  private static boolean fits(long value, int bits) {
    long above = value >> (bits - 1);
    return above >= -1 && above <= 1;
  }

  private static String tooWide(Role role, long value, int bits) {
    return name(role) + " " + value + " does not fit its field of " + bits + " bits";
  }

  private static String name(Role role) {
    return role.name().toLowerCase(Locale.ROOT);
  }
}
