package dev.wavesmith.codegen.emit;

import dev.wavesmith.isa.Family;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.FormIndex;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterMode;
import dev.wavesmith.isa.opcode.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Finds the forms that encode a MIR opcode on one target. An opcode's operation names a row, and
 * the words of its suffix are those of the form's tag.
 */
final class FormFinder {
  /** Words that tell opcodes apart for the compiler's sake, and leave the encoding as it is. */
  private static final Set<String> UNENCODED =
      Set.of(
          "agpr",
          "exact",
          "ec",
          "opt",
          "vbuffer",
          "gfx9",
          "gfx11",
          "nosdst",
          "mac",
          "twoaddr",
          "threeaddr",
          "tied",
          "w32",
          "w64",
          "f4",
          "f6",
          "f8",
          "16bank",
          "pseudo",
          "const",
          "mode",
          "sideeffects",
          "pad",
          "s",
          "nop");

  private final Target target;
  private final FormIndex index;
  private final Map<Opcode, List<Form>> found = new HashMap<>();
  private final Map<String, Set<String>> tagWords = new HashMap<>();

  FormFinder(Target target) {
    // MIR says for itself whether it holds 16-bit values in halves of registers.
    this.target = target.has(Feature.TRUE16) ? target.with(Feature.REAL_TRUE16, true) : target;
    index = FormIndex.of(Family.of(target));
  }

  /**
   * The forms of an opcode, which differ only in the register files that they take; none if the
   * target lacks it. For a dual-issue pair, the form of each half.
   */
  List<Form> of(Opcode opcode) {
    List<Form> forms = found.get(opcode);
    if (forms == null) {
      forms = opcode.name().startsWith("V_DUAL_") ? pair(opcode) : single(opcode);
      found.put(opcode, forms);
    }
    return forms;
  }

  private List<Form> single(Opcode opcode) {
    String operation = opcode.operation().toLowerCase(Locale.ROOT);
    String suffix = opcode.suffix().toLowerCase(Locale.ROOT);
    if (opcode.indexOf(OperandName.SRSRC) >= 0 && operation.startsWith("image_")) {
      return isForThisFamily(suffix) ? matching(operation, imageWords(opcode, suffix)) : List.of();
    }
    if (!suitsGeneration(opcode, suffix)) {
      return List.of();
    }
    if (opcode.has(Trait.WMMA) || opcode.has(Trait.SWMMAC)) {
      operation += suffix.contains("w32") ? "_w32" : "_w64";
    }
    Set<String> words = words(suffix.replace("e32_dpp", "dpp"));
    if (opcode.has(Trait.MAI) || operation.startsWith("v_mfma")) {
      words.remove("e64");
    }
    // Of the two fields that can hold a lone scalar offset, llc takes the second from gfx90a on.
    if (words.contains("sgpr")
        && !words.contains("imm")
        && target.has(Feature.GFX90A_INSTS)
        && !target.isAtLeast(Generation.GFX10)) {
      words.add("alt");
    }
    List<Form> forms = matching(operation, words);
    // An operation with a single encoding does not name it.
    for (String encoding : List.of("e32", "e64")) {
      if (forms.isEmpty()
          && !words.contains("e32")
          && !words.contains("e64")
          && !words.contains("dpp")) {
        forms = matching(operation, words(suffix + "_" + encoding));
      }
    }
    // Nor does one that exists only on halves of registers say so.
    if (forms.isEmpty() && suffix.isEmpty() && writesHalfRegister(opcode)) {
      forms = matching(operation, words("t16_e32"));
    }
    return forms;
  }

  private boolean writesHalfRegister(Opcode opcode) {
    RegisterClass result =
        opcode.defCount() == 0 ? null : opcode.operand(0).registerClass(RegisterMode.of(target));
    return result != null && result.bits() == Short.SIZE;
  }

  /** Where generations differ in operands but not in tags, each has opcodes of its own. */
  private boolean suitsGeneration(Opcode opcode, String suffix) {
    if (opcode.operation().startsWith("V_CMPX")) {
      return suffix.contains("nosdst") == target.isAtLeast(Generation.GFX10);
    } else if (opcode.has(Trait.WMMA)) {
      // From gfx1170 on, the two halves of a wave no longer hold the same sources.
      return suffix.endsWith("addr") == (Family.of(target) != Family.GFX11);
    }
    return !suffix.contains("vbuffer") || target.isAtLeast(Generation.GFX12);
  }

  private boolean isForThisFamily(String suffix) {
    String last = suffix.substring(suffix.lastIndexOf('_') + 1);
    return switch (Family.of(target)) {
      case GFX6, GFX7 -> !last.startsWith("gfx") && !last.equals("vi");
      case GFX8, GFX9 -> !last.startsWith("gfx") && !last.equals("si");
      case GFX90A, GFX940 -> last.equals("gfx90a");
      case GFX10 -> last.equals("gfx10");
      case GFX11, GFX1170 -> last.equals("gfx11");
      case GFX12, GFX1250 -> last.equals("gfx12");
    };
  }

  private static Set<String> imageWords(Opcode opcode, String suffix) {
    Set<String> words = new HashSet<>(words(suffix));
    words.retainAll(List.of("nortn", "a16"));
    int first = opcode.indexOf(OperandName.VADDR0);
    int addresses = first < 0 ? 1 : opcode.indexOf(OperandName.SRSRC) - first;
    if (addresses > 1) {
      words.add("nsa" + addresses);
    }
    return words;
  }

  /** The name of a pair is V_DUAL_, the first half's opcode, _X_, the second's, and the family. */
  private List<Form> pair(Opcode opcode) {
    String name = opcode.name().toLowerCase(Locale.ROOT);
    if (!name.endsWith(Family.of(target).name().toLowerCase(Locale.ROOT))) {
      return List.of();
    }
    String size = opcode.has(Trait.VOPD3) ? "_e96" : "";
    int middle = opcode.operation().length();
    String second = name.substring(middle + "_x_".length(), name.lastIndexOf(size + "_gfx"));
    List<Form> halves =
        new ArrayList<>(matching(row(name.substring(0, middle)), words("x" + size)));
    halves.addAll(matching(row("v_dual_" + second), words("y" + size)));
    return halves.size() == 2 ? halves : List.of();
  }

  private static String row(String half) {
    return half.replace("_e32", "").replace("_e64", "");
  }

  private List<Form> matching(String operation, Set<String> words) {
    List<Form> forms = new ArrayList<>();
    for (Form form : index.ofOperation(operation)) {
      if ((!form.is(Property.DECODE_ONLY) || words.contains("alt"))
          && wordsOfTag(form.tag()).equals(words)
          && form.isAvailableOn(target)) {
        forms.add(form);
      }
    }
    return forms;
  }

  private Set<String> wordsOfTag(String tag) {
    Set<String> words = tagWords.get(tag);
    if (words == null) {
      words = words(tag);
      tagWords.put(tag, words);
    }
    return words;
  }

  private static Set<String> words(String text) {
    Set<String> words = new HashSet<>();
    for (String word : text.split("_", -1)) {
      if (!word.isEmpty() && !UNENCODED.contains(word)) {
        words.add(word);
      }
    }
    return words;
  }
}
