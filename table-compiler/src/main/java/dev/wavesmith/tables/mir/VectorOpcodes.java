package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.FormBuilder;
import dev.wavesmith.tables.OperandSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The MIR opcodes of VOP1, VOP2, VOPC and VOP3 rows: one for each encoding (e32, e64, DPP, SDWA),
 * in each way of holding 16-bit values.
 */
final class VectorOpcodes {
  static final String USUAL = "valu fixed-sources sched=valu reads=exec";
  static final String DPP = "dpp_ctrl=imm,row_mask=imm,bank_mask=imm,bound_ctrl=imm";

  /** How 16-bit values are held. */
  private enum Halves {
    /** In whole registers, before gfx11. */
    PLAIN(""),
    /** In halves of registers. */
    TRUE("_t16"),
    /** In whole registers, on GPUs that could address halves. */
    FAKE("_fake16");

    final String suffix;

    Halves(String suffix) {
      this.suffix = suffix;
    }
  }

  private final MirRow row;
  private final Halves halves;
  private final MirOpcode base;
  private final List<OperandSpec> sources;
  private final List<OperandSpec> results;
  private final boolean isCompare;
  private final List<MirOpcode> opcodes;

  private VectorOpcodes(MirRow row, Halves halves, boolean noResult, List<MirOpcode> opcodes) {
    this.row = row;
    this.halves = halves;
    this.opcodes = opcodes;
    sources = row.sources();
    isCompare = row.format().equals("VOPC");
    results = !isCompare ? row.results() : noResult ? List.of() : row.views().get(0).results();
    base = baseOpcode(row).variant(halves.suffix + (noResult ? "_nosdst" : ""));
    base.notesIf(noResult && sources.get(0).bits() == 64, "sched=valu64");
  }

  static List<MirOpcode> of(MirRow row) {
    List<MirOpcode> opcodes = new ArrayList<>();
    MirRow newest = row.newest();
    // An operation with one encoding and no other name needs no suffix for its halves either.
    boolean hasHalves = row.form("t16_.*").isPresent() && !newest.has("only-e32");
    for (Halves halves : Halves.values()) {
      if (halves == Halves.PLAIN ? !row.has("only-true16") || !hasHalves : hasHalves) {
        MirRow view = halves == Halves.PLAIN ? row : newest;
        new VectorOpcodes(view, halves, false, opcodes).addEncodings();
        if (row.format().equals("VOPC") && newest.results().isEmpty()) {
          new VectorOpcodes(view, halves, true, opcodes).addEncodings();
        }
      }
    }
    return opcodes;
  }

  /** The opcode without operands or encoding. Floats read the mode, and may raise exceptions. */
  static MirOpcode baseOpcode(MirRow row) {
    boolean readsFloat = !row.sources().isEmpty() && row.sources().get(0).holdsFloats();
    boolean isFloat = readsFloat || row.results().stream().anyMatch(OperandSpec::holdsFloats);
    String floats = (isFloat ? " reads=mode,exec" : "") + (readsFloat ? " fp-exception" : "");
    if (!row.format().equals("VOPC")) {
      return row.opcode(USUAL + floats + (row.has("dot") ? " dot" : ""));
    }
    boolean isWide = row.sources().get(0).bits() == 64;
    return row.opcode(
        USUAL
            + (row.named(".*_class_.*") ? "" : floats + " compare commutes")
            + (row.named("v_cmps?x_.*") ? " writes=exec" : "")
            + (!isWide ? "" : readsFloat ? " sched=double-add" : " sched=valu64"));
  }

  private void addEncodings() {
    boolean hasLiteral = sources.stream().anyMatch(OperandSpec::isLiteral);
    if (hasLiteral || (row.has("only-e32") && !sources.isEmpty())) {
      opcodes.add(e32(""));
      return;
    }
    form("e32").ifPresent(form -> opcodes.add(e32("_e32")));
    form("dpp").ifPresent(form -> opcodes.add(dpp()));
    form("sdwa").ifPresent(form -> opcodes.add(sdwa()));
    Optional<FormBuilder> longForm = form("e64");
    longForm.ifPresent(form -> opcodes.add(e64(form, false)));
    longForm
        .filter(form -> form("e64_dpp").isPresent())
        .ifPresent(form -> opcodes.add(e64(form, true)));
  }

