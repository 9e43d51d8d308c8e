package dev.wavesmith.asm.directive;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.mc.dwarf.Frame;
import dev.wavesmith.mc.dwarf.FrameRule;
import dev.wavesmith.mc.dwarf.FrameTable;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code .cfi_} directives, which tell a debugger how to unwind a function. */
public final class FrameDirectives {
  // DWARF's numbers for the first register of each range, from the AMDGPU ABI.
  private static final int FIRST_LOW_SGPR = 32;
  private static final int LOW_SGPRS = 64;
  private static final int HIGH_SGPR_BASE = 1024;
  private static final int FIRST_VGPR = 2560;
  private static final int FIRST_AGPR = 3072;
  private static final int WAVE32_SHIFT = -1024;

  private final Parser parser;
  private final Lexer lexer;
  private final Output output;
  private final FrameTable table = new FrameTable();
  private @Nullable Frame frame;
  private @Nullable Span frameStart;

  public FrameDirectives(Parser parser) {
    this.parser = parser;
    this.lexer = parser.lexer;
    this.output = parser.output;
  }

  public void parse(Word word, int start) {
    String name = word.text().toLowerCase(Locale.ROOT);
    String operands =
        switch (name) {
          case ".cfi_sections" -> sections();
          case ".cfi_startproc" -> open(start);
          case ".cfi_endproc" -> {
            current(start).endAt(here());
            frame = null;
            yield "";
          }
          case ".cfi_signal_frame" -> {
            current(start).markSignalFrame();
            yield "";
          }
          case ".cfi_return_column" -> {
            long register = parseRegister();
            current(start).setReturnColumn(register);
            yield " " + register;
          }
          case ".cfi_escape" -> escape(start);
          default -> rule(name, start);
        };
    if (output instanceof TextOutput listing) {
      listing.line("\t" + name + operands);
    }
    // LLVM leaves the line break after an escape unread, which shows in its text.
    if (!name.equals(".cfi_escape") || !lexer.isAtEndOfStatement()) {
      lexer.expectEnd();
    }
  }

  /** The current place; text output needs no label for it. */
  private Symbol here() {
    return output instanceof ObjectOutput ? output.here() : output.currentSection().start();
  }

  private Frame current(int start) {
    if (frame == null || frame.section() != output.currentSection()) {
      throw lexer.error(
          start, "this directive must appear between .cfi_startproc and .cfi_endproc directives");
    }
    return frame;
  }

  private String sections() {
    Set<String> names = new HashSet<>();
    while (!lexer.isAtEndOfStatement()) {
      if (!lexer.is(".eh_frame") && !lexer.is(".debug_frame")) {
        throw lexer.error("expected .eh_frame or .debug_frame");
      }
      names.add(lexer.text());
      lexer.next();
      lexer.accept(Token.COMMA);
    }
    table.chooseSections(names.contains(".eh_frame"), names.contains(".debug_frame"));
    return " " + (names.size() == 2 ? ".eh_frame, .debug_frame" : String.join("", names));
  }

  private String open(int start) {
    if (frame != null) {
      throw lexer.error(start, "starting new .cfi frame before finishing the previous one");
    }
    frame = table.start(here());
    frameStart = lexer.at(start);
    // A simple frame leaves out the initial rules, of which this target has none.
    return lexer.accept("simple") ? " simple" : "";
  }

  private String escape(int start) {
    TextBuffer bytes = new TextBuffer();
    TextBuffer text = new TextBuffer();
    do {
      int valueStart = lexer.start;
      long written = parser.expressions.parseAbsolute();
      if (!ObjectOutput.fits(written, 1)) {
        parser.reportPitfall(valueStart, written + " does not fit in 8 bits", null);
      }
      int value = (int) written & 0xff;
      text.append(bytes.length() == 0 ? " 0x" : ", 0x").hex(value, 2);
      bytes.appendByte(value);
    } while (lexer.accept(Token.COMMA));
    current(start).add(here(), bytes.toBytes());
    return text.toString();
  }

  private String rule(String name, int start) {
    FrameRule rule = FrameRule.named(name);
    if (rule == null) {
      throw lexer.error(start, "unknown directive", name + " is not supported");
    }
    long[] operands = parseOperands(rule);
    if (current(start).roundsOffset(rule, operands)) {
      parser.reportPitfall(start, "the offset must be a multiple of 4", null);
    }
    current(start).add(here(), rule, operands);
    TextBuffer text = new TextBuffer();
    for (int index = 0; index < operands.length; index++) {
      text.append(index == 0 ? " " : ", ").decimal(operands[index]);
    }
    return text.toString();
  }

  private long[] parseOperands(FrameRule rule) {
    List<Long> operands = new ArrayList<>();
    String kinds = rule.operands();
    do {
      for (int index = operands.isEmpty() ? 0 : 1; index < kinds.length(); index++) {
        if (index > 0) {
          lexer.expect(Token.COMMA, "expected comma");
        }
        operands.add(parseOperand(kinds.charAt(index)));
      }
    } while (rule.repeats() && lexer.kind == Token.COMMA);
    long[] values = new long[operands.size()];
    for (int index = 0; index < values.length; index++) {
      values[index] = operands.get(index);
    }
    return values;
  }

  private long parseOperand(char kind) {
    int start = lexer.start;
    long value = kind == 'r' ? parseRegister() : parser.expressions.parseAbsolute();
    if (kind == 'u' && value >>> Integer.SIZE != 0) {
      throw lexer.error(start, "expected an unsigned 32-bit number");
    }
    return value;
  }

  private long parseRegister() {
    if (lexer.kind == Token.INTEGER) {
      return parser.expressions.parseAbsolute() & 0xffffffffL;
    }
    String name = lexer.text();
    int number =
        switch (name) {
          case "exec_lo" -> 1;
          case "pc" -> 16;
          case "exec" -> 17;
          default -> name.matches("[sva][0-9]{1,3}") ? numbered(name) : -1;
        };
    if (number < 0) {
      throw lexer.error("expected a register that DWARF has a number for");
    }
    lexer.next();
    return number;
  }

  private int numbered(String name) {
    int index = Integer.parseInt(name.substring(1));
    if (name.startsWith("s")) {
      return index + (index < LOW_SGPRS ? FIRST_LOW_SGPR : HIGH_SGPR_BASE);
    }
    // llvm-mc uses the numbers of wave64 whatever the target.
    boolean wave32 = parser.target.isWave32() && !parser.strictness.copiesFaults();
    return index + (name.startsWith("v") ? FIRST_VGPR : FIRST_AGPR) + (wave32 ? WAVE32_SHIFT : 0);
  }

  /** Writes the tables at the end of the input. */
  public void finish() {
    if (frame != null) {
      parser.diagnostics.error(frameStart, "Unfinished frame!");
    } else if (output instanceof ObjectOutput object) {
      object.layOut();
      table.write(object);
    }
  }
}
