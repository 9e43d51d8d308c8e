package dev.wavesmith.cli;

import dev.wavesmith.asm.Options;
import dev.wavesmith.job.BuildJob;
import dev.wavesmith.job.Input;
import dev.wavesmith.job.TargetChoice;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.OutputFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code wavesmith asm}: assembly and objects to a code object. */
final class AsmCommand extends Command {
  private static final String OUT_DIR = "out-dir";

  AsmCommand() {
    super(Kind.NATIVE, "asm", "IN... -o OUT", "Assemble and link a loadable code object");
  }

  @Override
  void declare(Flags flags) {
    AssemblerFlags.declare(flags)
        .value("o", "OUT", "The file to write")
        .flag("c", "Stop at a relocatable object")
        .flag("fix", "Add the missing waits and no-ops, in memory")
        .value(OUT_DIR, "DIR", "Assemble each input by itself, to DIR/NAME.hsaco (.o with -c)")
        .joinedValue("j", "N", "Inputs of --out-dir at once (default: one for each processor)")
        .flag("MD", "Also write a Make rule that lists the files read, to OUT with .d as its end")
        .value("MF", "FILE", "Write that rule here")
        .value("MT", "TARGET", "The target of that rule, in place of OUT")
        .flag("MP", "Add an empty rule for each included file, so that it can be removed");
  }

  @Override
  String examples() {
    return """
        wavesmith asm saxpy.s -o saxpy.hsaco                  # the GPU comes from .amdgcn_target
        wavesmith asm -mcpu=gfx90a -c lib.s -o lib.o          # a relocatable object
        wavesmith asm -mcpu=gfx90a main.s lib.o -o all.hsaco  # several inputs, linked
        wavesmith asm -MD --out-dir=build kernels/*.s         # each by itself, on all cores
        """;
  }

  @Override
  int execute(Arguments arguments, Invocation invocation) throws IOException {
    if (arguments.isGiven(OUT_DIR)) {
      return assembleEach(arguments, invocation);
    }
    String out = arguments.value("o");
    if (arguments.files().isEmpty() || out == null) {
      throw new UsageError(
          out == null ? "name the output with -o, or a folder with --out-dir" : "no input files");
    }
    if (arguments.isOn("c") && arguments.files().size() > 1) {
      throw new UsageError("-c makes one object, from one input; --out-dir makes several");
    }
    DependencyFile.checkFlags(arguments, out);
    IncludePath includes = new IncludePath(invocation, arguments, true);
    Options options = AssemblerFlags.strict(arguments, includes);
    TargetChoice targets = new AssemblerFlags(arguments);
    Diagnostics diagnostics = new Diagnostics();
    BuildJob job = new BuildJob(options.limits(), diagnostics);
    for (String file : arguments.files()) {
      Input input = read(file, options.limits(), invocation);
      if (arguments.isOn("fix")) {
        job.addMended(input, targets, options, true);
      } else {
        job.add(input, targets, options);
      }
    }
    byte[] result = arguments.isOn("c") ? job.toObject() : job.link();
    if (result != null) {
      try (OutputFile file = invocation.create(out)) {
        file.write(result);
        // Between the two, so that neither file is replaced unless both could be written.
        if (arguments.isOn("MD")) {
          DependencyFile.write(out, includes.found(), arguments, invocation);
        }
        file.commit();
      }
    }
    return report(diagnostics.all(), options.dialect(), invocation);
  }

  private int assembleEach(Arguments arguments, Invocation invocation) throws IOException {
    for (String flag : List.of("o", "MF", "MT")) {
      if (arguments.isGiven(flag)) {
        throw new UsageError("-" + flag + " names one file, so it cannot go with --out-dir");
      }
    }
    if (arguments.files().isEmpty() || arguments.files().contains(Invocation.STANDARD_STREAM)) {
      throw new UsageError("--out-dir needs named input files");
    }
    // A wrong flag is reported here once, not by every run.
    arguments.wantedTarget();
    AssemblerFlags.strict(arguments, invocation);
    DependencyFile.checkFlags(arguments, "");
    int threads = arguments.positiveCount("j", Runtime.getRuntime().availableProcessors());

    String directory = arguments.value(OUT_DIR, "");
    Batch batch = new Batch(this, invocation);
    Map<String, String> inputByOutput = new HashMap<>();
    for (String file : arguments.files()) {
      String name =
          DependencyFile.withExtension(
              new File(file).getName(), arguments.isOn("c") ? ".o" : ".hsaco");
      String out = Path.of(directory, name).toString();
      String rival = inputByOutput.put(out, file);
      if (rival != null) {
        throw new UsageError(rival + " and " + file + " would both become " + out);
      }
      invocation.willRead(file);
      batch.add(arguments.forFile(file, out, OUT_DIR));
    }
    File folder = invocation.resolve(directory).toFile();
    if (!folder.mkdirs() && !folder.isDirectory()) {
      throw new UsageError("cannot make the folder " + directory);
    }
    return batch.runAll(threads);
  }
}
