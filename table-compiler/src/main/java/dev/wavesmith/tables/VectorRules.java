package dev.wavesmith.tables;

import static dev.wavesmith.tables.SourceModifiers.ABS;
import static dev.wavesmith.tables.SourceModifiers.NEG;
import static dev.wavesmith.tables.SourceModifiers.OP_SEL;
import static dev.wavesmith.tables.SourceModifiers.OP_SEL_HI;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The forms of a vector ALU operation: the 32-bit and 64-bit encodings, each also with DPP, and
 * SDWA. From gfx11 an operation on 16-bit values has all of them twice: on register halves (true16)
 * and on whole registers (fake16).
 */
final class VectorRules {
  /** How 16-bit values are held. */
  enum Halves {
    /** In whole registers, before gfx11; or there are none. */
    NONE(""),
    /** In halves of registers. */
    TRUE16("_t16"),
    /** In whole registers, on GPUs that could address halves. */
    FAKE16("_fake16");

    final String suffix;

    Halves(String suffix) {
      this.suffix = suffix;
    }
  }

  enum Encoding {
    E32,
    E64,
    SDWA,
    DPP,
    E64_DPP
  }

  /** A form, with the choices that made it. */
  record Variant(Halves halves, Encoding encoding, Dpp dpp, FormBuilder form) {
    void link(MirOpcode opcode) {
      if (form.properties.contains("decode-only")) {
        form.liftsTo(opcode);
      } else {
        dpp.link(form, opcode);
      }
    }
  }

  private final List<Variant> variants;
  private final Operation operation;
  private final InstructionSet table;
  private final Family family;
  private final Halves halves;
  private final List<OperandSpec> results;
  private final List<OperandSpec> sources;

  private VectorRules(
      Operation operation, InstructionSet table, Halves halves, List<Variant> variants) {
    this.variants = variants;
    this.operation = operation;
    this.table = table;
    this.halves = halves;
    family = operation.family();
    results = operation.results();
    sources =
        operation.operands(
            halves == Halves.TRUE16 && operation.has("true16-sources")
                ? "true16-sources"
                : "sources");
  }

  static void expand(InstructionRow row, InstructionSet table) {
    List<Variant> variants = new ArrayList<>();
    for (Operation operation : row.operations()) {
      boolean hasHalves =
          operation.family().isAtLeast(Family.GFX11)
              && operation.flag(
                  "true16", operation.operands().stream().anyMatch(OperandSpec::isHalf));
      new VectorRules(operation, table, hasHalves ? Halves.TRUE16 : Halves.NONE, variants)
          .addForms();
      if (hasHalves && !operation.has("only-true16")) {
        new VectorRules(operation, table, Halves.FAKE16, variants).addForms();
      }
    }
    VectorOpcodes.define(row, variants, table);
  }

  private Stream<OperandSpec> operands() {
    return Stream.concat(results.stream(), sources.stream());
  }

  private boolean isFormat(String format) {
    return operation.format().equals(format);
  }

  private boolean hasE32() {
    return isFormat("VOP1") || isFormat("VOP2") || isFormat("VOPC");
  }

  private boolean hasE64() {
    return !hasE32() || has("e64", true);
  }

  /** An operation with a literal of its own, or one noted so, has the 32-bit encoding only. */
  private boolean has(String variant, boolean byRule) {
    boolean onlyE32 =
        operation.has("only-e32") || sources.stream().anyMatch(OperandSpec::isLiteral);
    return operation.flag(variant, byRule && !onlyE32);
  }

  private int widest() {
    return operands()
        .filter(operand -> operand.allows("vgpr"))
        .mapToInt(OperandSpec::dwords)
        .max()
        .orElse(1);
  }

