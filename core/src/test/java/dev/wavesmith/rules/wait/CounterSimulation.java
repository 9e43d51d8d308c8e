package dev.wavesmith.rules.wait;

import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.mir.MirReader;
import dev.wavesmith.mir.ReadOptions;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Walks random paths through a function with a plain list of the memory operations in flight, and
 * finds an instruction that touches a register too early. It shares no code with the wait model, so
 * that the two can check each other. An operation leaves the list only when a wait proves it done:
 * because the count is zero, or because that many later operations finish after it.
 */
public final class CounterSimulation {
  private static final int STEPS_IN_PATH = 2_000;

  /**
   * One operation on one counter.
   *
   * @param order operations finish in order if they have the same, non-empty one
   * @param results the registers that it is yet to write
   * @param sources the registers that it is yet to read
   */
  private record Operation(
      MachineInstruction instruction,
      String counter,
      String order,
      List<PhysicalRegister> results,
      List<PhysicalRegister> sources) {}

  private final int generation;
  private final List<Operation> inFlight = new ArrayList<>();

  private CounterSimulation(MachineFunction function) {
    generation = function.target().generation().number();
  }

  /** Describes the first fault on some random paths, or returns null if there is none. */
  public static @Nullable String findFault(MachineFunction function, long seed, int paths) {
    Random random = new Random(seed);
    for (int path = 0; path < paths && !function.blocks().isEmpty(); path++) {
      CounterSimulation simulation = new CounterSimulation(function);
      MachineBlock block = function.entry();
      for (int steps = 0; steps < STEPS_IN_PATH; steps += block.size() + 1) {
        for (MachineInstruction instruction : block) {
          String fault = simulation.step(instruction);
          if (fault != null) {
            return function.name() + ", " + block + ": " + fault;
          }
        }
        if (block.successors().isEmpty()) {
          break;
        }
        block = block.successors().get(random.nextInt(block.successors().size()));
      }
    }
    return null;
  }

  /** Simulates every function of some finished MIR files: {@code GPU FILE...}. */
  public static void main(String[] arguments) throws IOException {
    ReadOptions options =
        ReadOptions.of(Target.parse(arguments[0]), Dialect.DEFAULT, Limits.DEFAULT);
    int functions = 0;
    int faults = 0;
    for (String name : List.of(arguments).subList(1, arguments.length)) {
      Source source = Source.of(name, Files.readAllBytes(Path.of(name)));
      for (MachineFunction function :
          MirReader.read(source, options, new HashSet<>()).functions()) {
        String fault = findFault(function, 1, 50);
        functions++;
        if (fault != null) {
          faults++;
          System.out.println(name + ": " + fault);
        }
      }
    }
    System.out.println(faults + " of " + functions + " functions touch a register in flight");
    System.exit(faults == 0 ? 0 : 1);
  }

  private @Nullable String step(MachineInstruction instruction) {
    if (instruction.has(Trait.META) || instruction.is(Op.BUNDLE)) {
      return null;
    }
    await(instruction);
    List<Operation> started = operationsOf(instruction);
    for (Operand operand : instruction.operands()) {
      PhysicalRegister register = operand.physical();
      boolean keepsHalf =
          operand.isUse() && operand.tied() != null && instruction.has(Trait.TIED_SOURCE_NOT_READ);
      // Implicit vector operands only record liveness, and a callee waits for its own arguments.
      if (register == null
          || keepsHalf
          || (operand.isImplicit() && (register.isVector() || instruction.has(Trait.CALL)))) {
        continue;
      }
      for (Operation earlier : inFlight) {
        boolean staysBehind =
            operand.isDef() && started.stream().anyMatch(later -> writesAfter(later, earlier));
        if ((!staysBehind && earlier.results.stream().anyMatch(register::overlaps))
            || (operand.isDef() && earlier.sources.stream().anyMatch(register::overlaps))) {
          return instruction
              + " touches "
              + register
              + ", which is in flight for "
              + earlier.instruction;
        }
      }
    }
    if (instruction.has(Trait.CALL)) {
      inFlight.clear();
    } else if (instruction.has(Trait.RETURN)
        && !instruction.opcode().name().startsWith("S_ENDPGM")) {
      for (Operation earlier : inFlight) {
        if (!earlier.results.isEmpty()) {
          return "the function returns before " + earlier.instruction + " is done";
        }
      }
    }
    for (Operation operation : started) {
      inFlight.add(operation);
      if (operation.counter.equals("exp") && !operation.order.isEmpty()) {
        await("exp", 7); // An export does not start while the counter is full.
      }
    }
    return null;
  }

  private boolean writesAfter(Operation later, Operation earlier) {
    return generation < 12
        && later.counter.equals("load")
        && earlier.counter.equals("load")
        && samples(later.instruction) == samples(earlier.instruction);
  }

  private static boolean samples(MachineInstruction instruction) {
    return instruction.opcode().name().matches("IMAGE_(SAMPLE|GATHER|MSAA|GET_LOD).*");
  }

