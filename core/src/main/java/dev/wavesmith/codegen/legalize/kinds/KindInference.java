package dev.wavesmith.codegen.legalize.kinds;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.LowLevelType.Kind;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives every register a kind again. One from the input gets its own back, and a new one gets what
 * its definition computes. Where an instruction then needs another kind, a bitcast goes between.
 */
public final class KindInference {
  private record Cast(MachineBlock block, VirtualRegister source, Kind kind) {}

  private final MachineFunction function;
  private final WrittenTypes written;
  private final Map<Cast, VirtualRegister> casts = new HashMap<>();

  private KindInference(MachineFunction function, WrittenTypes written) {
    this.function = function;
    this.written = written;
  }

  public static void run(MachineFunction function, WrittenTypes written) {
    for (VirtualRegister register : function.virtualRegisters()) {
      Kind kind = written.of(register);
      if (kind != null) {
        register.setType(register.genericType().withKind(kind));
      }
    }
    List<MachineInstruction> instructions = new ArrayList<>();
    function.blocks().forEach(block -> block.forEach(instructions::add));
    KindInference inference = new KindInference(function, written);
    instructions.forEach(inference::settleResults);
    instructions.forEach(inference::settleSources);
    instructions.forEach(inference::settleAccesses);
  }

  private void settleResults(MachineInstruction mi) {
    if (mi.is(Op.G_CONSTANT) || mi.is(Op.G_FCONSTANT)) {
      respellConstant(mi);
      return;
    }
    List<Kind> wanted = wantedKinds(mi);
    for (int i = 0; i < mi.operandCount(); i++) {
      if (!mi.operand(i).isDef() || mi.operand(i).type() == null) {
        continue;
      }
      VirtualRegister result = mi.reg(i);
      Kind kind = wanted.get(i);
      if (written.of(result) == null) {
        result.setType(mi.type(i).withKind(kind == Kind.ANY ? Kind.INTEGER : kind));
      } else if (!mi.type(i).kind().matches(kind)) {
        VirtualRegister computed = function.newVirtualRegister(mi.type(i).withKind(kind));
        mi.operand(i).setRegister(computed);
        bitcast(mi.block(), mi.next(), result, computed).setDebugLocation(mi.debugLocation());
      }
    }
  }

  /** A constant is spelled as its register's kind asks, and so needs no cast. */
  private void respellConstant(MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    if (written.of(mi.reg(0)) == null) {
      mi.reg(0).setType(type.withKind(mi.is(Op.G_CONSTANT) ? Kind.INTEGER : Kind.FLOAT));
    } else if (type.kind() != Kind.ANY && type.bits() <= Long.SIZE) {
      IrType spelling =
          switch (type.kind()) {
            case BFLOAT -> IrType.BFLOAT;
            case FLOAT -> Builder.floatType(type.bits());
            default -> IrType.integer(type.bits());
          };
      respell(mi, spelling);
    }
  }

  /** Writes the bits of a constant in another type of their size. */
  static void respell(MachineInstruction constant, IrType type) {
    TypedConstant value = TypedConstant.of(type, constant.operand(1).constant().signed());
    constant.setOpcode(Opcode.of(value.isFloat() ? Op.G_FCONSTANT : Op.G_CONSTANT));
    constant.replaceOperand(1, Operand.constant(value));
  }

  private void settleSources(MachineInstruction mi) {
    List<Kind> wanted = wantedKinds(mi);
    for (int i = 0; i < mi.operandCount(); i++) {
      Operand source = mi.operand(i);
      if (!source.isUse() || WrittenTypes.kindOf(source.type()).matches(wanted.get(i))) {
        continue;
      }
      if (mi.is(Op.COPY)) {
        mi.setOpcode(Opcode.of(Op.G_BITCAST));
      } else if (mi.isPhi()) {
        MachineBlock from = mi.operand(i + 1).block();
        source.setRegister(cast(new Cast(from, mi.reg(i), wanted.get(i)), from.firstTerminator()));
      } else {
        Cast cast = new Cast(mi.block(), mi.reg(i), wanted.get(i));
        source.setRegister(casts.computeIfAbsent(cast, first -> cast(first, mi)));
      }
    }
  }

  private VirtualRegister cast(Cast cast, @Nullable MachineInstruction position) {
    VirtualRegister result =
        function.newVirtualRegister(cast.source.genericType().withKind(cast.kind));
    bitcast(cast.block, position, result, cast.source);
    return result;
  }

  private static MachineInstruction bitcast(
      MachineBlock block,
      @Nullable MachineInstruction position,
      VirtualRegister result,
      VirtualRegister source) {
    return InstructionBuilder.at(block, position, Opcode.of(Op.G_BITCAST))
        .def(result)
        .add(Builder.use(source))
        .instruction();
  }

  /** For each operand, the kind that it should have, which is {@link Kind#ANY} if any will do. */
  private List<Kind> wantedKinds(MachineInstruction mi) {
    List<Kind> before = mi.has(Trait.GENERIC) ? written.of(mi) : null;
    Kind carried = firstKindIn(Role.CARRIED, mi);
    boolean changesSign = mi.is(Op.G_FNEG) || mi.is(Op.G_FABS);
    boolean isBfloat = changesSign && firstKindIn(Role.FLOAT, mi) == Kind.BFLOAT;
    List<Kind> kinds = new ArrayList<>();
    for (int i = 0; i < mi.operandCount(); i++) {
      Kind kind = before == null ? Kind.ANY : before.get(i);
      if (kind == Kind.ANY && mi.operand(i).type() != null) {
        kind =
            switch (Role.of(mi, i)) {
              case INTEGER -> Kind.INTEGER;
              case FLOAT -> isBfloat ? Kind.BFLOAT : Kind.FLOAT;
              case CARRIED -> carried;
              case FREE -> Kind.ANY;
            };
      }
      kinds.add(kind);
    }
    return kinds;
  }

  private static Kind firstKindIn(Role role, MachineInstruction mi) {
    for (int i = 0; i < mi.operandCount(); i++) {
      Kind kind = WrittenTypes.kindOf(mi.operand(i).type());
      if (kind != Kind.ANY && Role.of(mi, i) == role) {
        return kind;
      }
    }
    return Kind.ANY;
  }

  /** A new access is of the kind of its value if it has that shape, and else of an integer. */
  private void settleAccesses(MachineInstruction mi) {
    LowLevelType value = mi.operandCount() == 0 ? null : mi.operand(0).type();
    List<MemoryOperand> accesses = new ArrayList<>();
    for (MemoryOperand access : mi.memoryOperands()) {
      MemoryOperand before = written.of(access);
      Kind kind = value != null && value.matches(access.type()) ? value.kind() : Kind.INTEGER;
      accesses.add(before != null ? before : access.withKind(kind));
    }
    mi.setMemoryOperands(accesses);
  }
}
