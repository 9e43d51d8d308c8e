package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Variant;
import dev.wavesmith.mc.Strictness;
import org.jspecify.annotations.Nullable;

/** The rules that span operands, by format. The first that is broken is thrown, in LLVM's order. */
final class InstructionChecks {
  private final ScalarValueChecks scalarValues;

  /** Null where the faults of LLVM are copied. */
  private final @Nullable MeaningChecks meaning;

  InstructionChecks(Target target, Strictness strictness) {
    scalarValues = new ScalarValueChecks(target);
    meaning = strictness.copiesFaults() ? null : new MeaningChecks(target);
  }

  /** Whether a rule looks at more of a VGPR's number than its range and its alignment as a run. */
  static boolean relatesVgprs(Form form) {
    return form.format.relatesRegisters()
        || form.is(Property.EARLY_RESULT)
        || form.is(Property.EVEN_DATA);
  }

  void check(BoundInstruction bound) {
    Form form = bound.form();
    if (form.format.isVectorAlu()) {
      VectorChecks.checkRegisters(bound);
      scalarValues.checkVector(bound, null);
      if (form.variant != Variant.PLAIN
          || form.is(Property.LONG)
          || form.is(Property.RELATIVE_SOURCE)) {
        VectorChecks.checkModifiers(bound);
        MatrixChecks.check(bound);
      }
      VectorChecks.checkAlignment(bound);
    } else if (form.format.isScalarAlu()) {
      scalarValues.checkScalar(bound);
    } else {
      MemoryChecks.check(bound);
    }
    if (meaning != null) {
      meaning.check(bound);
    }
  }

  void checkPair(BoundInstruction x, BoundInstruction y) {
    VectorChecks.checkRegisters(x);
    VectorChecks.checkRegisters(y);
    scalarValues.checkVector(x, y);
    PairChecks.check(x, y);
    VectorChecks.checkAlignment(x);
    if (meaning != null) {
      meaning.check(x);
      meaning.check(y);
    }
  }
}
