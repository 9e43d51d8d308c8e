package dev.wavesmith.object.descriptor;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The fields of {@code amd_kernel_code_t}, the header before a Mesa kernel, in the order in which
 * they print. A row gives the offset and size of the integer that holds the field, its lowest bit,
 * its width and its older name.
 */
public enum KernelCodeField {
  AMD_CODE_VERSION_MAJOR(0, 4, 0, 32, "kernel_code_version_major"),
  AMD_CODE_VERSION_MINOR(4, 4, 0, 32, "kernel_code_version_minor"),
  AMD_MACHINE_KIND(8, 2, 0, 16, "machine_kind"),
  AMD_MACHINE_VERSION_MAJOR(10, 2, 0, 16, "machine_version_major"),
  AMD_MACHINE_VERSION_MINOR(12, 2, 0, 16, "machine_version_minor"),
  AMD_MACHINE_VERSION_STEPPING(14, 2, 0, 16, "machine_version_stepping"),
  KERNEL_CODE_ENTRY_BYTE_OFFSET(16, 8, 0, 64, ""),
  KERNEL_CODE_PREFETCH_BYTE_SIZE(32, 8, 0, 64, ""),
  GRANULATED_WORKITEM_VGPR_COUNT(48, 4, 0, 6, "compute_pgm_rsrc1_vgprs"),
  GRANULATED_WAVEFRONT_SGPR_COUNT(48, 4, 6, 4, "compute_pgm_rsrc1_sgprs"),
  PRIORITY(48, 4, 10, 2, "compute_pgm_rsrc1_priority"),
  FLOAT_MODE(48, 4, 12, 8, "compute_pgm_rsrc1_float_mode"),
  PRIV(48, 4, 20, 1, "compute_pgm_rsrc1_priv"),
  ENABLE_DX10_CLAMP(48, 4, 21, 1, "compute_pgm_rsrc1_dx10_clamp"),
  DEBUG_MODE(48, 4, 22, 1, "compute_pgm_rsrc1_debug_mode"),
  ENABLE_IEEE_MODE(48, 4, 23, 1, "compute_pgm_rsrc1_ieee_mode"),
  ENABLE_WGP_MODE(48, 4, 29, 1, "compute_pgm_rsrc1_wgp_mode"),
  ENABLE_MEM_ORDERED(48, 4, 30, 1, "compute_pgm_rsrc1_mem_ordered"),
  ENABLE_FWD_PROGRESS(48, 4, 31, 1, "compute_pgm_rsrc1_fwd_progress"),
  ENABLE_SGPR_PRIVATE_SEGMENT_WAVE_BYTE_OFFSET(52, 4, 0, 1, "compute_pgm_rsrc2_scratch_en"),
  USER_SGPR_COUNT(52, 4, 1, 5, "compute_pgm_rsrc2_user_sgpr"),
  ENABLE_TRAP_HANDLER(52, 4, 6, 1, "compute_pgm_rsrc2_trap_handler"),
  ENABLE_SGPR_WORKGROUP_ID_X(52, 4, 7, 1, "compute_pgm_rsrc2_tgid_x_en"),
  ENABLE_SGPR_WORKGROUP_ID_Y(52, 4, 8, 1, "compute_pgm_rsrc2_tgid_y_en"),
  ENABLE_SGPR_WORKGROUP_ID_Z(52, 4, 9, 1, "compute_pgm_rsrc2_tgid_z_en"),
  ENABLE_SGPR_WORKGROUP_INFO(52, 4, 10, 1, "compute_pgm_rsrc2_tg_size_en"),
  ENABLE_VGPR_WORKITEM_ID(52, 4, 11, 2, "compute_pgm_rsrc2_tidig_comp_cnt"),
  ENABLE_EXCEPTION_MSB(52, 4, 13, 2, "compute_pgm_rsrc2_excp_en_msb"),
  GRANULATED_LDS_SIZE(52, 4, 15, 9, "compute_pgm_rsrc2_lds_size"),
  ENABLE_EXCEPTION(52, 4, 24, 7, "compute_pgm_rsrc2_excp_en"),
  ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER(56, 4, 0, 1, ""),
  ENABLE_SGPR_DISPATCH_PTR(56, 4, 1, 1, ""),
  ENABLE_SGPR_QUEUE_PTR(56, 4, 2, 1, ""),
  ENABLE_SGPR_KERNARG_SEGMENT_PTR(56, 4, 3, 1, ""),
  ENABLE_SGPR_DISPATCH_ID(56, 4, 4, 1, ""),
  ENABLE_SGPR_FLAT_SCRATCH_INIT(56, 4, 5, 1, ""),
  ENABLE_SGPR_PRIVATE_SEGMENT_SIZE(56, 4, 6, 1, ""),
  ENABLE_SGPR_GRID_WORKGROUP_COUNT_X(56, 4, 7, 1, ""),
  ENABLE_SGPR_GRID_WORKGROUP_COUNT_Y(56, 4, 8, 1, ""),
  ENABLE_SGPR_GRID_WORKGROUP_COUNT_Z(56, 4, 9, 1, ""),
  ENABLE_WAVEFRONT_SIZE32(56, 4, 10, 1, ""),
  ENABLE_ORDERED_APPEND_GDS(56, 4, 16, 1, ""),
  PRIVATE_ELEMENT_SIZE(56, 4, 17, 2, ""),
  IS_PTR64(56, 4, 19, 1, ""),
  IS_DYNAMIC_CALLSTACK(56, 4, 20, 1, ""),
  IS_DEBUG_ENABLED(56, 4, 21, 1, ""),
  IS_XNACK_ENABLED(56, 4, 22, 1, ""),
  WORKITEM_PRIVATE_SEGMENT_BYTE_SIZE(60, 4, 0, 32, ""),
  WORKGROUP_GROUP_SEGMENT_BYTE_SIZE(64, 4, 0, 32, ""),
  GDS_SEGMENT_BYTE_SIZE(68, 4, 0, 32, ""),
  KERNARG_SEGMENT_BYTE_SIZE(72, 8, 0, 64, ""),
  WORKGROUP_FBARRIER_COUNT(80, 4, 0, 32, ""),
  WAVEFRONT_SGPR_COUNT(84, 2, 0, 16, ""),
  WORKITEM_VGPR_COUNT(86, 2, 0, 16, ""),
  RESERVED_VGPR_FIRST(88, 2, 0, 16, ""),
  RESERVED_VGPR_COUNT(90, 2, 0, 16, ""),
  RESERVED_SGPR_FIRST(92, 2, 0, 16, ""),
  RESERVED_SGPR_COUNT(94, 2, 0, 16, ""),
  DEBUG_WAVEFRONT_PRIVATE_SEGMENT_OFFSET_SGPR(96, 2, 0, 16, ""),
  DEBUG_PRIVATE_SEGMENT_BUFFER_SGPR(98, 2, 0, 16, ""),
  KERNARG_SEGMENT_ALIGNMENT(100, 1, 0, 8, ""),
  GROUP_SEGMENT_ALIGNMENT(101, 1, 0, 8, ""),
  PRIVATE_SEGMENT_ALIGNMENT(102, 1, 0, 8, ""),
  WAVEFRONT_SIZE(103, 1, 0, 8, ""),
  CALL_CONVENTION(104, 4, 0, 32, ""),
  RUNTIME_LOADER_KERNEL_SYMBOL(120, 8, 0, 64, "");

