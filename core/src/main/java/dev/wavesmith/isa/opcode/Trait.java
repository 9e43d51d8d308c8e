package dev.wavesmith.isa.opcode;

/** A yes-or-no fact about an opcode. The tables spell these in lower case with hyphens. */
public enum Trait {
  // What it is.
  /** Works on typed virtual registers, before instruction selection. */
  GENERIC,
  /** Gives no code. */
  META,
  VARIADIC,
  COMPARE,
  COMMUTES,
  MOVE_IMMEDIATE,
  MOVE_REGISTER,
  REMATERIALIZABLE,
  SPILL,

  // Effects.
  LOAD,
  STORE,
  SIDE_EFFECTS,
  FP_EXCEPTION,
  CONVERGENT,
  NEVER_UNIFORM,
  /** Its sources are never {@code renamable}. */
  FIXED_SOURCES,
  /** Its results are never {@code renamable}. */
  FIXED_DEFS,
  /** Its tied source is kept in part, but not computed with. */
  TIED_SOURCE_NOT_READ,
  /** Reads only one scalar value, even where other instructions read two. */
  ONE_SCALAR,
  /** Rounds by the mode of 16- and 64-bit floats. */
  DOUBLE_ROUNDING,
  /** Needs the helper lanes of each quad. */
  WQM,
  /** Must not run in helper lanes. */
  DISABLE_WQM,

  // Control flow.
  TERMINATOR,
  BRANCH,
  INDIRECT_BRANCH,
  /** Control never falls through. */
  BARRIER,
  CALL,
  RETURN,

  // Units.
  SALU,
  VALU,
  TRANS,
  MAI,
  DOT,
  WMMA,
  SWMMAC,

  // Formats.
  SOP1,
  SOP2,
  SOPC,
  SOPK,
  SOPP,
  VOP1,
  VOP2,
  VOPC,
  VOP3,
  VOP3P,
  VOPD3,
  VINTRP,
  VINTERP,
  SDWA,
  DPP,
  MUBUF,
  MTBUF,
  SMEM,
  MIMG,
  VIMAGE,
  VSAMPLE,
  EXPORT,
  FLAT,
  DS,
  LDSDIR,
  /** A VOP3 opcode that has op_sel. */
  VOP3_OP_SEL,
  PACKED,
  /** Never takes a literal, so {@link Opcode#size} is exact. */
  FIXED_SIZE,

  // Kinds of memory access.
  GLOBAL,
  SCRATCH,
  GWS,
  GATHER4,
  D16_BUFFER,
  SCALAR_STORE,
  ATOMIC_NO_RETURN,
  ATOMIC_RETURN,
  FP_ATOMIC,
  /** A memory access that the memory model leaves alone. */
  NEVER_ATOMIC,

  // Counters that may count it.
  VM_CNT,
  EXP_CNT,
  LGKM_CNT,
  TENSOR_CNT,
  ASYNC_CNT
}