  private List<Operation> operationsOf(MachineInstruction instruction) {
    List<PhysicalRegister> results = new ArrayList<>();
    List<PhysicalRegister> vectorSources = new ArrayList<>();
    for (Operand operand : instruction.operands()) {
      PhysicalRegister register = operand.physical();
      if (register != null && !operand.isImplicit() && (operand.isDef() || register.isVector())) {
        (operand.isDef() ? results : vectorSources).add(register);
      }
    }
    String name = instruction.opcode().name();
    List<PhysicalRegister> none = List.of();
    if (instruction.has(Trait.SMEM) || name.startsWith("S_SENDMSG_RTN")) {
      String order = instruction.has(Trait.SMEM) ? "" : "message";
      return List.of(
          new Operation(instruction, generation < 12 ? "ds" : "km", order, results, none));
    } else if (instruction.has(Trait.DS)) {
      Operand gds = instruction.operand(OperandName.GDS);
      return List.of(
          new Operation(
              instruction,
              "ds",
              gds != null && gds.immediate() != 0 ? "gds" : "lds",
              results,
              none));
    } else if (instruction.has(Trait.EXPORT)) {
      long target = instruction.operand(0).immediate();
      String order =
          target >= 32 ? "parameter" : target >= 12 && target <= 16 ? "position" : "color";
      return List.of(new Operation(instruction, "exp", order, none, vectorSources));
    } else if (instruction.has(Trait.LDSDIR)) {
      return List.of(new Operation(instruction, "exp", "lds", results, none));
    }
    return instruction.has(Trait.VM_CNT) ? memoryOperations(instruction, results) : List.of();
  }

  private List<Operation> memoryOperations(
      MachineInstruction instruction, List<PhysicalRegister> results) {
    String name = instruction.opcode().name();
    boolean isDma = instruction.has(Trait.VALU);
    boolean onlyStores = results.isEmpty() && !isDma && !name.equals("GLOBAL_INV");
    String counter = "load";
    if (generation >= 10 && onlyStores) {
      counter = "store";
    } else if (generation >= 12 && (samples(instruction) || name.startsWith("IMAGE_BVH"))) {
      counter = samples(instruction) ? "sample" : "bvh";
    }
    boolean isFlat = name.startsWith("FLAT_");
    List<Integer> spaces =
        instruction.memoryOperands().stream().map(MemoryOperand::addressSpace).toList();
    boolean toLds =
        isFlat
            && (spaces.isEmpty()
                || spaces.contains(AddressSpace.FLAT)
                || spaces.contains(AddressSpace.LOCAL));
    boolean toMemory = !isFlat || !spaces.equals(List.of(AddressSpace.LOCAL));
    boolean anyOrder = toLds && toMemory && generation < 10;
    List<Operation> operations = new ArrayList<>();
    if (toMemory) {
      operations.add(
          new Operation(instruction, counter, anyOrder ? "" : "memory", results, List.of()));
    }
    if (toLds) {
      operations.add(new Operation(instruction, "ds", anyOrder ? "" : "lds", results, List.of()));
    }
    if (generation == 6 && instruction.has(Trait.STORE) && !isDma) {
      PhysicalRegister data = Objects.requireNonNull(instruction.operand(0).physical());
      operations.add(new Operation(instruction, "exp", "store", List.of(), List.of(data)));
    }
    return operations;
  }

  private void await(MachineInstruction instruction) {
    String name = instruction.opcode().name();
    if (instruction.has(Trait.VINTERP)) {
      await("exp", Objects.requireNonNull(instruction.operand(OperandName.WAIT_EXP)).immediate());
    } else if (name.equals("S_WAITCNT")) {
      long bits = instruction.operand(0).immediate();
      long oldLoads = (bits & 15) | (generation >= 9 ? (bits >> 10) & 48 : 0);
      await("load", generation >= 11 ? (bits >> 10) & 63 : oldLoads);
      await("ds", generation >= 11 ? (bits >> 4) & 63 : (bits >> 8) & (generation == 10 ? 63 : 15));
      await("exp", (generation >= 11 ? bits : bits >> 4) & 7);
    } else if (name.equals("S_WAITCNT_VSCNT")) {
      await("store", instruction.operand(1).immediate());
    } else if (name.matches("S_WAIT_[A-Z]+CNT(_DSCNT)?")) {
      long bits = instruction.operand(0).immediate();
      String counter =
          name.substring("S_WAIT_".length(), name.indexOf("CNT")).toLowerCase(Locale.ROOT);
      boolean isPair = name.endsWith("CNT_DSCNT");
      await(counter, isPair ? bits >> 8 : bits);
      if (isPair) {
        await("ds", bits & 63);
      }
    }
  }

  private void await(String counter, long count) {
    Map<String, Integer> later = new HashMap<>();
    for (int i = inFlight.size() - 1; i >= 0; i--) {
      Operation operation = inFlight.get(i);
      if (operation.counter.equals(counter)
          && (count == 0
              || (!operation.order.isEmpty()
                  && later.merge(operation.order, 1, Integer::sum) > count))) {
        inFlight.remove(i);
      }
    }
  }
}
