package dev.wavesmith.isa;

import static dev.wavesmith.isa.Syntax.Style.CUSTOM;
import static dev.wavesmith.isa.Syntax.Style.FLAG;
import static dev.wavesmith.isa.Syntax.Style.LIST;
import static dev.wavesmith.isa.Syntax.Style.NUMBER;
import static dev.wavesmith.isa.Syntax.Style.POSITIONAL;
import static dev.wavesmith.isa.Syntax.Style.VALUE;

/**
 * How an operand is written. The parser and the printer handle each style alike, but for the last
 * two.
 */
public enum Syntax {
  /** A register or a constant, as the slot allows. */
  OPERAND(VALUE),
  LITERAL(VALUE),
  /** vcc or vcc_lo, which the encoding implies. */
  VCC(VALUE),
  IMM16(VALUE),
  HEX16(VALUE),
  UNSIGNED16(VALUE),
  VERSION(VALUE),
  BARRIER_ID(VALUE),

  BRANCH(POSITIONAL),
  WAITCNT(POSITIONAL),
  DEPCTR(POSITIONAL),
  DELAY_ALU(POSITIONAL),
  HWREG(POSITIONAL),
  SENDMSG(POSITIONAL),
  WAIT_EVENT(POSITIONAL),
  GPR_IDX(POSITIONAL),
  INTERP_SLOT(POSITIONAL),
  ATTRIBUTE(POSITIONAL),
  END_CODE(CUSTOM),

  CLAMP(FLAG, "clamp"),
  OMOD(CUSTOM),
  OP_SEL(LIST, "op_sel"),
  OP_SEL_HI(LIST, "op_sel_hi"),
  NEG_LO(LIST, "neg_lo"),
  NEG_HI(LIST, "neg_hi"),
  BITOP3(NUMBER, "bitop3", 0xff, 0),
  BYTE_SEL(NUMBER, "byte_sel", 3, 0),
  SCALE_SEL(NUMBER, "scale_sel", 15, 0),

  DPP_CTRL(CUSTOM),
  DPP8(CUSTOM),
  ROW_MASK(NUMBER, "row_mask", 0xf, 0xf),
  BANK_MASK(NUMBER, "bank_mask", 0xf, 0xf),
  BOUND_CTRL(NUMBER, "bound_ctrl", 1, 0),
  FI(NUMBER, "fi", 1, 0),

  DST_SEL(CUSTOM, "dst_sel", 6, 6),
  DST_UNUSED(CUSTOM, "dst_unused", 2, 2),
  SRC0_SEL(CUSTOM, "src0_sel", 6, 6),
  SRC1_SEL(CUSTOM, "src1_sel", 6, 6),

  CBSZ(NUMBER, "cbsz", 7, 0),
  ABID(NUMBER, "abid", 15, 0),
  BLGP(CUSTOM, "blgp", 7, 0),
  INDEX_KEY_8BIT(NUMBER, "index_key", 3, 0),
  INDEX_KEY_16BIT(NUMBER, "index_key", 1, 0),
  INDEX_KEY_32BIT(NUMBER, "index_key", 1, 0),
  MATRIX_A_FMT(CUSTOM, "matrix_a_fmt"),
  MATRIX_B_FMT(CUSTOM, "matrix_b_fmt"),
  MATRIX_A_SCALE(CUSTOM, "matrix_a_scale"),
  MATRIX_B_SCALE(CUSTOM, "matrix_b_scale"),
  MATRIX_A_SCALE_FMT(CUSTOM, "matrix_a_scale_fmt"),
  MATRIX_B_SCALE_FMT(CUSTOM, "matrix_b_scale_fmt"),
  MATRIX_A_REUSE(FLAG, "matrix_a_reuse"),
  MATRIX_B_REUSE(FLAG, "matrix_b_reuse"),

