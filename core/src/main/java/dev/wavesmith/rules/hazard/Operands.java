package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import org.jspecify.annotations.Nullable;

/** Picks the register operands through which an instruction takes part in a hazard. */
final class Operands {
  private enum Part {
    NONE,
    ALL,
    WRITES,
    READS,
    RESULTS,
    SOURCES,
    NAMED,
    FACTORS,
    RESULT_AND_FACTORS
  }

  /** A set of registers. */
  enum Bank {
    ANY,
    VGPR,
    AGPR,
    VECTOR,
    SCALAR,
    VCC,
    EXEC;

    boolean has(PhysicalRegister register) {
      return switch (this) {
        case ANY -> true;
        case VGPR -> register.file() == RegisterFile.VGPR;
        case AGPR -> register.file() == RegisterFile.AGPR;
        case VECTOR -> register.isVector();
        case SCALAR ->
            register == PhysicalRegister.SCC
                || (!register.isVector()
                    && register.packed() != Register.NONE
                    && register != PhysicalRegister.LDS_DIRECT);
        case VCC -> register.overlaps(PhysicalRegister.VCC);
        case EXEC -> register.overlaps(PhysicalRegister.EXEC);
      };
    }
  }

  /** The hazard is about no register. */
  static final Operands NONE = of(Part.NONE);

  static final Operands ALL = of(Part.ALL);

  /** All that is written, whether or not the assembly names it. */
  static final Operands WRITES = of(Part.WRITES);

  /** All that is read, whether or not the assembly names it. */
  static final Operands READS = of(Part.READS);

  /** The explicit part of {@link #WRITES}. */
  static final Operands RESULTS = of(Part.RESULTS);

  /** The explicit part of {@link #READS}. */
  static final Operands SOURCES = of(Part.SOURCES);

  /** The matrices A and B, and the index of a sparse WMMA. */
  static final Operands FACTORS = of(Part.FACTORS);

  static final Operands RESULT_AND_FACTORS = of(Part.RESULT_AND_FACTORS);

  private final Part part;
  private final Bank bank;
  private final OperandName name;
  private final @Nullable PhysicalRegister implied;

  private Operands(Part part, Bank bank, OperandName name, @Nullable PhysicalRegister implied) {
    this.part = part;
    this.bank = bank;
    this.name = name;
    this.implied = implied;
  }

  private static Operands of(Part part) {
    return new Operands(part, Bank.ANY, OperandName.UNNAMED, null);
  }

  static Operands named(OperandName name) {
    return new Operands(Part.NAMED, Bank.ANY, name, null);
  }

  /** A register that the instruction depends on, even if it has no operand for it. */
  static Operands implied(PhysicalRegister register) {
    return new Operands(Part.NONE, Bank.ANY, OperandName.UNNAMED, register);
  }

  Operands in(Bank only) {
    return new Operands(part, only, name, implied);
  }

  /** Whether operands are looked at, and not just {@link #implied()}. */
  boolean picksOperands() {
    return part != Part.NONE;
  }

  @Nullable PhysicalRegister implied() {
    return implied;
  }

  /** The bits that the digest of a picked register may have. */
  long digests() {
    return switch (bank) {
      case ANY -> Footprint.EVERYTHING;
      case VGPR, AGPR, VECTOR -> PhysicalRegister.VECTOR_DIGESTS;
      case SCALAR, VCC, EXEC -> ~PhysicalRegister.VECTOR_DIGESTS;
    };
  }

  /** Whether nothing is picked but what is written. */
  boolean picksOnlyWrites() {
    return part == Part.WRITES || part == Part.RESULTS;
  }

  /** The register at this position if it is picked, or null. */
  @Nullable PhysicalRegister pick(MachineInstruction instruction, int index) {
    Operand operand = instruction.operand(index);
    PhysicalRegister register = operand.physical();
    if (register == null || !bank.has(register)) {
      return null;
    }
    boolean picked =
        switch (part) {
          case NONE -> false;
          case ALL -> true;
          case WRITES -> operand.isDef();
          case READS -> !operand.isDef();
          case RESULTS -> isResult(instruction, operand);
          case SOURCES -> !operand.isDef() && !operand.isImplicit();
          case NAMED -> nameAt(instruction, index) == name;
          case FACTORS -> isFactor(instruction, index);
          case RESULT_AND_FACTORS -> index == 0 || isFactor(instruction, index);
        };
    return picked ? register : null;
  }

  /** The first picked register that overlaps this one, or null. */
  @Nullable PhysicalRegister overlap(MachineInstruction instruction, PhysicalRegister register) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      PhysicalRegister own = operand.physical();
      if (own == null) {
        if (part == Part.WRITES && operand.clobbers(register)) {
          return register;
        }
      } else if (own.overlaps(register) && pick(instruction, i) != null) {
        return own;
      }
    }
    return null;
  }

  static OperandName nameAt(MachineInstruction instruction, int index) {
    Opcode opcode = instruction.opcode();
    return index >= 0 && index < opcode.operandCount()
        ? opcode.operand(index).name()
        : OperandName.UNNAMED;
  }

  /** What inline assembly clobbers is marked implicit, but its text does name it. */
  private static boolean isResult(MachineInstruction instruction, Operand operand) {
    return operand.isDef() && (!operand.isImplicit() || instruction.isInlineAssembly());
  }

  private static boolean isFactor(MachineInstruction instruction, int index) {
    OperandName name = nameAt(instruction, index);
    return name == OperandName.SRC0
        || name == OperandName.SRC1
        || (name == OperandName.SRC2 && instruction.has(Trait.SWMMAC));
  }
}
