package dev.wavesmith.lift;

import dev.wavesmith.disasm.Branches;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;

/** What an instruction does to the path through the code, or to how later ones are read. */
enum Flow {
  NEXT,
  BRANCH,
  CONDITIONAL_BRANCH,
  /** To an address in registers. */
  JUMP,
  /** By a distance that need not fit a branch. */
  FAR_BRANCH,
  CALL,
  END,
  /** The padding after the last function, which traps. */
  CODE_END,
  GET_PC,
  SET_BANKS,
  INDEX_ON,
  INDEX_OFF,
  /** Adds M0 to the number of a register. */
  RELATIVE;

  static Flow of(Opcode opcode, Instruction sample) {
    return switch (opcode.id()) {
      case Op.S_BRANCH -> BRANCH;
      case Op.S_SETPC_B64, Op.S_CBRANCH_JOIN -> JUMP;
      case Op.S_ADD_PC_I64 -> FAR_BRANCH;
      case Op.S_SWAPPC_B64, Op.S_CALL_B64 -> CALL;
      case Op.S_ENDPGM,
          Op.S_ENDPGM_SAVED,
          Op.S_ENDPGM_ORDERED_PS_DONE,
          Op.S_RFE_B64,
          Op.S_RFE_RESTORE_B64 ->
          END;
      case Op.S_CODE_END -> CODE_END;
      case Op.S_GETPC_B64 -> GET_PC;
      case Op.S_SET_VGPR_MSB -> SET_BANKS;
      case Op.S_SET_GPR_IDX_ON -> INDEX_ON;
      case Op.S_SET_GPR_IDX_OFF -> INDEX_OFF;
      default -> {
        String name = opcode.operation();
        boolean isRelative = name.contains("_MOVREL") || name.contains("_SWAPREL");
        yield Branches.isBranch(sample) ? CONDITIONAL_BRANCH : isRelative ? RELATIVE : NEXT;
      }
    };
  }
}
