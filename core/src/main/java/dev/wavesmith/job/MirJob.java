package dev.wavesmith.job;

import dev.wavesmith.codegen.CodeWriter;
import dev.wavesmith.codegen.DriverOptions;
import dev.wavesmith.codegen.PassDriver;
import dev.wavesmith.codegen.Pipeline;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.machine.text.MirPrinter;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.object.link.Linker;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.TextBuffer;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes one MIR file through a pipeline: read it, run the passes, then ask for one output. */
public final class MirJob {
  private final MachineModule module;
  private final Limits limits;
  private final DriverOptions options;

  /**
   * Reads the file.
   *
   * @param warnings receives a line for each GPU or feature that is not known
   */
  public MirJob(Source source, ReadOptions reading, DriverOptions options, Set<String> warnings) {
    this.module = MirReader.read(source, reading, warnings);
    this.limits = reading.limits();
    this.options = options;
  }

  public PassDriver.Outcome run(Pipeline pipeline) {
    return PassDriver.run(module, pipeline, options);
  }

  /** The documents of a MIR file: the IR, then each function. */
  public List<TextBuffer> toMir(boolean simplified) {
    return PassDriver.print(module, new MirPrinter(options.dialect(), simplified));
  }

  /** The assembly, or null after errors. */
  public @Nullable TextBuffer toAssembly(boolean showsEncoding, Diagnostics diagnostics) {
    return writer().toText(module, showsEncoding, diagnostics);
  }

  /** A relocatable object, or null after errors. */
  public byte @Nullable [] toObject(Diagnostics diagnostics) {
    ObjectFile object = writer().toObject(module, diagnostics);
    return object == null ? null : object.toBytes();
  }

  /** A linked code object, or null after errors. */
  public byte @Nullable [] toCodeObject(Diagnostics diagnostics) {
    ObjectFile object = writer().toObject(module, diagnostics);
    return object == null ? null : Linker.link(List.of(object), limits, diagnostics);
  }

  private CodeWriter writer() {
    return new CodeWriter(options.dialect(), limits, options.passOptions());
  }
}
