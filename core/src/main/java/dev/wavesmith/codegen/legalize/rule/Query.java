package dev.wavesmith.codegen.legalize.rule;

import static dev.wavesmith.isa.opcode.Op.G_UNMERGE_VALUES;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.source.Dialect;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a rule may look at: the types of an instruction, its memory access, and the GPU. */
public final class Query {
  private final Builder b;
  private final int opcode;
  private final @Nullable MachineInstruction instruction;
  private final LowLevelType[] types;

  private Query(
      Builder b, int opcode, @Nullable MachineInstruction instruction, LowLevelType[] types) {
    this.b = b;
    this.opcode = opcode;
    this.instruction = instruction;
    this.types = types;
  }

  public static Query of(Builder b, MachineInstruction instruction) {
    Opcode opcode = instruction.opcode();
    LowLevelType[] types = new LowLevelType[3];
    for (int i = opcode.operandCount() - 1; i >= 0; i--) {
      int index = opcode.operand(i).typeIndex();
      if (index >= 0) {
        // The source of a split follows any number of results.
        types[index] =
            instruction.type(
                instruction.is(G_UNMERGE_VALUES) && i > 0 ? instruction.operandCount() - 1 : i);
      }
    }
    return new Query(b, opcode.id(), instruction, types);
  }

  /** A question about an instruction that has not been built, and does not access memory. */
  public static Query of(Builder b, int opcode, LowLevelType... types) {
    return new Query(b, opcode, null, types);
  }

  /** A question about another operation in the same function. */
  public Query about(int other, LowLevelType... otherTypes) {
    return of(b, other, otherTypes);
  }

  public int opcode() {
    return opcode;
  }

  /** The type that the opcode table calls T0, T1 or T2. */
  public LowLevelType type(int index) {
    return types[index];
  }

  public int bits(int index) {
    return types[index].bits();
  }

  public MemoryOperand memory() {
    List<MemoryOperand> accesses = Objects.requireNonNull(instruction).memoryOperands();
    Unsupported.unless(!accesses.isEmpty());
    return accesses.get(0);
  }

  /** The type of the value in memory. */
  public LowLevelType memoryType() {
    LowLevelType type = memory().type();
    if (type == null) {
      throw new Unsupported();
    }
    return type;
  }

  public MachineFunction function() {
    return b.function();
  }

  public Target target() {
    return b.target();
  }

  public boolean has(Feature feature) {
    return b.has(feature);
  }

  public boolean has(Dialect.Switch departure) {
    return b.has(departure);
  }

  public PassContext context() {
    return b.context();
  }
}
