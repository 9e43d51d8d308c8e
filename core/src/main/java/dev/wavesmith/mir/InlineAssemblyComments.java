package dev.wavesmith.mir;

import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.machine.InlineAssembly;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.TextBuffer;
import java.util.List;

/** The comments that explain the numbers among the operands of {@code INLINEASM}. */
final class InlineAssemblyComments {
  private static final List<String> KINDS =
      List.of("?", "reguse", "regdef", "regdef-ec", "clobber", "imm", "mem", "func");
  private static final List<String> MEMORY_CONSTRAINTS =
      List.of(
          "?", "es", "i", "k", "m", "o", "v", "A", "Q", "R", "S", "T", "Um", "Un", "Uq", "Us", "Ut",
          "Uv", "Uy", "X", "Z", "ZB", "ZC", "Zy", "p");
  private static final long FOLDABLE = 1 << 30;

  private InlineAssemblyComments() {}

  static void print(MachineInstruction instruction, int index, TextBuffer out) {
    long value = instruction.operand(index).immediate();
    if (index == InlineAssembly.PROPERTIES_OPERAND) {
      out.append(" /* ");
      out.append((value & InlineAssembly.SIDE_EFFECTS) != 0 ? "sideeffect " : "");
      out.append((value & InlineAssembly.MAY_LOAD) != 0 ? "mayload " : "");
      out.append((value & InlineAssembly.MAY_STORE) != 0 ? "maystore " : "");
      out.append((value & InlineAssembly.CONVERGENT) != 0 ? "isconvergent " : "");
      out.append((value & InlineAssembly.ALIGN_STACK) != 0 ? "alignstack " : "");
      out.append((value & InlineAssembly.INTEL_DIALECT) == 0 ? "attdialect " : "");
      out.append((value & InlineAssembly.MAY_UNWIND) != 0 ? "unwind */" : "*/");
    } else if (InlineAssembly.isFlagWord(instruction, index)) {
      group(value, out);
    }
  }

  private static void group(long flagWord, TextBuffer out) {
    int kind = InlineAssembly.kind(flagWord);
    int tied = InlineAssembly.tiedGroup(flagWord);
    out.append(" /* ").append(KINDS.get(kind));
    RegisterClass registerClass = InlineAssembly.registerClass(flagWord);
    if (registerClass != null) {
      out.append(':').append(registerClass.name());
    } else if (kind == InlineAssembly.MEMORY) {
      int constraint = (int) (flagWord >> 16) & 0x7fff;
      out.append(':')
          .append(MEMORY_CONSTRAINTS.get(constraint < MEMORY_CONSTRAINTS.size() ? constraint : 0));
    }
    out.append(tied >= 0 ? " tiedto:$" + tied : "");
    out.append(
        kind < InlineAssembly.CLOBBER && (flagWord & FOLDABLE) != 0 ? " foldable */" : " */");
  }
}