  /** The form of an encoding in some family that holds 16-bit values as this does. */
  private Optional<FormBuilder> form(String encoding) {
    String prefix = halves == Halves.TRUE ? "t16_" : "(fake16_)?";
    MirRow oldest = row.views().get(0);
    return row.form(prefix + encoding)
        .or(() -> oldest.form((halves == Halves.PLAIN ? "(t16_)?" : "t16_") + encoding));
  }

  private MirOpcode e32(String suffix) {
    String format = form("e32").orElseThrow().operation.format();
    MirOpcode opcode = inShortEncoding(suffix).notes("size=4 " + format.toLowerCase(Locale.ROOT));
    int number = 0;
    for (OperandSpec source : sources) {
      if (source.isLiteral()) {
        opcode.use("imm=literal-b" + source.bits());
      } else if (!source.isLaneMask()) {
        String type = number == 0 ? source(source, "", true) : register(source, true);
        opcode.use("src" + number++ + "=" + type);
      }
    }
    return accumulate(opcode, true)
        .notesIf(isCompare, "-fp-exception")
        .notesIf(isCompare && !base.writes.isEmpty(), "convergent");
  }

  private MirOpcode dpp() {
    MirOpcode opcode = inShortEncoding(isCompare ? "_e32_dpp" : "_dpp").notes("dpp size=8");
    if (!isCompare && !results.isEmpty() && !row.has("accumulates")) {
      opcode.use("old=" + register(results.get(0), true) + "@0");
    }
    for (int i = 0; i < sources.size() && !sources.get(i).isLaneMask(); i++) {
      opcode.useIf(hasModifiers(i, false), "src" + i + "_mods=mods");
      opcode.use("src" + i + "=" + register(sources.get(i), true));
    }
    return accumulate(opcode, true)
        .use(DPP)
        .notesIf(isCompare, "vopc -commutes")
        .notesIf(!isCompare || !base.writes.isEmpty(), "convergent");
  }

  private MirOpcode sdwa() {
    MirOpcode opcode = isCompare ? inLongEncoding("_sdwa") : inShortEncoding("_sdwa");
    StringBuilder selectors = new StringBuilder();
    for (int i = 0; i < sources.size() && !sources.get(i).isLaneMask(); i++) {
      String constant = sources.get(i).type();
      opcode.use("src" + i + "_mods=mods,src" + i + "=vs32:inline-" + constant);
      selectors.append("src").append(i).append("_sel=imm,");
    }
    boolean hasResult = !results.isEmpty();
    if (isCompare && hasResult && !base.has("compare")) {
      opcode.writes.add(0, "vcc");
    }
    return accumulate(opcode, false)
        .useIf(hasResult, "clamp=imm")
        .useIf(hasResult && results.get(0).holdsFloats(), "omod=imm")
        .useIf(hasResult && !isCompare, "dst_sel=imm,dst_unused=imm")
        .use(selectors.toString())
        .notes("sdwa size=8")
        .notesIf(isCompare, "-commutes")
        .notesIf(isCompare && !base.writes.isEmpty(), "convergent");
  }