  private void addForms() {
    boolean narrow = widest() == 1;
    boolean wideDpp = widest() == 2 && !isFormat("VOPC");
    boolean hasWideDpp = family.isBetween(Family.GFX8, Family.GFX940) || family == Family.GFX1250;
    if (hasE32()) {
      addShort(Dpp.NONE);
    }
    if (hasE64()) {
      addLong(Dpp.NONE);
    }
    if (has(
        "sdwa",
        hasE32()
            && narrow
            && family.isBetween(Family.GFX8, Family.GFX10)
            && !operation.has("accumulates"))) {
      addSdwa(operation.has("no-dst_sel") ? "-" : "s");
      if (operation.has("no-dst_sel")) {
        // LLVM prints a sext on the source of these conversions, but does not read one.
        addSdwa("s").is("decode-only");
      }
    }
    boolean hasDpp = family.isAtLeast(isFormat("VOPC") ? Family.GFX11 : Family.GFX8);
    if (has("dpp", hasE32() && (narrow ? hasDpp : wideDpp && hasWideDpp))) {
      Dpp.kinds(operation, isDoublePrecision()).forEach(this::addShort);
    }
    if (has(
        "e64-dpp",
        !isFormat("VINTERP")
            && (narrow ? family.isAtLeast(Family.GFX11) : wideDpp && family == Family.GFX1250))) {
      Dpp.kinds(operation, isDoublePrecision()).forEach(this::addLong);
    }
  }

  /** Whether it runs on the double-precision ALU, which only some GPUs can feed through DPP. */
  private boolean isDoublePrecision() {
    return (widest() > 1 && family.isAtLeast(Family.GFX90A)) || operation.has("dp-alu");
  }

  private FormBuilder start(
      Encoding encoding, Dpp dpp, String layout, String variant, String suffix) {
    FormBuilder form = table.add(operation, layout);
    variants.add(new Variant(halves, encoding, dpp, form));
    form.variant = variant;
    form.suffix = suffix;
    if (halves != Halves.NONE) {
      // LLVM also answers to the names of its two MIR opcodes.
      form.names.addAll(List.of(operation.name() + "_t16", operation.name() + "_fake16"));
    }
    if (halves == Halves.TRUE16) {
      form.is("true16").needs("real-true16").tagged("t16_");
    } else if (halves == Halves.FAKE16) {
      form.is("fake16").tagged("fake16_");
    }
    return form;
  }

  private String suffix(String suffix) {
    return operation.flag("suffix", hasE32() && hasE64()) ? suffix : "";
  }

  private void addShort(Dpp dpp) {
    String dppSuffix = isFormat("VOPC") || sources.isEmpty() ? "" : "_dpp";
    FormBuilder form =
        dpp == Dpp.NONE
            ? start(Encoding.E32, dpp, operation.format(), "plain", suffix("_e32"))
            : start(Encoding.DPP, dpp, operation.format() + dpp.layoutSuffix, "dpp", dppSuffix);
    form.tag += dpp == Dpp.NONE ? "e32" : dpp.tag;
    if (!family.isAtLeast(Family.GFX8) && operation.has("name")) {
      form.names.remove(operation.name()); // A later GPU's name stands for the long form only.
    }
    addShortResults(form);
    int index = 0;
    for (OperandSpec source : sources) {
      if (source.isLaneMask()) {
        addVcc(form.is("reads-vcc"));
      } else if (source.isLiteral()) {
        form.operand("imm", source);
      } else {
        boolean anySource = (index == 0 && dpp == Dpp.NONE) || !source.allows("vgpr");
        OperandSpec operand =
            inShortField(
                anySource ? source : dpp == Dpp.NONE ? source.vgprOnly() : acrossLanes(source));
        SourceModifiers.addSource(
            form, "src" + index++, operand, dpp == Dpp.ROWS ? dppModifiers(source) : "-", 0);
      }
    }
    dpp.addControls(form, isDoublePrecision());
  }

  private static OperandSpec acrossLanes(OperandSpec source) {
    return source.dwords() > 1 ? source.vgprOnly().with("wide_dpp") : source.vgprOnly();
  }

  private void addShortResults(FormBuilder form) {
    for (OperandSpec result : results) {
      if (result.isLaneMask()) {
        addVcc(form);
      } else {
        form.operand("vdst", inShortField(result));
      }
    }
  }

  private void addVcc(FormBuilder form) {
    form.word("vcc");
    boolean carries = results.size() > 1;
    if (family.isAtLeast(Family.GFX10)
        || (form.variant.equals("plain")
            && (!carries || (family.isAtLeast(Family.GFX9) && sources.size() == 2)))) {
      form.is("vcc-optional");
    }
  }

