package dev.wavesmith.codegen.legalize.intrinsic;

import static dev.wavesmith.isa.opcode.Op.G_ADD;
import static dev.wavesmith.isa.opcode.Op.G_INTTOPTR;
import static dev.wavesmith.isa.opcode.Op.G_PTRTOINT;
import static dev.wavesmith.isa.opcode.Op.G_PTR_ADD;
import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.memory.MemoryTypes;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operands of a buffer intrinsic from its resource on, brought to the form of the hardware. */
final class BufferAddress {
  private final Builder b;
  private final MachineInstruction call;
  private final boolean isStructured;
  private final VirtualRegister resource;
  private final VirtualRegister index;

  /** Where the offset that may differ between lanes is among the call's operands. */
  private final int offsetAt;

  /** A sum of a register, or of nothing, and a constant. */
  private record Sum(@Nullable VirtualRegister base, int constant) {}

  BufferAddress(Builder b, MachineInstruction call, int resourceAt, boolean isStructured) {
    this.b = b;
    this.call = call;
    this.isStructured = isStructured;
    VirtualRegister given = call.reg(resourceAt);
    resource =
        MemoryTypes.isResource(given.genericType())
            ? MemoryTypes.resourceAsDwords(b, given)
            : given;
    index = isStructured ? call.reg(resourceAt + 1) : b.constant(S32, 0);
    offsetAt = resourceAt + (isStructured ? 2 : 1);
  }

  /** The resource, the index, the three offsets, the call's immediates, and whether it indexes. */
  List<Operand> operands() {
    Sum offset = asSum(call.reg(offsetAt));
    int field = b.target().gpu().maxBufferOffset();
    // A negative register is out of bounds, even if the immediate would make up for it.
    int immediate = offset.constant() < 0 ? 0 : offset.constant() & field;
    List<Operand> operands = new ArrayList<>();
    operands.add(Builder.use(resource));
    operands.add(Builder.use(index));
    operands.add(Builder.use(plus(offset.base(), offset.constant() - immediate)));
    operands.add(Builder.use(call.reg(offsetAt + 1)));
    operands.add(Operand.immediate(immediate));
    for (int i = offsetAt + 2; i < call.explicitOperandCount(); i++) {
      operands.add(Operand.immediate(call.operand(i).immediate() & 0xffff_ffffL));
    }
    operands.add(Operand.immediate(isStructured ? -1 : 0));
    return operands;
  }

  private VirtualRegister plus(@Nullable VirtualRegister base, int constant) {
    if (base == null) {
      return b.constant(S32, constant);
    }
    VirtualRegister integer = base.genericType().isPointer() ? b.ptrToInt(S32, base) : base;
    return constant == 0 ? integer : b.add(S32, integer, b.constant(S32, constant));
  }

  private Sum asSum(VirtualRegister value) {
    VirtualRegister origin = Values.origin(value);
    TypedConstant whole = Values.directConstant(origin);
    if (whole != null) {
      return new Sum(null, (int) whole.longValue());
    }
    MachineInstruction sum = Values.directlyDefinedBy(G_ADD, origin);
    MachineInstruction conversion = Values.directlyDefinedBy(G_PTRTOINT, origin);
    if (conversion != null) {
      sum = Values.directlyDefinedBy(G_PTR_ADD, conversion.reg(1));
    }
    TypedConstant addend = sum == null ? null : Values.directConstant(Values.origin(sum.reg(2)));
    // gfx1250 adds the offsets in more than 32 bits, so a sum that may wrap has to stay.
    if (sum == null
        || addend == null
        || (b.has(Feature.GFX1250_INSTS) && !sum.has(InstructionFlag.NO_UNSIGNED_WRAP))) {
      return new Sum(value, 0);
    }
    MachineInstruction fromInteger = Values.directlyDefinedBy(G_INTTOPTR, sum.reg(1));
    return new Sum(fromInteger == null ? sum.reg(1) : fromInteger.reg(1), (int) addend.longValue());
  }
}
