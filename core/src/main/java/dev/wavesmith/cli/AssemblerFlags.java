package dev.wavesmith.cli;

import dev.wavesmith.asm.CauseHints;
import dev.wavesmith.asm.DeclaredTarget;
import dev.wavesmith.asm.Options;
import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.job.TargetChoice;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.source.Source;
import dev.wavesmith.tool.Invocation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The flags of every command that reads assembly, and the target that they choose. */
final class AssemblerFlags implements TargetChoice {
  private static final String VERSION = "amdhsa-code-object-version";

  private final Arguments arguments;

  AssemblerFlags(Arguments arguments) {
    this.arguments = arguments;
  }

  static Flags declare(Flags flags) {
    return flags
        .value("mcpu", "GPU", "The GPU, by name or target id")
        .value("mattr", "+A,-B", "Features to turn on or off")
        .value("triple", "TRIPLE", "The target triple")
        .joinedValue("I", "DIR", "Look for included files in this directory")
        .value("defsym", "NAME=N", "Define a symbol before the first line")
        .value(VERSION, "N", "The code object version, unless the input names one");
  }

  /** The options of a native command, which is strict and also includes from beside a file. */
  static Options strict(Arguments arguments, Invocation invocation) {
    return strict(arguments, new IncludePath(invocation, arguments, true));
  }

  static Options strict(Arguments arguments, IncludePath includes) {
    return options(arguments, Strictness.STRICT, includes, false);
  }

  static Options asLlvm(Arguments arguments, Invocation invocation, boolean keepsComments) {
    Host host = new IncludePath(invocation, arguments, false);
    return options(arguments, Strictness.ofDropIn(arguments.dialect()), host, keepsComments);
  }

  private static Options options(
      Arguments arguments, Strictness strictness, Host host, boolean keepsComments) {
    long version = arguments.number(VERSION, ElfIdentity.NEWEST_VERSION);
    if (version < ElfIdentity.OLDEST_VERSION || version > ElfIdentity.NEWEST_VERSION) {
      throw Arguments.invalid(VERSION, "code object version " + version + " is not supported");
    }
    Map<String, Long> definitions = new LinkedHashMap<>();
    for (String definition : arguments.values("defsym")) {
      int equals = definition.indexOf('=');
      if (equals <= 0 || equals == definition.length() - 1) {
        throw new UsageError("defsym must be of the form: sym=value: " + definition);
      }
      definitions.put(definition.substring(0, equals), integer(definition.substring(equals + 1)));
    }
    return new Options(
        arguments.dialect(),
        arguments.limits(),
        strictness,
        (int) version,
        definitions,
        host,
        keepsComments);
  }

  private static long integer(String text) {
    Lexer lexer = new Lexer(Source.of("", text));
    boolean negative = lexer.accept(Token.MINUS);
    if (lexer.kind != Token.INTEGER || lexer.end != text.length()) {
      throw new UsageError("value is not an integer: " + text);
    }
    return negative ? -lexer.value : lexer.value;
  }

  @Override
  public @Nullable Target forBinaries() {
    return arguments.wantedTarget();
  }

  /** The target of a native command: that of -mcpu, or else the one that the source names. */
  @Override
  public Target forSource(Source source, Options options) {
    String cpu = arguments.value("mcpu");
    String triple = arguments.value("triple");
    Target declared = cpu == null ? DeclaredTarget.of(source, options) : null;
    String attributes = String.join(",", arguments.values("mattr"));
    if (declared != null) {
      cpu = declared.processorId();
      attributes =
          attributes.contains("wavefrontsize")
              ? attributes
              : "+wavefrontsize" + declared.waveSize() + "," + attributes;
    }
    Triple given = triple == null ? null : triple(triple);
    if (cpu == null && (given == null || given.gpu() == null)) {
      String cause = CauseHints.forMissingTarget(source);
      throw new UsageError(
          source.name()
              + " has no .amdgcn_target; name the GPU with -mcpu"
              + (cause == null ? "" : "\nhint: " + cause));
    }
    try {
      Triple usual = declared != null ? declared.triple() : Triple.AMDHSA;
      return Target.of(given == null ? usual : given, cpu == null ? "" : cpu, attributes);
    } catch (IllegalArgumentException unknown) {
      throw new UsageError(String.valueOf(unknown.getMessage()));
    }
  }

  /**
   * The target of a drop-in. LLVM goes on without a GPU or a feature that it does not know, and so
   * writes code for another.
   */
  static Target dropInTarget(
      Triple triple, String cpu, Arguments arguments, Invocation invocation) {
    String attributes = String.join(",", arguments.values("mattr"));
    try {
      if (!Strictness.ofDropIn(arguments.dialect()).copiesFaults()) {
        return Target.of(triple, cpu, attributes);
      }
      List<String> warnings = new ArrayList<>();
      Target target = Target.lenient(triple, cpu, attributes, warnings);
      for (String warning : warnings) {
        invocation.printError(warning + "\n");
      }
      return target;
    } catch (IllegalArgumentException unknown) {
      throw new UsageError(String.valueOf(unknown.getMessage()));
    }
  }

  static Triple triple(String text) {
    try {
      return Triple.parse(text);
    } catch (IllegalArgumentException unsupported) {
      throw new UsageError(String.valueOf(unsupported.getMessage()));
    }
  }
}