  HIGH(FLAG, "high"),
  WAIT_EXP(NUMBER, "wait_exp", 7, 0),
  WAIT_VDST(NUMBER, "wait_vdst", 15, 0),
  WAIT_VA_VDST(NUMBER, "wait_va_vdst", 15, 0),
  WAIT_VM_VSRC(NUMBER, "wait_vm_vsrc", 1, 0),

  // Scalar memory. The first two take what fits 8 and 32 bits; the others leave that to a check.
  SMRD_OFFSET(VALUE),
  SMRD_LITERAL(VALUE),
  SMEM_OFFSET(VALUE),
  /** The immediate beside a register offset, which is printed even if it is zero. */
  SMEM_NAMED_OFFSET(NUMBER, "offset"),
  SMEM_NUMBER(VALUE),

  OFF(Style.PLACEHOLDER, "off"),
  /** Its range depends on the format, whose check knows it. */
  OFFSET(NUMBER, "offset"),
  /** Also written {@code inst_offset}. */
  FLAT_OFFSET(NUMBER, "offset"),
  OFFSET0(NUMBER, "offset0", 0xff, 0),
  OFFSET1(NUMBER, "offset1", 0xff, 0),
  SWIZZLE(CUSTOM),
  GDS(FLAG, "gds"),
  GDS_WORD(Style.WORD, "gds"),
  WAVE_SYNC_GDS(Style.WORD, "gds"),
  CPOL(CUSTOM),
  /** The scalar unit's cache policy, whose flags kept their names on gfx940. */
  SCALAR_CPOL(CUSTOM),
  FORMAT(CUSTOM),
  IDXEN(Style.WORD, "idxen"),
  OFFEN(Style.WORD, "offen"),
  ADDR64(Style.WORD, "addr64"),
  LDS(Style.WORD, "lds"),
  TFE_WORD(Style.WORD, "tfe"),

  LIST_START(Style.PLACEHOLDER, "["),
  LIST_END(Style.PLACEHOLDER, "]"),
  DMASK(NUMBER, "dmask", 0xf, 0),
  DIM(CUSTOM),
  UNORM(FLAG, "unorm"),
  R128(FLAG, "r128"),
  A16(FLAG, "a16"),
  TFE(FLAG, "tfe"),
  LWE(FLAG, "lwe"),
  DA(FLAG, "da"),
  D16(FLAG, "d16"),

  EXPORT_TARGET(POSITIONAL),
  /** A VGPR, or {@code off}. */
  EXPORT_SOURCE(Style.PLACEHOLDER, "off"),
  DONE(Style.WORD, "done"),
  COMPR(FLAG, "compr"),
  VM(FLAG, "vm"),
  ROW_EN(Style.WORD, "row_en");

  /** The grammar of a syntax. The positional styles are printed after a comma. */
  public enum Style {
    /** A register or an expression, which the slot it lands in gives its meaning. */
    VALUE,
    /** A word in the place of an operand, such as {@code off}. */
    PLACEHOLDER,
    /** A word that must follow the operands, such as {@code offen}. */
    WORD,
    /** {@code name} or {@code noname}. */
    FLAG,
    /** {@code name:expression}. */
    NUMBER,
    /** {@code name:[0,1]}. */
    LIST,
    /** An operand with a grammar of its own. */
    POSITIONAL,
    /** A modifier with a grammar of its own. */
    CUSTOM
  }

  public final Style style;

  /** The word that starts it; empty if there is not just one. */
  public final String spelling;

  /** The largest value that its field holds. */
  public final int max;

  /** Its value when it is not written. */
  public final int otherwise;

  Syntax(Style style) {
    this(style, "");
  }

  Syntax(Style style, String spelling) {
    this(style, spelling, 1, 0);
  }

  Syntax(Style style, String spelling, int max, int otherwise) {
    this.style = style;
    this.spelling = spelling;
    this.max = max;
    this.otherwise = otherwise;
  }

  public boolean isPositional() {
    return style == VALUE || style == POSITIONAL || style == Style.PLACEHOLDER;
  }

  public boolean isOptional() {
    return !isPositional() && style != Style.WORD && this != DPP_CTRL && this != DPP8;
  }
}
