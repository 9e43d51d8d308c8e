package dev.wavesmith.ir;

import dev.wavesmith.ir.IrLexer.Token;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Prints a module in LLVM's layout. Definitions and instructions keep the words that were read;
 * comments go, and attribute groups and metadata are numbered afresh.
 */
public final class IrPrinter {
  private static final String DATA_LAYOUT =
      "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32"
          + "-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128"
          + "-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9";
  private static final int PREDECESSORS_COLUMN = 50;

  private final IrModule module;
  private final MetadataSlots slots;
  private final TextBuffer out = new TextBuffer();
  private final Map<String, Integer> groups = new LinkedHashMap<>();

  /** Words that the input left out, by the offset of the token that they follow. */
  private final Map<Integer, String> implied = new HashMap<>();

  private IrPrinter(IrModule module) {
    this.module = module;
    slots = module.newMetadataSlots();
  }

  /** The text of a module that is called {@code id} and is compiled for {@code triple}. */
  public static TextBuffer print(IrModule module, String id, String triple) {
    IrPrinter printer = new IrPrinter(module);
    printer.header(id, triple);
    printer.globals();
    printer.attributeGroups();
    printer.metadata();
    return printer.out;
  }

  private void header(String id, String triple) {
    String bytesOfId = new String(id.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    String file = module.sourceFileName.isEmpty() ? bytesOfId : module.sourceFileName;
    out.append("; ModuleID = '").append(id.replace('\n', ' ')).append("'\n");
    out.append("source_filename = \"").append(IrNames.escape(file)).append("\"\n");
    out.append("target datalayout = \"").append(DATA_LAYOUT).append("\"\n");
    out.append("target triple = \"").append(IrNames.escape(triple)).append("\"\n");
    int lastSigil = 0;
    for (Span entity : module.preamble) {
      int sigil = entity.source().text()[entity.start()];
      out.append(sigil != lastSigil || sigil == '$' ? "\n" : "");
      words(entity);
      out.append('\n');
      lastSigil = sigil;
    }
  }

  private void globals() {
    // Groups are numbered for all functions first, and only then for the calls in their bodies.
    for (GlobalValue global : module.globals) {
      group(global.attributes.toString());
    }
    for (Class<?> kind : List.of(GlobalVariable.class, GlobalAlias.class)) {
      String separator = "\n";
      for (GlobalValue global : module.globals) {
        if (kind.isInstance(global) && global.text != null) {
          out.append(separator);
          words(global.text);
          out.append(group(global.attributes.toString())).append('\n');
          separator = "";
        }
      }
    }
    for (GlobalValue global : module.globals) {
      if (global instanceof IrFunction function) {
        function(function);
      }
    }
  }

  private void function(IrFunction function) {
    String group = group(function.attributes.toString());
    out.append('\n');
    if (function.text == null) {
      out.append("define void ").append(function.toString()).append("()").append(group);
      out.append(" {\nentry:\n  unreachable\n}\n");
      return;
    }
    if (!function.attributes.keywords().isEmpty()) {
      out.append("; Function Attrs: ").append(function.attributes.keywords()).append('\n');
    }
    for (LocalValue argument : function.arguments) {
      if (function.defined && argument.start == argument.end) {
        implied.put(argument.end, " %" + spelling(argument));
      }
    }
    words(function.text);
    out.append(group);
    for (Span trailer : function.trailers) {
      out.append(' ');
      words(trailer);
    }
    if (function.defined) {
      out.append(" {");
      body(function, function.text.source());
      out.append('}');
    }
    out.append('\n');
  }

  private void body(IrFunction function, Source source) {
    Map<IrValue, String> predecessors = predecessors(function);
    for (LocalValue value : function.body) {
      if (value.kind != LocalValue.Kind.BLOCK) {
        Span text = source.span(value.start, value.end);
        out.append(value.opcode.startsWith("#") ? "    " : "  ");
        out.append(
            value.slot >= 0 && source.text()[value.start] != '%'
                ? "%" + spelling(value) + " = "
                : "");
        implyAlignment(value, text);
        words(text);
      } else if (value != function.body.get(0)) {
        out.append('\n').append(spelling(value) + ":").padToColumn(PREDECESSORS_COLUMN);
        out.append(
            predecessors.containsKey(value)
                ? "; preds = " + predecessors.get(value)
                : "; No predecessors!");
      } else if (!value.name.isEmpty()) {
        out.append('\n').append(spelling(value) + ":");
      }
      out.append('\n');
    }
  }

  /** Uses are copied as they were read, so a definition keeps its number too. */
  private static String spelling(LocalValue value) {
    return value.slot >= 0 ? Long.toString(value.writtenNumber) : value.toString();
  }

  /** For each block, the list of those that branch to it, the last in the text first. */
  private static Map<IrValue, String> predecessors(IrFunction function) {
    Map<IrValue, String> lists = new HashMap<>();
    String block = "";
    for (LocalValue value : function.body) {
      block = value.kind == LocalValue.Kind.BLOCK ? spelling(value) : block;
      for (IrValue operand : value.opcode.equals("phi") ? List.<IrValue>of() : value.operands) {
        if (operand instanceof LocalValue target && target.kind == LocalValue.Kind.BLOCK) {
          lists.put(
              target, "%" + block + (lists.containsKey(target) ? ", " + lists.get(target) : ""));
        }
      }
    }
    return lists;
  }

  /** Notes where an access that states no alignment gets that of its type. */
  private void implyAlignment(LocalValue instruction, Span text) {
    IrType type =
        switch (instruction.opcode) {
          case "load", "alloca" -> instruction.elementType;
          case "store" ->
              instruction.operands.isEmpty() ? null : instruction.operands.get(0).type();
          default -> null;
        };
    if (type == null || type.kind() == IrType.Kind.UNSIZED) {
      return;
    }
    IrLexer lexer = new IrLexer(text, Limits.DEFAULT);
    while (lexer.token != Token.END
        && !(lexer.is(',') && (lexer.peek() == 'a' || lexer.peek() == '!'))) {
      lexer.next();
    }
    int end = lexer.previousEnd;
    if (!(lexer.accept(',') && lexer.is("align"))) {
      implied.put(end, ", align " + type.alignment());
    }
  }

  /** Copies tokens, with one space wherever the input had a gap. */
  private void words(Span text) {
    IrLexer lexer = new IrLexer(text, Limits.DEFAULT);
    boolean isSwitch = lexer.is("switch");
    for (; lexer.token != Token.END; lexer.next()) {
      if (isSwitch && lexer.source.lineEnd(lexer.previousEnd) < lexer.start) {
        out.append(lexer.is(']') ? "\n  " : "\n    ");
      } else if (lexer.start > lexer.previousEnd && lexer.token != Token.ATTRIBUTE_GROUP) {
        out.append(' ');
      }
      Metadata node = lexer.token == Token.METADATA_ID ? module.metadata(lexer.number()) : null;
      if (node != null) {
        out.append(slots.reference(node));
      } else if (lexer.token == Token.ATTRIBUTE_GROUP) {
        out.append(
            group(
                module.attributeGroups.getOrDefault(lexer.number(), new Attributes()).toString()));
      } else {
        out.append(lexer.source.text(), lexer.start, lexer.end);
      }
      out.append(implied.isEmpty() ? "" : implied.getOrDefault(lexer.end, ""));
    }
  }

  /** A space and the reference to the group with this content; nothing for no content. */
  private String group(String content) {
    if (content.isEmpty()) {
      return "";
    }
    groups.putIfAbsent(content, groups.size());
    return " #" + groups.get(content);
  }

  private void attributeGroups() {
    out.append(groups.isEmpty() ? "" : "\n");
    for (Map.Entry<String, Integer> group : groups.entrySet()) {
      out.append("attributes #")
          .decimal(group.getValue())
          .append(" = { ")
          .append(group.getKey())
          .append(" }\n");
    }
  }

  private void metadata() {
    out.append(module.namedMetadata.isEmpty() ? "" : "\n");
    for (Map.Entry<String, List<Metadata>> named : module.namedMetadata.entrySet()) {
      List<String> references = new ArrayList<>();
      for (Metadata node : named.getValue()) {
        references.add(slots.reference(node));
      }
      out.append('!')
          .append(named.getKey())
          .append(" = !{")
          .append(String.join(", ", references))
          .append("}\n");
    }
    List<String> definitions = module.slots().definitions();
    definitions.addAll(slots.definitions());
    out.append(definitions.isEmpty() ? "" : "\n");
    for (String definition : definitions) {
      out.append(definition).append('\n');
    }
  }
}
