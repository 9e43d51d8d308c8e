package dev.wavesmith.machine.text;

import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataSlots;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.SubregisterIndex;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InlineAssembly;
import dev.wavesmith.machine.InstructionExtras;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.TargetFlag;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.TextBuffer;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints one instruction, without indentation or a line end. */
final class InstructionPrinter {
  private static final InstructionFlag[] FLAGS = InstructionFlag.values();

  private final Target target;
  private final Set<VirtualRegister> untyped;
  private final MetadataSlots slots;
  private final TextBuffer out;
  private final OperandPrinter operands;
  private final MemoryOperandPrinter memory;
  private boolean standsAlone;

  // The state of the instruction at hand.
  private boolean printsTies;
  private int printedTypes;
  private String separator = "";

  InstructionPrinter(
      MachineFunction function, MetadataSlots slots, Dialect dialect, TextBuffer out) {
    target = function.target();
    untyped = function.spellings().untyped;
    this.slots = slots;
    this.out = out;
    operands = new OperandPrinter(function, slots, out);
    memory = new MemoryOperandPrinter(function.frame(), slots, dialect, out);
  }

  /** Makes uses show their class and their ties too, as LLVM's messages do. */
  InstructionPrinter forMessages() {
    standsAlone = true;
    return this;
  }

  void printAlone(Operand operand) {
    if (operand.isRegister()) {
      operands.register(operand, false, true);
    } else {
      operands.print(operand);
    }
  }

  void print(MachineInstruction instruction) {
    List<Operand> old = instruction.spelling() == 0 ? null : OldSpellings.operands(instruction);
    int count = old == null ? instruction.operandCount() : old.size();
    int defs = instruction.defCount();
    printsTies = standsAlone || hasUnusualTies(instruction);
    printedTypes = 0;
    for (int i = 0; i < defs; i++) {
      operand(instruction, instruction.operand(i), i, false);
      out.append(i + 1 < defs ? ", " : " = ");
    }
    for (int i = 0; instruction.flags() != 0 && i < FLAGS.length; i++) {
      if (instruction.has(FLAGS[i])) {
        out.append(FLAGS[i].keyword()).append(' ');
      }
    }
    out.append(OldSpellings.name(instruction));
    separator = " ";
    for (int i = defs; i < count; i++) {
      next();
      operand(instruction, old == null ? instruction.operand(i) : old.get(i), i, true);
    }
    annotations(instruction);
    List<MemoryOperand> accesses = instruction.memoryOperands();
    for (int i = 0; i < accesses.size(); i++) {
      out.append(i == 0 ? " :: " : ", ");
      memory.print(accesses.get(i));
    }
  }

  private TextBuffer next() {
    out.append(separator);
    separator = ", ";
    return out;
  }

  /** Whether the ties differ from those that the opcode implies, and so must be spelled out. */
  private static boolean hasUnusualTies(MachineInstruction instruction) {
    Opcode opcode = instruction.opcode();
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      int expected = i < opcode.operandCount() ? opcode.operand(i).tiedTo() : -1;
      if (operand.isUse()
          && operand.tied() != (expected < 0 ? null : instruction.operand(expected))) {
        return true;
      }
    }
    return false;
  }

  private void operand(
      MachineInstruction instruction, Operand operand, int index, boolean followsOpcode) {
    if (operand.isRegister()) {
      operands.register(operand, followsOpcode, standsAlone);
      if (printsTies && operand.tied() != null && !operand.isDef()) {
        out.append("(tied-def ").decimal(instruction.indexOf(operand.tied())).append(')');
      }
      LowLevelType type =
          untyped.isEmpty() || !untyped.contains(operand.virtual()) ? operand.type() : null;
      if (type != null && isFirstOfItsType(instruction.opcode(), index)) {
        out.append('(');
        OperandPrinter.type(type, out);
        out.append(')');
      }
    } else if (operand.isImmediate() && operand.targetFlag() == TargetFlag.NONE) {
      immediate(instruction, operand.immediate(), index);
    } else {
      operands.print(operand);
    }
  }

  /** Operands that must have the same type show it only once. */
  private boolean isFirstOfItsType(Opcode opcode, int index) {
    int typeIndex =
        opcode.has(Trait.VARIADIC) || index >= opcode.operandCount()
            ? -1
            : opcode.operand(index).typeIndex();
    int bit = typeIndex < 0 ? 0 : 1 << typeIndex;
    boolean first = (printedTypes & bit) == 0;
    printedTypes |= bit;
    return first;
  }

  private void immediate(MachineInstruction instruction, long value, int index) {
    boolean namesSubregister =
        switch (instruction.opcode().id()) {
          case Op.EXTRACT_SUBREG -> index == 2;
          case Op.INSERT_SUBREG, Op.SUBREG_TO_REG -> index == 3;
          case Op.REG_SEQUENCE -> index > 1 && index % 2 == 0;
          default -> false;
        };
    boolean inWords = (instruction.spelling() & OldSpellings.IN_WORDS) != 0;
    if (namesSubregister) {
      SubregisterIndex part = SubregisterIndex.withId(value);
      out.append("%subreg.").append(part == null ? Long.toString(value) : part.name());
    } else if (index == 0 && DelayAluNames.appliesTo(instruction.opcode())) {
      DelayAluNames.print(value, out);
    } else if (instruction.isInlineAssembly()
        && InlineAssemblySyntax.hasWords(instruction, index)) {
      inlineAssemblyNumber(value, index, inWords);
    } else if (inWords && WaitNames.appliesTo(instruction.opcode())) {
      WaitNames.print(value, instruction.opcode(), target, out);
    } else {
      out.decimal(value);
    }
  }

  private void inlineAssemblyNumber(long value, int index, boolean inWords) {
    if (inWords
        && (index == InlineAssembly.PROPERTIES_OPERAND
            || InlineAssembly.operandCount(value) == 1)) {
      InlineAssemblySyntax.print(value, index, out);
    } else {
      InlineAssemblySyntax.print(value, index, out.decimal(value).append(" /* "));
      out.append(" */");
    }
  }

  private void annotations(MachineInstruction instruction) {
    InstructionExtras extras = instruction.extras();
    if (extras != null) {
      symbol("pre-instr-symbol ", extras.preSymbol);
      symbol("post-instr-symbol ", extras.postSymbol);
      node("heap-alloc-marker ", extras.heapAllocationMarker);
      node("pcsections ", extras.pcSections);
      node("mmra ", extras.mmra);
      if (extras.cfiType != 0) {
        next().append("cfi-type ").decimal(extras.cfiType);
      }
      if (extras.debugNumber != 0) {
        next().append("debug-instr-number ").decimal(extras.debugNumber);
      }
    }
    Metadata location = instruction.debugLocation();
    if (location != null) {
      next()
          .append("debug-location ")
          .append(slots.slotOf(location) < 0 ? slots.content(location) : slots.reference(location));
    }
  }

  private void symbol(String keyword, @Nullable String name) {
    if (name != null) {
      next().append(keyword).append(OperandPrinter.symbol(name));
    }
  }

  private void node(String keyword, @Nullable Metadata node) {
    if (node != null) {
      next().append(keyword).append(slots.reference(node));
    }
  }
}
