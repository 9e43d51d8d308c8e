package dev.wavesmith.mir;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.CfiDirective;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads and prints the operand of a {@code CFI_INSTRUCTION}. */
final class CfiSyntax {
  private static final String ESCAPE = "escape";

  private CfiSyntax() {}

  /** A directive's arguments, {@code r} for a register and {@code n} for a number. */
  private static @Nullable String arguments(String directive) {
    return switch (directive) {
      case "remember_state", "restore_state", "window_save", ESCAPE -> "";
      case "same_value", "def_cfa_register", "restore", "undefined" -> "r";
      case "def_cfa_offset", "adjust_cfa_offset" -> "n";
      case "offset", "rel_offset", "def_cfa" -> "rn";
      case "register" -> "rr";
      case "llvm_def_aspace_cfa" -> "rnn";
      default -> null;
    };
  }

  static boolean isDirective(String word) {
    return arguments(word) != null;
  }

  static CfiDirective read(MirLexer lexer, RegisterParser registerParser) {
    String name = lexer.takeName(MirLexer.WORD, "expected a cfi directive");
    String arguments = Objects.requireNonNull(arguments(name));
    List<PhysicalRegister> registers = new ArrayList<>();
    List<Long> numbers = new ArrayList<>();
    for (int i = 0; i < arguments.length(); i++) {
      if (i > 0) {
        lexer.expect(',');
      }
      if (arguments.charAt(i) == 'n') {
        numbers.add(lexer.number);
        lexer.expect(MirLexer.INTEGER, "expected a cfi offset");
      } else if (lexer.token != MirLexer.PHYSICAL_REGISTER) {
        throw lexer.error("expected a cfi register");
      } else {
        registers.add(registerParser.physical());
      }
    }
    for (boolean more = name.equals(ESCAPE); more; more = lexer.accept(',')) {
      if (lexer.token == MirLexer.HEX && lexer.smallNumber() > 0xff) {
        throw lexer.error("expected a 8-bit integer (too large)");
      }
      numbers.add(lexer.number);
      lexer.expect(MirLexer.HEX, "expected a hexadecimal literal");
    }
    return new CfiDirective(name, List.copyOf(registers), List.copyOf(numbers));
  }

  static String spell(CfiDirective directive) {
    TextBuffer out = new TextBuffer(64).append(directive.name()).append(' ');
    String separator = "";
    for (PhysicalRegister register : directive.registers()) {
      out.append(separator).append('$').append(register.name());
      separator = ", ";
    }
    for (long number : directive.numbers()) {
      if (directive.name().equals(ESCAPE)) {
        out.append(separator).append("0x").hex(number, 2);
      } else {
        out.append(separator).decimal(number);
      }
      separator = ", ";
    }
    return out.toString();
  }
}
