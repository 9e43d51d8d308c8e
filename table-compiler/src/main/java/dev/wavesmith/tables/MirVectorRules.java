package dev.wavesmith.tables;

import dev.wavesmith.tables.MirRow.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The MIR opcodes of VOP1, VOP2, VOPC and VOP3 rows: one for each encoding (e32, e64, DPP, SDWA),
 * in each way of holding 16-bit values.
 */
final class MirVectorRules {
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
  private final List<Spec> sources;
  private final List<Spec> results;
  private final boolean isCompare;
  private final List<MirOpcode> opcodes;

  private MirVectorRules(MirRow row, Halves halves, boolean noResult, List<MirOpcode> opcodes) {
    this.row = row;
    this.halves = halves;
    this.opcodes = opcodes;
    sources = row.sources();
    isCompare = row.rowFormat().equals("VOPC");
    results = !isCompare ? row.results() : noResult ? List.of() : row.in("gfx6").results();
    base = baseOpcode(row).variant(halves.suffix + (noResult ? "_nosdst" : ""));
    base.notesIf(noResult && sources.get(0).bits() == 64, "sched=valu64");
  }

  static List<MirOpcode> of(MirRow row) {
    List<MirOpcode> opcodes = new ArrayList<>();
    MirRow newest = row.newest();
    boolean hasHalves =
        newest.isAtLeast("gfx11")
            && !newest.has("no-true16")
            && !newest.has("only-e32")
            && operands(newest).anyMatch(spec -> spec.bits() == 16);
    for (Halves halves : Halves.values()) {
      if (halves == Halves.PLAIN ? !row.has("only-true16") || !hasHalves : hasHalves) {
        MirRow view = halves == Halves.PLAIN ? row : newest;
        new MirVectorRules(view, halves, false, opcodes).addEncodings();
        if (row.rowFormat().equals("VOPC") && newest.results().isEmpty()) {
          new MirVectorRules(view, halves, true, opcodes).addEncodings();
        }
      }
    }
    return opcodes;
  }

  /** The opcode without operands or encoding. Floats read the mode, and may raise exceptions. */
  static MirOpcode baseOpcode(MirRow row) {
    boolean readsFloat = !row.sources().isEmpty() && row.sources().get(0).isFloat();
    boolean isFloat = readsFloat || row.results().stream().anyMatch(Spec::isFloat);
    String floats = (isFloat ? " reads=mode,exec" : "") + (readsFloat ? " fp-exception" : "");
    if (!row.rowFormat().equals("VOPC")) {
      return row.opcode(USUAL + floats + (row.has("dot") ? " dot" : ""));
    }
    boolean isWide = row.sources().get(0).bits() == 64;
    return row.opcode(
        USUAL
            + (row.named(".*_class_.*") ? "" : floats + " compare commutes")
            + (row.named("v_cmps?x_.*") ? " writes=exec" : "")
            + (!isWide ? "" : readsFloat ? " sched=double-add" : " sched=valu64"));
  }

  private static Stream<Spec> operands(MirRow row) {
    return Stream.concat(row.results().stream(), row.sources().stream());
  }

  private void addEncodings() {
    boolean hasLiteral = sources.stream().anyMatch(source -> source.file().equals("k"));
    if (hasLiteral || (row.has("only-e32") && !operands(row).toList().isEmpty())) {
      opcodes.add(e32(""));
      return;
    }
    boolean isWide = operands(row).anyMatch(spec -> spec.bits() > 32);
    boolean hasDpp = !(isCompare && isWide) && operands(row).allMatch(spec -> spec.bits() <= 64);
    if (inSomeFamily(MirVectorRules::isShort)) {
      opcodes.add(e32("_e32"));
      if (hasDpp && inSomeFamily(view -> allows(view, "dpp") && isShort(view))) {
        opcodes.add(dpp());
      }
      if (inSomeFamily(view -> view.has("sdwa") || (!isWide && mayHaveSdwa(view)))) {
        opcodes.add(sdwa());
      }
    }
    opcodes.add(e64(false));
    if (hasDpp && inSomeFamily(view -> allows(view, "e64-dpp") && mayHaveE64Dpp(view, isWide))) {
      opcodes.add(e64(true));
    }
  }

  private boolean inSomeFamily(Predicate<MirRow> test) {
    return row.views().stream()
        .anyMatch(view -> (halves == Halves.PLAIN || view.isAtLeast("gfx11")) && test.test(view));
  }

  private static boolean allows(MirRow view, String encoding) {
    return view.isAtLeast("gfx8") && !view.has("no-" + encoding) && !view.has("only-e32");
  }

  private static boolean isShort(MirRow view) {
    return !view.format().equals("VOP3");
  }

  private static boolean mayHaveSdwa(MirRow view) {
    return allows(view, "sdwa") && isShort(view) && !view.isAtLeast("gfx11") && !view.has("dot");
  }

  private static boolean mayHaveE64Dpp(MirRow view, boolean isWide) {
    return view.isAtLeast(isWide ? "gfx1250" : "gfx11");
  }

