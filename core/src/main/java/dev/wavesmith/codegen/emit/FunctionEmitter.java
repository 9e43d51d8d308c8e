package dev.wavesmith.codegen.emit;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InstructionExtras;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.StackObject;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.TextOutput;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the blocks of one function: their alignment, labels and instructions. */
final class FunctionEmitter {
  private final MachineFunction function;
  private final Output output;
  private final SymbolNames symbols;
  private final InstructionEmitter instructions;
  private final InlineAssemblyEmitter inlineAssembly;

  FunctionEmitter(
      MachineFunction function,
      Output output,
      SymbolNames symbols,
      InstructionEmitter instructions,
      InlineAssemblyEmitter inlineAssembly) {
    this.function = function;
    this.output = output;
    this.symbols = symbols;
    this.instructions = instructions;
    this.inlineAssembly = inlineAssembly;
  }

  void emit() {
    Set<MachineBlock> named =
        function.contents().mayHave(Operand.Kind.BLOCK) ? namedBlocks() : Set.of();
    BlockComments comments =
        output instanceof TextOutput text
            ? new BlockComments(function, symbols.number(function), text)
            : null;
    for (MachineBlock block : function.blocks()) {
      if (block.alignment > 1) {
        output.alignCode(block.alignment, 0, block.span);
      }
      if (comments != null) {
        comments.describe(block);
      }
      if (named.contains(block) || needsLabel(block)) {
        output.label(symbols.of(block), block.span);
      } else {
        remark("%bb." + block.number() + ":", true);
      }
      for (MachineInstruction instruction : block) {
        InstructionExtras extras = instruction.extras();
        label(extras == null ? null : extras.preSymbol, instruction);
        if (output instanceof TextOutput text && !instruction.isBundledWithPrevious()) {
          describeSpill(instruction, text);
        }
        emit(instruction);
        label(extras == null ? null : extras.postSymbol, instruction);
      }
    }
  }

  private Set<MachineBlock> namedBlocks() {
    Set<MachineBlock> named = new HashSet<>();
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        for (int i = 0; i < instruction.operandCount(); i++) {
          if (instruction.operand(i).isBlock()) {
            named.add(instruction.operand(i).block());
          }
        }
      }
    }
    return named;
  }

  /** A block that is only fallen into needs none. */
  private static boolean needsLabel(MachineBlock block) {
    List<MachineBlock> predecessors = block.predecessors();
    return predecessors.size() > 1
        || (predecessors.size() == 1 && predecessors.get(0) != block.previous());
  }

  private void label(@Nullable String name, MachineInstruction instruction) {
    if (name != null) {
      output.label(output.symbols().get(name), instruction.span());
    }
  }

  private void emit(MachineInstruction instruction) {
    if (instruction.isInlineAssembly()) {
      inlineAssembly.emit(instruction);
    } else if (instruction.has(Trait.META) || instruction.is(Op.SI_RETURN_TO_EPILOG)) {
      if (output instanceof TextOutput) {
        describe(instruction);
      }
    } else if (instruction.is(Op.SI_ILLEGAL_COPY)
        && output instanceof TextOutput
        && !instructions.refusesLosses()) {
      // For a copy that the compiler gave up on, llc writes a comment and no code.
      note(
          "illegal copy "
              + shortName(instruction.operand(1))
              + " to "
              + shortName(instruction.operand(0)));
    } else if (!instruction.is(Op.BUNDLE)) {
      instructions.emit(instruction);
    }
  }

  /** A register as assembly names it. */
  private static String shortName(Operand operand) {
    PhysicalRegister register = operand.physical();
    if (register == null || register.file() == RegisterFile.SPECIAL) {
      return String.valueOf(register);
    }
    int first = register.index();
    String file = register.file() == RegisterFile.TTMP ? "ttmp" : register.name().substring(0, 1);
    return register.dwords() == 1
        ? file + first
        : file + "[" + first + ":" + (first + register.dwords() - 1) + "]";
  }

  private static void describeSpill(MachineInstruction instruction, TextOutput text) {
    long loaded = 0;
    long stored = 0;
    for (MemoryOperand access : instruction.memoryOperands()) {
      StackObject slot = access.base().stackObject();
      if (slot != null && slot.kind == StackObject.Kind.SPILL_SLOT) {
        loaded += access.isLoad() ? access.size() : 0;
        stored += access.isStore() ? access.size() : 0;
      }
    }
    if (loaded + stored > 0) {
      text.comment(loaded > 0 ? loaded + "-byte Folded Reload" : stored + "-byte Folded Spill");
    }
  }

  /** Leaves a comment for an instruction that gives no code. */
  private void describe(MachineInstruction instruction) {
    switch (instruction.opcode().id()) {
      case Op.IMPLICIT_DEF ->
          remark("implicit-def: " + registerName(instruction.operand(0)), false);
      case Op.KILL -> {
        StringBuilder text = new StringBuilder("kill:");
        for (Operand operand : instruction.operands()) {
          text.append(operand.isDef() ? " def " : " killed ").append(registerName(operand));
        }
        remark(text.toString(), false);
      }
      case Op.SI_RETURN_TO_EPILOG -> note("return to shader part epilog");
      case Op.WAVE_BARRIER -> note("wave barrier");
      case Op.SI_MASKED_UNREACHABLE -> note("divergent unreachable");
      case Op.SCHED_BARRIER -> note("sched_barrier " + mask(instruction));
      case Op.IGLP_OPT -> note("iglp_opt " + mask(instruction));
      case Op.SCHED_GROUP_BARRIER ->
          note(
              "sched_group_barrier "
                  + mask(instruction)
                  + " size("
                  + instruction.operand(1).immediate()
                  + ") SyncID("
                  + instruction.operand(2).immediate()
                  + ")");
      default -> {}
    }
  }

  private static String mask(MachineInstruction instruction) {
    return String.format("mask(0x%08X)", instruction.operand(0).immediate());
  }

  private static String registerName(Operand operand) {
    return operand.physical() == null ? "$noreg" : "$" + operand.physical();
  }

  private void note(String text) {
    if (output instanceof TextOutput lines) {
      lines.line("\t; " + text);
    }
  }

  /** A comment on a line of its own, at the margin or in the comment column. */
  private void remark(String text, boolean atMargin) {
    if (output instanceof TextOutput lines && atMargin) {
      lines.line("; " + text);
    } else if (output instanceof TextOutput lines) {
      lines.comment(text);
      lines.endLine();
    }
  }
}
