package dev.wavesmith.rules.hazard;

import dev.wavesmith.rules.Reference;

/** Where the rules for gfx10 and later are stated, if more than one of them is. */
final class RdnaSources {
  static final Reference RDNA3_PARAMETER_LOADS = Reference.manual("RDNA3", "section 12.2.1.2");
  static final Reference CDNA5_DEPENDENCES = Reference.manual("CDNA5", "section 5.7.2");
  static final Reference CDNA5_WMMA = Reference.manual("CDNA5", "section 7.12.1");

  static final Reference LLVM_AFTER_22 =
      new Reference(
          "LLVM after 22", "https://github.com/llvm/llvm-project/tree/main/llvm/lib/Target/AMDGPU");

  /** The hazard pass of StinkyTofu, which AMD's libraries use to write kernels for gfx1250. */
  static final Reference STINKYTOFU = Reference.pullRequest("ROCm/rocm-libraries", 9998);

  private RdnaSources() {}
}
