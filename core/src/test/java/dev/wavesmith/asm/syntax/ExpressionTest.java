package dev.wavesmith.asm.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Evaluator;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ExpressionTest {
  private static Parser parserOf(String text) {
    Output output = new TextOutput(Target.parse("gfx942"), Limits.DEFAULT, false, 0);
    return new Parser(
        Source.of("t", text),
        output,
        Dialect.DEFAULT,
        Limits.DEFAULT,
        Strictness.STRICT,
        new Diagnostics());
  }

  private static long valueOf(String text) {
    return parserOf(text).expressions.parseAbsolute();
  }

  @Test
  void followsTheGnuRules() {
    assertThat(valueOf("1 << 2 + 1")).isEqualTo(5);
    assertThat(valueOf("1 + 2 | 4")).isEqualTo(7);
    assertThat(valueOf("2 > 1")).isEqualTo(-1);
    assertThat(valueOf("2 && 3")).isEqualTo(1);
    assertThat(valueOf("-8 >> 60")).isEqualTo(15);
    assertThat(valueOf("0x8000000000000000 / -1")).isEqualTo(Long.MIN_VALUE);
    assertThat(valueOf("017 + 0b11 + 0x1FUL + 'a'")).isEqualTo(15 + 3 + 31 + 97);
    assertThat(valueOf("alignto(max(3, 5), 4)")).isEqualTo(8);
  }

  @Property(tries = 300, seed = "1")
  void readsAnyNumberInAnyBase(@ForAll long value) {
    assertThat(valueOf(Long.toUnsignedString(value))).isEqualTo(value);
    assertThat(valueOf("0x" + Long.toHexString(value))).isEqualTo(value);
    assertThat(valueOf("0" + Long.toOctalString(value))).isEqualTo(value);
    assertThat(valueOf("0b" + Long.toBinaryString(value))).isEqualTo(value);
  }

  @Property(tries = 500, seed = "2")
  void foldingAgreesWithEvaluatingLaterAndWithThePrintedForm(@ForAll("expressions") String text) {
    Parser parser = parserOf(text);
    Expr expr = parser.expressions.parseExpr();
    parser.output.assign(parser.symbol(parser.lexer.word("x")), 37, false);
    Evaluator evaluator = parser.expressions.evaluator();
    assertThat(evaluator.isAbsolute(expr)).isTrue();
    assertThat(evaluator.value()).isEqualTo(valueOf(text.replace("x", "37")));
    assertThat(evaluator.value()).isEqualTo(valueOf(expr.toString().replace("x", "37")));
  }

  @Property(tries = 500, seed = "4")
  void aRepeatedExpressionFollowsItsSymbols(@ForAll("expressions") String text) {
    Parser parser = parserOf("");
    byte[] lines = (text + ", 1\n").repeat(6).getBytes(UTF_8);
    parser.lexer.open(Source.expansion(lines, parser.lexer.at(0), null), lines, 0);
    for (long x : new long[] {3, 0, -7, 1L << 40, 1, 0}) {
      parser.output.assign(parser.symbol(parser.lexer.word("x")), x, true);
      assertThat(parser.expressions.parseAbsolute())
          .isEqualTo(valueOf(text.replace("x", "(" + x + ")")));
      assertThat(parser.lexer.kind).isEqualTo(Token.COMMA);
      parser.lexer.skipToEnd();
      parser.lexer.next();
    }
  }

  @Provide
  Arbitrary<String> expressions() {
    Arbitrary<String> operators =
        Arbitraries.of("+", "-", "*", "<<", ">>", "&", "|", "^", "<", "==", "&&", "||");
    return Arbitraries.recursive(
        () -> Arbitraries.of("x", "0", "1", "5", "-3", "~x", "!x", "x / 3", "+x % 7"),
        inner ->
            Combinators.combine(
                    inner,
                    operators,
                    inner,
                    Arbitraries.of("%s %s %s", "(%s %s %s)", "-(%s %s %s)"))
                .as((left, operator, right, shape) -> shape.formatted(left, operator, right)),
        0,
        4);
  }

  @Property(tries = 300, seed = "3")
  void theLexerEndsOnAnyText(@ForAll("fragments") String text) {
    Lexer lexer = new Lexer(Source.of("t", text));
    for (int end = 0; lexer.kind != Token.END_OF_FILE; lexer.next()) {
      assertThat(lexer.end).isGreaterThan(end);
      end = lexer.end;
    }
  }

  @Provide
  Arbitrary<String> fragments() {
    return Arbitraries.strings().withChars("01xbep.+-'\"\\/*#;\r\n a\u00e9").ofMaxLength(12);
  }
}