  /** A short field picks the half with its top bit, so it reaches the first 128 VGPRs only. */
  private OperandSpec inShortField(OperandSpec operand) {
    return halves != Halves.NONE && operand.isHalf() ? halved(operand).with("low128") : operand;
  }

  private OperandSpec halved(OperandSpec operand) {
    return halves == Halves.TRUE16 && operand.isHalf() && operand.allows("vgpr")
        ? operand.with("half")
        : operand;
  }

  private String dppModifiers(OperandSpec source) {
    String kind = longModifiers(source);
    return !hasE64() && source.type().contains("f16") ? "f" : kind;
  }

  private String longModifiers(OperandSpec source) {
    String noted = source.modifiers();
    if (noted.isEmpty() && source.isFloat()) {
      return isFormat("VINTERP") ? "n" : "f";
    }
    boolean besideOthers =
        sources.stream().anyMatch(OperandSpec::isFloat)
            || (family.isAtLeast(Family.GFX11) && hasOpSel());
    // A truth table lies where the neg and abs bits would.
    boolean keepsBits = halves == Halves.TRUE16 && !operation.has("bitop3");
    if (noted.isEmpty() || (noted.equals("-") && keepsBits)) {
      return besideOthers ? "i" : "-";
    }
    return isFormat("VINTERP") ? "n" : noted;
  }

  private boolean hasOpSel() {
    return operation.has("op_sel") || halves == Halves.TRUE16;
  }

  private void addLong(Dpp dpp) {
    boolean carries = results.size() > 1;
    String layout =
        isFormat("VINTERP") ? "VINTERP" : (carries ? "VOP3B" : "VOP3") + dpp.layoutSuffix;
    FormBuilder form =
        dpp == Dpp.NONE
            ? start(Encoding.E64, dpp, layout, operation.note("variant", "e64"), suffix("_e64"))
            : start(Encoding.E64_DPP, dpp, layout, "e64_dpp", "_e64_dpp");
    form.tag += dpp == Dpp.NONE ? "e64" : "e64_" + dpp.tag;
    form.is("long").pin("op", longOpcode());
    for (OperandSpec result : results) {
      // A compare has no vector result, and keeps its mask in that field.
      form.operand(carries && result.isLaneMask() ? "sdst" : "vdst", halved(result));
    }
    if (results.isEmpty() && isFormat("VOPC")) {
      form.fill("vdst", 0xff, 0x7e); // exec_lo
    }
    boolean selects =
        (operation.flag("op_sel", hasOpSel()) && !operation.note("op_sel", "").equals("ignored"))
            || isFormat("VINTERP");
    addLongSources(form, dpp, selects);

    if (operation.has("accumulates")) {
      form.is("accumulates")
          .use("src2_mods", hasOpSel() && halves == Halves.NONE ? NEG | ABS | OP_SEL : 0);
    }
    if (layout.startsWith("VOP3")
        && !carries
        && family.isAtLeast(Family.GFX8)
        && !operation.has("bitop3")
        && !(operation.has("byte_sel") && dpp == Dpp.NONE)
        && halves != Halves.TRUE16
        && !selects) {
      form.ignore("14:11"); // op_sel, where it is not an operand
    }
    addLongModifiers(form);
    dpp.addControls(form, isDoublePrecision());
  }

  private void addLongSources(FormBuilder form, Dpp dpp, boolean selects) {
    for (int index = 0; index < sources.size(); index++) {
      OperandSpec source = sources.get(index);
      if (source.isLaneMask()) {
        form.operand("src" + index, source);
      } else {
        OperandSpec operand =
            dpp == Dpp.NONE ? source : index == 0 ? acrossLanes(source) : source.without("literal");
        int selectBits =
            !selects ? 0 : index == 0 && !isFormat("VOPC") ? OP_SEL | OP_SEL_HI : OP_SEL;
        if (operation.is("dot") && source.type().startsWith("pk_")) {
          selectBits &= OP_SEL_HI;
          form.ignore("12:11");
        }
        if (operation.has("byte_sel")) {
          selectBits &= sources.size() == 1 ? OP_SEL_HI : OP_SEL;
        }
        SourceModifiers.addSource(
            form, "src" + index, halved(operand), longModifiers(source), selectBits);
      }
    }
  }

