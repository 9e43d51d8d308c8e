package dev.wavesmith.api;

import dev.wavesmith.codegen.DriverOptions;
import dev.wavesmith.codegen.PassList;
import dev.wavesmith.codegen.Pipeline;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.job.MirJob;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.TextBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the back end's passes on MIR, in memory, as {@code llc} does.
 *
 * <pre>{@code
 * MachineCompiler compiler = MachineCompiler.of(Target.parse("gfx942"));
 * Transformation result = compiler.run(Source.read(Path.of("in.mir")), "si-insert-waitcnts");
 * if (result instanceof Transformation.Success success) {
 *   System.out.print(success.mir());
 * }
 * }</pre>
 *
 * <p>Each {@code with} method returns a changed copy. The input is always verified.
 */
public final class MachineCompiler {
  private static final int DEFAULT_LEVEL = 2;
  private static final int HIGHEST_LEVEL = 3;

  private final Target target;
  private final Dialect dialect;
  private final Limits limits;
  private final int level;
  private final PassOptions options;

  private MachineCompiler(
      Target target, Dialect dialect, Limits limits, int level, PassOptions options) {
    this.target = target;
    this.dialect = dialect;
    this.limits = limits;
    this.level = level;
    this.options = options;
  }

  /** A compiler for one target. A function whose attributes name another GPU keeps that one. */
  public static MachineCompiler of(Target target) {
    return new MachineCompiler(
        Objects.requireNonNull(target),
        Dialect.DEFAULT,
        Limits.DEFAULT,
        DEFAULT_LEVEL,
        PassOptions.NONE);
  }

  /** The names of all passes, in the order of the pipeline. */
  public static List<String> passes() {
    return List.copyOf(PassList.available());
  }

  /**
   * Chooses a dialect by the name that {@code --dialect} takes.
   *
   * @throws IllegalArgumentException if there is none of that name
   */
  public MachineCompiler withDialect(String name) {
    return new MachineCompiler(target, Assembler.dialectNamed(name), limits, level, options);
  }

  /** Sets the limits on an output section's bytes, on nesting, and on expanded lines. */
  public MachineCompiler withLimits(long maxBytes, int maxNesting, long maxExpandedLines) {
    return new MachineCompiler(
        target, dialect, new Limits(maxBytes, maxNesting, maxExpandedLines), level, options);
  }

  /**
   * Sets the level of {@code -O}; 2 unless changed.
   *
   * @throws IllegalArgumentException if it is not 0 to 3
   */
  public MachineCompiler withOptimizationLevel(int newLevel) {
    if (newLevel < 0 || newLevel > HIGHEST_LEVEL) {
      throw new IllegalArgumentException("no optimization level " + newLevel);
    }
    return new MachineCompiler(target, dialect, limits, newLevel, options);
  }

  /**
   * Sets one of the flags of {@code llc} that steer a pass, named without its dash.
   *
   * @param value {@code true}, {@code false}, a number or a word, as the flag needs
   * @throws IllegalArgumentException if no pass has that flag, or the value does not suit it
   */
  public MachineCompiler withOption(String name, String value) {
    for (PassFlag<?> flag : PassList.flags()) {
      if (flag.name().equals(name)) {
        if (flag.kind() == PassFlag.Kind.PATTERN) {
          throw new IllegalArgumentException(name + " selects remarks, which only llc prints");
        }
        return new MachineCompiler(target, dialect, limits, level, options.withText(flag, value));
      }
    }
    throw new IllegalArgumentException("no pass has the option '" + name + "'");
  }

  /**
   * Runs just these passes, as {@code -run-pass} does, and verifies the code after each.
   *
   * @throws IllegalArgumentException if a name is not among {@link #passes}, or its pass cannot
   *     honour an option
   */
  public Transformation run(Source mir, String... passNames) {
    Pipeline pipeline = supported(() -> Pipeline.of(List.of(passNames)));
    Diagnostics diagnostics = new Diagnostics();
    MirJob job = readAndRun(mir, pipeline, true, diagnostics);
    if (job == null) {
      return new Transformation.Failure(Diagnostic.listOf(diagnostics));
    }
    TextBuffer text = new TextBuffer();
    for (TextBuffer document : job.toMir(false)) {
      text.append(document);
    }
    return new Transformation.Success(text.toString(), Diagnostic.listOf(diagnostics));
  }

  /**
   * Runs the rest of the pipeline after a pass, as {@code -start-after} does, and links the result
   * into a code object that a GPU runtime can load. Finished code starts after {@code
   * branch-relaxation}.
   *
   * @throws IllegalArgumentException if the pipeline has no such pass, or a later one is not among
   *     {@link #passes} or cannot honour an option
   */
  public Assembly compile(Source mir, String startAfter) {
    Pipeline pipeline =
        supported(() -> Pipeline.between(new Pipeline.Point(startAfter, true), null));
    Diagnostics diagnostics = new Diagnostics();
    MirJob job = readAndRun(mir, pipeline, false, diagnostics);
    return Assembler.result(
        mir.name(), job == null ? null : job.toCodeObject(diagnostics), limits, diagnostics);
  }

  /** The choice of passes is a setting, so a fault in it is the caller's, and not a result. */
  private Pipeline supported(Supplier<Pipeline> choice) {
    try {
      Pipeline pipeline = choice.get();
      pipeline.requireSupported(options);
      return pipeline;
    } catch (InputError lacking) {
      throw new IllegalArgumentException(lacking.getMessage(), lacking);
    }
  }

  /** The job after its pipeline has run, or null after errors. */
  private @Nullable MirJob readAndRun(
      Source mir, Pipeline pipeline, boolean verifiesEachPass, Diagnostics diagnostics) {
    Set<String> warnings = new LinkedHashSet<>();
    DriverOptions driving =
        new DriverOptions(dialect, level, options, verifiesEachPass, List.of(), List.of());
    MirJob job;
    try {
      job =
          new MirJob(
              mir.internal, ReadOptions.of(target.internal, dialect, limits), driving, warnings);
    } catch (InputError fault) {
      diagnostics.add(fault.diagnostic());
      return null;
    }
    // llc only warns about an unknown GPU or feature in the IR, and then makes code for another.
    for (String warning : warnings) {
      diagnostics.error(null, warning);
    }
    if (!diagnostics.hasErrors()) {
      diagnostics.addAll(job.run(pipeline).diagnostics());
    }
    return diagnostics.hasErrors() ? null : job;
  }
}