  private MirOpcode e32(String suffix) {
    String format = row.rowFormat().equals("VOP3") ? "VOP2" : row.rowFormat();
    MirOpcode opcode = inShortEncoding(suffix).notes("size=4 " + format.toLowerCase(Locale.ROOT));
    int number = 0;
    for (Spec source : sources) {
      if (source.file().equals("k")) {
        opcode.use("imm=literal-b" + source.bits());
      } else if (!source.isMask()) {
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
    for (int i = 0; i < sources.size() && !sources.get(i).isMask(); i++) {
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
    for (int i = 0; i < sources.size() && !sources.get(i).isMask(); i++) {
      String constant = sources.get(i).constant();
      opcode.use("src" + i + "_mods=mods,src" + i + "=vs32:inline-" + constant);
      selectors.append("src").append(i).append("_sel=imm,");
    }
    boolean hasResult = !results.isEmpty();
    if (isCompare && hasResult && !base.has("compare")) {
      opcode.writes.add(0, "vcc");
    }
    return accumulate(opcode, false)
        .useIf(hasResult, "clamp=imm")
        .useIf(hasResult && results.get(0).isFloat(), "omod=imm")
        .useIf(hasResult && !isCompare, "dst_sel=imm,dst_unused=imm")
        .use(selectors.toString())
        .notes("sdwa size=8")
        .notesIf(isCompare, "-commutes")
        .notesIf(isCompare && !base.writes.isEmpty(), "convergent");
  }

  private MirOpcode e64(boolean isDpp) {
    MirOpcode opcode = inLongEncoding(isDpp ? "_e64_dpp" : "_e64").notes("vop3 size=8");
    boolean accumulates = row.has("accumulates");
    if (isDpp && !isCompare && !results.isEmpty()) {
      opcode.use("old=" + register(results.get(0), false) + (accumulates ? "" : "@0"));
    }
    boolean hasOpSel = row.has("op_sel") || halves == Halves.TRUE;
    for (int i = 0; i < sources.size(); i++) {
      Spec source = sources.get(i);
      opcode.useIf(hasModifiers(i, hasOpSel), "src" + i + "_mods=mods");
      String type =
          isDpp && i == 0 ? register(source, false) : source(source, isDpp ? "inline-" : "", false);
      opcode.use("src" + i + "=" + type);
    }
    accumulate(opcode.useIf(accumulates, "src2_mods=mods"), false);
    boolean floatResult = results.stream().anyMatch(spec -> spec.isFloat() && !spec.isPacked());
    boolean anyFloat = floatResult || sources.stream().anyMatch(Spec::isFloat);
    opcode
        .useIf(row.has("clamp") || (anyFloat && !row.has("no-clamp")), "clamp=imm")
        .useIf(row.has("omod") || (floatResult && !row.has("no-omod")), "omod=imm");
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
    for (Spec result : results) {
      if (result.isMask()) {
        opcode.writes.add(0, "vcc");
      } else {
        opcode.def("vdst=" + register(result, true));
      }
    }
    if (sources.stream().anyMatch(Spec::isMask)) {
      opcode.reads.add(0, "vcc");
    }
    return opcode;
  }

  private MirOpcode inLongEncoding(String suffix) {
    MirOpcode opcode = base.variant(suffix);
    String early = row.has("early-result") || row.named("v_cvt_scale.*pk(8|16|32)_.*") ? "!" : "";
    for (Spec result : results) {
      opcode.def(result.isMask() ? "sdst=lanes" : "vdst=" + register(result, false) + early);
    }
    return opcode;
  }

  private MirOpcode accumulate(MirOpcode opcode, boolean isShort) {
    return row.has("accumulates")
        ? opcode.use("src2=" + register(results.get(0), isShort) + "@0")
        : opcode;
  }

  private boolean hasModifiers(int index, boolean hasOpSel) {
    Spec source = sources.get(index);
    if (source.isMask() || !source.modifiers().isEmpty()) {
      return !source.isMask() && !source.modifiers().equals("-");
    }
    return hasOpSel || halves == Halves.TRUE || sources.stream().anyMatch(Spec::isFloat);
  }

  /** The short encodings spend a register's top bit on the choice of half. */
  private String register(Spec spec, boolean isShort) {
    if (spec.bits() == 16 && halves != Halves.PLAIN) {
      String bits = halves == Halves.TRUE ? "16" : "32";
      return isShort ? "VGPR_" + bits + "_Lo128" : "v" + bits;
    }
    return switch (spec.file()) {
      case "s" -> spec.text().contains("!m0") ? "SReg_32_XM0" : "SReg_32_XEXEC";
      case "a" -> "a" + spec.registerBits();
      default -> spec.text().contains("+lds") ? "VRegOrLds_32" : "v" + spec.registerBits();
    };
  }

  private String source(Spec spec, String restriction, boolean isShort) {
    String constant = ":" + restriction + spec.constant();
    return switch (spec.file()) {
      case "mask" -> "lanes-xexec";
      case "s*" -> "s32" + constant;
      case "si" -> "s32:inline-" + spec.constant();
      case "*" -> register(spec, isShort).replace("VGPR", "VS").replace("v", "vs") + constant;
      default -> register(spec, isShort);
    };
  }
}
