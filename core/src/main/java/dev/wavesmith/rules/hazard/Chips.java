package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;

/** The groups of targets that share a hazard. */
enum Chips {
  ALL("all"),
  GFX6("gfx6"),
  /** The generations without interlocks on data dependences. */
  GCN("gfx6 to gfx950"),
  GCN_FROM_GFX7("gfx7 to gfx950"),
  GCN_FROM_GFX8("gfx8 to gfx950"),
  GFX9("gfx900 to gfx950"),
  XNACK("any with XNACK"),
  GCN_XNACK("gfx8 to gfx950 with XNACK"),
  CDNA1("gfx908"),
  CDNA2("gfx90a"),
  FROM_CDNA2("gfx90a, gfx942, gfx950"),
  FROM_CDNA3("gfx942, gfx950"),
  CDNA4("gfx950"),
  GFX10("gfx10"),
  NSA_TO_VMEM_BUG("gfx10.1"),
  VMEM_TO_SCALAR_WRITE_BUG("gfx10.1"),
  SMEM_TO_VECTOR_WRITE_BUG("gfx10.1"),
  CMPX_EXEC_BUG("gfx10.1"),
  FROM_GFX10("gfx10 on"),
  RDNA2("gfx10.3"),
  FROM_RDNA2("gfx10.3 on"),
  CLAUSE_SCOPE_BUG("gfx1250-strict"),
  ENDLESS_SLEEP_BUG("gfx1250 but gfx1251"),
  NSA_CLAUSE_BUG("gfx10.1"),
  SCALAR_STORE_BUG("gfx10.1"),
  PREFETCH_BUG("gfx10.1"),
  VOPD_INTERLOCK_BUG("gfx11.0, gfx11.5"),
  SETREG_BANKS_BUG("gfx1250 but gfx1251"),
  GFX11("gfx11"),
  RDNA3_AND_4("gfx11, gfx12.0"),
  FROM_GFX12("gfx12 on"),
  LDS_BRANCH_BUG("gfx10.1"),
  TRANS_USE_BUG("gfx11.0"),
  EXPORT_PRIORITY_BUG("gfx11.5"),
  FROM_GFX11("gfx11 on"),
  GFX11_WAVE64("gfx11 in wave64"),
  RDNA4("gfx12.0"),
  GFX1250("gfx1250");

  /** The group in words, for the manual. */
  final String label;

  Chips(String label) {
    this.label = label;
  }

  boolean includes(Target target) {
    boolean gcn = !target.has(Feature.NO_DATA_DEP_HAZARD);
    return switch (this) {
      case ALL -> true;
      case GFX6 -> target.generation() == Generation.GFX6;
      case GCN -> gcn;
      case GCN_FROM_GFX7 -> gcn && target.isAtLeast(Generation.GFX7);
      case GCN_FROM_GFX8 -> gcn && target.isAtLeast(Generation.GFX8);
      case GFX9 -> target.generation() == Generation.GFX9;
      case XNACK -> target.xnack() == Target.Setting.ON || target.xnack() == Target.Setting.ANY;
      case GCN_XNACK -> gcn && XNACK.includes(target);

      case CDNA1 -> target.has(Feature.MAI_INSTS) && !target.has(Feature.GFX90A_INSTS);
      case CDNA2 -> target.has(Feature.GFX90A_INSTS) && !target.has(Feature.GFX940_INSTS);
      case FROM_CDNA2 -> target.has(Feature.GFX90A_INSTS);
      case FROM_CDNA3 -> target.has(Feature.GFX940_INSTS);
      case CDNA4 -> target.has(Feature.GFX950_INSTS);
      case GFX10 -> target.generation() == Generation.GFX10;
      case NSA_TO_VMEM_BUG -> target.has(Feature.NSA_TO_VMEM_BUG);
      case VMEM_TO_SCALAR_WRITE_BUG -> target.has(Feature.VMEM_TO_SCALAR_WRITE_HAZARD);
      case SMEM_TO_VECTOR_WRITE_BUG -> target.has(Feature.SMEM_TO_VECTOR_WRITE_HAZARD);
      case CMPX_EXEC_BUG -> target.has(Feature.VCMPX_EXEC_WAR_HAZARD);
      case FROM_GFX10 -> target.isAtLeast(Generation.GFX10);
      case RDNA2 -> GFX10.includes(target) && FROM_RDNA2.includes(target);
      case FROM_RDNA2 -> target.has(Feature.GFX10_3_INSTS);
      case CLAUSE_SCOPE_BUG -> target.has(Feature.CLAUSE_SCOPE_BUG);
      case ENDLESS_SLEEP_BUG -> target.has(Feature.ENDLESS_SLEEP_BUG);
      case NSA_CLAUSE_BUG -> target.has(Feature.NSA_CLAUSE_BUG);
      case SCALAR_STORE_BUG -> !gcn && target.has(Feature.SCALAR_STORES);
      case PREFETCH_BUG -> target.has(Feature.INST_FWD_PREFETCH_BUG);
      case VOPD_INTERLOCK_BUG -> target.has(Feature.VOPD_INTERLOCK_BUG);
      case SETREG_BANKS_BUG -> target.has(Feature.SETREG_VGPR_MSB_FIXUP);
      case GFX11 -> target.generation() == Generation.GFX11;
      case RDNA3_AND_4 -> GFX11.includes(target) || RDNA4.includes(target);
      case FROM_GFX12 -> target.isAtLeast(Generation.GFX12);
      case LDS_BRANCH_BUG -> target.has(Feature.LDS_BRANCH_VMEM_WAR_HAZARD);
      case TRANS_USE_BUG -> target.has(Feature.VALU_TRANS_USE_HAZARD);
      case EXPORT_PRIORITY_BUG -> target.has(Feature.REQUIRED_EXPORT_PRIORITY);
      case FROM_GFX11 -> target.isAtLeast(Generation.GFX11);
      case GFX11_WAVE64 -> target.generation() == Generation.GFX11 && !target.isWave32();
      case RDNA4 -> target.has(Feature.GFX12_INSTS) && !target.has(Feature.GFX1250_INSTS);
      case GFX1250 -> target.has(Feature.GFX1250_INSTS);
    };
  }
}
