package dev.wavesmith.lift;

import static dev.wavesmith.object.descriptor.KernelDescriptor.PRELOAD_PROLOGUE;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.object.elf.ElfSymbol;
import java.util.List;
import java.util.Objects;

/**
 * Finds where execution may start in a routine: at its entry, and at exported labels. What no path
 * reaches is a start too if a jump through registers may lead there, or the routine is a fragment.
 */
final class Roots {
  private final Paths paths;
  private final Routine routine;
  private final Code code;
  private final int limit;

  private Roots(Paths paths, Routine routine) {
    this.paths = paths;
    this.routine = routine;
    code = routine.code();
    limit = routine.limit();
  }

  /** The entries come first, so that nothing which they reach is taken for a guess. */
  static void explore(List<Routine> routines, Paths paths) {
    for (Routine routine : routines) {
      new Roots(paths, routine).startAtEntries();
    }
    for (Routine routine : routines) {
      new Roots(paths, routine).startElsewhere();
    }
  }

  private void startAtEntries() {
    if (routine.kind() != Routine.Kind.FRAGMENT) {
      paths.start(routine.address(), Paths.Start.ENTRY);
    }
    if (preloadsArguments() && routine.entry() + PRELOAD_PROLOGUE + 4 <= limit) {
      paths.start(new Address(code, routine.entry() + PRELOAD_PROLOGUE), Paths.Start.LABEL);
    }
  }

  private void startElsewhere() {
    boolean isFragment = routine.kind() == Routine.Kind.FRAGMENT;
    boolean lacksEntry = isFragment;
    for (int at = paths.nextUncovered(routine, routine.entry()); at + 4 <= limit; ) {
      ElfSymbol symbol = code.symbols.get(at);
      int nextSymbol = Objects.requireNonNullElse(code.symbols.higherKey(at), limit);
      boolean isExported = symbol != null && symbol.binding() != Elf.STB_LOCAL;
      int next = at + 4;
      if (symbol != null && symbol.type() == Elf.STT_OBJECT && symbol.size() > 0) {
        next = at + (int) Math.min(symbol.size(), limit - at);
      } else if (symbol != null && (symbol.type() == Elf.STT_OBJECT || isKernelHeader(symbol))) {
        next = nextSymbol;
      } else if (!isFragment && !paths.mayGoAnywhereIn(routine) && !isExported) {
        next = nextSymbol;
      } else if (mayStartAt(at)) {
        // In a binary, only the start of a section with nothing else in it is sure to be code.
        Paths.Start start =
            !code.hasSource() && !isExported && (at > 0 || limit < code.size)
                ? Paths.Start.GUESS
                : lacksEntry
                    ? Paths.Start.ENTRY
                    : symbol != null ? Paths.Start.LABEL : Paths.Start.UNREACHED;
        paths.start(new Address(code, at), start);
        lacksEntry = false;
      }
      at = paths.nextUncovered(routine, next);
    }
  }

  private boolean preloadsArguments() {
    Kernel kernel = routine.kernel();
    return kernel != null && kernel.descriptor().hasPreloadEntry();
  }

  private static boolean isKernelHeader(ElfSymbol symbol) {
    return symbol.type() == Elf.STT_AMDGPU_HSA_KERNEL;
  }

  private boolean mayStartAt(int offset) {
    SourceMap.Statement statement = code.statementAt(offset);
    if (statement != null) {
      // A file may be nothing but instructions in .long directives.
      boolean isAlone = offset == 0 && limit == code.size;
      if (statement.kind() == SourceMap.Kind.INSTRUCTION
          ? statement.address() != offset
          : !isAlone) {
        return false;
      }
    } else if (code.word(offset) == Code.S_NOP_0 || code.word(offset) == 0) {
      return false;
    }
    return paths.isInstruction(code, offset);
  }
}
