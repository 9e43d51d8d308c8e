package dev.wavesmith.isa;

/** Something true of a form, which its rule or its row's {@code is=} note states. */
public enum Property {
  /** Another spelling of bits that decode as a different form. */
  ASSEMBLE_ONLY,
  DECODE_ONLY,
  /** LLVM 22 assembles it, but the manual of the GPU has no such instruction. */
  NOT_IN_HARDWARE,
  /** The 64-bit vector encoding, or the 96-bit one of a dual-issue pair. */
  LONG,
  DPP,
  DPP8,
  /** DPP on the double-precision ALU, which can only broadcast a lane. */
  DOUBLE_PRECISION_DPP,
  SDWA,
  TRUE16,
  /** The twin of a true16 form, on whole registers. */
  FAKE16,
  /** Its op_sel is printed only if it was written, not for .h alone. */
  UNLISTED_HALVES,
  /** Its sources hold two values each, chosen by op_sel and op_sel_hi. */
  PACKED,
  PACKED_F32,
  /** Mixed precision: op_sel_hi says which sources are 16 bits wide. */
  MIX,
  /** It adds to its result register, which is a source that the text does not name. */
  ACCUMULATES,
  /** The vcc operands of its text may be left out. */
  VCC_OPTIONAL,
  INTEGER_CLAMP,
  /** Its encoding has room for mul and div, which do nothing to its kind of result. */
  IGNORES_OMOD,
  /** The GPU misreads an inline constant in its source, so every constant is a literal. */
  NO_INLINE_CONSTANTS,
  /** Its first two sources are swapped, as in v_subrev. */
  REVERSED,
  /** m0 is added to the number of its source register. */
  RELATIVE_SOURCE,
  READS_M0,
  READS_VCC,
  /** It reads only one scalar value even where other instructions read two. */
  ONE_SCALAR,
  /** It writes part of its result before it has read its sources. */
  EARLY_RESULT,
  LANE_WRITE,
  /** Its op_sel bits hold fi and bound_ctrl. */
  LANE_PERMUTE,
  DOT,
  MFMA,
  DOUBLE_MATRIX,
  WMMA,
  SWMMAC,
  DUAL_X,
  DUAL_Y,
  DUAL_MOVE,
  /** From gfx11 its register operand must be null. */
  NULL_ONLY,
  /** It writes memory and reads none. */
  STORES,
  /** LLVM prints one more space after its mnemonic. */
  EXTRA_SPACE,
  ATOMIC,
  /** The form of an atomic that gives the old value. */
  RETURNS,
  /** Its address is within a buffer resource, so its offset is never negative. */
  THROUGH_BUFFER,
  /** A store with tfe, which decodes but is not accepted. */
  STORE_WITH_STATUS,
  /** Its one data register must be even. */
  EVEN_DATA,
  /** Its slots take vector registers that the target may not, for a check to refuse. */
  LOOSE_REGISTERS,
  /** It gives one component of four texels or samples. */
  GATHERS,
  MULTISAMPLED,
  /** A ray whose direction is in half precision. */
  HALF_ADDRESS,
  // The parts of an image's address.
  WITH_OFFSET,
  WITH_BIAS,
  WITH_COMPARE,
  WITH_GRADIENTS,
  WITH_GRADIENTS16,
  WITH_COORDINATES,
  /** A level of detail, a clamp for one, or a mip level. */
  WITH_LOD
}
