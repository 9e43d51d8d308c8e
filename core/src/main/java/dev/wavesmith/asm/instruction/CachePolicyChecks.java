package dev.wavesmith.asm.instruction;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.operand.CachePolicy;
import dev.wavesmith.isa.operand.CachePolicy.Access;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.TextBuffer;
import java.util.Locale;

/** Whether a cache policy suits its instruction. */
final class CachePolicyChecks {
  private static final String NEEDS_RETURN =
      "only then does an atomic give its result; or leave the result out";
  private static final String LACKS_RESULT =
      "that asks for the old value; name a result register first, or leave it out";

  /**
   * The hints from here on differ between the near and the far cache, and the scalar unit has one.
   */
  private static final int FIRST_SPLIT_HINT = 4;

  private static final int LAST_SPLIT_HINT = 6;

  private CachePolicyChecks() {}

  static void check(BoundInstruction bound) {
    int policy = (int) bound.instruction.get(Role.CPOL);
    if (CachePolicy.hasTemporalHints(bound.target)) {
      checkAddressing(bound, policy);
      checkHint(bound, policy);
      bound.instruction.set(Role.CPOL, policy & ~CachePolicy.SPELLING_BITS);
    } else {
      checkFlags(bound, policy);
    }
  }

  private static void checkFlags(BoundInstruction bound, int policy) {
    Form form = bound.form();
    Lexer lexer = bound.parser.lexer;
    if (form.format == Format.SMEM && bound.target.has(Feature.SMRD_ENCODING)) {
      throw bound.error(
          Role.CPOL,
          "cache policy is not supported for SMRD instructions",
          "scalar loads take one from gfx8 on");
    } else if (form.format == Format.SMEM && (policy & ~(CachePolicy.GLC | CachePolicy.DLC)) != 0) {
      throw lexer.error(
          bound.start(),
          "invalid cache policy for SMEM instruction",
          "scalar memory takes only glc and, from gfx10 on, dlc");
    }
    boolean asksForResult = (policy & CachePolicy.ATOMIC_RETURN) != 0;
    if (form.is(Property.ATOMIC) && form.is(Property.RETURNS) != asksForResult) {
      String flag = bound.target.has(Feature.GFX940_INSTS) ? "sc0" : "glc";
      throw asksForResult
          ? lexer.error(positionOf(flag, bound), "instruction must not use " + flag, LACKS_RESULT)
          : lexer.error(bound.start(), "instruction must use " + flag, NEEDS_RETURN);
    }
    if ((policy & ~form.encodedBits(Role.CPOL)) != 0) {
      bound.parser.reportPitfall(
          bound.at(Role.CPOL),
          "this instruction does not encode all of this cache policy",
          "it takes only" + encodedFlags(bound));
    }
  }

  private static String encodedFlags(BoundInstruction bound) {
    TextBuffer flags = new TextBuffer();
    CachePolicy.printModifier(
        bound.form().encodedBits(Role.CPOL), Access.LOAD, false, bound.target, flags);
    return flags.toString();
  }

  /** These errors do not end the checks, so that one line can have several. */
  private static void checkAddressing(BoundInstruction bound, int policy) {
    boolean scales = (policy & CachePolicy.SCALE_OFFSET) != 0;
    if (!bound.target.has(Feature.GFX1250_INSTS)) {
      if (scales) {
        reportNewerFlag(bound, "scale_offset");
      }
      if ((policy & CachePolicy.NON_VOLATILE) != 0) {
        reportNewerFlag(bound, "nv");
      }
    }
    if (scales && !hasScalableOffset(bound.form())) {
      Diagnostic error =
          Diagnostic.error(
              bound.parser.lexer.at(positionOf("scale_offset", bound)),
              "scale_offset is not supported for this instruction");
      bound.parser.diagnostics.add(
          error.withHint(
              "it scales the offset register of a scalar, flat, global or scratch access"));
    }
  }

  private static boolean hasScalableOffset(Form form) {
    return switch (form.format) {
      case SMEM -> !form.is(Property.THROUGH_BUFFER);
      case SCRATCH -> form.has(Role.VADDR);
      default -> form.has(Role.VADDR) && form.has(Role.SADDR);
    };
  }

  /** It has no hint: scripts expect the line's next error right below it. */
  private static void reportNewerFlag(BoundInstruction bound, String flag) {
    bound.parser.report(positionOf(flag, bound), flag + " is not supported on this GPU");
  }

  private static void checkHint(BoundInstruction bound, int policy) {
    Form form = bound.form();
    int hint = policy & CachePolicy.TEMPORAL_HINT;
    boolean asksForResult = (hint & CachePolicy.ATOMIC_RETURN) != 0;
    boolean isSystemScope = (policy & CachePolicy.SCOPE) == CachePolicy.SCOPE_SYSTEM;
    Access access = Access.of(form);
    if (form.is(Property.RETURNS) && !asksForResult) {
      throw bound.error(Role.CPOL, "instruction must use th:TH_ATOMIC_RETURN", NEEDS_RETURN);
    } else if (form.format == Format.SMEM && hint >= FIRST_SPLIT_HINT && hint <= LAST_SPLIT_HINT) {
      throw bound.error(
          Role.CPOL,
          "invalid th value for SMEM instruction",
          "use TH_LOAD_RT, TH_LOAD_NT, TH_LOAD_HT or TH_LOAD_LU");
    } else if (hint == CachePolicy.BYPASS
        && isSystemScope != ((policy & CachePolicy.WRITTEN_AS_BYPASS) != 0)) {
      throw bound.error(
          Role.CPOL,
          "scope and th combination is not valid",
          isSystemScope
              ? "at scope:SCOPE_SYS, this hint's code means BYPASS"
              : "BYPASS needs scope:SCOPE_SYS");
    } else if (hint != 0 && (policy & access.writtenBit()) == 0) {
      throw bound.error(
          Role.CPOL,
          "invalid th value for " + access.name().toLowerCase(Locale.ROOT) + " instructions",
          "use a name that starts with TH_" + access);
    } else if (form.is(Property.ATOMIC) && !form.is(Property.RETURNS) && asksForResult) {
      bound.parser.reportPitfall(
          bound.at(Role.CPOL), "with this hint the atomic writes its result to v0", LACKS_RESULT);
    }
  }

  /** Where one flag is in the run of them that makes up the policy. */
  private static int positionOf(String flag, BoundInstruction bound) {
    Lexer lexer = bound.parser.lexer;
    int start = bound.at(Role.CPOL);
    return start + Math.max(0, lexer.text(start, lexer.start).indexOf(flag));
  }
}
