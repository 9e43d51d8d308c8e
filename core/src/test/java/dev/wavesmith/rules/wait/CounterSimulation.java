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
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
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
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Walks random paths through a function with a plain list of the operations in flight, and finds an
 * instruction that touches a register too early. It shares no code with the wait model, so that the
 * two can check each other. An operation leaves the list only when a wait proves it done: because
 * the count is zero, or because that many later operations finish after it. What counts where, and
 * in which order, is as the manuals' sections on data dependencies give it.
 */
public final class CounterSimulation {
  private static final int STEPS_IN_PATH = 2_000;
  private static final String ANY_ORDER = "";
  private static final List<PhysicalRegister> NONE = List.of();

  private static final String MEMORY = "(T?BUFFER|IMAGE|FLAT|GLOBAL|SCRATCH|CLUSTER|DS)_.*";
  private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

  /** The counters that tell only that an instruction has read its sources. */
  private static final Set<String> EARLY_COUNTERS = Set.of("x", "vm_vsrc");

  /**
   * One operation on one counter.
   *
   * @param step when its instruction ran
   * @param order operations finish in order if they have the same one
   * @param results the registers that it is yet to write
   * @param sources the registers that it is yet to read
   */
  private record Operation(
      int step,
      MachineInstruction instruction,
      String counter,
      String order,
      List<PhysicalRegister> results,
      List<PhysicalRegister> sources) {}

  private final int generation;
  private final boolean countsTranslations;
  private final @Nullable Lds lds;
  private final List<Operation> inFlight = new ArrayList<>();
  private boolean isExpertMode;
  private boolean skipsValus;
  private int step;

  private CounterSimulation(Target target, boolean judgesLds) {
    generation = target.generation().number();
    countsTranslations = target.processorId().startsWith("gfx125");
    lds = judgesLds ? new Lds() : null;
  }

  /** Describes the first fault on some random paths, or returns null if there is none. */
  public static @Nullable String findFault(MachineFunction function, long seed, int paths) {
    return findFault(function, seed, paths, false);
  }

