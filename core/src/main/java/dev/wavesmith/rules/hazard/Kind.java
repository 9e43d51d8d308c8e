package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;
import org.jspecify.annotations.Nullable;

/** The sets of opcodes that hazards are about. As in LLVM, a load into LDS counts as VALU too. */
enum Kind {
  ANY,
  ALU,
  SALU,
  SALU_OR_SMEM,
  SMEM,
  SMEM_BUFFER,
  SET_REGISTER,
  GET_REGISTER,
  SET_VSKIP,
  DENORM_MODE,
  RETURN_FROM_TRAP,
  MESSAGE_OR_DS,
  /** Takes an index or an LDS address from M0. */
  M0_ADDRESSED,
  /** A call or a return, after which unknown code runs. */
  LEAVING,
  BARRIER,
  NO_OP,

  VALU,
  NOT_VALU,
  INLINE_ASSEMBLY,
  VALU_OR_INLINE_ASSEMBLY,

  /** May write a part of a register: it has selectors, or is inline assembly. */
  PARTIAL_WRITER,
  VALU_BUT_TRANS,
  VALU_BUT_MATRIX,
  VALU_BUT_MFMA,
  VALU_BUT_MFMA_AND_DOT,
  TRANS,
  DOT,
  DPP,
  COMPARE,
  DIV_FMAS,
  FMA_F64,
  PACKED_FMA_F32,
  INTERPOLATION,
  READ_LANE,
  /** Reads or writes one lane. */
  LANE_ACCESS,
  PERMLANE,
  SHIFT_64,
  /** Reads a lane mask as a condition or a carry. */
  MASK_READER,

  VMEM,
  BUFFER,
  BUFFER_STORE,
  /** A vector memory instruction that sends data to memory. */
  STORE,
  FP_ATOMIC,
  NSA_IMAGE,
  VMEM_OR_DS,
  /** VMEM, LDS and exports. */
  DATA_MOVE,
  VECTOR,
  VECTOR_BUT_MFMA,
  LDS_DIRECT,
  EXPORT_PRIORITY_OR_END,

  /** MFMA, and the moves to and from accumulation registers. */
  MATRIX,
  MFMA,
  MFMA_F64,
  ACCUMULATOR_READ,
  ACCUMULATOR_WRITE,
  MFMA_OR_ACCUMULATOR_WRITE,
  /** Dot products and packed f32 instructions, which wait until a running MFMA is done. */
  NEVER_BESIDE_MFMA,
  /** Dense or sparse. */
  WMMA,
  /** The WMMA of gfx1250 that runs beside the VALU. */
  BACKGROUND_WMMA,
  /** What may run beside a WMMA. */
  COEXECUTING_VALU,
  /** Arithmetic on doubles, and the WMMAs that run on the VALU. */
  MULTICYCLE,
  DUAL,
  VECTOR_NOP,
  WRITE_LANE,
  TABLE_PERMUTE,
  TENSOR,
  /** The global wave sync instructions, and {@code ds_ordered_count}. */
  WAVE_SYNC,
  CLAUSE,
  INSTRUCTION_PREFETCH,
  SET_BANKS,
  SET_HALT_OR_PRIORITY,
  SET_OR_GET_REGISTER,
  SEND_MESSAGE,
  MONITOR_SLEEP,
  /** Says how the next instructions are to issue, and does no work of its own. */
  HINT,
  SCALAR_INVALIDATE,
  /** Any wait but that for the ALU's counters. */
  COUNTER_WAIT,
  END_PROGRAM;

  /** The kinds of one opcode, by ordinal. The record publishes the array safely. */
  @SuppressWarnings("ArrayRecordComponent") // Kinds are never compared.
  private record Kinds(boolean[] has) {}

  /** Filled as opcodes are met. Threads that race store equal values. */
  private static final @Nullable Kinds[] BY_OPCODE = new Kinds[Opcode.count()];

  private static Kinds classify(Opcode opcode) {
    Kind[] all = values();
    boolean[] has = new boolean[all.length];
    for (int i = 0; i < all.length; i++) {
      has[i] = all[i].has(opcode);
    }
    Kinds kinds = new Kinds(has);
    BY_OPCODE[opcode.id()] = kinds;
    return kinds;
  }

  boolean has(MachineInstruction instruction) {
    return includes(instruction.opcode());
  }

  @SuppressWarnings("EnumOrdinal") // The order never leaves this class.
  boolean includes(Opcode opcode) {
    Kinds kinds = BY_OPCODE[opcode.id()];
    return (kinds != null ? kinds : classify(opcode)).has[ordinal()];
  }

