package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;

/** The groups of targets that share a hazard. */
enum Chips {
  ALL,
  GFX6,
  /** The generations without interlocks on data dependences: gfx6 to gfx9, and CDNA. */
  GCN,
  GCN_FROM_GFX7,
  GCN_FROM_GFX8,
  GFX9,
  XNACK,
  GCN_XNACK,
  MATRIX_CORES,
  CDNA1,
  CDNA2,
  FROM_CDNA2,
  FROM_CDNA3,
  CDNA4,
  GFX10,
  NSA_TO_VMEM_BUG,
  VMEM_TO_SCALAR_WRITE_BUG,
  SMEM_TO_VECTOR_WRITE_BUG,
  CMPX_EXEC_BUG,
  CMPX_PERMLANE_BUG,
  LDS_BRANCH_BUG,
  TRANS_USE_BUG,
  EXPORT_PRIORITY_BUG,
  FROM_GFX11,
  GFX11_WAVE64,
  RDNA4,
  GFX1250;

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
      case MATRIX_CORES -> target.has(Feature.MAI_INSTS);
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
      case CMPX_PERMLANE_BUG -> target.has(Feature.VCMPX_PERMLANE_HAZARD);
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
