package dev.wavesmith.machine.verify;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.text.MirPrinter;
import java.util.List;

/** Words a function's violations as llc does. */
public final class VerifierReport {
  private VerifierReport() {}

  /**
   * The function, each of its violations, and their count.
   *
   * @param pass the pass that has just run, or the empty string for the input
   */
  public static String render(List<Violation> violations, String pass) {
    MachineFunction function = violations.get(0).function();
    StringBuilder text = new StringBuilder(pass.isEmpty() ? "\n" : "\n# After " + pass + "\n");
    text.append("# Machine code for function ").append(function.name()).append(":\n");
    text.append(MirPrinter.body(function));
    text.append("\n# End machine code for function ").append(function.name()).append(".\n");
    for (Violation violation : violations) {
      append(violation, text);
    }
    return text + "LLVM ERROR: Found " + violations.size() + " machine code errors.\n";
  }

  private static void append(Violation violation, StringBuilder text) {
    text.append("\n*** Bad machine code: ").append(violation.message()).append(" ***\n");
    text.append("- function:    ").append(violation.function().name()).append('\n');
    MachineBlock block = violation.block();
    if (block != null) {
      text.append("- basic block: %bb.").append(block.number()).append(' ');
      text.append(block.name()).append('\n');
    }
    MachineInstruction instruction = violation.instruction();
    if (instruction != null) {
      text.append("- instruction: ").append(MirPrinter.instruction(instruction)).append('\n');
      if (violation.operand() >= 0) {
        text.append("- operand ").append(violation.operand()).append(":   ");
        text.append(MirPrinter.operand(instruction.operand(violation.operand()))).append('\n');
      }
    }
    if (!violation.detail().isEmpty()) {
      text.append(violation.detail()).append('\n');
    }
  }
}
