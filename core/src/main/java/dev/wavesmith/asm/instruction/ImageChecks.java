package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.ImageDimension;
import dev.wavesmith.isa.ImageSizes;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.source.InputError;

/** Whether the modifiers of an image, ray or tensor instruction agree with its registers. */
final class ImageChecks {
  /** An address of five to seven registers may be padded to this many. */
  private static final int PADDED_ADDRESS = 8;

  private ImageChecks() {}

  static void check(BoundInstruction bound) {
    Form form = bound.form();
    Instruction instruction = bound.instruction;
    if (form.format == Format.MIMG) {
      checkModifiers(bound);
      if (form.has(Role.VDATA)) {
        checkDataSize(bound);
      }
      if (form.has(Role.DIM)) {
        checkAddressSize(bound);
      }
      checkMask(bound);
    } else if (form.format == Format.TENSOR && instruction.get(Role.R128) != 0) {
      throw atMnemonic(bound, "instruction must set modifier r128=0", "leave r128 out");
    } else if (form.is(Property.HALF_ADDRESS) != (instruction.get(Role.A16) != 0)) {
      throw atMnemonic(
          bound,
          "image address size does not match a16",
          "with a16, and only then, the direction and its inverse share three registers");
    }
  }

  private static void checkModifiers(BoundInstruction bound) {
    Form form = bound.form();
    Instruction instruction = bound.instruction;
    if (instruction.get(Role.D16) != 0 && !bound.target.has(Feature.IMAGE_D16)) {
      throw bound.error(
          Role.D16,
          "d16 modifier is not supported on this GPU",
          "16-bit image data is new in gfx8");
    } else if (form.has(Role.DIM) && bound.written(Role.DIM) == null) {
      throw atMnemonic(
          bound,
          "missing dim operand",
          "name the image's shape after dmask, as in dim:SQ_RSRC_IMG_2D");
    } else if (form.is(Property.MULTISAMPLED)
        && !ImageDimension.of(instruction.get(Role.DIM)).isMultisampled()) {
      throw bound.error(Role.DIM, "invalid dim; must be MSAA type", "use 2D_MSAA or 2D_MSAA_ARRAY");
    }
  }

  private static void checkDataSize(BoundInstruction bound) {
    Form form = bound.form();
    int wanted = ImageSizes.dataDwords(bound.instruction, bound.target);
    int written = Register.dwords(bound.instruction.register(Role.VDATA));
    if (written != wanted) {
      boolean packs = form.has(Role.D16) && ImageSizes.hasPackedData(bound.target);
      String modifiers =
          form.has(Role.TFE)
              ? (packs ? "dmask, d16 and tfe" : "dmask and tfe")
              : packs ? "dmask and d16" : "dmask";
      throw atMnemonic(
          bound, "image data size does not match " + modifiers, sizeHint("data", wanted, written));
    }
  }

  private static void checkAddressSize(BoundInstruction bound) {
    int operands = ImageSizes.addressOperands(bound.form());
    int wanted = ImageSizes.addressDwords(bound.instruction);
    int written =
        operands - 1 + Register.dwords(bound.instruction.register(Role.address(operands - 1)));
    boolean isPadded =
        operands == 1
            && written == PADDED_ADDRESS
            && wanted > PADDED_ADDRESS / 2
            && wanted < written;
    // The last of a full list may be a longer run than the address reaches.
    boolean endsInList = operands > 1 && wanted == operands;
    if (written != wanted && !isPadded && !endsInList) {
      throw atMnemonic(
          bound,
          "image address size does not match dim and a16",
          sizeHint("address", wanted, written));
    }
  }

  private static void checkMask(BoundInstruction bound) {
    Form form = bound.form();
    long mask = bound.instruction.get(Role.DMASK) & 0xf;
    // LLVM counts a sample without a result as an atomic here.
    if ((form.is(Property.ATOMIC) || !form.has(Role.VDATA))
        && mask != 1
        && mask != 3
        && mask != 0xf) {
      throw bound.error(
          Role.DMASK, "invalid atomic image dmask", "use dmask:0x1, dmask:0x3 or dmask:0xf");
    } else if (form.is(Property.GATHERS) && Long.bitCount(mask) != 1) {
      throw bound.error(
          Role.DMASK,
          "invalid image_gather dmask: only one bit must be set",
          "it picks the one component that is read four times");
    }
  }

  private static String sizeHint(String operand, int wanted, int written) {
    return "with these modifiers the "
        + operand
        + " takes "
        + wanted
        + (wanted == 1 ? " register" : " registers")
        + ", not "
        + written;
  }

  private static InputError atMnemonic(BoundInstruction bound, String message, String hint) {
    return bound.parser.lexer.error(bound.start(), message, hint);
  }
}
