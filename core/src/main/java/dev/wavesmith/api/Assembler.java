package dev.wavesmith.api;

import dev.wavesmith.asm.Options;
import dev.wavesmith.fix.Scope;
import dev.wavesmith.job.BuildJob;
import dev.wavesmith.job.TargetChoice;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns assembly into a code object, in memory, as {@code wavesmith asm} does.
 *
 * <pre>{@code
 * Assembler assembler = Assembler.of(Target.parse("gfx942")).withSymbol("TILE", 64);
 * Assembly result = assembler.assemble(Source.read(Path.of("saxpy.s")));
 * if (result instanceof Assembly.Success success) {
 *   Files.write(Path.of("saxpy.hsaco"), success.codeObject().toBytes());
 * }
 * }</pre>
 *
 * <p>Each {@code with} method returns a changed copy. An assembler reads no file unless it is given
 * a directory.
 */
public final class Assembler {
  /** Changed only while a copy is being made. */
  private static final class Settings {
    final Map<String, Long> symbols = new LinkedHashMap<>();
    final Map<String, Source> includes = new HashMap<>();
    final List<Path> directories = new ArrayList<>();
    Dialect dialect = Dialect.DEFAULT;
    Limits limits = Limits.DEFAULT;
    int codeObjectVersion = ElfIdentity.NEWEST_VERSION;

    Settings copy() {
      Settings copy = new Settings();
      copy.symbols.putAll(symbols);
      copy.includes.putAll(includes);
      copy.directories.addAll(directories);
      copy.dialect = dialect;
      copy.limits = limits;
      copy.codeObjectVersion = codeObjectVersion;
      return copy;
    }
  }

  private final Target target;
  private final Settings settings;

  private Assembler(Target target, Settings settings) {
    this.target = target;
    this.settings = settings;
  }

  /** An assembler for one target. */
  public static Assembler of(Target target) {
    return new Assembler(Objects.requireNonNull(target), new Settings());
  }

  /** Defines a symbol before the first line, as {@code --defsym} does. */
  public Assembler withSymbol(String name, long value) {
    Settings changed = settings.copy();
    changed.symbols.put(Objects.requireNonNull(name), value);
    return new Assembler(target, changed);
  }

  /** Lets {@code .include} find this source by its name. */
  public Assembler withInclude(Source source) {
    Settings changed = settings.copy();
    changed.includes.put(source.name(), source);
    return new Assembler(target, changed);
  }

  /** Lets {@code .include} and {@code .incbin} name the files in and below this directory. */
  public Assembler withIncludeDirectory(Path directory) {
    Settings changed = settings.copy();
    changed.directories.add(directory.toAbsolutePath().normalize());
    return new Assembler(target, changed);
  }

  /**
   * Sets the code object version for a source that names none; 6 unless changed.
   *
   * @throws IllegalArgumentException if it is not 4, 5 or 6
   */
  public Assembler withCodeObjectVersion(int version) {
    if (version < ElfIdentity.OLDEST_VERSION || version > ElfIdentity.NEWEST_VERSION) {
      throw new IllegalArgumentException("code object version " + version + " is not supported");
    }
    Settings changed = settings.copy();
    changed.codeObjectVersion = version;
    return new Assembler(target, changed);
  }

  /**
   * Chooses a dialect by the name that {@code --dialect} takes.
   *
   * @throws IllegalArgumentException if there is none of that name
   */
  public Assembler withDialect(String name) {
    Settings changed = settings.copy();
    changed.dialect = dialectNamed(name);
    return new Assembler(target, changed);
  }

  static Dialect dialectNamed(String name) {
    Dialect dialect = Dialect.named(name);
    if (dialect == null) {
      throw new IllegalArgumentException("no dialect '" + name + "'; try " + Dialect.labels());
    }
    return dialect;
  }

  /** Sets the limits on a file's or section's bytes, on nesting, and on expanded lines. */
  public Assembler withLimits(long maxBytes, int maxNesting, long maxExpandedLines) {
    Settings changed = settings.copy();
    changed.limits = new Limits(maxBytes, maxNesting, maxExpandedLines);
    return new Assembler(target, changed);
  }

  /** Assembles the sources and links them into one code object that a GPU runtime can load. */
  public Assembly assemble(Source first, Source... others) {
    List<Source> sources = new ArrayList<>(List.of(others));
    sources.add(0, first);
    return build(sources, null, true);
  }

  /** Assembles a source to a relocatable object, for a {@link Linker} to take further. */
  public Assembly assembleRelocatable(Source source) {
    return build(List.of(source), null, false);
  }

  /** Assembles the sources, after mending them if a scope is given. */
  Assembly build(List<Source> sources, @Nullable Scope mending, boolean links) {
    Diagnostics diagnostics = new Diagnostics();
    Options options = options(diagnostics);
    BuildJob job = new BuildJob(settings.limits, diagnostics);
    byte[] bytes = null;
    try {
      for (Source source : sources) {
        if (mending == null) {
          job.add(source.asInput(), targets(), options);
        } else {
          job.addMended(source.asInput(), targets(), options, mending.mendsWarnings());
        }
      }
      bytes = links ? job.link() : job.toObject();
    } catch (InputError error) {
      diagnostics.add(error.diagnostic());
    }
    return result(sources.get(0).name(), bytes, settings.limits, diagnostics);
  }

  TargetChoice targets() {
    return new TargetChoice.Fixed(target.internal);
  }

  /** The options of one run, which adds the text of each {@code .print} to the diagnostics. */
  Options options(Diagnostics diagnostics) {
    return new Options(
        settings.dialect,
        settings.limits,
        Strictness.STRICT,
        settings.codeObjectVersion,
        settings.symbols,
        new Includes(settings.includes, settings.directories, settings.limits, diagnostics),
        false);
  }

  static Assembly result(
      String name, byte @Nullable [] bytes, Limits limits, Diagnostics diagnostics) {
    return bytes == null
        ? new Assembly.Failure(Diagnostic.listOf(diagnostics))
        : new Assembly.Success(
            new CodeObject(name, bytes, limits, null), Diagnostic.listOf(diagnostics));
  }
}
