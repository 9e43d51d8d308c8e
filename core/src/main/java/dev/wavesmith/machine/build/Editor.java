package dev.wavesmith.machine.build;

import static dev.wavesmith.isa.opcode.Op.G_CONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_FCONSTANT;

import dev.wavesmith.ir.Metadata;
import dev.wavesmith.machine.InstructionExtras;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * Changes one function in SSA form, and keeps the place where its builders insert. While it is in
 * use, every instruction must be added, changed and erased through it or those builders, so that
 * the table of reusable instructions stays true and the {@link Observer} misses nothing.
 */
public final class Editor {
  final MachineFunction function;
  final Sharing sharing;
  final Reuse reuse;
  private final Observer observer;
  private final Order order;
  private final Worklist maybeDead = new Worklist();
  private @Nullable MachineBlock block;
  private @Nullable MachineInstruction position;
  private @Nullable Span span;
  private @Nullable Metadata location;
  private @Nullable MachineInstruction origin;

  public Editor(MachineFunction function, Sharing sharing, Observer observer) {
    this.function = function;
    this.sharing = sharing;
    this.observer = observer;
    reuse = new Reuse(function, sharing);
    order = new Order(function);
  }

  /** The block that new instructions go to. Until the first move, it is the entry. */
  public MachineBlock block() {
    return block == null ? function.entry() : block;
  }

  /** New instructions go before this one, or for null at the end of the block. */
  public @Nullable MachineInstruction position() {
    return position;
  }

  void moveTo(MachineBlock block, @Nullable MachineInstruction position) {
    this.block = block;
    this.position = position;
  }

  /** Says where in the input, and where in the program's source, new instructions come from. */
  public void setSource(@Nullable Span span, @Nullable Metadata location) {
    this.span = span;
    this.location = location;
    origin = null;
  }

  /**
   * Starts to rewrite an instruction: what is built goes before it, and has its source and marks.
   */
  public void rewrite(MachineInstruction instruction) {
    moveTo(instruction.block(), instruction);
    setSource(instruction.span(), instruction.debugLocation());
    origin = instruction;
  }

  /** Announces that an instruction has been changed in place. */
  public void changed(MachineInstruction instruction) {
    offer(instruction);
    observer.changed(instruction);
  }

  /** Keeps an instruction from being reused, as one must that is changed in several steps. */
  public void withhold(MachineInstruction instruction) {
    reuse.forget(instruction);
  }

  /** Lets an instruction be reused as it now is. */
  public void offer(MachineInstruction instruction) {
    reuse.note(instruction);
  }

  void insert(MachineInstruction instruction) {
    instruction.setSpan(span);
    instruction.setDebugLocation(
        instruction.is(G_CONSTANT) || instruction.is(G_FCONSTANT) ? null : location);
    block().insertBefore(position, instruction);
    InstructionExtras extras = origin == null ? null : origin.extras();
    if (extras != null) {
      instruction.editExtras().pcSections = extras.pcSections;
      instruction.editExtras().mmra = extras.mmra;
    }
    order.place(instruction);
    observer.inserted(instruction);
  }

  /** Makes the results of an instruction of this block available where the next one is built. */
  void makeAvailable(MachineInstruction existing) {
    if (existing == position) {
      position = existing.next();
    } else if (position != null && order.isBefore(position, existing)) {
      block().moveBefore(position, existing);
      order.place(existing);
      if (existing.debugLocation() != location) {
        existing.setDebugLocation(null);
      }
    }
  }

  void splitAfter(MachineInstruction last) {
    MachineBlock head = last.block();
    MachineBlock tail = function.newBlockAfter(head);
    tail.irBlock = head.irBlock;
    for (MachineInstruction moved = last.next(); moved != null; moved = last.next()) {
      reuse.forget(moved);
      moved.remove();
      tail.append(moved);
      order.place(moved);
      reuse.note(moved);
      if (moved == position) {
        block = tail;
      }
    }
    tail.takeSuccessorsOf(head);
    head.addSuccessor(tail);
  }

  /** Erases an instruction, and leaves its sources alone. */
  public void erase(MachineInstruction instruction) {
    if (instruction == position) {
      position = instruction.next();
    }
    observer.erasing(instruction);
    reuse.forget(instruction);
    instruction.remove();
  }

  /** Erases an instruction, and then all that only it has kept alive. */
  public void eraseWithSources(MachineInstruction instruction) {
    release(instruction);
    for (MachineInstruction source = maybeDead.pop(); source != null; source = maybeDead.pop()) {
      if (Values.isDead(source)) {
        release(source);
      }
    }
  }

  private void release(MachineInstruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      VirtualRegister source =
          instruction.operand(i).isUse() ? instruction.operand(i).virtual() : null;
      MachineInstruction definition = source == null ? null : Values.definition(source);
      if (definition != null) {
        maybeDead.add(definition);
      }
    }
    maybeDead.remove(instruction);
    erase(instruction);
  }
}
