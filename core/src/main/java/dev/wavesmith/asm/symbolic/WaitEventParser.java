package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Feature;
import java.util.List;

/**
 * Reads the operand of s_wait_event as newer compilers write it: <code>{export_ready: 1}</code>.
 */
public final class WaitEventParser {
  private WaitEventParser() {}

  public static long parse(OperandReader in) {
    // GFX12 turned the meaning of the one event round, and moved it up by a bit.
    boolean isGfx12 = in.target().has(Feature.GFX12_INSTS);
    Argument[] fields = {Argument.omitted(0)};
    in.expect(Token.LEFT_BRACE, "expected an opening brace");
    Argument.readStructure(
        in, List.of(isGfx12 ? "export_ready" : "dont_wait_export_ready"), fields);
    if (fields[0].value() >>> 1 != 0) {
      throw in.error(fields[0].position(), "invalid bit value: only 1-bit values are legal");
    }
    return fields[0].value() << (isGfx12 ? 1 : 0);
  }
}
