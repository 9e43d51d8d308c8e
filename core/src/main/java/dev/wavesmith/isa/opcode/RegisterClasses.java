package dev.wavesmith.isa.opcode;

import static dev.wavesmith.isa.opcode.RegisterFile.AGPR;
import static dev.wavesmith.isa.opcode.RegisterFile.SGPR;
import static dev.wavesmith.isa.opcode.RegisterFile.TTMP;
import static dev.wavesmith.isa.opcode.RegisterFile.VGPR;

import dev.wavesmith.isa.opcode.RegisterClass.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The register classes, each defined by rule from the files and named registers that it takes. */
public final class RegisterClasses {
  private static final boolean ALLOCATABLE = true;
  private static final boolean FIXED = false;

  /**
   * For each tuple width: its bits, then LLVM's numbers for VReg, VReg_Align2, VReg_Lo256_Align2,
   * AReg, AReg_Align2, AV, AV_Align2, SGPR, TTMP and SReg.
   */
  private static final int[][] TUPLE_IDS = {
    {64, 42, 46, 62, 51, 60, 39, 43, 70, 73, 66},
    {96, 76, 80, 92, 83, 88, 75, 77, 99, 102, 98},
    {128, 106, 111, 134, 120, 131, 103, 107, 148, 152, 146},
    {160, 155, 159, 176, 164, 172, 154, 156, 186, 190, 185},
    {192, 192, 195, 213, 202, 210, 191, 193, 227, 233, 226},
    {224, 235, 239, 261, 246, 257, 234, 236, 274, 280, 273},
    {256, 282, 285, 308, 294, 305, 281, 283, 326, 333, 324},
    {288, 335, 339, 366, 348, 362, 334, 336, 382, 389, 381},
    {320, 391, 394, 422, 405, 419, 390, 392, 442, 452, 441},
    {352, 455, 459, 491, 470, 487, 454, 456, 510, 520, 509},
    {384, 523, 526, 559, 539, 556, 522, 524, 582, 593, 581},
    {512, 596, 599, 642, 616, 639, 595, 597, 671, 690, 670},
    {1024, 692, 695, 778, 728, 775, 691, 693, 830, -1, 831},
  };

  private static final List<RegisterClass> ALL = new ArrayList<>();
  private static final Map<String, RegisterClass> BY_NAME = new HashMap<>();

  static {
    defineSingles();
    definePairs();
    for (int[] ids : TUPLE_IDS) {
      defineTuples(ids);
    }
  }

  public static final RegisterClass VREG_1 = get("vreg_1");
  public static final RegisterClass VGPR_32 = get("vgpr_32");
  public static final RegisterClass SREG_32 = get("sreg_32");
  public static final RegisterClass SREG_32_XM0_XEXEC = get("sreg_32_xm0_xexec");
  public static final RegisterClass SREG_64 = get("sreg_64");
  public static final RegisterClass SREG_64_XEXEC = get("sreg_64_xexec");
  public static final RegisterClass SREG_64_XEXEC_XNULL = get("sreg_64_xexec_xnull");

  private RegisterClasses() {}

  /** The class with this MIR name, which must exist. */
  public static RegisterClass get(String mirName) {
    return Objects.requireNonNull(BY_NAME.get(mirName), mirName);
  }

  static @Nullable RegisterClass named(String mirName) {
    return BY_NAME.get(mirName);
  }

  static @Nullable RegisterClass withId(int id) {
    for (RegisterClass registerClass : ALL) {
      if (registerClass.id() == id) {
        return registerClass;
      }
    }
    return null;
  }

  static List<RegisterClass> all() {
    return Collections.unmodifiableList(ALL);
  }

