package dev.wavesmith.cli;

import dev.wavesmith.disasm.lossless.Disassembled;
import dev.wavesmith.isa.Target;
import dev.wavesmith.job.StrictAssembler;
import dev.wavesmith.object.bundle.CodeObjects;
import dev.wavesmith.object.elf.ElfFile;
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
      List<CodeObjects.Found> files = CodeObjects.in(data, limits);
      List<Integer> chosen = choose(files, arguments);
      if (arguments.isOn("list")) {
        invocation.print(list(files, chosen));
        return SUCCESS;
      }
      if (chosen.size() > 1) {
        throw new UsageError(
            name
                + " holds several code objects; pick one with -mcpu or --entry:\n"
                + list(files, chosen).stripTrailing());
      }
      StrictAssembler assembler = new StrictAssembler(arguments.dialect(), limits);
      byte[] text =
          Disassembled.of(files.get(chosen.get(0)).file(), limits, assembler, diagnostics).text();
      invocation.write(out, text);
    } catch (InputError error) {
      throw new InputError(Invocation.displayName(name) + ": " + error.getMessage());
    }
    return report(diagnostics.all(), arguments.dialect(), invocation);
  }

  private static List<Integer> choose(List<CodeObjects.Found> files, Arguments arguments) {
    Target wanted = arguments.wantedTarget();
    List<Integer> all = new ArrayList<>();
    List<Integer> chosen = new ArrayList<>();
    for (int index = 0; index < files.size(); index++) {
      all.add(index);
      if (arguments.number("entry", index) == index
          && (wanted == null || CodeObjects.suits(files.get(index).file(), wanted))) {
        chosen.add(index);
      }
    }
    if (chosen.isEmpty()) {
      throw new InputError("no code object fits; it holds:\n" + list(files, all).stripTrailing());
    }
    return chosen;
  }

  private static String list(List<CodeObjects.Found> files, List<Integer> indices) {
    StringBuilder text = new StringBuilder();
    for (int index : indices) {
      ElfFile file = files.get(index).file();
      text.append(index).append('\t').append(CodeObjects.describe(file));
      text.append('\t').append(file.data().length).append(" bytes");
      String member = files.get(index).member();
      text.append(member.isEmpty() ? "" : "\t" + member).append('\n');
    }
    return text.toString();
  }
}
