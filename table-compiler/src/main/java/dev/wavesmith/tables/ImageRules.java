package dev.wavesmith.tables;

import static dev.wavesmith.tables.Family.GFX10;
import static dev.wavesmith.tables.Family.GFX12;
import static dev.wavesmith.tables.Family.GFX9;
import static dev.wavesmith.tables.Family.GFX90A;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The forms of an image operation. Its data, and an address in one run of registers, may have any
 * of several widths, so only the number of separately named address registers makes a new form.
 */
final class ImageRules {
  private static final OperandSpec VGPR =
      OperandSpec.ofSyntax("operand").with("vgpr").withDwords(1);

  /** What becomes of the data registers. */
  enum Result {
    /** An atomic that does not give the old value. */
    DROPPED,
    USUAL,
    /** A sample that only fetches, and is written with {@code off}. */
    ABSENT;

    boolean existsIn(Operation operation) {
      return switch (this) {
        case DROPPED -> operation.has("atomic");
        case USUAL -> true;
        case ABSENT -> operation.has("optional-result") && operation.family().isAtLeast(GFX10);
      };
    }
  }

  private final Operation operation;
  private final InstructionSet table;
  private final Family family;
  private final List<FormBuilder> forms;

  private ImageRules(Operation operation, InstructionSet table, List<FormBuilder> forms) {
    this.forms = forms;
    this.operation = operation;
    this.table = table;
    family = operation.family();
  }

  static void expand(InstructionRow row, InstructionSet table) {
    for (Result result : Result.values()) {
      List<FormBuilder> forms = new ArrayList<>();
      for (Operation operation : row.where(result::existsIn)) {
        new ImageRules(operation, table, forms).addAddresses(result);
      }
      if (!forms.isEmpty()) {
        new ImageOpcodes(row, result, forms).define(table);
      }
    }
  }

  private void addAddresses(Result result) {
    int fewest = addressDwords(false);
    int most = addressDwords(true);
    if (!family.isAtLeast(GFX12)) {
      // Older assemblers had only powers of two, so these longer runs are accepted too.
      int padded = most == 3 ? 4 : most > 4 && most < 8 ? 8 : most;
      add(
          result,
          List.of(
              VGPR.withDwords(
                  IntStream.concat(IntStream.rangeClosed(fewest, most), IntStream.of(padded))
                      .distinct()
                      .toArray())));
    }
    if (family.isAtLeast(GFX10)) {
      int fields = Math.min(most, family == GFX10 ? 13 : isSampleEncoding() ? 4 : 5);
      for (int count = Math.max(fewest, family.isAtLeast(GFX12) ? 1 : 2); count < fields; count++) {
        FormBuilder form = add(result, Collections.nCopies(count, VGPR));
        // The words do not say how many fields are in use: the decoder starts from the fullest
        // form.
        if (family != GFX10 || count % 4 != 1) {
          form.is("assemble-only");
        }
      }
      List<OperandSpec> fullest = new ArrayList<>(Collections.nCopies(fields - 1, VGPR));
      fullest.add(VGPR.withDwords(IntStream.rangeClosed(1, most - fields + 1).toArray()));
      add(result, fullest);
    }
  }

  /** The fewest or the most registers of an address, over all dimensions and both precisions. */
  private int addressDwords(boolean most) {
    if (!hasSampler()) {
      return most ? 4 : 1;
    }
    int dwords = 0;
    for (String part : operation.list("address")) {
      dwords +=
          switch (part) {
            case "offset", "bias", "compare" -> 1;
            case "gradients" -> most ? 6 : 1;
            case "gradients16" -> most ? 4 : 1;
            case "coordinates" -> most ? 3 : 1;
            case "lod", "clamp" -> most ? 1 : 0;
            default -> throw operation.row().error("unknown address part '" + part + "'");
          };
    }
    return dwords;
  }

