package dev.wavesmith.machine.text;

import dev.wavesmith.ir.Attributes;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.IrReader;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Jobs;
import dev.wavesmith.source.OddCharacters;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a MIR file: the embedded IR, if there is any, and then one document for each function. */
public final class MirReader {
  private static final int WORTH_THREADS = 1 << 18;

  private record Document(MachineFunction function, YamlFields fields) {}

  private final Source source;
  private final ReadOptions options;
  private final Set<String> warnings;
  private final Map<String, Target> targets = new HashMap<>();
  private final Set<String> defined = new HashSet<>();

  /** A lexer remembers what words mean, so each thread goes on with one that has been used. */
  private final Deque<MirLexer> idleLexers = new ArrayDeque<>();

  private MirReader(Source source, ReadOptions options, Set<String> warnings) {
    this.source = source;
    this.options = options;
    this.warnings = warnings;
  }

  /**
   * Reads a file, or throws an {@link InputError} at its first fault.
   *
   * @param warnings receives a line for each GPU or feature that is unknown, and so is ignored
   */
  public static MachineModule read(Source source, ReadOptions options, Set<String> warnings) {
    source.requireNotUtf16();
    try {
      return new MirReader(source.withLineFeeds(), options, warnings).module();
    } catch (InputError error) {
      Span span = error.diagnostic().span();
      String cause = span == null ? null : causeNear(span.source(), span.start());
      throw cause == null ? error : new InputError(error.diagnostic().withHint(cause));
    }
  }

  /** YAML reads an odd character as text, and then fails on the next line. */
  private static @Nullable String causeNear(Source source, int offset) {
    String code = OddCharacters.codeAt(source, offset);
    String odd = OddCharacters.describeFirst(code);
    String cause = odd != null ? "this line has " + odd : OddCharacters.forFence(code);
    if (cause != null) {
      return cause;
    }
    int before = source.lineStart(offset);
    while (before > 0 && OddCharacters.codeAt(source, before - 1).isEmpty()) {
      before = source.lineStart(before - 1);
    }
    return before == 0 ? null : OddCharacters.hintAt(source, before - 1);
  }

  private MachineModule module() {
    // LLVM calls the file "YAML" when the YAML itself is at fault.
    Source blamed =
        options.dialect().has(Dialect.Switch.EXTRA_DIAGNOSTICS)
            ? source
            : Source.verbatim("YAML", source.text());
    YamlParser yaml = new YamlParser(source, blamed, options.limits());
    YamlNode document = yaml.nextDocument();
    boolean hasIr =
        document != null
            && document.kind == YamlNode.Kind.SCALAR
            && source.text()[document.span.start()] == '|';
    IrModule ir = new IrModule();
    if (document != null && hasIr) {
      ir = IrReader.read(document.content, options.limits());
      document = yaml.nextDocument();
    }
    for (GlobalValue global : ir.globals()) {
      if (global instanceof IrFunction function) {
        addAttributes(function);
      }
    }
    Triple triple = options.triple() != null ? options.triple() : tripleOf(ir);
    MachineModule module =
        new MachineModule(source.name(), ir, target(triple, options.cpu(), options.features()));
    // Without IR, a function is declared only when its turn comes, so each is read at once.
    List<Document> unread = new ArrayList<>();
    try {
      for (; document != null; document = yaml.nextDocument()) {
        YamlFields fields = new YamlFields(document, blamed);
        unread.add(new Document(newFunction(module, fields.required("name"), hasIr), fields));
        if (!hasIr) {
          readFunctions(unread);
        }
      }
    } catch (InputError later) {
      readFunctions(unread);
      throw later;
    }
    readFunctions(unread);
    module.orderAsIr();
    return module;
  }

  /** Reads the documents, in parallel if the file is large, and empties the list. */
  private void readFunctions(List<Document> unread) {
    List<Document> documents = List.copyOf(unread);
    unread.clear();
    FunctionScope[] scopes = new FunctionScope[documents.size()];
    new Jobs(scopes.length) {
      @Override
      protected void process(int index) {
        MirLexer lexer = takeLexer();
        scopes[index] = new FunctionScope(documents.get(index).function, lexer, options.limits());
        new FunctionReader(scopes[index], documents.get(index).fields).read();
        giveBack(lexer);
      }
    }.runAll(source.text().length >= WORTH_THREADS);
    for (FunctionScope scope : scopes) {
      scope.function.module().ir().syncScopes().addAll(scope.syncScopes);
    }
  }

  private synchronized MirLexer takeLexer() {
    return idleLexers.isEmpty() ? new MirLexer(source) : idleLexers.pop();
  }

  private synchronized void giveBack(MirLexer lexer) {
    idleLexers.push(lexer);
  }

  private static Triple tripleOf(IrModule ir) {
    try {
      return Triple.parse(ir.triple().isEmpty() ? "amdgcn" : ir.triple());
    } catch (IllegalArgumentException foreign) {
      throw new InputError(String.valueOf(foreign.getMessage()));
    }
  }

  private MachineFunction newFunction(MachineModule module, YamlNode nameNode, boolean hasIr) {
    String name = nameNode.text();
    IrFunction declaration = module.ir().function(name);
    if (declaration == null && hasIr) {
      throw new InputError(
          nameNode.span, "function '" + name + "' isn't defined in the provided LLVM IR");
    } else if (declaration != null && declaration.isDeclaration()) {
      throw new InputError(
          nameNode.span, "function '" + name + "' is only declared in the provided LLVM IR");
    } else if (!defined.add(name)) {
      throw new InputError(nameNode.span, "redefinition of machine function '" + name + "'");
    } else if (declaration == null) {
      declaration = IrFunction.placeholder(name, CallingConvention.C);
      addAttributes(declaration);
      module.ir().add(declaration);
    }
    Attributes attributes = declaration.attributes();
    Target target =
        target(
            module.target().triple(),
            Objects.requireNonNullElse(attributes.get("target-cpu"), ""),
            Objects.requireNonNullElse(attributes.get("target-features"), ""));
    MachineFunction function = module.newFunction(declaration, target);
    function.span = nameNode.span;
    return function;
  }

  private void addAttributes(IrFunction function) {
    Attributes attributes = function.attributes();
    if (!options.cpu().isEmpty() && !attributes.has("target-cpu")) {
      attributes.put("target-cpu", options.cpu());
    }
    if (!options.features().isEmpty()) {
      String own = attributes.get("target-features");
      attributes.put(
          "target-features",
          own == null || own.isEmpty() ? options.features() : own + "," + options.features());
    }
    for (Map.Entry<String, String> attribute : options.functionAttributes().entrySet()) {
      if (!attributes.has(attribute.getKey())) {
        attributes.put(attribute.getKey(), attribute.getValue());
      }
    }
  }

  private Target target(Triple triple, String cpu, String features) {
    String key = cpu + " " + features;
    Target target = targets.get(key);
    if (target == null) {
      List<String> lines = new ArrayList<>();
      try {
        if (options.dialect().has(Dialect.Switch.EXACT_OPERANDS)) {
          // Only a function's own features may be unknown.
          Target.requireKnown(cpu, options.features());
        }
        target = Target.forCompiler(triple, cpu, features, lines);
      } catch (IllegalArgumentException unknown) {
        throw new InputError(String.valueOf(unknown.getMessage()));
      }
      warnings.addAll(lines);
      targets.put(key, target);
    }
    return target;
  }
}
