package dev.wavesmith.codegen.emit;

import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.Frame;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.PreloadedValue;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import java.util.LinkedHashSet;
import java.util.Set;

/** What one function's own instructions and frame need, and which functions it calls. */
final class OwnUsage {
  // Before code object version 5 the runtime cannot be told that the stack's size is unknown.
  private static final int GUESSED_CALLEE_STACK = 16384;
  private static final int GUESSED_DYNAMIC_STACK = 4096;

  final Set<IrFunction> callees = new LinkedHashSet<>();

  /** The stack to leave for callees whose needs are not known. */
  long unknownStack;

  private final long[] amounts = new long[Resource.values().length];
  private final MachineFunction function;
  private final boolean guessesStack;
  private boolean mentionsFlatScratch;

  OwnUsage(MachineFunction function, int codeObjectVersion, Dialect dialect) {
    this.function = function;
    guessesStack = codeObjectVersion < 5 && function.target().triple().os() != Triple.Os.AMDPAL;
    Frame frame = function.frame();
    boolean isDynamic = frame.hasVariableSizedObjects();
    raise(
        Resource.STACK_BYTES,
        frame.stackSize + (isDynamic && guessesStack ? GUESSED_DYNAMIC_STACK : 0));
    raise(Resource.DYNAMIC_STACK, isDynamic ? 1 : 0);
    if (Field.NAMED_BARRIER_COUNT.existsOn(function.target())
        && dialect.has(Dialect.Switch.RECOVERED_COUNTS)) {
      raise(Resource.NAMED_BARRIERS, NamedBarriers.highest(function.ir()));
    }
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        for (int i = 0; i < instruction.operandCount() && !instruction.isDebug(); i++) {
          add(instruction, instruction.operand(i));
        }
        if (instruction.has(Trait.CALL) && (frame.hasCalls || frame.hasTailCall)) {
          addCall(instruction);
        }
      }
    }
    FunctionInfo.Argument init = function.info().arguments.get(PreloadedValue.FLAT_SCRATCH_INIT);
    for (MachineFunction.LiveIn liveIn : function.liveIns()) {
      mentionsFlatScratch |= init != null && liveIn.register() == init.register();
    }
    if (mentionsFlatScratch && new KernelInputs(function).has(PreloadedValue.FLAT_SCRATCH_INIT)) {
      raise(Resource.FLAT_SCRATCH, 1);
    }
  }

  long of(Resource resource) {
    return amounts[resource.ordinal()];
  }

  private void raise(Resource resource, long amount) {
    amounts[resource.ordinal()] = Math.max(of(resource), amount);
  }

  private void add(MachineInstruction instruction, Operand operand) {
    PhysicalRegister register = operand.physical();
    if (register == null) {
      if (operand.clobbers(PhysicalRegister.VCC)) {
        raise(Resource.VCC, 1);
        mentionsFlatScratch = true;
      }
      return;
    }
    int end = register.index() + register.dwords();
    switch (register.file()) {
      case VGPR -> raise(Resource.VGPRS, end);
      case AGPR -> raise(Resource.AGPRS, function.target().has(Feature.MAI_INSTS) ? end : 0);
      case SGPR -> raise(Resource.SGPRS, end);
      default -> {
        raise(Resource.VCC, register.overlaps(PhysicalRegister.VCC) ? 1 : 0);
        if (register.overlaps(PhysicalRegister.FLAT_SCR)) {
          // Every flat access names it, whether or not it can reach scratch.
          mentionsFlatScratch = true;
          raise(Resource.FLAT_SCRATCH, operand.isImplicit() && instruction.has(Trait.FLAT) ? 0 : 1);
        }
      }
    }
  }

  private void addCall(MachineInstruction call) {
    Operand named = call.operand(OperandName.CALLEE);
    IrValue target =
        named != null && named.kind() == Operand.Kind.GLOBAL
            ? named.global().underlyingObject()
            : null;
    IrFunction callee = target instanceof IrFunction known ? known : null;
    if (callee != null && callee.callingConvention().isEntry()) {
      throw new InputError(call.span(), "invalid call to entry function");
    }
    boolean isUnknown = callee == null || callee.isDeclaration();
    boolean mayRecurse = callee == null || !callee.attributes().has("norecurse");
    if (callee != null && !isUnknown && callee != function.ir()) {
      callees.add(callee);
    }
    raise(Resource.RECURSION, mayRecurse ? 1 : 0);
    // A tail call reuses the caller's frame.
    if (guessesStack && (isUnknown || (mayRecurse && !call.has(Trait.RETURN)))) {
      unknownStack = GUESSED_CALLEE_STACK;
    }
    if (isUnknown) {
      raise(Resource.VCC, 1);
      raise(Resource.FLAT_SCRATCH, function.target().has(Feature.FLAT_ADDRESS_SPACE) ? 1 : 0);
      raise(Resource.DYNAMIC_STACK, 1);
      raise(Resource.INDIRECT_CALL, 1);
    }
  }
}
