package dev.wavesmith.machine.text;

import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.machine.InlineAssembly;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.TextBuffer;
import java.util.List;
import java.util.Locale;

/**
 * The words for the numbers among the operands of {@code INLINEASM}. LLVM 22 writes them as a
 * comment on the number, and later releases in its place.
 */
final class InlineAssemblySyntax {
  private record Property(String word, int bit) {}

  /** In the order that they print. */
  private static final List<Property> PROPERTIES =
      List.of(
          new Property("sideeffect", InlineAssembly.SIDE_EFFECTS),
          new Property("mayload", InlineAssembly.MAY_LOAD),
          new Property("maystore", InlineAssembly.MAY_STORE),
          new Property("isconvergent", InlineAssembly.CONVERGENT),
          new Property("alignstack", InlineAssembly.ALIGN_STACK),
          new Property("attdialect", 0),
          new Property("inteldialect", InlineAssembly.INTEL_DIALECT),
          new Property("unwind", InlineAssembly.MAY_UNWIND));

  private static final List<String> KINDS =
      List.of("?", "reguse", "regdef", "regdef-ec", "clobber", "imm", "mem", "func");
  private static final List<String> MEMORY_CONSTRAINTS =
      List.of(
          "?", "es", "i", "k", "m", "o", "v", "A", "Q", "R", "S", "T", "Um", "Un", "Uq", "Us", "Ut",
          "Uv", "Uy", "X", "Z", "ZB", "ZC", "Zy", "p");
  private static final long FOLDABLE = 1 << 30;

  private InlineAssemblySyntax() {}

  /** Whether the operand is one of the numbers that have words. */
  static boolean hasWords(MachineInstruction instruction, int index) {
    return index == InlineAssembly.PROPERTIES_OPERAND
        || InlineAssembly.isFlagWord(instruction, index);
  }

  static void print(long value, int index, TextBuffer out) {
    if (index == InlineAssembly.PROPERTIES_OPERAND) {
      printProperties(value, out);
    } else {
      printGroup(value, out);
    }
  }

  private static void printProperties(long value, TextBuffer out) {
    String separator = "";
    for (Property property : PROPERTIES) {
      if (property.bit == 0
          ? (value & InlineAssembly.INTEL_DIALECT) == 0
          : (value & property.bit) != 0) {
        out.append(separator).append(property.word);
        separator = " ";
      }
    }
  }

  private static void printGroup(long flagWord, TextBuffer out) {
    int kind = InlineAssembly.kind(flagWord);
    int tied = InlineAssembly.tiedGroup(flagWord);
    out.append(KINDS.get(kind));
    RegisterClass registerClass = InlineAssembly.registerClass(flagWord);
    if (registerClass != null) {
      out.append(':').append(registerClass.name());
    } else if (kind == InlineAssembly.MEMORY) {
      int constraint = (int) (flagWord >> 16) & 0x7fff;
      out.append(':')
          .append(MEMORY_CONSTRAINTS.get(constraint < MEMORY_CONSTRAINTS.size() ? constraint : 0));
    }
    out.append(tied >= 0 ? " tiedto:$" + tied : "");
    out.append(kind < InlineAssembly.CLOBBER && (flagWord & FOLDABLE) != 0 ? " foldable" : "");
  }

  /** Whether the words for one of the numbers start here. */
  static boolean startsAt(MirLexer lexer) {
    return propertyAt(lexer) >= 0
        || (lexer.token == MirLexer.WORD && KINDS.contains(lexer.word.text));
  }

  static long read(MirLexer lexer) {
    if (propertyAt(lexer) < 0) {
      return readGroup(lexer);
    }
    long properties = 0;
    for (; propertyAt(lexer) >= 0; lexer.next()) {
      properties |= propertyAt(lexer);
    }
    return properties;
  }

  private static int propertyAt(MirLexer lexer) {
    for (Property property : PROPERTIES) {
      if (lexer.isWord(property.word)) {
        return property.bit;
      }
    }
    return -1;
  }

  /** A group that is written in words has one operand. */
  private static long readGroup(MirLexer lexer) {
    int kind = KINDS.indexOf(lexer.takeName(MirLexer.WORD, ""));
    long flagWord =
        InlineAssembly.flagWord(kind, lexer.accept(':') ? readConstraint(lexer, kind) : 0);
    if (lexer.acceptWord("tiedto")) {
      lexer.expect(':');
      if (lexer.token != MirLexer.PHYSICAL_REGISTER || !lexer.word.text.matches("[0-9]{1,4}")) {
        throw lexer.error("expected '$N' after 'tiedto:'");
      }
      flagWord = InlineAssembly.tiedFlagWord(kind, Integer.parseInt(lexer.word.text));
      lexer.next();
    }
    return lexer.acceptWord("foldable") ? flagWord | FOLDABLE : flagWord;
  }

  private static int readConstraint(MirLexer lexer, int kind) {
    String name = lexer.token == MirLexer.WORD ? lexer.word.text : "";
    RegisterClass registerClass = RegisterClass.named(name.toLowerCase(Locale.ROOT));
    int constraint =
        kind == InlineAssembly.MEMORY
            ? MEMORY_CONSTRAINTS.indexOf(name)
            : registerClass == null || kind >= InlineAssembly.IMMEDIATE
                ? -1
                : registerClass.id() + 1;
    if (constraint < 0) {
      throw lexer.error("unknown constraint '" + name + "' for '" + KINDS.get(kind) + "'");
    }
    lexer.next();
    return constraint;
  }
}
