package dev.wavesmith.lift;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.lift.Paths.Extent;
import dev.wavesmith.lift.Reach.Peak;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MachineModule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes machine functions of a program's routines. Each thread needs one of its own. */
public final class Lifter {
  /** How a routine may end, in its own code or in that which it jumps to. */
  private enum Exits implements Reach.Question {
    OF_ROUTINE;

    static final int UNKNOWN_JUMP = 1;
    static final int RETURN = 2;

    @Override
    public Peak ofOwnCode(Lifted lifted) {
      int most = 0;
      for (MachineInstruction exit : lifted.exits) {
        most = Math.max(most, exit.is(Op.S_SETPC_B64_return) ? RETURN : UNKNOWN_JUMP);
      }
      return new Peak(most, null);
    }

    @Override
    public boolean follows(Link link) {
      return link.kind() == Link.Kind.JUMP;
    }
  }

  private final Program program;
  private final Map<Target, InstructionLifter> readers = new HashMap<>();
  private final IrModule ir = new IrModule();

  public Lifter(Program program) {
    this.program = program;
  }

  /** The routine's own code. Its {@link Lifted#links} say where it goes on in that of others. */
  public Lifted lift(Routine routine) {
    // Whether it is called shows only once it is read. After a wrong guess it is read again.
    boolean guess = routine.kind() == Routine.Kind.FUNCTION;
    Paths paths = explore(alone(routine, guess), Extent.ROUTINE);
    return Blocks.build(
        isCallable(paths.lifted) == guess
            ? paths
            : explore(alone(routine, !guess), Extent.ROUTINE));
  }

  /** The routine's own code, with the loads of a caller in flight even if it never returns. */
  public Lifted liftAsCallable(Routine routine) {
    return Blocks.build(explore(alone(routine, true), Extent.ROUTINE));
  }

  /** The routines of a group, with all the code that they reach. */
  public Lifted lift(Group group) {
    return Blocks.build(explore(group, Extent.PROGRAM));
  }

  /** The same, without the paths that lead through a word that does not decode. */
  public Lifted liftBetweenUnknownWords(Group group) {
    return Blocks.build(explore(group, Extent.PROGRAM_BETWEEN_UNKNOWN_WORDS));
  }

  /** What a link leads to, up to where it leaves the routine there. */
  Lifted liftPiece(Address start, @Nullable PhysicalRegister returnRegister, Target target) {
    Group group = new Group(List.of(start.host()), target, false);
    Paths paths = newPaths(group, Extent.ROUTINE, returnRegister);
    if (start.isEntry()) {
      Roots.explore(group.routines(), paths);
    } else {
      paths.start(start, Paths.Start.ENTRY);
    }
    return Blocks.build(paths);
  }

  private static Group alone(Routine routine, boolean isCallable) {
    return new Group(List.of(routine), routine.target(), isCallable);
  }

  private Paths explore(Group group, Extent extent) {
    Paths paths = newPaths(group, extent, null);
    Roots.explore(group.routines(), paths);
    paths.calls.startCallees(paths);
    return paths;
  }

  private Paths newPaths(Group group, Extent extent, @Nullable PhysicalRegister returnRegister) {
    Target target = group.target();
    InstructionLifter reader = readers.get(target);
    if (reader == null) {
      reader = new InstructionLifter(target);
      readers.put(target, reader);
    }
    CallingConvention convention =
        group.isCallable() ? CallingConvention.C : CallingConvention.AMDGPU_KERNEL;
    MachineFunction function =
        new MachineModule(program.name(), ir, program.target())
            .newFunction(
                IrFunction.placeholder(group.routines().get(0).name(), convention), target);
    function.info().entryFunction = !group.isCallable();
    return new Paths(reader, new Lifted(program, group, function), extent, returnRegister);
  }

  /** A shader may end in a jump to its next stage, so outside HSA only a plain return counts. */
  private static boolean isCallable(Lifted lifted) {
    Routine routine = lifted.routine();
    if (routine.kind() == Routine.Kind.KERNEL || routine.name().isEmpty()) {
      return false;
    }
    boolean anyExit = routine.kind() == Routine.Kind.FUNCTION && routine.target().triple().isHsa();
    return Reach.ask(lifted, Exits.OF_ROUTINE).value()
        >= (anyExit ? Exits.UNKNOWN_JUMP : Exits.RETURN);
  }
}