  private MirOpcode e64(FormBuilder form, boolean isDpp) {
    MirOpcode opcode = inLongEncoding(isDpp ? "_e64_dpp" : "_e64").notes("vop3 size=8");
    boolean accumulates = row.has("accumulates");
    if (isDpp && !isCompare && !results.isEmpty()) {
      opcode.use("old=" + register(results.get(0), false) + (accumulates ? "" : "@0"));
    }
    boolean isHidden = row.operation().note("op_sel", "").equals("hidden");
    boolean hasOpSel = (row.has("op_sel") && !isHidden) || halves == Halves.TRUE;
    for (int i = 0; i < sources.size(); i++) {
      OperandSpec source = sources.get(i);
      opcode.useIf(hasModifiers(i, hasOpSel), "src" + i + "_mods=mods");
      String type =
          isDpp && i == 0 ? register(source, false) : source(source, isDpp ? "inline-" : "", false);
      opcode.use("src" + i + "=" + type);
    }
    accumulate(opcode.useIf(accumulates, "src2_mods=mods"), false);
    for (String field : List.of("clamp", "omod")) {
      opcode.useIf(form.slot(field).isPresent(), field + "=imm");
    }
    // Conversions that fill part of a register keep the rest.
    boolean keepsRest =
        !accumulates && row.named("v_cvt_(scalef32_(pk_|sr_)|pk_|sr_)(fp8|bf8|fp4)_.*");
    if (keepsRest && !row.named("v_cvt_pk_.*_f16.*")) {
      String result = register(results.get(0), false);
      opcode.uses.replaceAll(operand -> operand.replace("@0", ""));
      opcode.use("vdst_in=" + result + "@0");
    }
    for (String field : List.of("byte_sel", "bitop3", "scale_sel")) {
      opcode.useIf(row.has(field), field + "=imm");
    }
    return opcode
        .useIf(hasOpSel, "op_sel=imm")
        .useIf(isDpp, DPP)
        .notesIf(isDpp, "dpp convergent size=12" + (isCompare ? " -commutes" : ""))
        .notesIf(hasOpSel && !isDpp, "vop3-op-sel");
  }

  /** A variant whose lane masks are implicitly in vcc. */
  private MirOpcode inShortEncoding(String suffix) {
    MirOpcode opcode = base.variant(suffix);
    for (OperandSpec result : results) {
      if (result.isLaneMask()) {
        opcode.writes.add(0, "vcc");
      } else {
        opcode.def("vdst=" + register(result, true));
      }
    }
    if (sources.stream().anyMatch(OperandSpec::isLaneMask)) {
      opcode.reads.add(0, "vcc");
    }
    return opcode;
  }

  private MirOpcode inLongEncoding(String suffix) {
    MirOpcode opcode = base.variant(suffix);
    String early = row.has("early-result") || row.named("v_cvt_scale.*pk(8|16|32)_.*") ? "!" : "";
    for (OperandSpec result : results) {
      opcode.def(result.isLaneMask() ? "sdst=lanes" : "vdst=" + register(result, false) + early);
    }
    return opcode;
  }

  private MirOpcode accumulate(MirOpcode opcode, boolean isShort) {
    return row.has("accumulates")
        ? opcode.use("src2=" + register(results.get(0), isShort) + "@0")
        : opcode;
  }

  private boolean hasModifiers(int index, boolean hasOpSel) {
    OperandSpec source = sources.get(index);
    if (source.isLaneMask() || !source.modifiers().isEmpty()) {
      return !source.isLaneMask() && !source.modifiers().equals("-");
    }
    return hasOpSel || halves == Halves.TRUE || sources.stream().anyMatch(OperandSpec::holdsFloats);
  }

  /** The short encodings spend a register's top bit on the choice of half. */
  private String register(OperandSpec spec, boolean isShort) {
    if (spec.bits() == 16 && halves != Halves.PLAIN) {
      String bits = halves == Halves.TRUE ? "16" : "32";
      return isShort ? "VGPR_" + bits + "_Lo128" : "v" + bits;
    }
    if (!spec.allows("vgpr")) {
      String scalars = spec.allows("no_m0") ? "SReg_32_XM0" : "SReg_32_XEXEC";
      return spec.allows("agpr") ? "a" + spec.registerBits() : scalars;
    }
    return spec.allows("lds") && !spec.allows("scalar")
        ? "VRegOrLds_32"
        : "v" + spec.registerBits();
  }

  private String source(OperandSpec spec, String restriction, boolean isShort) {
    String constant = ":" + (spec.allows("literal") ? restriction : "inline-") + spec.type();
    if (spec.isLaneMask()) {
      return "lanes-xexec";
    } else if (!spec.allows("inline")) {
      return register(spec, isShort);
    }
    return spec.allows("vgpr")
        ? register(spec, isShort).replace("VGPR", "VS").replace("v", "vs") + constant
        : "s32" + constant;
  }
}
