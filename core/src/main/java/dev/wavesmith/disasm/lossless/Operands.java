package dev.wavesmith.disasm.lossless;

import dev.wavesmith.disasm.Branches;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.mc.Specifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives expressions to the operands of an area's instructions that stand for places. */
final class Operands {
  /** The branch distance that gfx10.1 gets wrong, and that the assembler therefore pads away. */
  private static final int FAULTY_DISTANCE = 0x3f;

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

  void labelBranches(Rehearsal rehearsal) {
    for (int at = area.instructions.nextSetBit(0);
        at >= 0;
        at = area.instructions.nextSetBit(at + 1)) {
      if (!Branches.maySteer(area.bytes, at)) {
        continue;
      }
      code.decode(area, at);
      if (Branches.isBranch(code.instruction) && rehearsal.comesBack(area, at)) {
        branch(at);
      } else if (code.instruction.form().operation().equals("s_getpc_b64")) {
        area.pinnable.set(at, rehearsal.comesBack(area, at));
      }
    }
  }

  /** Writes the relocations of literals that no distance has taken. */
  void nameLiterals(Rehearsal rehearsal) {
    for (long position : List.copyOf(area.references.keySet())) {
      int at = (int) area.boundary(position);
      if (area.instructions.get(at) && rehearsal.comesBack(area, at)) {
        relocatedLiteral(at, code.decode(area, at));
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
        area.setOperand(at, name.text());
      }
      return;
    }
    long target = Branches.target(code.instruction, at);
    boolean padded =
        code.target.has(Feature.OFFSET_3F_BUG)
            && code.instruction.get(Branches.OPERAND) == FAULTY_DISTANCE;
    if (!padded && target >= 0 && target <= area.size) {
      area.setOperand(at, program.localName(area, target));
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
      area.setOperand(at, program.expression(reference, specifier));
    }
  }
}
