package dev.wavesmith.tables;

import dev.wavesmith.tables.ImageOpcodes.Encoding;
import dev.wavesmith.tables.mir.MirOpcode;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;

/** The variants of the operations that borrow the image encodings: ray tests and tensor moves. */
final class RayAndTensorRules {
  private RayAndTensorRules() {}

  static void expandRay(InstructionRow row, InstructionSet table) {
    boolean updates = row.has("updates-ray");
    for (boolean half : updates ? List.of(false) : List.of(false, true)) {
      for (Encoding encoding :
          EnumSet.range(updates ? Encoding.GFX12 : Encoding.GFX10, Encoding.GFX12)) {
        MirOpcode opcode = table.define(rayOpcode(row, encoding, half));
        for (Operation operation : row.where(encoding::serves)) {
          addRay(operation, rayAddress(operation, encoding, half), half, table).standsFor(opcode);
        }
      }
    }
  }

  private static MirOpcode rayOpcode(InstructionRow row, Encoding encoding, boolean half) {
    String suffix = (half ? "_a16" : "") + (encoding.fields == 0 ? "_sa" : "") + encoding.suffix;
    MirOpcode opcode = row.opcode(ImageOpcodes.USUAL + "load").variant(suffix);
    opcode.def("vdata=VReg_" + row.results().get(0).bits());
    boolean updates = row.has("updates-ray");
    List<OperandSpec> address = rayAddress(row.operation(), encoding, half);
    for (int i = 0; i < address.size(); i++) {
      String tie = updates && (i == 2 || i == 3) ? "@" + (i - 1) : "";
      opcode.use("vaddr" + i + "=v" + address.get(i).bits() + tie);
    }
    return opcode
        .def(updates ? "ray_origin_out=VReg_96,ray_dir_out=VReg_96" : "")
        .use("srsrc=SReg_128_XNULL")
        .useIf(!updates, "a16=imm")
        .notesIf(encoding == Encoding.GFX12, "-mimg vimage size=12");
  }

  private static List<OperandSpec> rayAddress(
      Operation operation, Encoding encoding, boolean half) {
    // In half precision, the direction and its inverse share three registers.
    List<OperandSpec> parts =
        operation.sources().subList(0, operation.sources().size() - (half ? 1 : 0));
    int dwords = parts.stream().mapToInt(OperandSpec::dwords).sum();
    if (encoding.fields == 0) {
      return List.of(parts.get(0).withDwords(dwords));
    }
    return encoding == Encoding.GFX10_NSA
        ? Collections.nCopies(dwords, parts.get(0).withDwords(1))
        : parts;
  }

  private static FormBuilder addRay(
      Operation operation, List<OperandSpec> address, boolean half, InstructionSet table) {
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
    return form;
  }

  static void expandTensor(InstructionRow row, InstructionSet table) {
    // Two groups of registers describe a tensor of up to two dimensions, and four a larger one.
    for (int groups : List.of(2, 4)) {
      MirOpcode opcode =
          row.opcode("valu fixed-sources tensor-cnt load store never-atomic sched=vmem+lds")
              .variant(groups == 2 ? "_D2" : "")
              .notes("writes=tensorcnt reads=exec,tensorcnt")
              .use("vaddr0=SReg_128_XNULL,vaddr1=SReg_256_XNULL")
              .useIf(groups == 4, "vaddr2=SReg_128_XNULL,vaddr3=SReg_128_XNULL")
              .use("r128=imm,cpol=imm");
      table.define(opcode);
      row.operations().forEach(operation -> addTensor(operation, groups, table).standsFor(opcode));
    }
  }

  private static FormBuilder addTensor(Operation operation, int groups, InstructionSet table) {
    int absent = MemoryRules.nullCode(operation);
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
    return form.modifier("r128").modifier("cpol");
  }
}
