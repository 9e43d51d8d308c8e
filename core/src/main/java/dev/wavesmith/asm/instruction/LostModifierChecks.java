package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Allowance;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.SourceModifier;

/** Finds a modifier that a vector instruction's syntax takes, but that would have no effect. */
final class LostModifierChecks {
  private LostModifierChecks() {}

  static void check(BoundInstruction bound) {
    for (int i = 0; i < 3; i++) {
      if (bound.instruction.get(Role.modifiersOfSource(i)) != 0) {
        checkSource(bound, i);
      }
    }
    checkList(bound, Role.OP_SEL, SourceModifier.OP_SEL, "op_sel");
    checkList(bound, Role.NEG_LO, SourceModifier.NEG, "neg_lo");
    checkList(bound, Role.NEG_HI, SourceModifier.NEG_HI, "neg_hi");
    if (bound.instruction.get(Role.CLAMP) != 0 && bound.form().encodedBits(Role.CLAMP) == 0) {
      throw bound.error(Role.CLAMP, "this encoding has no clamp", null);
    }
  }

  private static void checkSource(BoundInstruction bound, int index) {
    Role role = Role.source(index);
    ParsedOperand operand = bound.written(role);
    Slot slot = bound.form().slot(role);
    // Without room for them, neg and abs are applied to a constant as it is read.
    if (operand == null
        || slot == null
        || !(slot.allows(Allowance.NEG_ABS) || slot.allows(Allowance.SEXT))) {
      return;
    }
    long lost = operand.modifiers & ~bound.form().encodedBits(Role.modifiersOfSource(index));
    if (lost != 0) {
      String name =
          lost == SourceModifier.SEXT ? "sext" : lost == SourceModifier.NEG ? "neg" : "abs";
      throw bound.error(role, "this encoding has no " + name, null);
    }
  }

  private static void checkList(BoundInstruction bound, Role list, int bit, String name) {
    long entries = bound.instruction.get(list);
    for (int entry = 0; entries >>> entry != 0; entry++) {
      if ((entries >> entry & 1) != 0 && !isEncoded(bound, entry, bit)) {
        Form form = bound.form();
        int sources = SourceModifier.listedSources(form);
        boolean hasResult = bit == SourceModifier.OP_SEL && selectsResult(form);
        throw bound.error(
            list,
            "this encoding has no bit for entry " + (entry + 1) + " of " + name,
            entry < sources
                ? null
                : "the list has "
                    + (sources == 1 ? "one entry for the source" : sources + " entries for sources")
                    + (hasResult ? ", and then one for the result" : ""));
      }
    }
  }

  private static boolean isEncoded(BoundInstruction bound, int entry, int bit) {
    Form form = bound.form();
    int sources = SourceModifier.listedSources(form);
    boolean selects = bit == SourceModifier.OP_SEL;
    if (entry >= sources) {
      return selects
          && entry == sources
          && selectsResult(form)
          && (isHalf(bound, Role.VDST)
              || (form.encodedBits(Role.SRC0_MODS) & SourceModifier.RESULT_OP_SEL) != 0);
    }
    // The third source of an instruction that accumulates is its result.
    Role source = entry == 2 && !form.has(Role.SRC2) ? Role.VDST : Role.source(entry);
    return (selects && isHalf(bound, source))
        || (form.has(source) && (form.encodedBits(Role.modifiersOfSource(entry)) & bit) != 0);
  }

  private static boolean selectsResult(Form form) {
    return SourceModifier.listsResult(form) && form.format != Format.VOPC;
  }

  private static boolean isHalf(BoundInstruction bound, Role role) {
    return bound.form().is(Property.TRUE16) && Register.isHalf(bound.instruction.register(role));
  }
}