  private int longOpcode() {
    int vop1Start = family.isBetween(Family.GFX8, Family.GFX940) ? 0x140 : 0x180;
    return operation.opcode() + (isFormat("VOP1") ? vop1Start : isFormat("VOP2") ? 0x100 : 0);
  }

  private boolean hasFloatResult() {
    return !results.isEmpty() && results.get(0).isFloat();
  }

  private void addLongModifiers(FormBuilder form) {
    if (isFormat("VINTERP")) {
      form.modifier("clamp");
    }
    if (operation.has("bitop3")) {
      form.modifier("bitop3");
    }
    if (operation.flag("op_sel", hasOpSel()) && !operation.note("op_sel", "").equals("hidden")) {
      form.modifier("op_sel");
    }
    if (isFormat("VINTERP")) {
      form.modifier("wait_exp").is("unlisted-halves");
      return;
    }
    if (operation.has("byte_sel")) {
      form.operand(sources.size() == 1 ? "src_byte_sel" : "byte_sel", "byte_sel");
    }
    if (operation.has("scale_sel")) {
      form.modifier("scale_sel");
    }
    if (operation.has("fi")) {
      form.operand("swap_bound_ctrl", "bound_ctrl").operand("swap_fi", "fi");
    }
    boolean isFloat = hasFloatResult() || sources.stream().anyMatch(OperandSpec::isFloat);
    if (operation.flag("clamp", isFloat)) {
      form.modifier("clamp");
      if (results.isEmpty() || !results.get(0).type().contains("f")) {
        form.is("integer-clamp");
      }
    }
    if (operation.flag("omod", hasFloatResult())) {
      addOmod(form);
    }
  }

  /** Every manual says that omod does nothing to an integer, and from RDNA3 on to packed halves. */
  private void addOmod(FormBuilder form) {
    form.modifier("omod");
    String type = results.isEmpty() ? "" : results.get(0).type();
    if (type.matches("b\\d+") || (type.matches("pk_b?f16") && family.isAtLeast(Family.GFX11))) {
      form.is("ignores-omod");
    }
  }

  private FormBuilder addSdwa(String integerModifiers) {
    boolean compares = isFormat("VOPC");
    boolean isGfx8 = family == Family.GFX8;
    FormBuilder form =
        start(
            Encoding.SDWA,
            Dpp.NONE,
            operation.format() + "_SDWA",
            "sdwa",
            (compares && isGfx8) || operation.has("no-suffix") ? "" : "_sdwa");
    form.is("sdwa").tagged("sdwa");
    if (operation.has("accumulates")) {
      form.is("accumulates");
    }
    if (compares && !isGfx8 && !results.isEmpty()) {
      form.operand("sdst", results.get(0).with("vcc_is_zero"));
    } else {
      addShortResults(form);
    }
    int count = addSdwaSources(form, isGfx8, integerModifiers);
    if (count > 0 && (!compares || isGfx8)) {
      form.modifier("clamp");
    }
    if (!isGfx8
        && (hasFloatResult() || (operation.has("omod") && results.get(0).type().contains("_f")))) {
      addOmod(form);
    }
    if (operation.has("no-dst_sel")) {
      form.pin("dst_sel", 6).fill("dst_unused", 0); // DWORD
    } else if (count > 0 && !compares) {
      form.modifier("dst_sel").modifier("dst_unused");
    }
    for (int index = 0; index < count; index++) {
      form.modifier("src" + index + "_sel");
    }
    return form;
  }

  /** Returns the number of sources that can select a part of their register. */
  private int addSdwaSources(FormBuilder form, boolean isGfx8, String integerModifiers) {
    int count = 0;
    for (OperandSpec source : sources) {
      if (source.isLaneMask()) {
        addVcc(form.is("reads-vcc"));
      } else {
        OperandSpec operand =
            isGfx8 ? source.vgprOnly() : source.with("scalar", "inline").without("literal");
        if (source.type().equals("pk_f16")) {
          operand = operand.with("sext"); // LLVM takes sext here, and drops it.
        }
        boolean isFloat =
            source.modifiers().isEmpty() ? source.isFloat() : source.modifiers().equals("f");
        SourceModifiers.addSource(
            form, "src" + count++, operand, isFloat ? "f" : integerModifiers, 0);
      }
    }
    return count;
  }
}