  final int offset;
  final int size;
  final int shift;
  final int width;
  private final String olderName;

  KernelCodeField(int offset, int size, int shift, int width, String olderName) {
    this.offset = offset;
    this.size = size;
    this.shift = shift;
    this.width = width;
    this.olderName = olderName;
  }

  public static @Nullable KernelCodeField named(String name) {
    for (KernelCodeField field : values()) {
      if (field.key().equals(name) || (!name.isEmpty() && field.olderName.equals(name))) {
        return field;
      }
    }
    return null;
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The largest value that the field holds, as an unsigned number. */
  public long limit() {
    return -1L >>> (Long.SIZE - width);
  }

  public boolean isSigned() {
    return this == CALL_CONVENTION || this == KERNEL_CODE_ENTRY_BYTE_OFFSET;
  }

  /** Whether the value may depend on symbols that are defined later. */
  public boolean mayBeSymbolic() {
    return isInRegister()
        || this == IS_DYNAMIC_CALLSTACK
        || this == WAVEFRONT_SGPR_COUNT
        || this == WORKITEM_VGPR_COUNT
        || this == WORKITEM_PRIVATE_SEGMENT_BYTE_SIZE;
  }

  /** Whether the field is part of COMPUTE_PGM_RSRC1 or COMPUTE_PGM_RSRC2. */
  boolean isInRegister() {
    return offset == Word.RSRC1.offset() || offset == Word.RSRC2.offset();
  }
}
