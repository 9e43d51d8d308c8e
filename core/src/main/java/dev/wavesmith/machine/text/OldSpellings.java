package dev.wavesmith.machine.text;

import static dev.wavesmith.machine.text.OldForm.Field.CPOL;
import static dev.wavesmith.machine.text.OldForm.Field.DLC;
import static dev.wavesmith.machine.text.OldForm.Field.GLC;
import static dev.wavesmith.machine.text.OldForm.Field.RETURNS;
import static dev.wavesmith.machine.text.OldForm.Field.SLC;
import static dev.wavesmith.machine.text.OldForm.Field.SWZ;
import static dev.wavesmith.machine.text.OldForm.Field.ZERO;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.text.OldForm.Family;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The spellings of earlier LLVM releases. They are upgraded as an instruction is read, so that
 * passes see only today's form, and {@link MachineInstruction#spelling} lets the printer go back.
 */
final class OldSpellings {
  // The bits of a spelling. The rest is one more than the position of its form in the table.
  static final int OLD_NAME = 1;
  private static final int WITHOUT_MODE = 2;

  /** Immediates were written in words, as only releases after LLVM 22 do. */
  static final int IN_WORDS = 4;

  private static final int FORM_SHIFT = 3;

  private static final String WIDE = "_e64";

  private OldSpellings() {}

  /** The tables, which load when the first old spelling is met. */
  private static final class Table {
    /** Each row: a family, the operands of today that it lacked, and what it had in their place. */
    static final List<OldForm> FORMS =
        List.of(
            new OldForm(Family.SCALAR_MEMORY, List.of(OperandName.CPOL), GLC, DLC),
            new OldForm(Family.FLAT, List.of(OperandName.CPOL), GLC, SLC),
            new OldForm(Family.FLAT, List.of(OperandName.CPOL), GLC, SLC, DLC),
            new OldForm(Family.RETURNING_ATOMIC, List.of(OperandName.CPOL), RETURNS, SLC),
            new OldForm(Family.BUFFER, List.of(OperandName.CPOL, OperandName.SWZ), GLC, SLC, ZERO),
            new OldForm(
                Family.BUFFER, List.of(OperandName.CPOL, OperandName.SWZ), GLC, SLC, ZERO, DLC),
            new OldForm(
                Family.BUFFER,
                List.of(OperandName.CPOL, OperandName.SWZ),
                GLC,
                SLC,
                ZERO,
                DLC,
                SWZ),
            new OldForm(Family.BUFFER, List.of(OperandName.CPOL, OperandName.SWZ), CPOL, ZERO, SWZ),
            new OldForm(
                Family.BUFFER_TO_LDS, List.of(OperandName.CPOL, OperandName.SWZ), GLC, SLC, DLC),
            new OldForm(
                Family.BUFFER_TO_LDS,
                List.of(OperandName.CPOL, OperandName.SWZ),
                GLC,
                SLC,
                DLC,
                SWZ),
            new OldForm(Family.IMAGE, List.of(OperandName.CPOL), GLC, SLC),
            new OldForm(Family.IMAGE_WITH_DIMENSION, List.of(OperandName.CPOL), DLC, GLC, SLC),
            new OldForm(
                Family.IMAGE_WITH_DIMENSION,
                List.of(OperandName.CPOL, OperandName.A16),
                DLC,
                GLC,
                SLC),
            new OldForm(Family.INTEGER_ADDITION, List.of(OperandName.CLAMP)),
            new OldForm(Family.SELECT, List.of(OperandName.SRC0_MODS, OperandName.SRC1_MODS)),
            new OldForm(
                Family.DIVISION_SCALE,
                List.of(
                    OperandName.SRC0_MODS,
                    OperandName.SRC1_MODS,
                    OperandName.SRC2_MODS,
                    OperandName.CLAMP,
                    OperandName.OMOD)),
            new OldForm(Family.END_OF_PROGRAM, List.of(OperandName.SIMM16, OperandName.IMM)));

    /** Each row: how a name started, and how it starts today. */
    static final List<List<String>> NAMES =
        List.of(
            List.of("V_ADD_I32_gfx9", "V_ADD_I32_e64"),
            List.of("V_SUB_I32_gfx9", "V_SUB_I32_e64"),
            List.of("V_ADD_I32_", "V_ADD_CO_U32_"),
            List.of("V_SUB_I32_", "V_SUB_CO_U32_"),
            List.of("V_SUBREV_I32_", "V_SUBREV_CO_U32_"),
            List.of("G_GEP", "G_PTR_ADD"),
            // Releases after LLVM 22 have these two names.
            List.of("G_CTLZ_ZERO_POISON", "G_CTLZ_ZERO_UNDEF"),
            List.of("G_CTTZ_ZERO_POISON", "G_CTTZ_ZERO_UNDEF"));
  }