  private boolean has(Opcode opcode) {
    return switch (this) {
      case ANY -> true;
      case ALU -> SALU.has(opcode) || VALU.has(opcode);
      case SALU -> opcode.has(Trait.SALU);
      case SALU_OR_SMEM -> SALU.has(opcode) || SMEM.has(opcode);
      case SMEM -> opcode.has(Trait.SMEM);
      case SMEM_BUFFER -> SMEM.has(opcode) && opcode.operation().contains("BUFFER");
      case SET_REGISTER -> startsWith(opcode, "S_SETREG_");
      case GET_REGISTER -> startsWith(opcode, "S_GETREG_B32");
      case SET_VSKIP -> opcode.id() == Op.S_SETVSKIP;
      case DENORM_MODE -> opcode.id() == Op.S_DENORM_MODE;
      case RETURN_FROM_TRAP -> startsWith(opcode, "S_RFE_");
      case MESSAGE_OR_DS -> isMessage(opcode) || opcode.has(Trait.DS);
      case M0_ADDRESSED -> isM0Addressed(opcode);
      case LEAVING ->
          opcode.has(Trait.CALL)
              || (opcode.has(Trait.RETURN)
                  && !startsWith(opcode, "S_ENDPGM")
                  && opcode.id() != Op.SI_RETURN_TO_EPILOG);
      case BARRIER -> opcode.id() == Op.S_BARRIER;
      case NO_OP -> opcode.id() == Op.S_NOP || VECTOR_NOP.has(opcode);
      case VALU -> opcode.has(Trait.VALU);
      case NOT_VALU -> !VALU.has(opcode);
      case INLINE_ASSEMBLY -> opcode.id() == Op.INLINEASM || opcode.id() == Op.INLINEASM_BR;
      case VALU_OR_INLINE_ASSEMBLY -> VALU.has(opcode) || INLINE_ASSEMBLY.has(opcode);
      case PARTIAL_WRITER ->
          VALU_OR_INLINE_ASSEMBLY.has(opcode)
              && (!VALU.has(opcode)
                  || opcode.has(Trait.SDWA)
                  || opcode.indexOf(OperandName.OP_SEL) >= 0
                  || startsWith(opcode, "V_CVT_SCALEF32_SR_PK_FP4_"));
      case VALU_BUT_TRANS -> VALU.has(opcode) && !TRANS.has(opcode);
      case VALU_BUT_MATRIX -> VALU.has(opcode) && !MATRIX.has(opcode);
      case VALU_BUT_MFMA -> VALU.has(opcode) && !MFMA.has(opcode);
      case VALU_BUT_MFMA_AND_DOT -> VALU_BUT_MFMA.has(opcode) && !DOT.has(opcode);
      case TRANS -> opcode.has(Trait.TRANS);
      case DOT -> opcode.has(Trait.DOT);
      case DPP -> opcode.has(Trait.DPP);
      case COMPARE -> opcode.has(Trait.VOPC) || (VALU.has(opcode) && opcode.has(Trait.COMPARE));
      case DIV_FMAS -> startsWith(opcode, "V_DIV_FMAS_");
      case FMA_F64 -> startsWith(opcode, "V_FMA_F64") || startsWith(opcode, "V_FMAC_F64");
      case PACKED_FMA_F32 -> opcode.operation().equals("V_PK_FMA_F32");
      case INTERPOLATION -> startsWith(opcode, "V_INTERP_");
      case READ_LANE -> opcode.id() == Op.V_READLANE_B32 || opcode.id() == Op.V_READFIRSTLANE_B32;
      case LANE_ACCESS -> READ_LANE.has(opcode) || opcode.id() == Op.V_WRITELANE_B32;
      case PERMLANE -> startsWith(opcode, "V_PERMLANE");
      case SHIFT_64 -> isShift64(opcode);
      case MASK_READER -> isMaskReader(opcode);
      case EXPORT_PRIORITY_OR_END ->
          opcode.has(Trait.EXPORT)
              || opcode.id() == Op.S_SETPRIO
              || opcode.id() == Op.SI_RETURN_TO_EPILOG
              || startsWith(opcode, "S_ENDPGM");
      case VMEM -> MemoryAccess.isVectorMemory(opcode);
      case BUFFER -> MemoryAccess.isBuffer(opcode);
      case BUFFER_STORE -> BUFFER.has(opcode) && opcode.has(Trait.STORE);
      case STORE -> VMEM.has(opcode) && opcode.has(Trait.STORE);
      case FP_ATOMIC -> VMEM.has(opcode) && opcode.has(Trait.FP_ATOMIC);
      case NSA_IMAGE -> opcode.has(Trait.MIMG) && opcode.indexOf(OperandName.VADDR1) >= 0;
      case VMEM_OR_DS -> VMEM.has(opcode) || opcode.has(Trait.DS);
      case DATA_MOVE -> VMEM_OR_DS.has(opcode) || opcode.has(Trait.EXPORT);
      case VECTOR -> VALU.has(opcode) || DATA_MOVE.has(opcode);
      case VECTOR_BUT_MFMA -> VECTOR.has(opcode) && !MFMA.has(opcode);
      case LDS_DIRECT -> opcode.has(Trait.LDSDIR);
      case MATRIX -> opcode.has(Trait.MAI);
      case MFMA ->
          MATRIX.has(opcode) && !ACCUMULATOR_READ.has(opcode) && !ACCUMULATOR_WRITE.has(opcode);
      case MFMA_F64 -> MATRIX.has(opcode) && startsWith(opcode, "V_MFMA_F64_");
      case ACCUMULATOR_READ -> opcode.id() == Op.V_ACCVGPR_READ_B32_e64;
      case ACCUMULATOR_WRITE -> opcode.id() == Op.V_ACCVGPR_WRITE_B32_e64;
      case MFMA_OR_ACCUMULATOR_WRITE -> MATRIX.has(opcode) && !ACCUMULATOR_READ.has(opcode);
      case NEVER_BESIDE_MFMA ->
          DOT.has(opcode) || (startsWith(opcode, "V_PK_") && opcode.operation().endsWith("32"));
      case WMMA -> opcode.has(Trait.WMMA) || opcode.has(Trait.SWMMAC);
      case BACKGROUND_WMMA -> WMMA.has(opcode) && runsInBackground(opcode);
      case COEXECUTING_VALU -> VALU.has(opcode) && !WMMA.has(opcode);
      case MULTICYCLE ->
          WMMA.has(opcode)
              ? !runsInBackground(opcode)
              : opcode.schedulingClass().startsWith("double");
      case DUAL -> startsWith(opcode, "V_DUAL_");
      case VECTOR_NOP -> opcode.operation().equals("V_NOP");
      case WRITE_LANE -> opcode.id() == Op.V_WRITELANE_B32;
      case TABLE_PERMUTE -> startsWith(opcode, "V_PERM_PK16_");
      case TENSOR -> opcode.has(Trait.TENSOR_CNT) && opcode.id() != Op.S_WAIT_TENSORCNT;
      case WAVE_SYNC -> opcode.has(Trait.GWS) || opcode.id() == Op.DS_ORDERED_COUNT;
      case CLAUSE -> opcode.id() == Op.S_CLAUSE;
      case INSTRUCTION_PREFETCH -> opcode.id() == Op.S_INST_PREFETCH;
      case SET_BANKS -> opcode.id() == Op.S_SET_VGPR_MSB;
      case SET_HALT_OR_PRIORITY -> opcode.id() == Op.S_SETHALT || opcode.id() == Op.S_SETPRIO;
      case SET_OR_GET_REGISTER -> SET_REGISTER.has(opcode) || GET_REGISTER.has(opcode);
      case SEND_MESSAGE -> opcode.id() == Op.S_SENDMSG;
      case HINT -> opcode.id() == Op.S_DELAY_ALU || CLAUSE.has(opcode) || SET_BANKS.has(opcode);
      case MONITOR_SLEEP -> opcode.id() == Op.S_MONITOR_SLEEP;
      case SCALAR_INVALIDATE -> opcode.id() == Op.S_DCACHE_INV || opcode.id() == Op.S_GL1_INV;
      case COUNTER_WAIT -> startsWith(opcode, "S_WAIT") && opcode.id() != Op.S_WAITCNT_DEPCTR;
      case END_PROGRAM -> startsWith(opcode, "S_ENDPGM");
    };
  }

