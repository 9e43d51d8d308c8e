package dev.wavesmith.asm.amdgpu;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Evaluator;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.object.KernelOutput;
import dev.wavesmith.object.descriptor.KernelCode;
import dev.wavesmith.object.descriptor.KernelCodeField;
import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/** Parses one {@code .amd_kernel_code_t} block. */
final class KernelCodeParser {
  private static final String END = ".end_amd_kernel_code_t";
  private static final int WAVE32_LOG2 = 5;
  private static final int WAVE64_LOG2 = 6;

  private final Parser parser;
  private final Lexer lexer;
  private final Target target;
  private final KernelCode header;

  KernelCodeParser(Parser parser) {
    this.parser = parser;
    this.lexer = parser.lexer;
    this.target = parser.target;
    this.header = new KernelCode(target);
  }

  void parse(KernelOutput output, int start) {
    Span span = lexer.at(start);
    if (target.isAtLeast(Generation.GFX10) && parser.strictness.copiesFaults()) {
      header.fillRsrc2();
    }
    while (!lexer.accept(END)) {
      if (!lexer.accept(Token.END_OF_STATEMENT)) {
        parseField();
      }
    }
    output.kernelCode(header, span);
  }

  private void parseField() {
    String name = lexer.text();
    lexer.expect(Token.IDENTIFIER, "expected value identifier or " + END);
    if (name.equals("max_scratch_backing_memory_byte_size")) {
      // The field is gone from the header, but old sources still name it.
      lexer.skipToEnd();
      return;
    }
    KernelCodeField field = KernelCodeField.named(name);
    if (field == null) {
      throw lexer.error("unexpected amd_kernel_code_t field name " + name);
    }
    lexer.expect(Token.EQUAL, "expected '='");
    int start = lexer.start;
    Expr value = parser.expressions.parseExpr();
    if (!field.mayBeSymbolic()) {
      Evaluator evaluator = parser.expressions.evaluator();
      if (!evaluator.isAbsolute(value)) {
        parser.report(start, "expected absolute expression");
        throw lexer.error(
            lexer.start,
            "integer absolute expression expected",
            parser.expressions.whyNotAbsolute(value));
      }
      value = Expr.of(evaluator.value());
    }
    header.set(field, value);
    lexer.next();
    if (value instanceof Expr.Constant number) {
      if (!field.isSigned() && (number.value & ~field.limit()) != 0) {
        parser.reportPitfall(start, "value out of range", name + " takes 0 to " + field.limit());
      }
      if ((number.value & 1) != 0) {
        checkGeneration(field, start);
      }
      String refusal = refusal(field, number.value & field.limit());
      if (refusal != null) {
        throw lexer.error(name + "=" + (number.value & field.limit()) + refusal);
      }
    }
  }

  private void checkGeneration(KernelCodeField field, int start) {
    boolean fromGfx10 =
        field == KernelCodeField.ENABLE_WGP_MODE
            || field == KernelCodeField.ENABLE_MEM_ORDERED
            || field == KernelCodeField.ENABLE_FWD_PROGRESS;
    boolean beforeGfx12 =
        field == KernelCodeField.ENABLE_DX10_CLAMP || field == KernelCodeField.ENABLE_IEEE_MODE;
    if (fromGfx10 && !target.isAtLeast(Generation.GFX10)) {
      parser.report(start, field.key() + "=1 is only allowed on GFX10+");
    } else if (beforeGfx12 && !target.has(Feature.IEEE_MODE_SWITCHES)) {
      parser.report(start, field.key() + "=1 is not allowed on GFX12+");
    }
  }

  private @Nullable String refusal(KernelCodeField field, long value) {
    if (field == KernelCodeField.ENABLE_WAVEFRONT_SIZE32) {
      return waveRefusal(value != 0);
    }
    if (field == KernelCodeField.WAVEFRONT_SIZE && (value == WAVE32_LOG2 || value == WAVE64_LOG2)) {
      return waveRefusal(value == WAVE32_LOG2);
    }
    return null;
  }

  private @Nullable String waveRefusal(boolean wave32) {
    if (!wave32) {
      return target.has(Feature.WAVEFRONTSIZE64) ? null : " requires +WavefrontSize64";
    }
    if (!target.has(Feature.WAVE32_SUPPORT)) {
      return " is only allowed on GFX10+";
    }
    return target.isWave32() ? null : " requires +WavefrontSize32";
  }
}
