package dev.wavesmith.isa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.mc.Strictness;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random encodings of every form survive decoding, printing, parsing and encoding. */
class RoundTripTest {
  private static final int TRIES_PER_FORM = 6;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gfx600", "gfx700", "gfx803", "gfx908", "gfx90a", "gfx950", "gfx1010", "gfx1030", "gfx1150",
        "gfx1170", "gfx1200", "gfx1251"
      })
  void whatIsAcceptedComesBackTheSame(String gpu) {
    InstructionTools tools = new InstructionTools(Target.parse(gpu), Strictness.SILENT);
    FormIndex index = FormIndex.of(Family.of(tools.target));
    Random random = new Random(gpu.hashCode());
    Set<String> operations = new TreeSet<>();
    Set<String> reached = new TreeSet<>();
    for (int number = 0; number < index.formCount(); number++) {
      Form form = index.form(number);
      if (!form.isAvailableOn(tools.target) || form.is(Property.ASSEMBLE_ONLY)) {
        continue;
      }
      operations.add(form.operation());
      for (int attempt = 0; attempt < TRIES_PER_FORM; attempt++) {
        // Random bits may break a rule or set a bit that the text drops. One trip cleans them.
        String text = tools.disassemble(RandomEncodings.of(form, TRIES_PER_FORM - attempt, random));
        byte[] code = text == null ? null : tools.assemble(text);
        if (code != null) {
          String again = tools.disassemble(code);
          assertThat(again).as(text).isNotNull();
          assertThat(tools.assemble(again)).as("%s, from %s", again, text).isEqualTo(code);
          reached.add(form.operation());
        }
      }
    }
    assertThat(reached.size()).as("operations reached").isGreaterThan(operations.size() * 8 / 10);
  }
}
