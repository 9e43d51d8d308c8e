package dev.wavesmith.machine.build;

import static dev.wavesmith.isa.opcode.Op.COPY;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_CONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_FCONSTANT;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The core of the {@link GenericBuilder}: where instructions go, and how one of any opcode is built
 * or changed.
 *
 * <p>An operation on constants is folded, and an instruction that the block already has is reused,
 * moving up if need be. If the result was to go to a given register, it is then copied there.
 */
public class Emitter {
  protected final Editor editor;
  protected final int flags;

  /** Whether instructions are built as they are asked for, neither folded nor reused. */
  protected final boolean isVerbatim;

  Emitter(Editor editor, int flags, boolean isVerbatim) {
    this.editor = editor;
    this.flags = flags;
    this.isVerbatim = isVerbatim || editor.sharing == Sharing.NOTHING;
  }

  public MachineFunction function() {
    return editor.function;
  }

  public Target target() {
    return function().target();
  }

  public boolean has(Feature feature) {
    return target().has(feature);
  }

  public VirtualRegister newRegister(LowLevelType type) {
    return function().newVirtualRegister(type);
  }

  public static Operand use(VirtualRegister value) {
    return Operand.register(value, 0);
  }

  /** Builds before an instruction of the block from now on, or for null at the block's end. */
  public void moveTo(MachineBlock block, @Nullable MachineInstruction position) {
    editor.moveTo(block, position);
  }

  public void moveBefore(MachineInstruction instruction) {
    moveTo(instruction.block(), instruction);
  }

  public void moveAfter(MachineInstruction instruction) {
    moveTo(instruction.block(), instruction.next());
  }

  /** Announces that an instruction is changed in place. */
  public void edit(MachineInstruction instruction) {
    editor.changed(instruction);
  }

  public void setOpcode(MachineInstruction instruction, int opcode) {
    instruction.setOpcode(Opcode.of(opcode));
    edit(instruction);
  }

  public void setRegister(MachineInstruction instruction, int index, VirtualRegister value) {
    instruction.operand(index).setRegister(value);
    edit(instruction);
  }

  /** Copies an argument register at the start of the function, wherever the builder stands. */
  public void copyOnEntry(VirtualRegister copy, PhysicalRegister register) {
    MachineBlock block = editor.block();
    MachineInstruction position = editor.position();
    MachineBlock entry = function().entry();
    moveTo(entry, entry.first());
    create(COPY, new Destination[] {copy}, new Operand[] {Operand.register(register, 0)});
    if (!entry.isLiveIn(register)) {
      entry.addLiveIn(register);
    }
    moveTo(block, position);
  }

  /** Moves what follows an instruction to a new block, which the old one falls through to. */
  public void splitBlockAfter(MachineInstruction last) {
    editor.splitAfter(last);
  }

  /** Erases an instruction at once, and leaves its sources alone. */
  public void erase(MachineInstruction instruction) {
    editor.erase(instruction);
  }

  /** Erases an instruction at once, and all that only it has kept alive. */
  public void eraseWithSources(MachineInstruction instruction) {
    editor.eraseWithSources(instruction);
  }

  /** Whether every reader of one register could as well read the other. */
  public static boolean canReplace(VirtualRegister old, VirtualRegister replacement) {
    Object constraint = Reuse.constraint(old);
    return Objects.equals(old.type(), replacement.type())
        && (constraint == null || constraint == Reuse.constraint(replacement));
  }

  /** Makes all readers of a register read another. */
  public void replaceUses(VirtualRegister old, VirtualRegister replacement) {
    for (Operand use = old.firstUse(); use != null && old != replacement; use = old.firstUse()) {
      use.setRegister(replacement);
      editor.changed(use.instruction());
    }
  }

  /** An instruction with one result and only registers as sources. */
  public VirtualRegister op(int opcode, Destination result, VirtualRegister... sources) {
    return op(opcode, result, Arrays.asList(sources));
  }

  public VirtualRegister op(int opcode, Destination result, List<VirtualRegister> sources) {
    return build(opcode, new Destination[] {result}, uses(sources)).reg(0);
  }

  /** An instruction with any number of results, which {@link MachineInstruction#reg} gives. */
  public MachineInstruction multi(
      int opcode, List<? extends Destination> results, VirtualRegister... sources) {
    return build(opcode, results.toArray(new Destination[0]), uses(Arrays.asList(sources)));
  }

