package dev.wavesmith.codegen.late;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;

/** The registers and the scalar opcodes for masks of one wave size. */
public record LaneMask(
    PhysicalRegister exec,
    PhysicalRegister vcc,
    Opcode move,
    Opcode select,
    Opcode and,
    Opcode andNot) {

  public static LaneMask of(Target target) {
    boolean narrow = target.isWave32();
    return new LaneMask(
        narrow ? PhysicalRegister.EXEC_LO : PhysicalRegister.EXEC,
        narrow ? PhysicalRegister.VCC_LO : PhysicalRegister.VCC,
        Opcode.of(narrow ? Op.S_MOV_B32 : Op.S_MOV_B64),
        Opcode.of(narrow ? Op.S_CSELECT_B32 : Op.S_CSELECT_B64),
        Opcode.of(narrow ? Op.S_AND_B32 : Op.S_AND_B64),
        Opcode.of(narrow ? Op.S_ANDN2_B32 : Op.S_ANDN2_B64));
  }
}