  private static void defineSingles() {
    Members sgprs = tuples(SGPR, 1);
    Members plain =
        sgprs
            .and(tuples(TTMP, 1))
            .and("vcc_lo vcc_hi flat_scr_lo flat_scr_hi xnack_mask_lo xnack_mask_hi")
            .and("sgpr_null sgpr_null_hi tma_lo tma_hi tba_lo tba_hi src_vccz src_execz src_scc")
            .and("src_shared_base_lo src_shared_limit_lo src_private_base_lo src_private_limit_lo")
            .and("src_pops_exiting_wave_id src_flat_scratch_base_lo src_flat_scratch_base_hi");
    Members scalars = plain.and("exec_lo exec_hi m0");
    Members sources = scalars.and("lds_direct");
    Members vgprs = tuples(VGPR, 1);
    Members low256 = tuples(VGPR, 1, 1, 256);
    Members low128 = tuples(VGPR, 1, 1, 128);
    Members agprs = tuples(AGPR, 1);
    add(0, "SCC_CLASS", 1, FIXED, none().and("scc"));
    add(1, "VReg_1", 1, ALLOCATABLE, none());
    add(35, "SGPR_32", 32, ALLOCATABLE, sgprs);
    add(36, "TTMP_32", 32, FIXED, tuples(TTMP, 1));
    add(27, "SReg_32", 32, ALLOCATABLE, scalars);
    add(29, "SReg_32_XM0", 32, ALLOCATABLE, plain.and("exec_lo exec_hi"));
    add(30, "SReg_32_XEXEC", 32, ALLOCATABLE, plain.and("m0"));
    add(28, "SReg_32_XEXEC_HI", 32, ALLOCATABLE, plain.and("m0 exec_lo"));
    add(31, "SReg_32_XEXEC_HI_and_SReg_32_XM0", 32, ALLOCATABLE, plain.and("exec_lo"));
    add(32, "SReg_32_XM0_XEXEC", 32, ALLOCATABLE, plain);
    add(26, "SRegOrLds_32", 32, FIXED, sources);
    add(37, "Pseudo_SReg_32", 32, FIXED, none().and("fp_reg sp_reg"));
    add(18, "VGPR_32", 32, ALLOCATABLE, vgprs);
    add(25, "VGPR_32_Lo256", 32, ALLOCATABLE, low256);
    add(34, "VGPR_32_Lo128", 32, ALLOCATABLE, low128);
    add(17, "VRegOrLds_32", 32, FIXED, vgprs.and("lds_direct"));
    add(24, "AGPR_32", 32, ALLOCATABLE, agprs);
    add(14, "AV_32", 32, ALLOCATABLE, vgprs.and(agprs));
    add(15, "VS_32", 32, FIXED, vgprs.and(sources));
    add(19, "VS_32_Lo256", 32, FIXED, low256.and(sources));
    add(21, "VS_32_Lo128", 32, FIXED, low128.and(sources));
    add(3, "VGPR_16", 16, ALLOCATABLE, vgprs.halves(0).and(vgprs.halves(1)));
    add(6, "VGPR_16_Lo128", 16, FIXED, low128.halves(0).and(low128.halves(1)));
    add(2, "VS_16", 16, FIXED, vgprs.halves(0).and(vgprs.halves(1)).and(sources));
    add(4, "VS_16_Lo128", 16, FIXED, low128.halves(0).and(low128.halves(1)).and(sources));
    add(5, "AGPR_LO16", 16, FIXED, agprs.halves(0));
    add(10, "SGPR_LO16", 16, ALLOCATABLE, sgprs.halves(0));
    add(9, "SGPR_HI16", 16, FIXED, sgprs.halves(1));
    add(12, "TTMP_LO16", 16, FIXED, tuples(TTMP, 1).halves(0));
    add(7, "SReg_LO16", 16, FIXED, scalars.halves(0));
  }

  private static void definePairs() {
    String apertures = "src_shared_base src_shared_limit src_private_base src_private_limit";
    Members plain = scalars(2).and("vcc flat_scr xnack_mask tba tma src_flat_scratch_base");
    Members scalars = plain.and("sgpr_null64 exec");
    Members sources = scalars.and(apertures);
    add(66, "SReg_64", 64, ALLOCATABLE, scalars);
    add(67, "SReg_64_XEXEC", 64, ALLOCATABLE, plain.and("sgpr_null64"));
    add(68, "SReg_64_XEXEC_XNULL", 64, ALLOCATABLE, plain);
    add(64, "SReg_64_Encodable", 64, FIXED, sources);
    add(74, "APERTURE_Class", 64, FIXED, none().and(apertures));
    add(71, "CCR_SGPR_64", 64, ALLOCATABLE, tuples(SGPR, 2, 2, 30));
    add(72, "Gfx_CCR_SGPR_64", 64, ALLOCATABLE, run(SGPR.firstUnit + 2 * 36, 4, 14, 4));
    add(40, "VS_64", 64, FIXED, tuples(VGPR, 2).and(sources));
    add(44, "VS_64_Align2", 64, FIXED, even(VGPR, 2).and(sources));
    add(53, "VS_64_Lo256", 64, FIXED, tuples(VGPR, 2, 2, 256).and(sources));
  }

