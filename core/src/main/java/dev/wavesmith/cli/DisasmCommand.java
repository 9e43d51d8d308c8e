package dev.wavesmith.cli;

import dev.wavesmith.job.DisasmJob;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.tool.Invocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code wavesmith disasm}: a code object to assembly that {@code asm} turns back into it. */
final class DisasmCommand extends Command {
  DisasmCommand() {
    super(
        Kind.NATIVE, "disasm", "IN [-o OUT]", "Turn a code object into assembly that rebuilds it");
  }

  @Override
  void declare(Flags flags) {
    flags
        .value("o", "OUT", "The file to write; standard output if none")
        .flag("list", "List the code objects in the input")
        .value("mcpu", "GPU", "Pick the code object for this GPU or target id")
        .value("entry", "N", "Pick the code object with this number in the list");
  }

  @Override
  String examples() {
    return """
        wavesmith disasm saxpy.hsaco -o saxpy.s
        wavesmith disasm --list libkernels.so                 # the code objects in a host library
        wavesmith disasm -mcpu=gfx942 libkernels.so           # one of them
        """;
  }

  @Override
  int execute(Arguments arguments, Invocation invocation) throws IOException {
    if (arguments.files().size() != 1) {
      throw new UsageError("name one input file");
    }
    String name = arguments.files().get(0);
    String out = arguments.value("o", Invocation.STANDARD_STREAM);
    Limits limits = arguments.limits();
    byte[] data = invocation.read(name, limits);
    Diagnostics diagnostics = new Diagnostics();
    try {
      DisasmJob job = new DisasmJob(data, arguments.dialect(), limits);
      List<DisasmJob.Entry> chosen = choose(job, arguments);
      if (arguments.isOn("list")) {
        invocation.print(list(chosen));
        return SUCCESS;
      }
      if (chosen.size() > 1) {
        throw new UsageError(
            name
                + " holds several code objects; pick one with -mcpu or --entry:\n"
                + list(chosen).stripTrailing());
      }
      invocation.write(out, job.disassemble(chosen.get(0), diagnostics).text());
    } catch (InputError error) {
      throw new InputError(Invocation.displayName(name) + ": " + error.getMessage());
    }
    return report(diagnostics.all(), arguments.dialect(), invocation);
  }

  private static List<DisasmJob.Entry> choose(DisasmJob job, Arguments arguments) {
    List<DisasmJob.Entry> suitable = job.entries(arguments.wantedTarget());
    long number = arguments.number("entry", 0);
    List<DisasmJob.Entry> chosen = new ArrayList<>();
    for (DisasmJob.Entry entry : suitable) {
      if (!arguments.isGiven("entry") || entry.number() == number) {
        chosen.add(entry);
      }
    }
    if (chosen.isEmpty()) {
      throw new InputError(
          "no code object fits; it holds:\n" + list(job.entries(null)).stripTrailing());
    }
    return chosen;
  }

  private static String list(List<DisasmJob.Entry> entries) {
    StringBuilder text = new StringBuilder();
    for (DisasmJob.Entry entry : entries) {
      text.append(entry.number()).append('\t').append(entry.gpu());
      text.append('\t').append(entry.size()).append(" bytes");
      text.append(entry.member().isEmpty() ? "" : "\t" + entry.member()).append('\n');
    }
    return text.toString();
  }
}