  private FormBuilder add(Result result, List<OperandSpec> address) {
    FormBuilder form = start(operation, address.size(), isSampleEncoding(), table);
    forms.add(form);
    form.tagged(MemoryRules.tag(result == Result.USUAL ? "" : "nortn", form.tag));
    operation
        .list("address")
        .forEach(
            part -> form.is("with-" + (List.of("clamp", "mip").contains(part) ? "lod" : part)));
    addData(form, result);
    addAddress(form, address);
    form.operand("srsrc", "s!null:b256");
    if (hasSampler()) {
      form.operand("ssamp", "s!null:b128");
      if (!operation.has("basic")) {
        form.needs("extended-image-insts");
      }
    }
    addModifiers(form, result);
    boolean isSpaced = family == GFX10 || (!family.isAtLeast(GFX12) && result != Result.ABSENT);
    return hasSampler() && address.size() > 1 && isSpaced ? form.is("extra-space") : form;
  }

  /** Starts a form in the layout that has room for this many address operands. */
  static FormBuilder start(
      Operation operation, int addresses, boolean isSample, InstructionSet table) {
    int extraWords = (addresses + 2) / 4;
    String layout = extraWords == 0 ? "MIMG" : "MIMG_" + extraWords;
    if (operation.family().isAtLeast(GFX12)) {
      layout = isSample ? "VSAMPLE" : "VIMAGE";
    }
    return table
        .add(operation, layout)
        .needs("image-insts")
        .pin("extra_words", extraWords)
        .tagged(addresses > 1 ? "nsa" + addresses : "");
  }

  static void addAddress(FormBuilder form, List<OperandSpec> address) {
    if (address.size() > 1) {
      form.word("list_start");
    }
    for (int i = 0; i < address.size(); i++) {
      form.operand(
          "vaddr" + i,
          takesOddAddress(form.operation) ? address.get(i).with("unaligned") : address.get(i));
    }
    if (address.size() > 1) {
      form.word("list_end");
    }
  }

  /** This shows only on gfx90a, in the error for a line that another GPU's form would take. */
  private static boolean takesOddAddress(Operation operation) {
    return operation.family() != GFX90A && (operation.has("store") || operation.has("atomic"));
  }

  private void addData(FormBuilder form, Result result) {
    OperandSpec data = VGPR.with("memory_data");
    if (result == Result.ABSENT) {
      // Its bits are those of a sample into v0.
      form.word("off").is("assemble-only");
    } else if (operation.has("gather")) {
      form.is("gathers").operand("vdata", data.withDwords(2, 4, 5));
    } else if (operation.has("four-samples")) {
      form.is("gathers").operand("vdata", data.withDwords(2, 3, 4, 5));
    } else if (operation.has("atomic")) {
      form.operand(
          "vdata",
          operation.has("compares") ? data.withDwords(2, 3, 4, 5) : data.withDwords(1, 2, 3));
    } else {
      form.operand("vdata", data.withDwords(1, 2, 3, 4, 5));
    }
    if (operation.has("store")) {
      form.is("stores");
    }
    if (operation.has("msaa")) {
      form.is("multisampled");
    }
  }

  private void addModifiers(FormBuilder form, Result result) {
    boolean hasDim = family.isAtLeast(GFX10);
    boolean hasSamplingBits = !family.isAtLeast(GFX12) || isSampleEncoding();
    form.modifier("dmask");
    addIf(hasDim, form, "dim");
    addIf(hasSamplingBits, form, "unorm");
    if (operation.has("atomic")) {
      MemoryRules.addChoosingPolicy(form, result == Result.USUAL);
    } else {
      form.modifier("cpol");
    }
    // gfx9 gave the bit of r128 to a16.
    addIf(!family.isBetween(GFX9, GFX90A), form, "r128");
    if (family.isAtLeast(GFX9)) {
      form.operand(hasDim ? "a16" : "r128", "a16");
    }
    addIf(family != GFX90A, form, "tfe");
    addIf(hasSamplingBits, form, "lwe");
    addIf(!hasDim, form, "da");
    addIf(!operation.has("atomic") && !operation.has("no-d16"), form, "d16");
  }

  private static void addIf(boolean condition, FormBuilder form, String modifier) {
    if (condition) {
      form.modifier(modifier);
    }
  }

  private boolean hasSampler() {
    return operation.has("sample") || operation.has("gather");
  }

  private boolean isSampleEncoding() {
    return family.isAtLeast(GFX12) && (hasSampler() || operation.has("four-samples"));
  }
}