  /** The same, and if asked, also the faults in the contents of LDS, which a compiler leaves. */
  static @Nullable String findFault(
      MachineFunction function, long seed, int paths, boolean judgesLds) {
    Random random = new Random(seed);
    for (int path = 0; path < paths && !function.blocks().isEmpty(); path++) {
      CounterSimulation simulation = new CounterSimulation(function.target(), judgesLds);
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

  /** The counters that show when an instruction has finished. */
  static List<String> countersOf(MachineInstruction instruction) {
    return new CounterSimulation(instruction.function().target(), false)
        .accessesOf(instruction).stream().map(Operation::counter).toList();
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
    step++;
    await(instruction);
    if (skipsValus && isValu(instruction)) {
      return lds == null ? null : lds.step(instruction);
    } else if (isExpertMode && instruction.writes(PhysicalRegister.EXEC)) {
      // Every other write makes EXEC zero.
      skipsValus = !skipsValus;
    }
    List<Operation> started = operationsOf(instruction);
    String fault = touchesTooEarly(instruction, started);
    if (fault == null && mayBeRepeated(instruction)) {
      fault = instruction + " is replayed if an earlier access faults";
    }
    if (fault == null && lds != null) {
      fault = lds.step(instruction);
    }
    if (instruction.has(Trait.CALL)) {
      inFlight.clear();
    } else if (instruction.has(Trait.RETURN) && !isNamed(instruction, "S_ENDPGM.*")) {
      for (Operation earlier : inFlight) {
        if (!earlier.results.isEmpty() && !earlier.counter.equals("va_vdst")) {
          return "the function returns before " + earlier.instruction + " is done";
        }
      }
    }
    started.forEach(this::start);
    return fault;
  }

  private boolean mayBeRepeated(MachineInstruction instruction) {
    String atomic = "(BUFFER|FLAT|GLOBAL)_ATOMIC.*";
    return isNamed(instruction, atomic)
        && inFlight.stream()
            .anyMatch(other -> other.order.equals("vector") && !isNamed(other.instruction, atomic));
  }

  private void start(Operation operation) {
    // The hardware finishes the translations of one kind before it starts the other.
    if (operation.counter.equals("x")) {
      inFlight.removeIf(other -> other.counter.equals("x") && !other.order.equals(operation.order));
    }
    inFlight.add(operation);
    // No instruction starts while its counter is full.
    await(
        operation.counter,
        switch (operation.counter) {
          case "exp", "bvh", "vm_vsrc" -> 7;
          case "va_vdst" -> 15;
          case "km" -> 31;
          case "ds" -> generation < 10 ? 15 : 63;
          default -> generation < 9 ? 15 : 63;
        });
  }

  private @Nullable String touchesTooEarly(
      MachineInstruction instruction, List<Operation> started) {
    for (Operand operand : instruction.operands()) {
      PhysicalRegister register = operand.physical();
      // A load of half a register merges the other half as it arrives.
      boolean keepsHalf =
          operand.isUse()
              && operand.tied() != null
              && (instruction.has(Trait.TIED_SOURCE_NOT_READ) || isNamed(instruction, ".*_D16.*"));
      // Implicit vector operands only record liveness, and a callee waits for its own arguments.
      if (register == null
          || register.isConstant()
          || keepsHalf
          || (operand.isImplicit() && (register.isVector() || instruction.has(Trait.CALL)))) {
        continue;
      }
      for (Operation earlier : List.copyOf(inFlight)) {
        boolean isResult = earlier.results.stream().anyMatch(register::overlaps);
        if (!isResult
            && !(operand.isDef() && earlier.sources.stream().anyMatch(register::overlaps))) {
          continue;
        }
        if (skipsValus && earlier.counter.equals("va_vdst")) {
          continue;
        }
        if (hardwareWaits(instruction, earlier)) {
          finishUpTo(earlier);
        } else if (!(isResult
            && operand.isDef()
            && started.stream().anyMatch(later -> writesAfter(later, earlier)))) {
          return "%s touches %s, which is in flight on %s for %s"
              .formatted(instruction, register, earlier.counter, earlier.instruction);
        }
      }
    }
    return null;
  }

  private boolean hardwareWaits(MachineInstruction instruction, Operation earlier) {
    return switch (earlier.counter) {
      case "va_vdst" -> !isExpertMode || isValu(instruction);
      case "vm_vsrc" -> !isExpertMode;
      case "x" -> instruction.has(Trait.VM_CNT);
      default -> false;
    };
  }

  /** Whether a later result cannot overtake an earlier one for the same register. */
  private boolean writesAfter(Operation later, Operation earlier) {
    if (!later.counter.equals(earlier.counter) || mayGoEitherWay(later.instruction)) {
      return false;
    }
    return switch (later.counter) {
      case "load" -> generation < 12 && path(later.instruction).equals(path(earlier.instruction));
      case "sample", "bvh" -> false;
      default -> !later.order.equals(ANY_ORDER) && later.order.equals(earlier.order);
    };
  }

  private static String path(MachineInstruction instruction) {
    if (isNamed(instruction, "IMAGE_(SAMPLE|GATHER|MSAA|GET_LOD).*")) {
      return "sample";
    }
    return isNamed(instruction, "IMAGE_BVH.*") ? "bvh" : "load";
  }

  private static boolean isNamed(MachineInstruction instruction, String pattern) {
    return PATTERNS
        .computeIfAbsent(pattern, Pattern::compile)
        .matcher(instruction.opcode().name())
        .matches();
  }

  private static boolean isValu(MachineInstruction instruction) {
    return instruction.opcode().name().startsWith("V_");
  }

  private static boolean fillsLds(MachineInstruction instruction) {
    return isNamed(instruction, "(BUFFER|GLOBAL|SCRATCH|CLUSTER|TENSOR)_LOAD.*_LDS.*");
  }

  private static boolean drainsLds(MachineInstruction instruction) {
    return isNamed(instruction, "(BUFFER|GLOBAL|TENSOR)_STORE.*_LDS.*");
  }

  private static List<Integer> spaces(MachineInstruction instruction) {
    return instruction.memoryOperands().stream().map(MemoryOperand::addressSpace).toList();
  }

  private static boolean mayGoEitherWay(MachineInstruction instruction) {
    List<Integer> spaces = spaces(instruction);
    return isNamed(instruction, "FLAT_(LOAD|STORE|ATOMIC).*")
        && (spaces.isEmpty() || spaces.contains(AddressSpace.FLAT));
  }

  private static List<PhysicalRegister> registers(
      MachineInstruction instruction, Predicate<Operand> which) {
    return instruction.operands().stream()
        .filter(which)
        .map(Operand::physical)
        .filter(Objects::nonNull)
        .toList();
  }

  private static List<PhysicalRegister> vectors(
      MachineInstruction instruction, Predicate<Operand> which) {
    return registers(instruction, which.and(operand -> !operand.isImplicit())).stream()
        .filter(PhysicalRegister::isVector)
        .toList();
  }

  private Operation operation(
      MachineInstruction instruction,
      String counter,
      String order,
      List<PhysicalRegister> results,
      List<PhysicalRegister> sources) {
    return new Operation(step, instruction, counter, order, results, sources);
  }

  private List<Operation> operationsOf(MachineInstruction instruction) {
    List<Operation> operations = new ArrayList<>(accessesOf(instruction));
    boolean isScalar = instruction.has(Trait.SMEM);
    boolean hasAddress = !isNamed(instruction, "GLOBAL_(WB|INV|WBINV)|S_.*PREFETCH.*");
    if (countsTranslations && hasAddress && (isScalar || instruction.has(Trait.VM_CNT))) {
      List<PhysicalRegister> all = registers(instruction, Operand::isUse);
      operations.add(operation(instruction, "x", isScalar ? ANY_ORDER : "vector", NONE, all));
    }
    List<PhysicalRegister> sources = vectors(instruction, Operand::isUse);
    if (isExpertMode && isValu(instruction)) {
      List<PhysicalRegister> results = vectors(instruction, Operand::isDef);
      operations.add(operation(instruction, "va_vdst", pipe(instruction), results, sources));
    } else if (isExpertMode && !instruction.has(Trait.LDSDIR) && isNamed(instruction, MEMORY)) {
      String format =
          instruction.has(Trait.DS) ? "ds" : instruction.has(Trait.FLAT) ? "flat" : "other";
      operations.add(operation(instruction, "vm_vsrc", format, NONE, sources));
    }
    return operations;
  }

  private static String pipe(MachineInstruction valu) {
    if (isNamed(valu, "V_(WMMA|SWMMAC|DOT).*")) {
      return "matrix";
    }
    return valu.has(Trait.TRANS) ? "transcendental" : isNamed(valu, ".*_F64.*") ? "double" : "core";
  }

  private List<Operation> accessesOf(MachineInstruction instruction) {
    List<PhysicalRegister> results = resultsOf(instruction);
    List<PhysicalRegister> sources = new ArrayList<>(vectors(instruction, Operand::isUse));
    String scalar = generation < 12 ? "ds" : "km";
    if (instruction.has(Trait.SMEM) || isNamed(instruction, "S_GET_BARRIER_STATE.*")) {
      return List.of(operation(instruction, scalar, ANY_ORDER, results, NONE));
    } else if (isNamed(instruction, "S_BARRIER_SIGNAL_ISFIRST.*")) {
      return List.of(
          operation(instruction, scalar, "barrier", List.of(PhysicalRegister.SCC), NONE));
    } else if (isNamed(instruction, "S_SENDMSG.*")) {
      String order = results.isEmpty() ? "message" : "answer";
      return List.of(operation(instruction, scalar, order, results, NONE));
    } else if (isNamed(instruction, ".*_ASYNC_.*")) {
      String order = drainsLds(instruction) ? "store" : "load";
      return List.of(operation(instruction, "async", order, NONE, NONE));
    } else if (isNamed(instruction, "TENSOR_.*_LDS.*")) {
      return List.of(operation(instruction, "tensor", "tensor", NONE, NONE));
    } else if (instruction.has(Trait.DS) && isGds(instruction)) {
      sources.add(PhysicalRegister.EXEC);
      return List.of(
          operation(instruction, "ds", "gds", results, NONE),
          operation(instruction, "exp", "gds", NONE, sources));
    } else if (instruction.has(Trait.DS)) {
      return List.of(operation(instruction, "ds", "lds", results, NONE));
    } else if (instruction.has(Trait.EXPORT)) {
      sources.add(PhysicalRegister.EXEC);
      String order = exportFamily(instruction.operand(0).immediate());
      return List.of(operation(instruction, "exp", order, NONE, sources));
    } else if (instruction.has(Trait.LDSDIR)) {
      return List.of(operation(instruction, "exp", "lds", results, NONE));
    }
    boolean isCounted =
        isNamed(instruction, MEMORY) && !isNamed(instruction, "BUFFER_GL._INV|.*PREFETCH.*");
    return isCounted ? memoryOperations(instruction, results) : List.of();
  }

  private static boolean isGds(MachineInstruction instruction) {
    Operand gds = instruction.operand(OperandName.GDS);
    return isNamed(instruction, "DS_(GWS|ORDERED)_.*") || (gds != null && gds.immediate() != 0);
  }

  /** A compare-and-swap on a buffer or an image has no result for the value that it compares. */
  private static List<PhysicalRegister> resultsOf(MachineInstruction instruction) {
    List<PhysicalRegister> results =
        registers(instruction, each -> each.isDef() && !each.isImplicit());
    if (results.isEmpty() || !isNamed(instruction, "(BUFFER|IMAGE)_ATOMIC_F?CMPSWAP.*")) {
      return results;
    }
    PhysicalRegister data = results.get(0);
    return List.of(
        Objects.requireNonNull(PhysicalRegister.of(data.file(), data.index(), data.dwords() / 2)));
  }

  private static String exportFamily(long target) {
    if (target >= 32) {
      return "parameter";
    }
    return target > 20 ? "dual" : target == 20 ? "primitive" : target >= 12 ? "position" : "color";
  }

  private List<Operation> memoryOperations(
      MachineInstruction instruction, List<PhysicalRegister> results) {
    boolean onlyStores = isNamed(instruction, ".*_(STORE|ATOMIC|WB).*") && results.isEmpty();
    String counter = "load";
    if (generation >= 10 && onlyStores) {
      counter = "store";
    } else if (generation >= 12) {
      counter = path(instruction);
    }
    boolean onlyToLds =
        isNamed(instruction, "FLAT_.*") && spaces(instruction).equals(List.of(AddressSpace.LOCAL));
    boolean anyOrder = mayGoEitherWay(instruction) && generation < 10;
    List<Operation> operations = new ArrayList<>();
    if (!onlyToLds) {
      operations.add(
          operation(instruction, counter, anyOrder ? ANY_ORDER : "memory", results, NONE));
    }
    if (onlyToLds || mayGoEitherWay(instruction)) {
      operations.add(operation(instruction, "ds", anyOrder ? ANY_ORDER : "lds", results, NONE));
    }
    if (generation == 6 && isNamed(instruction, ".*_(STORE|ATOMIC).*")) {
      PhysicalRegister data = Objects.requireNonNull(instruction.operand(0).physical());
      operations.add(operation(instruction, "exp", "store", NONE, List.of(data)));
    }
    return operations;
  }

  private void await(MachineInstruction instruction) {
    String name = instruction.opcode().name();
    if (instruction.has(Trait.VINTERP)) {
      await("exp", Objects.requireNonNull(instruction.operand(OperandName.WAIT_EXP)).immediate());
    } else if (instruction.has(Trait.LDSDIR)) {
      await(
          "va_vdst",
          Objects.requireNonNull(instruction.operand(OperandName.WAIT_VDST)).immediate());
      Operand sources = instruction.operand(OperandName.WAIT_VSRC);
      await("vm_vsrc", sources != null && sources.immediate() == 0 ? 0 : 7);
    } else if (name.equals("S_WAITCNT")) {
      long bits = instruction.operand(0).immediate();
      long oldLoads = (bits & 15) | (generation >= 9 ? (bits >> 10) & 48 : 0);
      await("load", generation >= 11 ? (bits >> 10) & 63 : oldLoads);
      await("ds", generation >= 11 ? (bits >> 4) & 63 : (bits >> 8) & (generation == 10 ? 63 : 15));
      await("exp", (generation >= 11 ? bits : bits >> 4) & 7);
    } else if (name.equals("S_WAITCNT_VSCNT")) {
      await("store", instruction.operand(1).immediate());
    } else if (name.equals("S_WAITCNT_DEPCTR")) {
      await("va_vdst", (instruction.operand(0).immediate() >> 12) & 15);
      await("vm_vsrc", (instruction.operand(0).immediate() >> 2) & 7);
    } else if (isNamed(instruction, "S_WAIT_[A-Z]+CNT(_DSCNT)?")) {
      long bits = instruction.operand(0).immediate();
      String counter =
          name.substring("S_WAIT_".length(), name.indexOf("CNT")).toLowerCase(Locale.ROOT);
      boolean isPair = name.endsWith("CNT_DSCNT");
      await(counter, isPair ? bits >> 8 : bits);
      if (isPair) {
        await("ds", bits & 63);
      }
    } else if (isNamed(instruction, "S_(C?BRANCH.*|BARRIER_(SIGNAL.*|WAIT)|SENDMSG)")) {
      await("x", 0);
    } else if (name.equals("S_SETREG_IMM32_B32") && generation >= 12) {
      boolean isSchedulingMode = (instruction.operand(1).immediate() & 63) == 26;
      isExpertMode = isSchedulingMode ? instruction.operand(0).immediate() == 2 : isExpertMode;
    }
  }

  private void await(String counter, long count) {
    Map<String, Integer> later = new HashMap<>();
    List<Operation> all = List.copyOf(inFlight);
    for (int i = all.size() - 1; i >= 0; i--) {
      Operation operation = all.get(i);
      if (operation.counter.equals(counter)
          && (count == 0
              || (!operation.order.equals(ANY_ORDER)
                  && later.merge(operation.order, 1, Integer::sum) > count))) {
        finish(operation);
      }
    }
  }

  private void finish(Operation operation) {
    inFlight.remove(operation);
    // An instruction that has finished has read its sources.
    for (Operation other : List.copyOf(inFlight)) {
      if (other.step == operation.step
          && EARLY_COUNTERS.contains(other.counter)
          && !EARLY_COUNTERS.contains(operation.counter)) {
        finishUpTo(other);
      }
    }
  }

  private void finishUpTo(Operation last) {
    inFlight.removeIf(
        other ->
            other.counter.equals(last.counter)
                && other.order.equals(last.order)
                && other.step <= last.step);
  }

  /** The faults in the contents of LDS that are certain without knowing an address. */
  private final class Lds {
    /** When each VGPR was last written. */
    private final Map<Integer, Integer> written = new HashMap<>();

    private int writes;
    private boolean wasReadingAtSignal;
    private boolean othersMayStillRead;

    @Nullable String step(MachineInstruction instruction) {
      List<Operation> accesses = inFlight.stream().filter(this::isOnLds).toList();
      String fault = null;
      if (isNamed(instruction, "S_BARRIER(_SIGNAL.*)?")) {
        wasReadingAtSignal = accesses.stream().anyMatch(earlier -> reads(earlier.instruction));
        // Once a transfer has arrived, later ones may rightly be on their way to another buffer.
        if (hasOnlyFillsInFlight(accesses)
            || accesses.stream()
                .map(Operation::instruction)
                .anyMatch(earlier -> writes(earlier) && !isTransfer(earlier))) {
          fault = "a write to LDS is in flight at " + instruction;
        }
      }
      if (isNamed(instruction, "S_BARRIER(_WAIT)?")) {
        othersMayStillRead = wasReadingAtSignal;
      } else if (writes(instruction) && othersMayStillRead) {
        fault = instruction + " overwrites what other waves may still be reading";
      } else if (reads(instruction) && !isTransfer(instruction) && hasOnlyFillsInFlight(accesses)) {
        fault = instruction + " reads LDS before anything has arrived there";
      }
      for (Operation earlier : accesses) {
        if (meets(instruction, earlier)) {
          fault = instruction + " has the address of " + earlier.instruction;
        }
      }
      writes += writes(instruction) ? 1 : 0;
      for (PhysicalRegister result : vectors(instruction, Operand::isDef)) {
        for (int i = 0; i < result.dwords(); i++) {
          written.put(result.index() + i, step);
        }
      }
      return fault;
    }

    private boolean isOnLds(Operation operation) {
      MachineInstruction access = operation.instruction;
      return (reads(access) || writes(access))
          && !EARLY_COUNTERS.contains(operation.counter)
          && (isTransfer(access) || operation.counter.equals("ds"));
    }

    private boolean hasOnlyFillsInFlight(List<Operation> accesses) {
      return writes > 0
          && accesses.stream().filter(each -> fillsLds(each.instruction)).count() == writes;
    }

    private boolean meets(MachineInstruction access, Operation earlier) {
      PhysicalRegister address = address(access);
      return address != null
          && address == address(earlier.instruction)
          && written.getOrDefault(address.index(), 0) < earlier.step
          && (isTransfer(access) || isTransfer(earlier.instruction))
          && (writes(access) || writes(earlier.instruction));
    }

    private @Nullable PhysicalRegister address(MachineInstruction access) {
      Operand address = null;
      if (isNamed(access, ".*_ASYNC_.*_LDS.*")) {
        address = access.operand(fillsLds(access) ? OperandName.VDST : OperandName.VDATA);
      } else if (access.has(Trait.DS) && (reads(access) || writes(access))) {
        address = access.operand(OperandName.ADDR);
      }
      return address == null ? null : address.physical();
    }

    private boolean isTransfer(MachineInstruction access) {
      return fillsLds(access) || drainsLds(access);
    }

    private boolean reads(MachineInstruction access) {
      return drainsLds(access) || is(access, "DS_(READ|ADD|APPEND).*", "FLAT_(LOAD|ATOMIC).*");
    }

    private boolean writes(MachineInstruction access) {
      return fillsLds(access) || is(access, "DS_(WRITE|ADD|APPEND).*", "FLAT_(STORE|ATOMIC).*");
    }

    /** Before GFX9 a flat access is the usual way to memory, and no barrier waits for it. */
    private boolean is(MachineInstruction access, String ldsNames, String flatNames) {
      return (isNamed(access, ldsNames) && !isGds(access))
          || (generation >= 9 && isNamed(access, flatNames));
    }
  }
}
