package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.operand.HardwareRegister;
import java.util.List;

/** Reads {@code hwreg(NAME, offset, size)}, {@code {id: 1, offset: 0, size: 32}} or a number. */
public final class HardwareRegisterParser {
  private static final List<String> FIELDS = List.of("id", "offset", "size");

  private HardwareRegisterParser() {}

  public static long parse(OperandReader in) {
    Argument[] fields = {
      Argument.omitted(0), Argument.omitted(0), Argument.omitted(HardwareRegister.WHOLE_SIZE)
    };
    if (in.skip(Token.LEFT_BRACE)) {
      Argument.readStructure(in, FIELDS, fields);
    } else if (in.skipPrefix("hwreg", Token.LEFT_PAREN)) {
      readCall(in, fields);
    } else {
      return in.unsigned16Or("a hwreg macro, structured immediate");
    }
    return pack(in, fields[0], fields[1], fields[2]);
  }

  private static void readCall(OperandReader in, Argument[] fields) {
    fields[0] = Argument.nameOrNumber(in, HardwareRegister.NAMES, "a register name");
    if (!in.skip(Token.RIGHT_PAREN)) {
      in.expect(Token.COMMA, "expected a comma or a closing parenthesis");
      fields[1] = Argument.number(in);
      in.expect(Token.COMMA, "expected a comma");
      fields[2] = Argument.number(in);
      in.expect(Token.RIGHT_PAREN, "expected a closing parenthesis");
    }
  }

  private static long pack(OperandReader in, Argument id, Argument offset, Argument size) {
    if (id.isUnsupported()) {
      throw in.unknownName(
          id.position(),
          "invalid hardware register: not supported on this GPU",
          HardwareRegister.NAMES);
    }
    if (!HardwareRegister.ID.fits(id.value())) {
      throw in.error(id.position(), "invalid hardware register: only 6-bit values are legal");
    }
    if (!HardwareRegister.OFFSET.fits(offset.value())) {
      throw in.error(offset.position(), "invalid bit offset: only 5-bit values are legal");
    }
    if (!HardwareRegister.SIZE_MINUS_ONE.fits(size.value() - 1)) {
      throw in.error(size.position(), "invalid bitfield width: only values from 1 to 32 are legal");
    }
    return HardwareRegister.pack((int) id.value(), (int) offset.value(), (int) size.value());
  }
}
