package dev.wavesmith.tables;

import dev.wavesmith.tables.VectorRules.Encoding;
import dev.wavesmith.tables.VectorRules.Halves;
import dev.wavesmith.tables.VectorRules.Variant;
import dev.wavesmith.tables.mir.MirOpcode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The MIR opcodes of the variants that {@link VectorRules} made of a row: one for each encoding, in
 * each way of holding 16-bit values. It serves that variant's forms in all families.
 */
final class VectorOpcodes {
  static final String USUAL = "valu fixed-sources sched=valu reads=exec";
  static final String DPP = "dpp_ctrl=imm,row_mask=imm,bank_mask=imm,bound_ctrl=imm";

  private final InstructionRow row;
  private final Halves halves;
  private final MirOpcode base;
  private final List<OperandSpec> sources;
  private final List<OperandSpec> results;
  private final boolean isCompare;
  private final List<Variant> variants;

  private VectorOpcodes(
      InstructionRow row, Halves halves, boolean noResult, List<Variant> variants) {
    this.row = row;
    this.halves = halves;
    this.variants = variants;
    sources = row.sources();
    isCompare = row.format().equals("VOPC");
    results = !isCompare ? row.results() : noResult ? List.of() : row.operations().get(0).results();
    base = baseOpcode(row).variant(halves.suffix + (noResult ? "_nosdst" : ""));
    base.notesIf(noResult && sources.get(0).bits() == 64, "sched=valu64");
  }

  static void define(InstructionRow row, List<Variant> variants, InstructionSet table) {
    InstructionRow newest = row.newest();
    // An operation with one encoding and no other name needs no suffix for its halves either.
    boolean hasHalves =
        variants.stream().anyMatch(variant -> variant.halves() == Halves.TRUE16)
            && !newest.has("only-e32");
    boolean hasPlain = !hasHalves || !(row.has("only-true16") || row.format().equals("VINTERP"));
    // From gfx10, a compare that writes exec has no other result.
    boolean losesResult = row.format().equals("VOPC") && newest.results().isEmpty();
    for (Halves halves : Halves.values()) {
      if (halves == Halves.NONE ? !hasPlain : !hasHalves) {
        continue;
      }
      for (boolean noResult : losesResult ? List.of(false, true) : List.of(false)) {
        List<Variant> served =
            variants.stream()
                .filter(variant -> !hasHalves || variant.halves() == halves)
                .filter(
                    variant ->
                        !losesResult || variant.form().operation.results().isEmpty() == noResult)
                .toList();
        new VectorOpcodes(halves == Halves.NONE ? row : newest, halves, noResult, variants)
            .defineEncodings(served, table);
      }
    }
  }

  /** The opcode without operands or encoding. Floats read the mode, and may raise exceptions. */
  static MirOpcode baseOpcode(InstructionRow row) {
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

  private void defineEncodings(List<Variant> served, InstructionSet table) {
    if (sources.stream().anyMatch(OperandSpec::isLiteral)
        || (row.has("only-e32") && !sources.isEmpty())) {
      // It has one form in each family, even if that has become a long one, so it needs no suffix.
      MirOpcode opcode = table.define(e32(""));
      served.forEach(variant -> variant.link(opcode));
      return;
    }
    for (Encoding encoding : Encoding.values()) {
      if (model(encoding).isPresent()) {
        MirOpcode opcode = table.define(opcode(encoding));
        served.stream()
            .filter(each -> each.encoding() == encoding)
            .forEach(each -> each.link(opcode));
      }
    }
  }

  private MirOpcode opcode(Encoding encoding) {
    return switch (encoding) {
      case E32 -> e32("_e32");
      case E64 -> row.format().equals("VINTERP") ? interpolation() : e64(false);
      case SDWA -> sdwa();
      case DPP -> dpp();
      case E64_DPP -> e64(true);
    };
  }

  /**
   * The form that an encoding's opcode takes its modifiers from. MIR also has opcodes for ways of
   * holding halves that no GPU has in that encoding, which follow the form on halves of registers.
   */
  private Optional<FormBuilder> model(Encoding encoding) {
    List<Variant> all =
        variants.stream().filter(variant -> variant.encoding() == encoding).toList();
    return all.stream()
        .filter(variant -> (variant.halves() == Halves.TRUE16) == (halves == Halves.TRUE16))
        .filter(variant -> variant.form().operation.family().isAtLeast(row.operation().family()))
        .findFirst()
        .or(() -> all.stream().filter(variant -> variant.halves() == Halves.TRUE16).findFirst())
        .map(Variant::form);
  }

  /** gfx11's interpolation from registers. */
  private MirOpcode interpolation() {
    MirOpcode opcode =
        row.opcode(USUAL + " vop3 vinterp vop3-op-sel size=8 reads=m0,exec,mode")
            .variant(halves.suffix);
    opcode.def("vdst=" + register(results.get(0), false));
    for (int i = 0; i < sources.size(); i++) {
      opcode.use("src" + i + "_mods=mods,src" + i + "=" + register(sources.get(i), false));
    }
    return opcode.use("clamp=imm").useIf(row.has("op_sel"), "op_sel=imm").use("wait_exp=imm");
  }

  private MirOpcode e32(String suffix) {
    String format = model(Encoding.E32).orElseThrow().operation.format();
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

  private MirOpcode e64(boolean isDpp) {
    FormBuilder form = model(Encoding.E64).orElseThrow();
    MirOpcode opcode = inLongEncoding(isDpp ? "_e64_dpp" : "_e64").notes("vop3 size=8");
    boolean accumulates = row.has("accumulates");
    if (isDpp && !isCompare && !results.isEmpty()) {
      opcode.use("old=" + register(results.get(0), false) + (accumulates ? "" : "@0"));
    }
    boolean isHidden = row.operation().note("op_sel", "").equals("hidden");
    boolean hasOpSel = (row.has("op_sel") && !isHidden) || halves == Halves.TRUE16;
    for (int i = 0; i < sources.size(); i++) {
      OperandSpec source = sources.get(i);
      opcode.useIf(hasModifiers(i, hasOpSel), "src" + i + "_mods=mods");
      String type =
          isDpp && i == 0 ? register(source, false) : source(source, isDpp ? "inline-" : "", false);
      opcode.use("src" + i + "=" + type);
    }
    accumulate(opcode.useIf(accumulates, "src2_mods=mods"), false);
    for (String field : List.of("clamp", "omod")) {
      opcode.useIf(form.has(field), field + "=imm");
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
    return hasOpSel
        || halves == Halves.TRUE16
        || sources.stream().anyMatch(OperandSpec::holdsFloats);
  }

  /** The short encodings spend a register's top bit on the choice of half. */
  private String register(OperandSpec spec, boolean isShort) {
    if (spec.bits() == 16 && halves != Halves.NONE) {
      String bits = halves == Halves.TRUE16 ? "16" : "32";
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
