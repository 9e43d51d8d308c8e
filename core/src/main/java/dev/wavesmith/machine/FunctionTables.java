package dev.wavesmith.machine;

import dev.wavesmith.ir.IrValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import java.util.ArrayList;
import java.util.List;

/** The side tables of a function that AMDGPU code seldom fills. */
public final class FunctionTables {
  /** An entry of the constant pool. */
  public record PooledConstant(IrValue value, long alignment) {}

  /** A debug reference to one operand that now means another. */
  public record DebugSubstitution(
      long fromInstruction,
      long fromOperand,
      long toInstruction,
      long toOperand,
      long subregister) {}

  /** A variable whose place is the value that a register had on entry. */
  public record EntryValue(
      PhysicalRegister register, Metadata variable, Metadata expression, Metadata location) {}

  public final List<PooledConstant> constants = new ArrayList<>();
  public final List<DebugSubstitution> debugSubstitutions = new ArrayList<>();
  public final List<EntryValue> entryValues = new ArrayList<>();

  /** The targets of each jump table. */
  public final List<List<MachineBlock>> jumpTables = new ArrayList<>();

  /** How jump table entries are encoded, in MIR's words. */
  public String jumpTableKind = "block-address";

  FunctionTables() {}
}
