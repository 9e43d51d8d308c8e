package dev.wavesmith.isa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.print.InstructionPrinter;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.TextBuffer;
import java.util.EnumSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MIR can give a field any number, which no decoder or parser would. */
class OddValuesTest {
  private static final long[] VALUES = {-1, 7, 8, 300, 1 << 20, 1L << 31, 1L << 40, Long.MIN_VALUE};

  @ParameterizedTest
  @ValueSource(strings = {"gfx600", "gfx803", "gfx950", "gfx1030", "gfx1150", "gfx1200", "gfx1251"})
  void eachSyntaxPrintsAndEncodesAnyNumber(String gpu) {
    Target target = Target.parse(gpu);
    Decoder decoder = new Decoder(target);
    Encoder encoder = new Encoder(target);
    InstructionPrinter printer = new InstructionPrinter(target, Dialect.DEFAULT);
    Instruction instruction = new Instruction();
    Set<Syntax> tried = EnumSet.of(Syntax.OPERAND, Syntax.VCC, Syntax.EXPORT_SOURCE);
    for (byte[] code : RandomEncodings.ofEachForm(target, 4, new Random(1))) {
      int size = decoder.decode(code, 0, code.length, instruction);
      for (int i = 0; size > 0 && i < instruction.form().slotCount(); i++) {
        Slot slot = instruction.form().slot(i);
        for (long value : tried.add(slot.syntax) ? VALUES : new long[0]) {
          instruction.set(slot.role, value);
          TextBuffer text = new TextBuffer();
          printer.print(instruction, null, text);
          assertThat(text.toString()).startsWith(instruction.form().mnemonic());
          assertThat(encoder.encode(instruction, new byte[Encoder.MAX_SIZE], 0))
              .isGreaterThanOrEqualTo(instruction.form().size());
        }
      }
    }
    assertThat(tried).contains(Syntax.OMOD, Syntax.HWREG, Syntax.SENDMSG);
  }
}
