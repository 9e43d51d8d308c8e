package dev.wavesmith.disasm.lossless;

import dev.wavesmith.disasm.Branches;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.mc.Specifier;
import dev.wavesmith.object.elf.Bytes;
import org.jspecify.annotations.Nullable;

/** Gives expressions to the operands of an area's instructions that stand for places. */
final class Operands {
  /** The branch distance that gfx10.1 gets wrong, and that the assembler therefore pads away. */
  private static final int FAULTY_DISTANCE = 0x3f;

  private static final String NOT_FOLLOWED =
      "\t; A distance here stays a number: check it after an edit.\n";

  private final Program program;
  private final Code code;
  private final Area area;

  Operands(Program program, Code code, Area area) {
    this.program = program;
    this.code = code;
    this.area = area;
  }

  /** The suffix that asks for a relocation of this type, if there is one. */
  static @Nullable String specifierOf(RelocationType type) {
    for (Specifier specifier : Specifier.values()) {
      if (specifier.relocation() == type) {
        return "@" + specifier.spelling();
      }
    }
    return null;
  }

  void symbolize(Rehearsal rehearsal) {
    for (int at = area.instructions.nextSetBit(0);
        at >= 0;
        at = area.instructions.nextSetBit(at + 1)) {
      if (!rehearsal.comesBack(area, at)) {
        continue;
      }
      int size = code.decode(area, at);
      String operation = code.instruction.form().operation();
      if (Branches.isBranch(code.instruction)) {
        branch(at);
      } else if (operation.equals("s_getpc_b64")) {
        if (!PcRelative.follow(program, code, area, at)) {
          area.remark(at, NOT_FOLLOWED);
        }
      } else if (area.references.containsKey((long) at + code.instruction.form().size())) {
        relocatedLiteral(at, size);
      } else if (operation.equals("s_add_pc_i64") && size > code.instruction.form().size()) {
        jump(at, size);
      }
    }
  }

  private void branch(int at) {
    Reference reference = area.referenceAt(at);
    if (reference != null) {
      Name name = reference.name();
      if (reference.type() == RelocationType.REL16
          && name != null
          && name.area != null
          && reference.addend() == 0) {
        area.references.remove((long) at);
        area.operands.put((long) at, name.text());
      }
      return;
    }
    long target = Branches.target(code.instruction, at);
    boolean padded =
        code.target.has(Feature.OFFSET_3F_BUG)
            && code.instruction.get(Branches.OPERAND) == FAULTY_DISTANCE;
    if (padded || target < 0 || target > area.size) {
      area.remark(at, NOT_FOLLOWED);
    } else {
      area.operands.put((long) at, program.localName(area, target));
    }
  }

  private void relocatedLiteral(int at, int size) {
    long position = (long) at + code.instruction.form().size();
    Reference reference = area.referenceAt(position);
    String specifier = reference == null ? null : specifierOf(reference.type());
    if (reference != null
        && specifier != null
        && (reference.name() != null || reference.area() != null)
        && position + reference.type().size() == at + size
        && code.literalSlots().size() == 1) {
      area.references.remove(position);
      area.operands.put((long) at, program.expression(reference, specifier));
    }
  }

  private void jump(int at, int size) {
    int end = at + size;
    if (size - code.instruction.form().size() != Long.BYTES) {
      area.remark(at, NOT_FOLLOWED);
      return;
    }
    long target = end + Bytes.get(area.bytes, end - Long.BYTES, Long.BYTES);
    area.operands.put((long) at, program.label(area, target) + "-" + program.label(area, end));
  }
}
