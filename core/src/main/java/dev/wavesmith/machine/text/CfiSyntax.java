package dev.wavesmith.machine.text;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.CfiDirective;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads and prints the operand of a {@code CFI_INSTRUCTION}. */
final class CfiSyntax {
  private static final String ESCAPE = "escape";

  /** A register that is saved in any number of lanes, each a register, its lane and a size. */
  private static final String LANES = "llvm_vector_registers";

  private static final String LANE = "rnn";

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
      case "llvm_register_pair", "llvm_vector_register_mask" -> "rrnrn";
      case "llvm_vector_offset" -> "rnrnn";
      case LANES -> "r" + LANE;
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
      if (i + 1 == arguments.length()
          && name.equals(LANES)
          && lexer.token == ','
          && lexer.peek() == '$') {
        arguments += LANE;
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
    String arguments = Objects.requireNonNull(arguments(directive.name()));
    Iterator<PhysicalRegister> registers = directive.registers().iterator();
    Iterator<Long> numbers = directive.numbers().iterator();
    for (int i = 0; registers.hasNext() || numbers.hasNext(); i++) {
      out.append(i == 0 ? "" : ", ");
      if (directive.name().equals(ESCAPE)) {
        out.append("0x").hex(numbers.next(), 2);
      } else if (arguments.charAt(i < arguments.length() ? i : 1 + (i - 1) % LANE.length())
          == 'r') {
        out.append('$').append(registers.next().name());
      } else {
        out.decimal(numbers.next());
      }
    }
    return out.toString();
  }
}
