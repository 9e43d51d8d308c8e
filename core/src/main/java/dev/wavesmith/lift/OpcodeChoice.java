package dev.wavesmith.lift;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandKind;
import dev.wavesmith.isa.opcode.OperandRoles;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the MIR opcode that stands for a form. An opcode's name is the form's operation and the
 * words of its tag, give or take words that only the compiler cares for; so of the opcodes of the
 * operation, the one wins that has an operand for each register and the fewest other words.
 */
final class OpcodeChoice {
  private static final int LOST_REGISTER = 1000;
  private static final int WRONG_WORD = 100;
  private static final int SURPLUS_OPERAND = 10;
  private static final List<String> HALF_ENCODINGS = List.of("_e32", "_e64", "");

  private OpcodeChoice() {}

  static Opcode of(Form form, Target target) {
    // The row of a WMMA ends in its wave size, which its opcodes have in their suffix.
    String row = form.operation();
    int end =
        form.is(Property.WMMA) || form.is(Property.SWMMAC) ? row.lastIndexOf('_') : row.length();
    List<Opcode> candidates = Opcode.ofOperation(row.substring(0, end));
    List<String> wanted = words(form.tag().replace("dpp8", "dpp") + row.substring(end));
    if (form.format == Format.DS && !target.has(Feature.LDS_NEEDS_M0)) {
      wanted.add("gfx9");
    } else if (form.operation().startsWith("v_cmpx") && target.isAtLeast(Generation.GFX10)) {
      wanted.add("nosdst");
    }
    Opcode best = candidates.get(0);
    int least = Integer.MAX_VALUE;
    for (Opcode candidate : candidates) {
      int distance = wrongOperands(candidate, form) + distance(candidate, wanted);
      if (distance < least) {
        best = candidate;
        least = distance;
      }
    }
    return best;
  }

  /** The opcode of a dual-issue pair, or null if the halves cannot go together. */
  static @Nullable Opcode ofPair(Form first, Form second) {
    String start = first.operation().toUpperCase(Locale.ROOT).replace("_PSEUDO", "_pseudo");
    String other = second.operation().substring("v_dual_".length()).toUpperCase(Locale.ROOT);
    String end =
        (first.is(Property.LONG) ? "_e96_" : "_") + first.family.name().toLowerCase(Locale.ROOT);
    for (String firstEncoding : HALF_ENCODINGS) {
      for (String secondEncoding : HALF_ENCODINGS) {
        Opcode pair = Opcode.named(start + firstEncoding + "_X_" + other + secondEncoding + end);
        if (pair != null) {
          return pair;
        }
      }
    }
    return null;
  }

  /** The cost of the registers that only one of the two has an operand for. */
  private static int wrongOperands(Opcode opcode, Form form) {
    int wrong = 0;
    Set<Role> covered = EnumSet.noneOf(Role.class);
    for (int i = 0; i < opcode.operandCount(); i++) {
      OperandInfo operand = opcode.operand(i);
      Role role = OperandRoles.of(opcode, i, form);
      covered.add(role);
      boolean isRegister = operand.kind() == OperandKind.REGISTER || operand.kind().isSource();
      wrong +=
          isRegister && operand.tiedTo() < 0 && !Template.names(form, role) ? SURPLUS_OPERAND : 0;
    }
    for (int i = 0; i < form.slotCount(); i++) {
      Slot slot = form.slot(i);
      wrong += slot.syntax == Syntax.OPERAND && !covered.contains(slot.role) ? LOST_REGISTER : 0;
    }
    return wrong;
  }

  private static int distance(Opcode opcode, List<String> wanted) {
    List<String> present = words(opcode.suffix());
    int distance =
        present.contains("nortn") && !wanted.contains("nortn") ? WRONG_WORD : present.size();
    for (String word : wanted) {
      distance += present.contains(word) ? 0 : WRONG_WORD;
    }
    return distance;
  }

  private static List<String> words(String text) {
    List<String> words = new ArrayList<>(List.of(text.toLowerCase(Locale.ROOT).split("_", -1)));
    words.removeAll(List.of(""));
    return words;
  }
}
