package dev.wavesmith.lift;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Jumps;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins the calls of functions with their callees.
 *
 * <p>A copy of the callee for each call would take more than linear time. With a single copy, a
 * path could enter by one call and leave to another. So there are two copies and a stand-in:
 *
 * <ul>
 *   <li>Every call leads into the called copy, which returns nowhere. That has the conflicts from a
 *       caller into the callee.
 *   <li>No call leads into the main copy, which returns to every call. That has the conflicts from
 *       the callee out to a caller.
 *   <li>A stand-in leads from each call to the instruction after it. It waits as the convention
 *       says, and is as long as the shortest way through the callee. That has the conflicts across
 *       the call.
 * </ul>
 */
final class Calls {
  /** Each return is joined with each call, so only this many of one callee are followed. */
  private static final int MAX_RETURNS = 64;

  private record Call(MachineInstruction instruction, Address callee, boolean isInMainCopy) {}

  private final Lifted lifted;
  private final List<Call> calls = new ArrayList<>();

  /** The returns in the main copy, and the routines that jump into each routine there. */
  private final List<MachineInstruction> returns = new ArrayList<>();

  private final Map<Routine, Set<Routine>> jumpersInto = new HashMap<>();
  private int calleesStarted;

  Calls(Lifted lifted) {
    this.lifted = lifted;
  }

  void add(Run run, MachineInstruction instruction, Address callee) {
    calls.add(new Call(instruction, callee, !run.start.frame().isCalled()));
  }

  void addReturn(Run run, MachineInstruction instruction) {
    if (!run.start.frame().isCalled()) {
      returns.add(instruction);
    }
  }

  void addJump(Run run, Address to) {
    if (!run.start.frame().isCalled()) {
      jumpersInto.computeIfAbsent(to.host(), unused -> new LinkedHashSet<>()).add(run.host);
    }
  }

  /** Makes the main copy of each callee. That may find further calls. */
  void startCallees(Paths paths) {
    Set<Address> started = new HashSet<>();
    while (calleesStarted < calls.size()) {
      Call call = calls.get(calleesStarted++);
      if (call.isInMainCopy && started.add(call.callee)) {
        paths.start(call.callee, Paths.Start.LABEL);
      }
    }
  }

  /** Adds the stand-ins and the returns, once the block of each call leads on and to its callee. */
  void join() {
    if (calls.isEmpty()) {
      return;
    }
    Map<MachineBlock, MachineBlock> calleeOfStandIn = new HashMap<>();
    Map<Routine, List<MachineInstruction>> returnsOf = returnsByRoutine();
    for (Call call : calls) {
      Jumps.follow(call.instruction);
      MachineBlock block = call.instruction.block();
      MachineBlock entry = successorOf(call, true);
      MachineBlock after = successorOf(call, false);
      if (entry == null || after == null) {
        continue;
      }
      MachineBlock standIn = lifted.function().newBlock();
      InstructionBuilder.at(standIn, null, Opcode.of(Op.S_CALL_B64));
      block.removeSuccessor(after);
      block.addSuccessor(standIn);
      standIn.addSuccessor(after);
      calleeOfStandIn.put(standIn, entry);
      if (call.isInMainCopy) {
        joinReturns(call, returnsOf.getOrDefault(call.callee.host(), List.of()), after);
      }
    }
    StandIns.pad(lifted, calleeOfStandIn);
  }

  /** The callee's first block, or else the block after the call. A call may lack either. */
  private @Nullable MachineBlock successorOf(Call call, boolean isCallee) {
    for (MachineBlock block : call.instruction.block().successors()) {
      MachineInstruction first = block.first();
      if (first != null && call.callee.equals(lifted.address(first)) == isCallee) {
        return block;
      }
    }
    return null;
  }

  private void joinReturns(Call call, List<MachineInstruction> ofCallee, MachineBlock after) {
    if (ofCallee.size() > MAX_RETURNS) {
      lifted.obstacles.add(new Obstacle(Obstacle.Kind.TOO_MANY_RETURNS, call.instruction));
      return;
    }
    for (MachineInstruction exit : ofCallee) {
      exit.block().addSuccessor(after);
    }
  }

  /** A return is also that of each routine that jumps to its code. A list stops when too long. */
  private Map<Routine, List<MachineInstruction>> returnsByRoutine() {
    Map<Routine, List<MachineInstruction>> returnsOf = new HashMap<>();
    Deque<Routine> due = new ArrayDeque<>();
    for (MachineInstruction exit : returns) {
      due.add(lifted.hostOf(exit));
      while (!due.isEmpty()) {
        Routine routine = due.remove();
        List<MachineInstruction> own =
            returnsOf.computeIfAbsent(routine, unused -> new ArrayList<>());
        if (own.size() <= MAX_RETURNS && (own.isEmpty() || own.get(own.size() - 1) != exit)) {
          own.add(exit);
          due.addAll(jumpersInto.getOrDefault(routine, Set.of()));
        }
      }
    }
    return returnsOf;
  }
}
