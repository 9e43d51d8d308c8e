package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.Branches;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import java.util.ArrayList;
import java.util.List;

/** What the instructions of one form do, as far as constants and addresses care. */
final class Effect {
  /** The operations that are followed. Any other reads its sources and writes unknown values. */
  enum Kind {
    OTHER,
    MOVE,
    /** Leaves its result as it was, unless SCC is set. */
    MOVE_IF,
    SELECT,
    ADD,
    SUBTRACT,
    SUBTRACT_REVERSED,
    /** Adds a shifted index to its last source. */
    ADD_INDEX,
    /** Adds or subtracts the high halves and SCC. */
    CARRY,
    MAGNITUDE,
    /** Drops or extends the bits of a high half that no address has. */
    TRIM,
    COMPARE,
    WRITE_LANE,
    READ_LANE,
    READ_FIRST_LANE,
    /** Reads or writes memory at an address that registers give. */
    ACCESS,
    /** Adds M0 to the number of a register. */
    RELATIVE,
    INDEX_ON,
    INDEX_OFF,
    SET_BANKS,
    HINT,
    GET_PC,
    BRANCH,
    BRANCH_IF_SCC,
    BRANCH_UNLESS_SCC,
    BRANCH_MAYBE,
    ADD_PC,
    JUMP,
    CALL,
    END;

    boolean steers() {
      return switch (this) {
        case GET_PC,
            BRANCH,
            BRANCH_IF_SCC,
            BRANCH_UNLESS_SCC,
            BRANCH_MAYBE,
            ADD_PC,
            JUMP,
            CALL,
            END ->
            true;
        default -> false;
      };
    }
  }

  final Kind kind;
  final List<Role> sources = new ArrayList<>();
  final List<Role> results = new ArrayList<>();

  /** Whether its result is a sum of its sources and other things. */
  final boolean isArithmetic;

  /** Whether it loads whole words, and changes neither them nor the memory. */
  final boolean loadsWords;

  boolean writesScc;
  boolean writesVcc;
  boolean writesExec;
  boolean writesM0;

  Effect(Instruction sample) {
    Form form = sample.form();
    String name = form.operation().replace("v_dual_", "v_");
    kind = kindOf(name, sample);
    isArithmetic =
        !form.format.isMemory()
            && (name.contains("_add") || name.contains("_sub") || name.contains("_mad"));
    loadsWords =
        name.contains("_load_dword") && !name.contains("buffer") && !name.contains("addtid");
    boolean hasResult = !form.format.isScalarAlu();
    boolean stores = form.is(Property.STORES) || name.contains("store");
    for (Opcode opcode : Opcode.ofOperation(form.operation())) {
      hasResult |= opcode.defCount() > 0;
      stores |= opcode.has(Trait.STORE);
      for (PhysicalRegister register : opcode.implicitDefs()) {
        writesScc |= register == PhysicalRegister.SCC;
        writesVcc |= register.overlaps(PhysicalRegister.VCC) && !form.is(Property.LONG);
        writesExec |= register.overlaps(PhysicalRegister.EXEC);
        writesM0 |= register == PhysicalRegister.M0;
      }
    }
    boolean swaps = name.startsWith("v_swap") || name.endsWith("_swap_b32");
    boolean updates =
        swaps
            || form.is(Property.ACCUMULATES)
            || name.startsWith("s_bitset")
            || name.startsWith("s_mulk");
    for (int i = 0; i < form.slotCount(); i++) {
      Slot slot = form.slot(i);
      Role role = slot.role;
      boolean isData = role == Role.SDATA || role == Role.VDATA;
      boolean isResult =
          isData
              ? !stores || name.contains("atomic")
              : (hasResult && (role == Role.VDST || role == Role.SDST))
                  || (swaps && role == Role.SRC0);
      if (slot.syntax == Syntax.OPERAND && isResult) {
        results.add(role);
      }
      if (slot.syntax == Syntax.OPERAND && (!isResult || updates || (isData && stores))) {
        sources.add(role);
      }
    }
  }

