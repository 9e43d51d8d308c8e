package dev.wavesmith.isa.operand;

import static dev.wavesmith.isa.Generation.GFX10;
import static dev.wavesmith.isa.Generation.GFX11;
import static dev.wavesmith.isa.Generation.GFX12;
import static dev.wavesmith.isa.Generation.GFX9;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;

/** The operand of {@code s_getreg} and {@code s_setreg}: a register, and a run of its bits. */
public final class HardwareRegister {
  public static final BitField ID = new BitField(0, 6);
  public static final BitField OFFSET = new BitField(6, 5);
  public static final BitField SIZE_MINUS_ONE = new BitField(11, 5);
  public static final int WHOLE_SIZE = 32;

  // The registers that code refers to.
  public static final int MODE = 1;
  public static final int STATUS = 2;
  public static final int TRAP_STATUS = 3;
  public static final int PRIVILEGED_STATE = 4;
  public static final int PRIVILEGED_EXCEPTIONS = 17;
  public static final int USER_EXCEPTIONS = 18;
  public static final int SCRATCH_BASE_LOW = 20;
  public static final int SCRATCH_BASE_HIGH = 21;
  public static final int SCHEDULING_MODE = 26;
  public static final int IB_STATUS2 = 28;

  public static final NameTable NAMES = new NameTable();

  static {
    Availability gfx12 = Availability.from(GFX12);
    Availability gfx1250 = gfx12.with(Feature.GFX1250_INSTS);
    Availability gfx940 = Availability.ALL.with(Feature.GFX940_INSTS);

    addPerWave("MODE", MODE, Availability.ALL);
    addPerWave("STATUS", STATUS, Availability.ALL);
    add("TRAPSTS", TRAP_STATUS, Availability.upTo(GFX11));
    add("HW_ID", 4, Availability.upTo(GFX9));
    addPerWave("STATE_PRIV", PRIVILEGED_STATE, gfx12);
    addPerWave("GPR_ALLOC", 5, Availability.ALL);
    addPerWave("LDS_ALLOC", 6, Availability.ALL);
    add("IB_STS", 7, Availability.ALL);
    add("PERF_SNAPSHOT_DATA", 10, gfx12);
    add("PERF_SNAPSHOT_PC_LO", 11, gfx12);
    add("PERF_SNAPSHOT_PC_HI", 12, gfx12);
    add("SH_MEM_BASES", 15, Availability.between(GFX9, GFX11));
    add("PERF_SNAPSHOT_DATA1", 15, gfx12);
    add("TBA_LO", 16, Availability.between(GFX9, GFX10));
    add("PERF_SNAPSHOT_DATA2", 16, gfx12);
    add("TBA_HI", 17, Availability.between(GFX9, GFX10));
    addPerWave("EXCP_FLAG_PRIV", PRIVILEGED_EXCEPTIONS, gfx12);
    add("TMA_LO", 18, Availability.between(GFX9, GFX10));
    add("PERF_SNAPSHOT_PC_LO", 18, Availability.only(GFX11));
    addPerWave("EXCP_FLAG_USER", USER_EXCEPTIONS, gfx12);
    add("TMA_HI", 19, Availability.between(GFX9, GFX10));
    add("PERF_SNAPSHOT_PC_HI", 19, Availability.only(GFX11));
    addPerWave("TRAP_CTRL", 19, gfx12);
    add("XCC_ID", 20, gfx940);
    add("FLAT_SCR_LO", 20, Availability.between(GFX10, GFX11));
    addPerWave("SCRATCH_BASE_LO", SCRATCH_BASE_LOW, gfx12);
    add("SQ_PERF_SNAPSHOT_DATA", 21, gfx940);
    add("FLAT_SCR_HI", 21, Availability.between(GFX10, GFX11));
    addPerWave("SCRATCH_BASE_HI", SCRATCH_BASE_HIGH, gfx12);
    add("SQ_PERF_SNAPSHOT_DATA1", 22, gfx940);
    add("XNACK_MASK", 22, Availability.only(GFX10).without(Feature.GFX10_B_ENCODING));
    add("SQ_PERF_SNAPSHOT_PC_LO", 23, gfx940);
    addPerWave("HW_ID1", 23, Availability.from(GFX10));
    add("HW_ID", 23, Availability.only(GFX10));
    add("SQ_PERF_SNAPSHOT_PC_HI", 24, gfx940);
    addPerWave("HW_ID2", 24, Availability.from(GFX10));
    add("POPS_PACKER", 25, Availability.only(GFX10));
    add("WAVE_SCHED_MODE", SCHEDULING_MODE, gfx12);
    add("PERF_SNAPSHOT_DATA", 27, Availability.only(GFX11));
    add("IB_STS2", IB_STATUS2, gfx1250);
    add("SHADER_CYCLES", 29, Availability.between(GFX10, GFX11).with(Feature.GFX10_B_ENCODING));
    add("SHADER_CYCLES_LO", 29, gfx12);
    add("SHADER_CYCLES_HI", 30, gfx12);
    addPerWave("DVGPR_ALLOC_LO", 31, gfx12);
    addPerWave("DVGPR_ALLOC_HI", 32, gfx12);
    add("XNACK_STATE_PRIV", 33, gfx1250);
    add("XNACK_MASK", 34, gfx1250);
  }

  private HardwareRegister() {}

  private static void add(String name, int id, Availability availability) {
    NAMES.add("HW_REG_" + name, id, availability);
  }

  /** GFX12 puts WAVE into these names, and still reads them without it. */
  private static void addPerWave(String name, int id, Availability availability) {
    add("WAVE_" + name, id, Availability.from(GFX12));
    add(name, id, availability);
  }

  public static int pack(int id, int offset, int size) {
    return ID.place(id) | OFFSET.place(offset) | SIZE_MINUS_ONE.place(size - 1);
  }

  public static void print(long value, Target target, TextBuffer out) {
    int offset = OFFSET.get(value);
    int size = SIZE_MINUS_ONE.get(value) + 1;
    NAMES.print(ID.get(value), target, out.append("hwreg("));
    if (offset != 0 || size != WHOLE_SIZE) {
      out.append(", ").decimal(offset).append(", ").decimal(size);
    }
    out.append(')');
  }
}
