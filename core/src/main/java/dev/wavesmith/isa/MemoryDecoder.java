package dev.wavesmith.isa;

import org.jspecify.annotations.Nullable;

/** Completes a decoded memory instruction with what its fields do not say one by one. */
final class MemoryDecoder {
  private MemoryDecoder() {}

  /** Returns false if the fields are valid one by one, but not together. */
  static boolean finish(Instruction instruction, Target target) {
    Form form = instruction.form();
    if (form.format == Format.MIMG) {
      fitImage(instruction, target);
    } else if (form.format == Format.EXP) {
      for (int i = 0; i < Exports.SOURCES; i++) {
        Role role = Exports.source(i);
        instruction.setRegister(role, Register.of(Register.VGPR, (int) instruction.get(role), 1));
      }
    } else if (MemoryOffsets.hasSignBit(form, target)) {
      int spare = Long.numberOfLeadingZeros(form.encodedBits(Role.OFFSET));
      instruction.set(Role.OFFSET, instruction.get(Role.OFFSET) << spare >> spare);
      return instruction.get(Role.OFFSET) >= 0
          || !form.is(Property.THROUGH_BUFFER)
          || !target.has(Feature.SIGNED_VECTOR_OFFSETS);
    }
    return true;
  }

  /** The width that an image operand keeps if the modifiers ask for one that it cannot have. */
  static int imageDwords(Form form, Slot slot, Target target) {
    boolean isFourSamples =
        slot.role == Role.VDATA && form.is(Property.GATHERS) && form.is(Property.MULTISAMPLED);
    return isFourSamples ? 4 : slot.dwords(target);
  }

  /** Gives the data and the address their sizes; changes neither unless both are possible. */
  private static void fitImage(Instruction instruction, Target target) {
    Form decoded = instruction.form();
    int operands = ImageSizes.addressOperands(decoded);
    int addressDwords =
        decoded.has(Role.DIM)
            ? ImageSizes.addressDwords(instruction)
            : Register.dwords(instruction.register(Role.VADDR0));
    Form form =
        addressDwords < operands ? withAddressOperands(decoded, addressDwords, target) : decoded;
    if (form == null) {
      return;
    }
    int last = Math.min(operands, addressDwords) - 1;
    int address = widened(instruction, form, Role.address(last), addressDwords - last, target);
    int data =
        widened(instruction, form, Role.VDATA, ImageSizes.dataDwords(instruction, target), target);
    if (address != Register.NONE && (data != Register.NONE || !form.has(Role.VDATA))) {
      instruction.changeForm(form);
      instruction.setRegister(Role.address(last), address);
      if (data != Register.NONE) {
        instruction.setRegister(Role.VDATA, data);
      }
    }
  }

  private static @Nullable Form withAddressOperands(Form decoded, int operands, Target target) {
    if (operands == 1 && !target.has(Feature.VIMAGE_ENCODING)) {
      return null; // One register needs no extra word, so that form is another encoding.
    }
    for (Form form : FormIndex.of(Family.of(target)).ofOperation(decoded.operation())) {
      if (ImageSizes.addressOperands(form) == operands
          && form.has(Role.VDATA) == decoded.has(Role.VDATA)
          && form.is(Property.RETURNS) == decoded.is(Property.RETURNS)) {
        return form;
      }
    }
    return null;
  }

  /**
   * The role's register with another width, or {@link Register#NONE} if it cannot have that one.
   */
  private static int widened(
      Instruction instruction, Form form, Role role, int dwords, Target target) {
    Slot slot = form.slot(role);
    int register = instruction.register(role);
    int wider = Register.of(Register.file(register), Register.index(register), dwords);
    boolean fits =
        slot != null
            && (wider == register
                || (slot.takes(wider, target) && Register.index(register) + dwords <= 256));
    return fits ? wider : Register.NONE;
  }
}
