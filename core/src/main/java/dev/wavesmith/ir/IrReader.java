package dev.wavesmith.ir;

import dev.wavesmith.ir.IrLexer.Token;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Jobs;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads the text of an IR module. It checks syntax and names, but is no IR verifier. */
public final class IrReader {
  /** The bodies of a text this long are read in parallel. */
  private static final int WORTH_THREADS = 1 << 16;

  private record Body(BodyParser parser, Span text) {}

  private final IrModule module = new IrModule();
  private final Map<Metadata, Metadata> aliasTags = new HashMap<>();
  private final IrLexer lexer;
  private final TypeParser types;
  private final MetadataScope scope = new MetadataScope(Map.of(), module.numberedMetadata);
  private final MetadataParser metadata;
  private final GlobalParser globals;
  private final boolean defersBodies;

  /** The top-level text in braces, by where it starts. */
  private final Map<Integer, Span> braces = new HashMap<>();

  private final List<Body> deferred = new ArrayList<>();

  private IrReader(Span text, Limits limits, boolean defersBodies) {
    this.defersBodies = defersBodies;
    lexer = new IrLexer(text, limits, new IrWords(IrWords.MANY));
    types = new TypeParser(lexer, module);
    ConstantParser constants = new ConstantParser(lexer, module, types);
    metadata = new MetadataParser(lexer, types, constants, scope);
    globals = new GlobalParser(lexer, types, constants, metadata, module.attributeGroups);
  }

  /** Reads a module, or throws an {@link InputError} at the first fault. */
  public static IrModule read(Span text, Limits limits) {
    if (text.end() - text.start() < WORTH_THREADS) {
      return new IrReader(text, limits, false).module(text);
    }
    try {
      return new IrReader(text, limits, true).module(text);
    } catch (InputError someFault) {
      // Only reading in order finds the first.
      return new IrReader(text, limits, false).module(text);
    }
  }

  private IrModule module(Span text) {
    declareNames();
    lexer.seek(text.start());
    while (lexer.token != Token.END) {
      entity();
    }
    scope.requireAllDefined();
    new Jobs(deferred.size()) {
      @Override
      protected void process(int index) {
        deferred.get(index).parser.bodyApart(deferred.get(index).text, module);
      }
    }.runAll(true);
    for (Body body : deferred) {
      module.syncScopes().addAll(body.parser.syncScopes);
    }
    globals.applyAttributeGroups();
    upgradeAliasTags();
    return module;
  }

  private void function() {
    BodyParser body = globals.function();
    Span text = defersBodies ? braces.get(lexer.start) : null;
    if (body != null && text != null) {
      deferred.add(new Body(body, text));
      lexer.seek(text.end());
    } else if (body != null) {
      body.body();
      module.syncScopes().addAll(body.syncScopes);
    }
  }

  /** Globals and types may be used before their definition, so a quick first pass creates them. */
  private void declareNames() {
    while (lexer.token != Token.END) {
      if (lexer.is('{')) {
        int start = lexer.start;
        lexer.skipBrackets();
        braces.put(start, lexer.since(start));
      } else if (lexer.is('(') || lexer.is('[')) {
        lexer.skipBrackets();
      } else if (lexer.is("define") || lexer.is("declare")) {
        while (lexer.token != Token.GLOBAL && lexer.token != Token.END) {
          lexer.next();
        }
        declare(new IrFunction(newGlobalName()));
      } else if (lexer.token == Token.GLOBAL && lexer.peek() == '=') {
        String name = newGlobalName();
        while (lexer.token != Token.END
            && !lexer.is("global")
            && !lexer.is("constant")
            && !lexer.is("alias")) {
          lexer.next();
        }
        GlobalValue global = lexer.is("alias") ? new GlobalAlias(name) : new GlobalVariable(name);
        declare(global);
      } else {
        if (lexer.token == Token.LOCAL && lexer.peek() == '=') {
          module.structs.put(lexer.text(), IrType.namedStruct(lexer.text()));
        }
        lexer.next();
      }
    }
  }

  private void declare(GlobalValue global) {
    module.add(global);
    lexer.next();
  }