  /** An instruction with any operands, which must not be in another instruction. */
  public MachineInstruction instruction(
      int opcode, List<? extends Destination> results, Operand... sources) {
    return build(opcode, results.toArray(new Destination[0]), sources);
  }

  /** An instruction that is neither folded nor reused. Operands may still be added to it. */
  public MachineInstruction fresh(
      int opcode, List<? extends Destination> results, Operand... sources) {
    MachineInstruction instruction = create(opcode, results.toArray(new Destination[0]), sources);
    editor.offer(instruction);
    return instruction;
  }

  /**
   * One of the GPU's own instructions, with its ties and implicit registers. The operands start
   * with its results.
   */
  public MachineInstruction selected(int opcode, Operand... operands) {
    MachineInstruction instruction = fresh(opcode, List.of());
    for (Operand operand : operands) {
      instruction.add(operand);
    }
    for (PhysicalRegister register : instruction.opcode().implicitDefs()) {
      instruction.add(
          Operand.register(function().implicitRegister(register), Operand.IMPLICIT | Operand.DEF));
    }
    for (PhysicalRegister register : instruction.opcode().implicitUses()) {
      instruction.add(Operand.register(function().implicitRegister(register), Operand.IMPLICIT));
    }
    return instruction;
  }

  /** An integer or floating-point constant; for a vector, in each element. */
  public VirtualRegister constant(Destination result, TypedConstant value) {
    LowLevelType type = result.genericType();
    if (type.isVector()) {
      return plain()
          .op(
              G_BUILD_VECTOR,
              result,
              Collections.nCopies(type.count(), constant(type.element(), value)));
    }
    int opcode = value.isFloat() ? G_FCONSTANT : G_CONSTANT;
    return plain()
        .build(opcode, new Destination[] {result}, new Operand[] {Operand.constant(value)})
        .reg(0);
  }

  /** Constants and copies take no flags. */
  private Emitter plain() {
    return flags == 0 ? this : new Emitter(editor, 0, isVerbatim);
  }

  private static Operand[] uses(List<VirtualRegister> values) {
    Operand[] operands = new Operand[values.size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = use(values.get(i));
    }
    return operands;
  }

  private MachineInstruction build(int opcode, Destination[] results, Operand[] sources) {
    if (isVerbatim) {
      return fresh(opcode, Arrays.asList(results), sources);
    }
    List<TypedConstant> folded =
        results.length == 1 ? Folding.fold(opcode, results[0].genericType(), sources) : null;
    if (folded != null) {
      return Objects.requireNonNull(Values.definition(constants(results[0], folded)));
    }
    Reuse reuse = editor.reuse;
    if (!reuse.covers(opcode) || (results.length > 1 && namesRegister(results))) {
      return create(opcode, results, sources);
    }
    MachineInstruction found = reuse.find(editor.block(), opcode, results, sources, flags);
    // An instruction that is about to be replaced must not leave a copy of its result to itself.
    if (found == null || found.reg(0) == results[0]) {
      found = create(opcode, results, sources);
      reuse.add(found, results, sources);
      return found;
    }
    editor.makeAvailable(found);
    return results[0] instanceof VirtualRegister
        ? plain().create(COPY, results, new Operand[] {use(found.reg(0))})
        : found;
  }

  private VirtualRegister constants(Destination result, List<TypedConstant> values) {
    if (values.size() == 1) {
      return constant(result, values.get(0));
    }
    List<VirtualRegister> elements = new ArrayList<>();
    for (TypedConstant value : values) {
      elements.add(constant(result.genericType().element(), value));
    }
    return plain().op(G_BUILD_VECTOR, result, elements);
  }

  private static boolean namesRegister(Destination[] results) {
    for (Destination result : results) {
      if (result instanceof VirtualRegister) {
        return true;
      }
    }
    return false;
  }

  private MachineInstruction create(int opcode, Destination[] results, Operand[] sources) {
    MachineInstruction instruction = function().newInstruction(Opcode.of(opcode));
    for (Destination result : results) {
      VirtualRegister register =
          result instanceof VirtualRegister given ? given : newRegister(result.genericType());
      instruction.insertOperand(
          instruction.operandCount(), Operand.register(register, Operand.DEF));
    }
    for (Operand source : sources) {
      instruction.insertOperand(instruction.operandCount(), source);
    }
    instruction.setFlags(flags);
    editor.insert(instruction);
    return instruction;
  }
}