  /** Whether a load into LDS belongs here in its own right, and not as a VALU. */
  boolean isAboutMemory() {
    return switch (this) {
      case ANY, M0_ADDRESSED, VMEM, BUFFER, VMEM_OR_DS, VECTOR, VECTOR_BUT_MFMA -> true;
      default -> false;
    };
  }

  private static boolean startsWith(Opcode opcode, String prefix) {
    return opcode.name().startsWith(prefix);
  }

  /** Not the shapes of gfx12.0, which lack the reuse bits, nor the one with f32 inputs. */
  private static boolean runsInBackground(Opcode wmma) {
    return switch (MatrixTiming.work(wmma)) {
      case "wmma-f32" -> false;
      case "wmma-f8f6f4", "wmma-f4" -> true;
      default -> wmma.indexOf(OperandName.MATRIX_A_REUSE) >= 0;
    };
  }

  private static boolean isShift64(Opcode opcode) {
    int id = opcode.id();
    return id == Op.V_LSHLREV_B64_e64 || id == Op.V_LSHRREV_B64_e64 || id == Op.V_ASHRREV_I64_e64;
  }

  private static boolean isMaskReader(Opcode opcode) {
    return switch (opcode.operation()) {
      case "V_CNDMASK_B16", "V_CNDMASK_B32", "V_ADDC_U32", "V_SUBB_U32", "V_SUBBREV_U32" -> true;
      default -> DIV_FMAS.has(opcode);
    };
  }

  private static boolean isMessage(Opcode opcode) {
    int id = opcode.id();
    return id == Op.S_SENDMSG || id == Op.S_SENDMSGHALT || id == Op.S_TTRACEDATA;
  }

  private static boolean isM0Addressed(Opcode opcode) {
    return INTERPOLATION.has(opcode)
        || startsWith(opcode, "S_MOVREL")
        || opcode.id() == Op.DS_READ_ADDTID_B32
        || opcode.id() == Op.DS_WRITE_ADDTID_B32
        || (VALU.has(opcode) && VMEM.has(opcode));
  }
}