  private String newGlobalName() {
    if (module.global(lexer.text()) != null && !lexer.isNumbered()) {
      throw lexer.error("redefinition of global '@" + lexer.text() + "'");
    }
    return lexer.isNumbered() ? "" : lexer.text();
  }

  private void entity() {
    int start = lexer.start;
    switch (lexer.token) {
      case GLOBAL -> globals.variableOrAlias();
      case METADATA_ID -> metadata.definition();
      case METADATA_NAME -> namedMetadata();
      case LOCAL -> {
        typeDefinition();
        module.preamble.add(lexer.since(start));
      }
      case COMDAT -> {
        lexer.next();
        lexer.expect('=');
        lexer.take(Token.WORD, "comdat keyword");
        lexer.take(Token.WORD, "comdat type");
        module.preamble.add(lexer.since(start));
      }
      default -> keywordEntity(start);
    }
  }

  private void keywordEntity(int start) {
    if (lexer.is("define") || lexer.is("declare")) {
      function();
    } else if (lexer.accept("attributes")) {
      globals.attributeGroup();
    } else if (lexer.accept("source_filename")) {
      module.sourceFileName = assignedString();
    } else if (lexer.accept("target")) {
      boolean isTriple = lexer.take().equals("triple");
      String value = assignedString();
      module.triple = isTriple ? value : module.triple;
    } else if (lexer.accept("module") && lexer.accept("asm")) {
      module.moduleAssembly += lexer.take(Token.STRING, "string constant") + "\n";
      module.preamble.add(lexer.since(start));
    } else {
      throw lexer.error("expected top-level entity");
    }
  }

  private String assignedString() {
    lexer.expect('=');
    return lexer.take(Token.STRING, "string constant");
  }

  private void typeDefinition() {
    InputError recursive =
        lexer.error("identified structure type '" + lexer.text() + "' is recursive");
    String name = lexer.take();
    lexer.expect('=');
    if (!lexer.accept("type")) {
      throw lexer.error("expected 'type' after name");
    }
    if (lexer.accept("opaque")) {
      return;
    }
    IrType declared = Objects.requireNonNull(module.structs.get(name));
    IrType body = types.type();
    if (holds(body, declared)) {
      throw recursive;
    } else if (body.kind() == IrType.Kind.STRUCT) {
      declared.setBody(body.members(), body.isPacked());
    } else {
      module.structs.put(name, body);
    }
  }

  private static boolean holds(IrType outer, IrType inner) {
    Set<IrType> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<IrType> pending = new ArrayDeque<>(List.of(outer));
    while (!pending.isEmpty()) {
      IrType type = pending.pop();
      if (seen.add(type)) {
        pending.addAll(type.members());
      }
    }
    return seen.contains(inner);
  }

  private void namedMetadata() {
    String name = lexer.take();
    lexer.expect('=');
    List<Metadata> nodes = new ArrayList<>(module.namedMetadata(name));
    nodes.addAll(metadata.node().operands());
    module.namedMetadata.put(name, nodes);
  }

  private void upgradeAliasTags() {
    for (GlobalValue global : module.globals) {
      if (global instanceof IrFunction function) {
        for (LocalValue value : function.annotated) {
          upgradeAliasTag(value.metadata);
        }
      }
    }
  }

  /**
   * An old {@code !tbaa} names a type alone, which stands for an access to that type at offset 0.
   */
  private void upgradeAliasTag(Map<String, Metadata> attachments) {
    Metadata type = attachments.get("tbaa");
    if (type != null && type.operands.size() == 2) {
      attachments.put("tbaa", aliasTags.computeIfAbsent(type, IrReader::aliasTag));
    }
  }

  private static Metadata aliasTag(Metadata type) {
    Metadata offset = new Metadata(Metadata.Kind.VALUE);
    offset.value = new IrConstant(IrConstant.Kind.INTEGER, IrType.integer(64), "");
    Metadata tag = new Metadata(Metadata.Kind.TUPLE);
    tag.operands = List.of(type, type, offset);
    return tag;
  }
}