  /**
   * Today's opcode for an old name, or null. A name that still exists, as {@code current}, is old
   * only if the number of results shows it.
   */
  static @Nullable Opcode renamed(String name, @Nullable Opcode current, int results) {
    if (current != null && !current.has(Trait.VOP3)) {
      return null;
    }
    for (List<String> row : Table.NAMES) {
      if (name.startsWith(row.get(0))) {
        Opcode today = Opcode.named(row.get(1) + name.substring(row.get(0).length()));
        return current == null || (today != null && today.defCount() == results) ? today : null;
      }
    }
    // Operations that have only the long encoding used to go without its suffix.
    return current == null && Opcode.named(name + "_e32") == null
        ? Opcode.named(name + WIDE)
        : null;
  }

  /** The name to print. */
  static String name(MachineInstruction instruction) {
    String name = instruction.opcode().name();
    if ((instruction.spelling() & OLD_NAME) == 0 && !needsNewerName(instruction)) {
      return name;
    }
    for (List<String> row : Table.NAMES) {
      if (name.startsWith(row.get(1))) {
        return row.get(0) + name.substring(row.get(1).length());
      }
    }
    return name.substring(0, name.length() - WIDE.length());
  }

  /** The releases that have types such as {@code i32} know these opcodes by their newer names. */
  private static boolean needsNewerName(MachineInstruction instruction) {
    if ((!instruction.is(Op.G_CTLZ_ZERO_UNDEF) && !instruction.is(Op.G_CTTZ_ZERO_UNDEF))
        || instruction.operandCount() == 0) {
      return false;
    }
    LowLevelType type = instruction.operand(0).type();
    return type != null && type.kind() != LowLevelType.Kind.ANY;
  }

  /** Today's class for a virtual register: wide {@code sreg} classes now include trap registers. */
  static RegisterClass registerClass(RegisterClass written) {
    if (written.isAllocatable() || !written.mirName().equals("sreg_" + written.bits())) {
      return written;
    }
    RegisterClass today = RegisterClass.named("sgpr_" + written.bits());
    return today == null ? written : today;
  }

  /** Today's name for a stack, which used to have a number. */
  static String stackId(String written) {
    return written.equals("0") ? "default" : written.equals("1") ? "sgpr-spill" : written;
  }

  /** Changes operands that are about to be added to an instruction into today's. */
  static void upgrade(MachineInstruction instruction, List<Operand> operands) {
    Opcode opcode = instruction.opcode();
    int explicit = 0;
    boolean readsMode = false;
    for (int i = 0; i < operands.size(); i++) {
      Operand operand = operands.get(i);
      explicit += operand.isImplicit() ? 0 : 1;
      readsMode |= operand.physical() == PhysicalRegister.MODE && !operand.isDef();
    }
    if (explicit != opcode.operandCount() && !opcode.has(Trait.VARIADIC)) {
      upgradeForm(instruction, operands, explicit);
    }
    if (!readsMode
        && opcode.has(Trait.VALU)
        && opcode.implicitUses().contains(PhysicalRegister.MODE)) {
      int firstUse = 0;
      while (firstUse < operands.size()
          && (!operands.get(firstUse).isImplicit() || operands.get(firstUse).isDef())) {
        firstUse++;
      }
      operands.add(firstUse, Operand.register(PhysicalRegister.MODE, Operand.IMPLICIT));
      instruction.setSpelling(instruction.spelling() | WITHOUT_MODE);
    }
  }

  private static void upgradeForm(
      MachineInstruction instruction, List<Operand> operands, int explicit) {
    List<Operand> written = operands.subList(0, explicit);
    List<Operand> today = null;
    for (int row = 0; row < Table.FORMS.size(); row++) {
      List<Operand> reading = Table.FORMS.get(row).upgrade(instruction.opcode(), written);
      if (reading != null && today == null) {
        today = reading;
        instruction.setSpelling(instruction.spelling() | (row + 1) << FORM_SHIFT);
      } else if (reading != null && !areIdentical(today, reading)) {
        throw new InputError(
            instruction.span(),
            "these operands mean different things in different LLVM releases; write today's form");
      }
    }
    if (today != null) {
      written.clear();
      operands.addAll(0, today);
    }
  }

  private static boolean areIdentical(@Nullable List<Operand> some, List<Operand> others) {
    for (int i = 0; some != null && i < some.size(); i++) {
      if (!some.get(i).isIdenticalTo(others.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** The operands to print: in the form that was read, if that can still say what they hold. */
  static List<Operand> operands(MachineInstruction instruction) {
    List<Operand> operands = new ArrayList<>(instruction.operands());
    for (int i = 0; (instruction.spelling() & WITHOUT_MODE) != 0 && i < operands.size(); i++) {
      if (operands.get(i).physical() == PhysicalRegister.MODE
          && operands.get(i).flags() == Operand.IMPLICIT) {
        operands.remove(i);
        break;
      }
    }
    int row = (instruction.spelling() >> FORM_SHIFT) - 1;
    if (row >= 0) {
      List<Operand> explicit = operands.subList(0, instruction.explicitOperandCount());
      List<Operand> old = Table.FORMS.get(row).downgrade(instruction.opcode(), explicit);
      if (old != null) {
        explicit.clear();
        operands.addAll(0, old);
      }
    }
    return operands;
  }
}
