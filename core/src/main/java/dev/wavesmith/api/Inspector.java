package dev.wavesmith.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.info.FunctionReport;
import dev.wavesmith.job.InfoJob;
import dev.wavesmith.job.Input;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Shows what kernels take and what their code is made of, as {@code wavesmith info} does.
 *
 * <pre>{@code
 * Inspection result = Inspector.of(codeObject.target()).inspect(codeObject);
 * if (result instanceof Inspection.Success success) {
 *   for (FunctionInfo function : success.functions()) {
 *     System.out.println(function.name() + ": " + function.mostLive().vgprs() + " live VGPRs");
 *   }
 * }
 * }</pre>
 *
 * <p>Each {@code with} method returns a changed copy.
 */
public final class Inspector {
  /** How {@link Inspection.Success#text} is written. */
  public enum Format {
    /** Tables for a terminal. */
    TEXT,
    /** One JSON object, for scripts. */
    JSON,
    /** A page with the code, its findings, live registers and control flow. */
    HTML
  }

  private final Assembler assembler;
  private final List<String> names;
  private final Format format;

  private Inspector(Assembler assembler, List<String> names, Format format) {
    this.assembler = assembler;
    this.names = names;
    this.format = format;
  }

  /** An inspector for one target. */
  public static Inspector of(Target target) {
    return of(Assembler.of(target));
  }

  /**
   * An inspector that reads sources as this assembler does, with its symbols, includes and limits.
   */
  public static Inspector of(Assembler assembler) {
    return new Inspector(Objects.requireNonNull(assembler), List.of(), Format.TEXT);
  }

  /** Picks a kernel or a function, besides those picked before. Until one is, all are shown. */
  public Inspector withKernel(String name) {
    List<String> more = new ArrayList<>(names);
    more.add(name);
    return new Inspector(assembler, List.copyOf(more), format);
  }

  /** Sets the format of the result's text; {@link Format#TEXT} unless changed. */
  public Inspector withFormat(Format newFormat) {
    return new Inspector(assembler, names, Objects.requireNonNull(newFormat));
  }

  /** Inspects assembly, so that places are lines of the source. */
  public Inspection inspect(Source source) {
    return inspect(source.asInput());
  }

  /** Inspects an object or a code object. */
  public Inspection inspect(CodeObject codeObject) {
    return inspect(codeObject.asInput());
  }

  private Inspection inspect(Input input) {
    Diagnostics diagnostics = new Diagnostics();
    InfoJob job = new InfoJob(assembler.targets(), assembler.options(diagnostics), names);
    try {
      List<FunctionReport> reports = job.report(input, diagnostics);
      if (!diagnostics.hasErrors()) {
        return new Inspection.Success(
            reports.stream().map(FunctionInfo::of).toList(),
            textOf(input, reports),
            Diagnostic.listOf(diagnostics));
      }
    } catch (InputError error) {
      diagnostics.add(error.diagnostic());
    }
    return new Inspection.Failure(Diagnostic.listOf(diagnostics));
  }

  private String textOf(Input input, List<FunctionReport> reports) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      InfoJob.write(input, reports, InfoJob.Format.valueOf(format.name()), text);
    } catch (IOException unreadableJar) {
      throw new UncheckedIOException(unreadableJar);
    }
    return text.toString(UTF_8);
  }
}
