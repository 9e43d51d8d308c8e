package dev.wavesmith.codegen.emit;

/**
 * What a function needs of the GPU, itself and through its calls. Each has a symbol per function.
 */
enum Resource {
  VGPRS("num_vgpr", "vgpr"),
  AGPRS("num_agpr", "agpr"),
  /** Without vcc, flat_scratch and the XNACK mask. */
  SGPRS("numbered_sgpr", "sgpr"),
  NAMED_BARRIERS("num_named_barrier", "named_barrier"),
  STACK_BYTES("private_seg_size", ""),
  VCC("uses_vcc", ""),
  FLAT_SCRATCH("uses_flat_scratch", ""),
  DYNAMIC_STACK("has_dyn_sized_stack", ""),
  RECURSION("has_recursion", ""),
  INDIRECT_CALL("has_indirect_call", "");

  final String suffix;
  private final String counted;

  Resource(String suffix, String counted) {
    this.suffix = suffix;
    this.counted = counted;
  }

  /** Whether a caller needs as many as its greediest callee. */
  boolean isCount() {
    return !counted.isEmpty();
  }

  /** The symbol for the most that any callable function of the module needs. */
  String moduleSymbol() {
    return "amdgpu.max_num_" + counted;
  }
}
