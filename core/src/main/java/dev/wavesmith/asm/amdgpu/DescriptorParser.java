package dev.wavesmith.asm.amdgpu;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Provenance;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.mc.Evaluator;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.object.KernelOutput;
import dev.wavesmith.object.descriptor.DescriptorBuilder;
import dev.wavesmith.object.descriptor.DescriptorWriter;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.FieldError;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses one {@code .amdhsa_kernel} block. */
final class DescriptorParser {
  private static final String END = ".end_amdhsa_kernel";

  private final Parser parser;
  private final Lexer lexer;
  private final Span block;
  private final DescriptorBuilder descriptor;
  private final Map<Field, Span> values = new HashMap<>();
  private final Map<Field, Expr> written = new LinkedHashMap<>();
  private boolean hasLateValues;
  private String kernel = "";

  DescriptorParser(Parser parser, Span block) {
    this.block = block;
    this.parser = parser;
    this.lexer = parser.lexer;
    this.descriptor = new DescriptorBuilder(parser.target);
  }

  /** Reads the block, and says whether it gave a descriptor. */
  boolean parse(KernelOutput output) {
    Word name = parser.parseName("expected the kernel's name");
    kernel = name.text();
    int errorsBefore = parser.diagnostics.errorCount();
    while (!lexer.accept(END)) {
      if (!lexer.accept(Token.END_OF_STATEMENT)) {
        parseLine();
      }
    }
    if (parser.diagnostics.errorCount() > errorsBefore) {
      return false;
    }
    try {
      descriptor.finish();
      if (parser.dialect.has(Dialect.Switch.SOUND_DESCRIPTORS)) {
        descriptor.requireUserSgprsToExist();
      }
    } catch (FieldError error) {
      Span blamed = values.get(error.field());
      throw new InputError(
          error.diagnostic().withSpan(blamed != null ? blamed : lexer.at(lexer.start)));
    }
    output.descriptor(parser.symbol(name), descriptor, block);
    return true;
  }

  /** LLVM leaves the block at an error, and then finds each further line an unknown directive. */
  private void parseLine() {
    boolean inBlock = lexer.kind == Token.IDENTIFIER && lexer.word.text().startsWith(".amdhsa_");
    try {
      parseDirective();
    } catch (InputError error) {
      if (parser.strictness != Strictness.STRICT || !inBlock) {
        throw error;
      }
      parser.diagnostics.add(error.diagnostic());
      lexer.skipToEnd();
    }
  }

  private void parseDirective() {
    if (lexer.kind != Token.IDENTIFIER) {
      throw lexer.error("expected .amdhsa_ directive or " + END);
    }
    Span nameSpan = lexer.span();
    String name = lexer.word.text();
    lexer.next();
    if (name.equals(DescriptorWriter.RAW_BITS)) {
      parseRawBits();
      return;
    }
    Field field = Field.withDirective(name);
    if (field != null && descriptor.isSet(field)) {
      throw lexer.error(".amdhsa_ directives cannot be repeated");
    }
    int valueStart = lexer.start;
    Expr value = parseValue();
    Span valueSpan = lexer.span(valueStart, lexer.start);
    if (value instanceof Expr.Constant number && number.value < 0) {
      throw new InputError(valueSpan, "value out of range");
    }
    if (field == null) {
      throw error(nameSpan, "unknown .amdhsa_kernel directive", suggestion(name));
    }
    checkUsable(field, value, nameSpan);
    try {
      descriptor.set(field, value);
    } catch (FieldError error) {
      boolean mismatch = field == Field.RESERVE_XNACK_MASK && !isOutOfRange(value);
      throw new InputError(error.diagnostic().withSpan(mismatch ? nameSpan : valueSpan));
    }
    values.put(field, valueSpan);
    written.put(field, value);
    hasLateValues |= !(value instanceof Expr.Constant);
  }

  /** Checks the block again at the end of the file, when its symbols have their values. */
  void checkLateValues() {
    if (!hasLateValues) {
      return;
    }
    Evaluator evaluator = parser.expressions.evaluator();
    DescriptorBuilder settled = new DescriptorBuilder(parser.target);
    try {
      for (Map.Entry<Field, Expr> entry : written.entrySet()) {
        Expr value = entry.getValue();
        settled.set(
            entry.getKey(), evaluator.isAbsolute(value) ? Expr.of(evaluator.value()) : value);
      }
      settled.finish();
    } catch (FieldError error) {
      parser.strictness.report(
          error.diagnostic().withSpan(values.getOrDefault(error.field(), block)),
          parser.diagnostics);
    }
  }

  /** Records the block with the values that it has at the end of the file. */
  void record(Provenance provenance) {
    Evaluator evaluator = parser.expressions.evaluator();
    Map<Field, Provenance.Value> known = new HashMap<>();
    for (Map.Entry<Field, Expr> entry : written.entrySet()) {
      if (evaluator.isAbsolute(entry.getValue())) {
        Span span = values.getOrDefault(entry.getKey(), block);
        known.put(entry.getKey(), new Provenance.Value(span, evaluator.value()));
      }
    }
    provenance.descriptors.put(kernel, new Provenance.Descriptor(block, known));
  }

  private static boolean isOutOfRange(Expr value) {
    return value instanceof Expr.Constant number && number.value > 1;
  }

  private Expr parseValue() {
    Expr value = parser.expressions.parseExpr();
    Evaluator evaluator = parser.expressions.evaluator();
    return evaluator.isConstant(value) ? Expr.of(evaluator.value()) : value;
  }

  private void checkUsable(Field field, Expr value, Span nameSpan) {
    if (field.needsConstant() && !(value instanceof Expr.Constant)) {
      throw error(
          nameSpan,
          "directive should have resolvable expression",
          parser.expressions.whyNotAbsolute(value));
    }
    String refusal = field.refusal(parser.target);
    if (refusal != null) {
      throw new InputError(nameSpan, refusal);
    }
  }

  private void parseRawBits() {
    int start = lexer.start;
    long offset = parser.expressions.parseAbsolute();
    lexer.expect(Token.COMMA, "expected comma");
    long mask = parser.expressions.parseAbsolute();
    lexer.expect(Token.COMMA, "expected comma");
    long value = parser.expressions.parseAbsolute();
    if ((offset & ~(KernelDescriptor.SIZE - 4L)) != 0
        || offset / 8 == KernelDescriptor.ENTRY_OFFSET / 8) {
      throw lexer.error(
          start, "invalid offset", "use a multiple of 4 below 64, outside the entry offset");
    }
    if (mask >>> Integer.SIZE != 0 || (value & ~mask) != 0) {
      throw lexer.error(start, "the mask must have 32 bits, and cover the value");
    }
    descriptor.setRaw(new DescriptorBuilder.RawBits((int) offset, mask, value));
  }

  private @Nullable String suggestion(String name) {
    List<String> known = new ArrayList<>(List.of(END));
    for (Field field : Field.values()) {
      if (field.existsOn(parser.target)) {
        known.add(field.directive());
      }
    }
    String nearest = Spelling.nearest(name, known);
    return nearest == null ? null : "did you mean " + nearest + "?";
  }

  private static InputError error(Span span, String message, @Nullable String hint) {
    return new InputError(Diagnostic.error(span, message).withHint(hint));
  }
}
