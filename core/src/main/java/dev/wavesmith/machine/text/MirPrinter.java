package dev.wavesmith.machine.text;

import dev.wavesmith.ir.IrPrinter;
import dev.wavesmith.ir.MetadataSlots;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Jobs;
import dev.wavesmith.source.TextBuffer;

/** Prints machine code as llc does. A printer is immutable, so threads may share one. */
public final class MirPrinter {
  /** From this many instructions on, the list of registers is printed beside the body. */
  private static final int WORTH_A_THREAD = 20_000;

  private final Dialect dialect;
  private final boolean simplifies;

  /** With {@code simplifies}, as under {@code -simplify-mir}, what can be inferred is left out. */
  public MirPrinter(Dialect dialect, boolean simplifies) {
    this.dialect = dialect;
    this.simplifies = simplifies;
  }

  /** Appends the first document of a file, which holds the IR. */
  public void printIr(MachineModule module, TextBuffer out) {
    byte[] text =
        IrPrinter.print(module.ir(), module.name(), module.target().triple().toString()).toBytes();
    out.append("--- |\n");
    int start = 0;
    for (int at = 0; at < text.length; at++) {
      if (text[at] == '\n') {
        out.append("  ").append(text, start, at + 1);
        start = at + 1;
      }
    }
    out.append("...\n");
  }

  /** Appends one function's document. */
  public void print(MachineFunction function, TextBuffer out) {
    MetadataSlots slots = function.module().ir().newMetadataSlots();
    TextBuffer body = new TextBuffer();
    out.append("---\n");
    HeaderPrinter header = new HeaderPrinter(function, slots, new YamlWriter(out, simplifies));
    new Jobs(2) {
      @Override
      protected void process(int index) {
        if (index == 0) {
          new BodyPrinter(new InstructionPrinter(function, slots, dialect, body), body, simplifies)
              .print(function);
        } else {
          header.printStart();
        }
      }
    }.runAll(function.instructionIdLimit() >= WORTH_A_THREAD);
    header.printRest();
    out.append(body).append("...\n");
  }

  /** A function's blocks and instructions, for a message. */
  public static String body(MachineFunction function) {
    TextBuffer out = new TextBuffer();
    new BodyPrinter(forMessage(function, out), out, false).print(function);
    return out.toString();
  }

  /** A placed instruction on one line, for a message. */
  public static String instruction(MachineInstruction instruction) {
    TextBuffer out = new TextBuffer();
    forMessage(instruction.function(), out).print(instruction);
    return out.toString();
  }

  /** An operand of a placed instruction, for a message. */
  public static String operand(Operand operand) {
    TextBuffer out = new TextBuffer();
    forMessage(operand.instruction().function(), out).printAlone(operand);
    return out.toString();
  }

  private static InstructionPrinter forMessage(MachineFunction function, TextBuffer out) {
    return new InstructionPrinter(
            function, function.module().ir().newMetadataSlots(), Dialect.DEFAULT, out)
        .forMessages();
  }
}
