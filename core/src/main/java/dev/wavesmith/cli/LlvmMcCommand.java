package dev.wavesmith.cli;

import dev.wavesmith.asm.Options;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.job.McJob;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Severity;
import dev.wavesmith.source.Source;
import dev.wavesmith.tool.Invocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The stand-in for {@code llvm-mc}. */
final class LlvmMcCommand extends Command {
  LlvmMcCommand() {
    super(Kind.DROP_IN, "llvm-mc", "[FILE]", "Assemble or disassemble as llvm-mc does");
  }

  @Override
  void declare(Flags flags) {
    AssemblerFlags.declare(flags)
        .value("arch", "amdgcn", "The architecture, in place of a triple")
        .value("o", "OUT", "The file to write; standard output if none")
        .value("filetype", "asm|obj|null", "What to write")
        .flag("assemble", "Read assembly (the default)")
        .flag("disassemble", "Read a list of bytes")
        .flag("hex", "With -disassemble, the bytes are pairs of hexadecimal digits")
        .flag("show-encoding", "Show the bytes of each instruction")
        .value("comment-column", "N", "The column at which comments start")
        .flag("preserve-comments", "Repeat the input's line comments")
        .flag("no-warn", "Print no warnings")
        .alias("W", "no-warn")
        .flag("fatal-warnings", "Treat warnings as errors")
        .ignored("position-independent", "no-deprecated-warn");
  }

  @Override
  String examples() {
    return """
        llvm-mc -triple=amdgcn -mcpu=gfx1100 -show-encoding k.s
        llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj k.s -o k.o
        echo 0x00,0x00,0x81,0xbf | llvm-mc -triple=amdgcn -mcpu=gfx942 -disassemble
        """;
  }

  @Override
  int execute(Arguments arguments, Invocation invocation) throws IOException {
    Target target = target(arguments, invocation);
    Options options =
        AssemblerFlags.asLlvm(arguments, invocation, arguments.isOn("preserve-comments"));
    String type = arguments.choice("filetype", "asm", "obj", "null");
    String out = arguments.value("o", Invocation.STANDARD_STREAM);
    Source source = invocation.readSource(arguments.fileOrStandardInput(), options.limits());
    Diagnostics diagnostics = new Diagnostics();
    McJob job = new McJob(source, target, options, diagnostics);
    byte[] result;
    boolean failed = false;
    if (arguments.isOn("disassemble")) {
      if (type.equals("obj")) {
        throw new UsageError("-disassemble writes text, not -filetype=obj");
      }
      TextOutput text = textOutput(target, arguments);
      failed = !job.disassemble(arguments.isOn("hex"), text);
      result = type.equals("asm") ? text.buffer().toBytes() : new byte[0];
    } else if (type.equals("obj")) {
      result = job.toObject();
    } else {
      TextOutput text = textOutput(target, arguments);
      job.assemble(text);
      result = type.equals("asm") ? text.buffer().toBytes() : new byte[0];
    }
    int exitCode = report(shown(diagnostics, arguments), options.dialect(), invocation);
    // Tests read what did assemble from standard output; a file appears whole or not at all.
    if (result != null && (exitCode == SUCCESS || out.equals(Invocation.STANDARD_STREAM))) {
      invocation.write(out, result);
    }
    return failed ? FAILURE : exitCode;
  }

  private static TextOutput textOutput(Target target, Arguments arguments) {
    int column = arguments.count("comment-column", TextOutput.DEFAULT_COMMENT_COLUMN);
    return new TextOutput(target, arguments.limits(), arguments.isOn("show-encoding"), column);
  }

  private static Target target(Arguments arguments, Invocation invocation) {
    arguments.choice("arch", "amdgcn", "amdgpu");
    Triple triple = AssemblerFlags.triple(arguments.value("triple", "amdgcn"));
    return AssemblerFlags.dropInTarget(triple, arguments.value("mcpu", ""), arguments, invocation);
  }

  private static List<Diagnostic> shown(Diagnostics diagnostics, Arguments arguments) {
    List<Diagnostic> shown = new ArrayList<>();
    for (Diagnostic diagnostic : diagnostics.all()) {
      if (diagnostic.severity() != Severity.WARNING) {
        shown.add(diagnostic);
      } else if (!arguments.isOn("no-warn")) {
        shown.add(
            arguments.isOn("fatal-warnings")
                ? diagnostic.withSeverity(Severity.ERROR)
                : diagnostic);
      }
    }
    return shown;
  }
}
