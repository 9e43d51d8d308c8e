package dev.wavesmith.codegen.late.peephole;

import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.hazard.Timing;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Splits packed 32-bit arithmetic in the shadow of a matrix operation. A packed instruction cannot
 * issue while the matrix unit is busy, but its two halves can.
 */
final class Unpacking {
  private static final List<OperandName> SOURCES =
      List.of(OperandName.SRC0, OperandName.SRC1, OperandName.SRC2);

  /** What else cannot issue beside a matrix operation. */
  private static final List<String> SLOW_OPERATIONS =
      List.of(
          "V_CVT_PK_BF8_F32",
          "V_CVT_PK_FP8_F32",
          "V_QSAD_PK_U16_U8",
          "V_MQSAD_PK_U16_U8",
          "V_MQSAD_U32_U8");

  private Unpacking() {}

  static void unpackBesideMatrixOperations(MachineBlock block, boolean mended) {
    Timing timing = Timing.of(block.function().target());
    Set<MachineInstruction> chosen = new LinkedHashSet<>();
    for (MachineInstruction at = block.first(); at != null && timing != null; at = at.next()) {
      if (isMatrixOperation(at)) {
        choose(at, timing, chosen);
      }
    }
    if (mended) {
      chosen.removeIf(packed -> !halvesCanReadScalars(packed));
    }
    for (MachineInstruction packed : chosen) {
      writeHalf(packed, false);
      writeHalf(packed, true);
      packed.remove();
    }
  }

  private static void choose(
      MachineInstruction matrix, Timing timing, Set<MachineInstruction> chosen) {
    PhysicalRegister result = matrix.operand(0).physical();
    int cyclesLeft = timing.issueCycles(matrix) - 1;
    for (MachineInstruction at = matrix.next(); at != null && result != null; at = at.next()) {
      if (at.has(Trait.META)) {
        continue;
      }
      boolean isPacked = halfOpcode(at) != null;
      cyclesLeft -= isPacked ? 2 : timing.issueCycles(at);
      if (cyclesLeft <= 0
          || at.has(Trait.TERMINATOR)
          || at.reads(result)
          || at.writes(result)
          || (isPacked ? lowHalfClobbersSource(at) : waitsForMatrixUnit(at))) {
        return;
      } else if (isPacked) {
        chosen.add(at);
      }
    }
  }

  private static boolean waitsForMatrixUnit(MachineInstruction instruction) {
    String operation = instruction.opcode().operation();
    return instruction.has(Trait.TRANS)
        || instruction.has(Trait.DOT)
        || isMatrixOperation(instruction)
        || (operation.startsWith("V_PK_") && !operation.endsWith("IMUM3_F16"))
        || SLOW_OPERATIONS.contains(operation);
  }

  static boolean isMatrixOperation(MachineInstruction instruction) {
    return instruction.has(Trait.MAI) && !instruction.opcode().operation().startsWith("V_ACCVGPR");
  }

  private static @Nullable Opcode halfOpcode(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.V_PK_ADD_F32 -> Opcode.of(Op.V_ADD_F32_e64);
      case Op.V_PK_MUL_F32 -> Opcode.of(Op.V_MUL_F32_e64);
      case Op.V_PK_FMA_F32 -> Opcode.of(Op.V_FMA_F32_e64);
      default -> null;
    };
  }

  private static boolean lowHalfClobbersSource(MachineInstruction packed) {
    for (OperandName name : SOURCES) {
      Operand source = packed.operand(name);
      if (source != null
          && source.physical() != null
          && half(source, selectsHigh(source, true)) == half(packed.operand(0), false)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether each half can name what it takes from the sources that are no VGPRs. The high word of a
   * constant is not that constant, and an instruction reads one SGPR at most.
   */
  private static boolean halvesCanReadScalars(MachineInstruction packed) {
    for (boolean high : new boolean[] {false, true}) {
      PhysicalRegister scalar = null;
      for (OperandName name : SOURCES) {
        Operand source = packed.operand(name);
        PhysicalRegister register = source == null ? null : source.physical();
        if (source == null || (register != null && register.isVector())) {
          continue;
        }
        if (register == null) {
          if (selectsHigh(source, high) && !(source.isImmediate() && source.immediate() == 0)) {
            return false;
          }
          continue;
        }
        PhysicalRegister word = half(source, selectsHigh(source, high));
        if (scalar != null && scalar != word) {
          return false;
        }
        scalar = word;
      }
    }
    return true;
  }

  private static void writeHalf(MachineInstruction packed, boolean high) {
    InstructionBuilder builder =
        InstructionBuilder.before(packed, Objects.requireNonNull(halfOpcode(packed)))
            .flags(packed.flags())
            .def(half(packed.operand(0), high));
    for (OperandName name : SOURCES) {
      Operand source = packed.operand(name);
      if (source == null) {
        continue;
      }
      boolean negates =
          (modifiers(source) & (high ? SourceModifier.NEG_HI : SourceModifier.NEG)) != 0;
      builder.immediate(negates ? SourceModifier.NEG : 0);
      if (source.physical() == null) {
        builder.add(source.copy());
      } else {
        boolean isReadAgain = !high && selectsHigh(source, false) == selectsHigh(source, true);
        builder.use(
            half(source, selectsHigh(source, high)),
            source.isKill() && !isReadAgain ? Operand.KILL : 0);
      }
    }
    builder.add(Objects.requireNonNull(packed.operand(OperandName.CLAMP)).copy()).immediate(0);
  }

  private static long modifiers(Operand source) {
    MachineInstruction instruction = source.instruction();
    return instruction.operand(instruction.indexOf(source) - 1).immediate();
  }

  private static boolean selectsHigh(Operand source, boolean forHighResult) {
    return (modifiers(source) & (forHighResult ? SourceModifier.OP_SEL_HI : SourceModifier.OP_SEL))
        != 0;
  }

  private static PhysicalRegister half(Operand pair, boolean high) {
    int first = pair.requirePhysical().firstUnit();
    return Objects.requireNonNull(PhysicalRegister.covering(high ? first + 2 : first, 2));
  }
}
