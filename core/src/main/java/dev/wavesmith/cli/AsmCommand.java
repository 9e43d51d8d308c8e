package dev.wavesmith.cli;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.Options;
import dev.wavesmith.isa.Target;
import dev.wavesmith.object.bundle.CodeObjects;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.object.link.Linker;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.tool.Invocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code wavesmith asm}: assembly and objects to a code object. */
final class AsmCommand extends Command {
  AsmCommand() {
    super(Kind.NATIVE, "asm", "IN... -o OUT", "Assemble and link a loadable code object");
  }

  @Override
  void declare(Flags flags) {
    AssemblerFlags.declare(flags)
        .value("o", "OUT", "The file to write")
        .flag("c", "Stop at a relocatable object");
  }

  @Override
  int execute(Arguments arguments, Invocation invocation) throws IOException {
    String out = arguments.value("o");
    if (arguments.files().isEmpty() || out == null) {
      throw new UsageError(out == null ? "name the output with -o" : "no input files");
    }
    if (arguments.isOn("c") && arguments.files().size() > 1) {
      throw new UsageError("-c makes one object, from one input");
    }
    refuseToReplaceInput(out, arguments, invocation);
    Options options = AssemblerFlags.strict(arguments, invocation);
    List<ObjectFile> objects = new ArrayList<>();
    Diagnostics diagnostics = new Diagnostics();
    for (String file : arguments.files()) {
      String name = Invocation.displayName(file);
      byte[] bytes = invocation.read(file, options.limits());
      ObjectFile object =
          ElfFile.isElf(bytes)
              ? readObject(name, bytes, arguments)
              : assemble(Source.of(name, bytes), arguments, options, diagnostics);
      if (object != null) {
        objects.add(object);
      }
    }
    if (!diagnostics.hasErrors()) {
      byte[] result =
          arguments.isOn("c")
              ? objects.get(0).toBytes()
              : Linker.link(objects, options.limits(), diagnostics);
      if (result != null) {
        invocation.write(out, result);
      }
    }
    return report(diagnostics.all(), options.dialect(), invocation);
  }

  private static ObjectFile readObject(String name, byte[] bytes, Arguments arguments) {
    Target wanted = arguments.wantedTarget();
    try {
      ElfFile file = ElfFile.readAmdgpu(bytes);
      if (wanted != null && !CodeObjects.suits(file, wanted)) {
        throw new InputError(
            "it is for " + CodeObjects.describe(file) + ", but -mcpu is " + wanted.processorId());
      }
      return ObjectFile.read(name, bytes);
    } catch (InputError error) {
      throw new InputError(name + ": " + error.getMessage());
    }
  }

  private static @Nullable ObjectFile assemble(
      Source source, Arguments arguments, Options options, Diagnostics diagnostics) {
    Assembly.requireText(source);
    return Assembly.toObject(
        source, AssemblerFlags.target(arguments, source, options), options, diagnostics);
  }
}