  private static Kind kindOf(String name, Instruction sample) {
    Form form = sample.form();
    if (form.is(Property.DPP) || form.is(Property.DPP8) || form.is(Property.SDWA)) {
      return Kind.OTHER;
    }
    return switch (name) {
      case "s_mov_b32",
          "s_mov_b64",
          "s_movk_i32",
          "v_mov_b32",
          "v_mov_b64",
          "v_accvgpr_read_b32",
          "v_accvgpr_write_b32",
          "v_accvgpr_mov_b32" ->
          Kind.MOVE;
      case "s_cmov_b32", "s_cmov_b64", "s_cmovk_i32" -> Kind.MOVE_IF;
      case "s_cselect_b32", "s_cselect_b64", "v_cndmask_b32" -> Kind.SELECT;
      case "s_add_u32",
          "s_add_i32",
          "s_addk_i32",
          "s_add_u64",
          "v_add_co_u32",
          "v_add_u32",
          "v_add_i32",
          "v_add_u64" ->
          Kind.ADD;
      case "s_sub_u32",
          "s_sub_i32",
          "s_sub_u64",
          "v_sub_co_u32",
          "v_sub_u32",
          "v_sub_i32",
          "v_sub_u64" ->
          Kind.SUBTRACT;
      case "v_subrev_co_u32", "v_subrev_u32" -> Kind.SUBTRACT_REVERSED;
      case "s_lshl1_add_u32",
          "s_lshl2_add_u32",
          "s_lshl3_add_u32",
          "s_lshl4_add_u32",
          "v_lshl_add_u32",
          "v_lshl_add_u64" ->
          Kind.ADD_INDEX;
      case "s_addc_u32", "s_subb_u32" -> Kind.CARRY;
      case "s_abs_i32" -> Kind.MAGNITUDE;
      case "s_sext_i32_i16", "s_and_b32" -> Kind.TRIM;
      case "v_writelane_b32" -> Kind.WRITE_LANE;
      case "v_readlane_b32" -> Kind.READ_LANE;
      case "v_readfirstlane_b32" -> Kind.READ_FIRST_LANE;
      case "s_set_gpr_idx_on" -> Kind.INDEX_ON;
      case "s_set_gpr_idx_off" -> Kind.INDEX_OFF;
      case "s_set_vgpr_msb" -> Kind.SET_BANKS;
      case "s_getpc_b64" -> Kind.GET_PC;
      case "s_branch" -> Kind.BRANCH;
      case "s_cbranch_scc1" -> Kind.BRANCH_IF_SCC;
      case "s_cbranch_scc0" -> Kind.BRANCH_UNLESS_SCC;
      case "s_add_pc_i64" -> Kind.ADD_PC;
      case "s_setpc_b64" -> Kind.JUMP;
      case "s_swappc_b64", "s_call_b64" -> Kind.CALL;
      case "s_endpgm",
          "s_endpgm_saved",
          "s_endpgm_ordered_ps_done",
          "s_code_end",
          "s_rfe_b64",
          "s_rfe_restore_b64" ->
          Kind.END;
      default -> kindOfFamily(name, sample);
    };
  }

  private static Kind kindOfFamily(String name, Instruction sample) {
    Format format = sample.form().format;
    if (Branches.isBranch(sample)) {
      return Kind.BRANCH_MAYBE;
    } else if (name.startsWith("s_cmp") || format == Format.VOPC) {
      return Kind.COMPARE;
    } else if (name.contains("_movrel") || name.contains("_swaprel")) {
      return Kind.RELATIVE;
    } else if (name.contains("_prefetch") || name.startsWith("s_atc_probe")) {
      return Kind.HINT;
    }
    return switch (format) {
      case SMEM, FLAT, GLOBAL, MUBUF, MTBUF -> Kind.ACCESS;
      default -> Kind.OTHER;
    };
  }
}
