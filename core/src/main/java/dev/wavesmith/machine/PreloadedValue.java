package dev.wavesmith.machine;

/** The values that the hardware or the caller hands to a function, in the order MIR lists them. */
public enum PreloadedValue {
  PRIVATE_SEGMENT_BUFFER("privateSegmentBuffer", "sgpr_128", 4, 0),
  DISPATCH_PTR("dispatchPtr", "sreg_64", 2, 0),
  QUEUE_PTR("queuePtr", "sreg_64", 2, 0),
  KERNARG_SEGMENT_PTR("kernargSegmentPtr", "sreg_64", 2, 0),
  DISPATCH_ID("dispatchID", "sreg_64", 2, 0),
  FLAT_SCRATCH_INIT("flatScratchInit", "sreg_64", 2, 0),
  PRIVATE_SEGMENT_SIZE("privateSegmentSize", "sgpr_32", 0, 0),
  FIRST_KERNARG_PRELOAD("firstKernArgPreloadReg", "sgpr_32", 0, 0),
  WORKGROUP_ID_X("workGroupIDX", "sgpr_32", 0, 1),
  WORKGROUP_ID_Y("workGroupIDY", "sgpr_32", 0, 1),
  WORKGROUP_ID_Z("workGroupIDZ", "sgpr_32", 0, 1),
  WORKGROUP_INFO("workGroupInfo", "sgpr_32", 0, 1),
  LDS_KERNEL_ID("LDSKernelId", "sgpr_32", 0, 1),
  PRIVATE_SEGMENT_WAVE_BYTE_OFFSET("privateSegmentWaveByteOffset", "sgpr_32", 0, 1),
  IMPLICIT_ARG_PTR("implicitArgPtr", "sreg_64", 0, 0),
  IMPLICIT_BUFFER_PTR("implicitBufferPtr", "sreg_64", 2, 0),
  WORKITEM_ID_X("workItemIDX", "vgpr_32", 0, 0),
  WORKITEM_ID_Y("workItemIDY", "vgpr_32", 0, 0),
  WORKITEM_ID_Z("workItemIDZ", "vgpr_32", 0, 0);

  private final String mirName;
  private final String registerClassName;
  private final int userSgprs;
  private final int systemSgprs;

  PreloadedValue(String mirName, String registerClassName, int userSgprs, int systemSgprs) {
    this.mirName = mirName;
    this.registerClassName = registerClassName;
    this.userSgprs = userSgprs;
    this.systemSgprs = systemSgprs;
  }

  public String mirName() {
    return mirName;
  }

  /** The class of the registers that can hold the value. */
  public String registerClassName() {
    return registerClassName;
  }

  /** What the value adds to a function's count of user SGPRs when MIR lists it. */
  public int userSgprs() {
    return userSgprs;
  }

  /** What the value adds to a function's count of system SGPRs when MIR lists it. */
  public int systemSgprs() {
    return systemSgprs;
  }
}
