package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Edit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The cures that put one kind of instruction before the second of a hazard. */
enum PlainCure implements Cure {
  NOPS,
  /** As many {@code v_nop} as VALU instructions are missing. */
  VECTOR_NOPS,
  /** A VALU instruction that is not dropped on its way, as {@code v_nop} is. */
  SELF_MOVE,
  NULL_MOVE,
  WAIT_FOR_STORES;

  /** LLVM splits the wait states in a bundle as if for the oldest GPUs. */
  private static final int LONGEST_NOP_IN_BUNDLE = 8;

  @Override
  public String advice(Finding finding) {
    String times =
        this == VECTOR_NOPS && finding.missing() > 1 ? " " + finding.missing() + " times" : "";
    return "insert " + code(finding) + times + " before it";
  }

  @Override
  public List<Edit> edits(Finding finding) {
    return this == NOPS
        ? List.of(new Edit.Pause(finding.missing(), longestNop(finding)))
        : Collections.nCopies(
            this == VECTOR_NOPS ? finding.missing() : 1, new Edit.Before(code(finding)));
  }

  private String code(Finding finding) {
    return switch (this) {
      case NOPS -> nopText(finding);
      case VECTOR_NOPS -> "v_nop";
      case SELF_MOVE -> {
        int index = firstSource(finding).index();
        yield "v_mov_b32 v" + index + ", v" + index;
      }
      case NULL_MOVE -> "s_mov_b32 null, 0";
      case WAIT_FOR_STORES -> "s_waitcnt_vscnt null, 0";
    };
  }

  @Override
  public void apply(Finding finding) {
    MachineInstruction at = finding.second();
    switch (this) {
      case NOPS -> {
        int longest = longestNop(finding);
        for (int left = finding.missing(); left > 0; left -= longest) {
          insert(at, Op.S_NOP).immediate(Math.min(left, longest) - 1);
        }
      }
      case VECTOR_NOPS -> {
        for (int i = 0; i < finding.missing(); i++) {
          insert(at, Op.V_NOP_e32);
        }
      }
      case SELF_MOVE -> {
        PhysicalRegister register = firstSource(finding);
        boolean undefined = Objects.requireNonNull(at.operand(OperandName.SRC0)).isUndef();
        insert(at, Op.V_MOV_B32_e32)
            .add(Operand.register(register, Operand.DEF | (undefined ? Operand.DEAD : 0)))
            .use(register, undefined ? Operand.UNDEF : Operand.KILL);
      }
      case NULL_MOVE -> insert(at, Op.S_MOV_B32).def(PhysicalRegister.NULL).immediate(0);
      case WAIT_FOR_STORES ->
          insert(at, Op.S_WAITCNT_VSCNT).use(PhysicalRegister.NULL, Operand.UNDEF).immediate(0);
    }
  }

  static InstructionBuilder insert(MachineInstruction before, int opcodeId) {
    return InstructionBuilder.before(before, Opcode.of(opcodeId));
  }

  private static int longestNop(Finding finding) {
    return finding.second().isBundledWithPrevious()
        ? LONGEST_NOP_IN_BUNDLE
        : finding.target().gpu().longestNop();
  }

  private static String nopText(Finding finding) {
    int longest = longestNop(finding);
    List<String> nops = new ArrayList<>();
    for (int left = finding.missing(); left > 0; left -= longest) {
      nops.add("s_nop " + (Math.min(left, longest) - 1));
    }
    return String.join(" and ", nops);
  }

  /** A VGPR that is sure to be allocated. */
  private static PhysicalRegister firstSource(Finding finding) {
    Operand source = Objects.requireNonNull(finding.second().operand(OperandName.SRC0));
    return source.requirePhysical();
  }
}
