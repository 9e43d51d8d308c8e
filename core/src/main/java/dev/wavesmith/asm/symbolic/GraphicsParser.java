package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.ImageDimension;
import dev.wavesmith.isa.operand.ExportTarget;
import dev.wavesmith.isa.operand.Interpolation;
import dev.wavesmith.source.Dialect;
import java.util.ArrayList;
import java.util.List;

/** Reads export targets, interpolation slots and attributes, and image dimensions. */
public final class GraphicsParser {
  private static final String ATTRIBUTE = "attr";

  /** A number above this is not taken for an attribute at all. */
  private static final int LARGEST_ATTRIBUTE_NUMBER = 255;

  private GraphicsParser() {}

  public static long tryParseExportTarget(OperandReader in) {
    if (in.lookUp(ExportTarget.NAMES) == OperandReader.UNSUPPORTED) {
      throw in.error(in.position(), "exp target is not supported on this GPU");
    }
    return in.atName()
        ? in.expectOneOf(ExportTarget.NAMES, "invalid exp target")
        : OperandReader.ABSENT;
  }

  public static long tryParseSlot(OperandReader in) {
    return in.atName()
        ? in.expectOneOf(Interpolation.SLOTS, "invalid interpolation slot")
        : OperandReader.ABSENT;
  }

  /**
   * Reads {@code attr3.x} into {@link Interpolation#ATTRIBUTE} and {@link Interpolation#CHANNEL}.
   */
  public static long tryParseAttribute(OperandReader in) {
    if (!in.atName()) {
      return OperandReader.ABSENT;
    }
    int start = in.position();
    String name = in.nameAt(start);
    String hint = "write attrN.x, attrN.y, attrN.z or attrN.w, with N from 0 to 32";
    if (!name.startsWith(ATTRIBUTE)) {
      throw in.error(start, "invalid interpolation attribute", hint);
    }
    int dot = name.length() - 2;
    int channel = Interpolation.CHANNELS.indexOf(name.charAt(dot + 1));
    if (name.charAt(dot) != '.' || channel < 0) {
      throw in.error(start, "invalid or missing interpolation attribute channel", hint);
    }
    int number = attributeNumber(name.substring(ATTRIBUTE.length(), dot));
    if (number < 0) {
      throw in.error(start, "invalid or missing interpolation attribute number", hint);
    }
    if (number > Interpolation.LAST_ATTRIBUTE) {
      if (!Interpolation.ATTRIBUTE.fits(number) || !in.has(Dialect.Switch.HIGH_ATTRIBUTES)) {
        throw in.error(start, "out of bounds interpolation attribute number", hint);
      }
      in.warn(
          start, "interpolation attribute " + number + " does not exist", "the last one is attr32");
    }
    in.advance();
    return Interpolation.ATTRIBUTE.place(number) | Interpolation.CHANNEL.place(channel);
  }

  private static int attributeNumber(String digits) {
    int number = digits.isEmpty() ? -1 : 0;
    for (int i = 0; i < digits.length(); i++) {
      int digit = Character.digit(digits.charAt(i), 10);
      number = number * 10 + digit;
      if (digit < 0 || number > LARGEST_ATTRIBUTE_NUMBER) {
        return -1;
      }
    }
    return number;
  }

  /** Reads {@code dim:2D} or {@code dim:SQ_RSRC_IMG_2D}. */
  public static long tryParseDimension(OperandReader in) {
    if (!in.target().has(Feature.IMAGE_DIMENSIONS) || !in.skipPrefix("dim", Token.COLON)) {
      return OperandReader.ABSENT;
    }
    int start = in.position();
    String name = in.nameAt(start);
    String shape =
        name.startsWith(ImageDimension.PREFIX)
            ? name.substring(ImageDimension.PREFIX.length())
            : name;
    for (ImageDimension dimension : ImageDimension.ALL) {
      if (dimension.text().equalsIgnoreCase(shape)) {
        // A name that starts with a digit is two tokens.
        while (in.position() < start + name.length()) {
          in.advance();
        }
        return dimension.ordinal();
      }
    }
    List<String> names = new ArrayList<>();
    for (ImageDimension dimension : ImageDimension.ALL) {
      names.add(dimension.text());
    }
    throw in.error(start, "invalid dim value", OperandReader.oneOf(names));
  }
}