  private static void defineTuples(int[] ids) {
    int bits = ids[0];
    int dwords = bits / 32;
    Members vgprs = tuples(VGPR, dwords);
    Members agprs = tuples(AGPR, dwords);
    Members evenVgprs = even(VGPR, dwords);
    Members evenAgprs = even(AGPR, dwords);
    add(ids[1], "VReg_" + bits, bits, ALLOCATABLE, vgprs);
    add(ids[2], "VReg_" + bits + "_Align2", bits, ALLOCATABLE, evenVgprs);
    add(ids[3], "VReg_" + bits + "_Lo256_Align2", bits, ALLOCATABLE, tuples(VGPR, dwords, 2, 256));
    add(ids[4], "AReg_" + bits, bits, ALLOCATABLE, agprs);
    add(ids[5], "AReg_" + bits + "_Align2", bits, ALLOCATABLE, evenAgprs);
    add(ids[6], "AV_" + bits, bits, ALLOCATABLE, vgprs.and(agprs));
    add(ids[7], "AV_" + bits + "_Align2", bits, ALLOCATABLE, evenVgprs.and(evenAgprs));
    add(ids[8], "SGPR_" + bits, bits, ALLOCATABLE, tuples(SGPR, dwords));
    if (dwords <= TTMP.count) {
      add(ids[9], "TTMP_" + bits, bits, FIXED, tuples(TTMP, dwords));
    }
    Members scalars = scalars(dwords);
    if (bits == 128 || bits == 256) {
      add(ids[10] + 1, "SReg_" + bits + "_XNULL", bits, FIXED, scalars);
      scalars = scalars.and("sgpr_null" + bits);
    }
    if (bits > 64) {
      add(ids[10], "SReg_" + bits, bits, FIXED, scalars);
    }
    if (bits == 128) {
      add(104, "VS_128", bits, FIXED, vgprs.and(scalars));
      add(109, "VS_128_Align2", bits, FIXED, evenVgprs.and(scalars));
      add(153, "Pseudo_SReg_128", bits, FIXED, none().and("private_rsrc_reg"));
    }
  }

  private static void add(int id, String name, int bits, boolean allocatable, Members members) {
    RegisterClass registerClass = new RegisterClass(id, name, bits, allocatable, members.runs);
    ALL.add(registerClass);
    BY_NAME.put(registerClass.mirName(), registerClass);
  }

  private static Members scalars(int dwords) {
    return tuples(SGPR, dwords).and(tuples(TTMP, dwords));
  }

  private static Members even(RegisterFile file, int dwords) {
    return tuples(file, dwords, 2, file.count);
  }

  private static Members tuples(RegisterFile file, int dwords) {
    return tuples(file, dwords, file.alignment(dwords), file.count);
  }

  /** The tuples that start at a multiple of {@code step} and end before register {@code end}. */
  private static Members tuples(RegisterFile file, int dwords, int step, int end) {
    return dwords > end
        ? none()
        : run(file.firstUnit, 2 * step, (end - dwords) / step + 1, 2 * dwords);
  }

  private static Members run(int first, int step, int count, int units) {
    return new Members(List.of(new Run(first, step, count, units)));
  }

  private static Members none() {
    return new Members(List.of());
  }

  private record Members(List<Run> runs) {
    Members and(Members more) {
      List<Run> all = new ArrayList<>(runs);
      all.addAll(more.runs);
      return new Members(all);
    }

    Members and(String names) {
      List<Run> all = new ArrayList<>(runs);
      for (String name : names.split(" ", -1)) {
        NamedRegister register = Objects.requireNonNull(NamedRegister.withName(name));
        all.add(new Run(register.firstUnit(), 0, 1, register.unitCount()));
      }
      return new Members(all);
    }

    /** The low (0) or high (1) half of each member. */
    Members halves(int which) {
      List<Run> halves = new ArrayList<>();
      for (Run run : runs) {
        halves.add(new Run(run.first() + which, run.step(), run.count(), 1));
      }
      return new Members(halves);
    }
  }
}
