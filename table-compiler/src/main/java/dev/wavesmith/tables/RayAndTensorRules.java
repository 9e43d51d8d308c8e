package dev.wavesmith.tables;

import java.util.Collections;
import java.util.List;

/** The forms of the operations that borrow the image encodings: ray tests and tensor moves. */
final class RayAndTensorRules {
  private RayAndTensorRules() {}

  static void expandRay(Operation operation, FormTable table) {
    List<OperandSpec> parts = operation.sources();
    addRays(operation, parts, false, table);
    if (!operation.has("updates-ray")) {
      // In half precision, the direction and its inverse share three registers.
      addRays(operation, parts.subList(0, parts.size() - 1), true, table);
    }
  }

  private static void addRays(
      Operation operation, List<OperandSpec> parts, boolean half, FormTable table) {
    int dwords = parts.stream().mapToInt(OperandSpec::dwords).sum();
    OperandSpec first = parts.get(0);
    if (!operation.family().isAtLeast(Family.GFX12)) {
      addRay(operation, List.of(first.withDwords(dwords)), half, table);
    }
    addRay(
        operation,
        operation.family() == Family.GFX10
            ? Collections.nCopies(dwords, first.withDwords(1))
            : parts,
        half,
        table);
  }

  private static void addRay(
      Operation operation, List<OperandSpec> address, boolean half, FormTable table) {
    FormBuilder form = ImageRules.start(operation, address.size(), false, table);
    form.tagged(MemoryRules.tag(half ? "a16" : "", form.tag))
        .operand("vdata", operation.results().get(0));
    ImageRules.addAddress(form, address);
    form.operand("srsrc", "s!null:b128")
        .pin("dmask", 0xf)
        .pin("unorm", 1)
        .pin("r128", 1)
        .pin("a16", half ? 1 : 0);
    if (!operation.has("updates-ray")) {
      (half ? form.is("half-address") : form).modifier("a16");
    }
  }

  static void expandTensor(Operation operation, FormTable table) {
    int absent = MemoryRules.nullCode(operation);
    // Two groups of registers describe a tensor of up to two dimensions, and four a larger one.
    for (int groups : List.of(2, 4)) {
      FormBuilder form = table.add(operation, "VIMAGE").tagged(groups == 2 ? "d2" : "");
      operation
          .sources()
          .subList(0, groups)
          .forEach(group -> form.operand(group.role(), group.with("no_null")));
      for (int unused = groups; unused < 4; unused++) {
        form.pin("vaddr" + unused, absent);
      }
      // The hardware reads none of these fields, and AMD's own assembler leaves them zero.
      form.fill("vaddr4", absent).fill("dmask", 1).fill("dim", 1);
      form.modifier("r128").modifier("cpol");
    }
  }
}
