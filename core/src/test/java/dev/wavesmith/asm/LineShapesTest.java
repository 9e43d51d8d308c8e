package dev.wavesmith.asm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.isa.Encoder;
import dev.wavesmith.isa.RandomEncodings;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.util.Arrays;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a known shape encodes, the parser accepts in silence and encodes alike. */
class LineShapesTest {
  private static final Pattern VGPR = Pattern.compile("\\bv(?:\\d+|\\[(\\d+):(\\d+)])");
  private static final int COPIES = 8;

  @ParameterizedTest
  @ValueSource(strings = {"gfx700", "gfx803", "gfx950", "gfx1030", "gfx1150", "gfx1251"})
  void everyFormWithOtherVgprs(String gpu) {
    Target target = Target.parse(gpu);
    Random random = new Random(gpu.hashCode());
    StringBuilder text = new StringBuilder();
    var lines = RandomEncodings.texts(RandomEncodings.ofEachForm(target, 3, random), target);
    for (String line : lines) {
      for (int copy = 0; copy < COPIES && !line.contains("/*"); copy++) {
        text.append(renumbered(line, random)).append('\n');
      }
    }
    assertThat(countKnownLines(text.toString(), target)).isGreaterThan(lines.size() / 2);
  }

  @Test
  void onlyPlainNumbersOfOperandsAreLeftOutOfAShape() {
    String text =
        """
        v_mov_b32 v1, v2
        v_mov_b32 v255, v0
        v_mov_b32 v256, v0
        v_mov_b32 v01, v0
        v_mov_b32 v1, v2 ; v200
        v_mov_b32 v1, v2 ; v200
        v_mov_b32 v[1+1], v2
        v_mov_b32 v[1+1], v1
        global_load_dwordx2 [v2,v3], v[4:5], off
        global_load_dwordx2 [v2,v7], v[4:5], off
        global_load_dwordx2 v[2:3], v[4:5], off
        global_load_dwordx2 v[3:4], v[4:5], off
        global_load_dwordx2 v[254:255], v[8:9], off
        """;
    assertThat(countKnownLines(text, Target.parse("gfx942"))).isEqualTo(2);
  }

  /** Most numbers are small, so that registers often meet. */
  private static String renumbered(String line, Random random) {
    return VGPR.matcher(line)
        .replaceAll(
            found -> {
              int first = random.nextInt(random.nextInt(4) == 0 ? 260 : 8);
              if (found.group(1) == null) {
                return "v" + first;
              }
              int more = Integer.parseInt(found.group(2)) - Integer.parseInt(found.group(1));
              return "v[" + first + ":" + (first + more) + "]";
            });
  }

  private static int countKnownLines(String text, Target target) {
    Source source = Source.of("case", text);
    Diagnostics diagnostics = new Diagnostics();
    ObjectOutput output = new ObjectOutput(target, Limits.DEFAULT, Strictness.DROP_IN, diagnostics);
    Parser parser =
        new Parser(
            source, output, Dialect.DEFAULT, Limits.DEFAULT, Strictness.DROP_IN, diagnostics);
    InstructionStatement statement = new InstructionStatement(parser);
    LineShapes shapes = new LineShapes(source.text(), target);
    byte[] code = new byte[Encoder.MAX_SIZE];
    int known = 0;
    for (int start = 0; start < source.length(); start = shapes.end()) {
      boolean isKnown = shapes.encode(start, code);
      boolean isPlain = parsesInSilence(parser, statement, start);
      if (isKnown) {
        known++;
        String line = source.text(start, shapes.end());
        assertThat(isPlain).as(line).isTrue();
        assertThat(Arrays.copyOf(code, shapes.size))
            .as(line)
            .isEqualTo(Arrays.copyOf(statement.code, statement.size));
        assertThat(shapes.named).as(line).isEqualTo(statement.withRegisters(0));
      } else if (isPlain) {
        shapes.put(statement);
      }
    }
    return known;
  }

  private static boolean parsesInSilence(Parser parser, InstructionStatement statement, int start) {
    int diagnostics = parser.diagnostics.count();
    parser.lexer.rewind(start);
    Word mnemonic = parser.lexer.word;
    parser.lexer.next();
    try {
      statement.encode(mnemonic, start);
    } catch (InputError refused) {
      return false;
    }
    return parser.diagnostics.count() == diagnostics;
  }
}
