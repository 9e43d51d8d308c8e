package dev.wavesmith.tables;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.List;

/** What the rules of the memory formats share. */
final class MemoryRules {

  // Bits of the cache policy. The first makes an atomic give its result, in every family.
  static final int GLC = 1;
  static final int DLC = 4;
  static final int SCC = 16;

  private MemoryRules() {}

  /** Where a row says so, the policy's scc bit is not encoded. */
  static void dropScc(FormBuilder form) {
    if (form.operation.has("no-scc")) {
      form.use("cpol", ~SCC);
    }
  }

  /** Only these families move data between memory and AGPRs. */
  static boolean hasAgprData(Operation operation) {
    return operation.family().isBetween(Family.GFX90A, Family.GFX940);
  }

  /** An operand that the row lets be in either file, which is so only on some GPUs. */
  static OperandSpec data(OperandSpec operand) {
    return operand.allows("agpr") ? operand.without("agpr").with("memory_data") : operand;
  }

  /**
   * One bit chooses the register file of all the data, so several operands need a form for each.
   */
  enum DataFile {
    EITHER,
    VGPRS,
    AGPRS;

    static List<DataFile> choices(Operation operation, List<OperandSpec> operands) {
      long count = operands.stream().filter(operand -> operand.allows("agpr")).count();
      return count < 2
          ? List.of(EITHER)
          : hasAgprForms(operation) ? List.of(VGPRS, AGPRS) : List.of(VGPRS);
    }

    /**
     * LLVM knows the AGPR forms of the flat atomics on gfx8 and gfx9 too, and refuses them late.
     */
    private static boolean hasAgprForms(Operation operation) {
      return hasAgprData(operation)
          || (operation.format().equals("FLAT")
              && operation.family().isBetween(Family.GFX8, Family.GFX9));
    }

    void add(FormBuilder form, String role, OperandSpec operand) {
      if (this == EITHER || !operand.allows("agpr")) {
        boolean isOdd = role.equals("vdst") && form.operation.has("odd-result");
        form.operand(role, data(isOdd ? operand.with("unaligned") : operand));
      } else {
        form.operand(
            role,
            this == AGPRS ? unaligned(form, operand.without("vgpr")) : operand.without("agpr"));
        form.pin(role, 1 << 9, this == AGPRS ? 1 << 9 : 0);
      }
    }

    String tag() {
      return this == AGPRS ? "agpr" : "";
    }
  }

  /** Leaves the alignment of a run of registers to a check, whose message is another. */
  static OperandSpec unaligned(FormBuilder form, OperandSpec operand) {
    form.is("loose-registers");
    return operand.with("unaligned");
  }

  /** The code of the null register, which stands in for a missing scalar operand from gfx10 on. */
  static int nullCode(Operation operation) {
    return operation.family().isAtLeast(Family.GFX11) ? 0x7c : 0x7d;
  }

  /** Makes a form one of the two of an atomic, which only the cache policy tells apart. */
  static FormBuilder atomic(FormBuilder form, boolean returns) {
    form.is("atomic").pin("cpol", GLC, returns ? GLC : 0);
    return returns ? form.is("returns") : form;
  }

  /** The cache policy of an atomic whose two forms have the same operands. */
  static void addChoosingPolicy(FormBuilder form, boolean returns) {
    form.operand("cpol", policySyntax(form) + (returns ? "+returning" : "+not_returning"));
    atomic(form, returns);
  }

  static String policySyntax(FormBuilder form) {
    return form.format.equals("SMEM") ? "scalar_cpol" : "cpol";
  }

  /** Joins the parts of a tag that are not empty. */
  static String tag(String... parts) {
    return String.join("_", List.of(parts).stream().filter(part -> !part.isEmpty()).toList());
  }

  /** What a row does to memory, by its name and whether it gives a result. */
  static String access(InstructionRow row) {
    if (row.has("atomic")) {
      boolean isFloat = row.named(".*_(b?f\\d\\d|fmin|fmax|fcmpswap|flt)(_x2)?");
      return "load store atomic-no-return" + (isFloat ? " fp-atomic" : "");
    }
    return row.results().isEmpty() ? "store" : "load";
  }

  static MirOpcode returning(MirOpcode atomic) {
    return atomic.variant("_RTN").notes("-atomic-no-return atomic-return");
  }

  static String dataClass(OperandSpec spec, int bits) {
    return (spec.allows("agpr") ? "data" : "v") + bits;
  }

  static String agprClass(OperandSpec spec) {
    return spec.bits() == 32 ? "a32" : "AReg_" + spec.bits();
  }
}
