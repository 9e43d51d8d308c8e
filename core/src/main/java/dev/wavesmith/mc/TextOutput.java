package dev.wavesmith.mc;

import dev.wavesmith.isa.Target;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a program as assembly, in the spelling of {@code llvm-mc}. */
public final class TextOutput extends Output {
  public static final int DEFAULT_COMMENT_COLUMN = 40;

  private final TextBuffer out = new TextBuffer(1 << 12);

  private final boolean showEncoding;
  private final int commentColumn;
  private final List<String> comments = new ArrayList<>();
  private final TextBuffer keptComments = new TextBuffer();
  private boolean inDeclaredSection;

  public TextOutput(Target target, Limits limits, boolean showEncoding, int commentColumn) {
    super(target, limits);

    this.showEncoding = showEncoding;
    this.commentColumn = commentColumn;
  }

  /** The text so far. Directives that this class does not know are appended to it directly. */
  public TextBuffer buffer() {
    return out;
  }

  /** Adds a comment to the end of the next line. */
  public void comment(String text) {
    comments.add(text);
  }

  /** Carries over a comment of the input: to the end of the next line, or as a line of its own. */
  public void keepComment(String text, boolean ownLine) {
    (ownLine ? out : keptComments).append("\t;").append(text).append(ownLine ? "\n" : "");
  }

  /** Ends the line, after the comments that wait for it. */
  public void endLine() {
    if (keptComments.length() > 0) {
      out.append(keptComments);
      keptComments.truncate(0);
    }
    for (int index = 0; index < comments.size(); index++) {
      // LLVM gives the tab that opens a line no width.
      int indent = index == 0 && out.lineStartsWithTab() ? TextBuffer.TAB_STOP : 0;
      out.append(index == 0 ? "" : "\n").padToColumn(commentColumn + indent);
      out.append("; ").append(comments.get(index));
    }
    comments.clear();
    out.append('\n');
    if (out.length() > limits.maxBytes()) {
      throw limits.tooLarge(null, "the output");
    }
  }

  public void line(String text) {
    out.append(text);
    endLine();
  }

  @Override
  void enter(Section section, int subsection, boolean changed) {
    if (changed || !inDeclaredSection) {
      SectionSyntax.print(section.header(), subsection, out);
    }
    inDeclaredSection = true;
  }

  @Override
  void writeLabel(Symbol symbol) {
    symbol.print(out);
    line(":");
  }

  @Override
  void writeAssignment(Symbol symbol) {
    symbol.print(out.append(".set "));
    (symbol.value != null ? symbol.value : Expr.of(symbol.constant)).print(out.append(", "));
    endLine();
  }

  @Override
  public void attribute(Symbol symbol, SymbolAttribute attribute) {
    super.attribute(symbol, attribute);
    symbol.print(directive(attribute.isType() ? ".type" : attribute.spelling()));
    line(attribute.isType() ? ",@" + attribute.spelling() : "");
  }

  @Override
  public void size(Symbol symbol, Expr size, @Nullable Span span) {
    symbol.print(directive(".size"));
    size.print(out.append(", "));
    endLine();
  }

  @Override
  public void common(Symbol symbol, long size, long alignment, @Nullable Span span) {
    symbol.print(directive(".comm"));
    line("," + size + "," + Long.numberOfTrailingZeros(alignment));
  }

  @Override
  public void localCommon(Symbol symbol, long size, @Nullable Span span) {
    symbol.print(directive(".lcomm"));
    line("," + size);
  }

  @Override
  public void lds(Symbol symbol, long size, long alignment, @Nullable Span span) {
    symbol.print(out.append("\t.amdgpu_lds "));
    out.append(", " + size + ", " + alignment + "\n");
  }

  @Override
  public void bytes(byte[] data) {
    if (data.length == 1) {
      integer(data[0] & 0xff, 1);
    } else if (data.length > 1) {
      boolean terminated = data[data.length - 1] == 0;
      directive(terminated ? ".asciz" : ".ascii");
      quote(terminated ? Arrays.copyOf(data, data.length - 1) : data, out);
      endLine();
    }
  }

  /** Appends bytes as a string literal. */
  public static void quote(byte[] data, TextBuffer out) {
    out.append('"');
    for (byte each : data) {
      int escape = "\"\\\b\f\n\r\t".indexOf(each);
      if (escape >= 0) {
        out.append('\\').append("\"\\bfnrt".charAt(escape));
      } else if (each >= ' ' && each <= '~') {
        out.appendByte(each);
      } else {
        out.append('\\').decimal(each >> 6 & 3).decimal(each >> 3 & 7).decimal(each & 7);
      }
    }
    out.append('"');
  }

  @Override
  public void integer(long value, int size) {
    dataDirective(size).decimal(value);
    endLine();
  }

  @Override
  public void value(Expr value, int size, @Nullable Span span) {
    value.print(dataDirective(size));
    endLine();
  }

  private TextBuffer dataDirective(int size) {
    return directive(size == 1 ? ".byte" : size == 2 ? ".short" : size == 4 ? ".long" : ".quad");
  }

  private TextBuffer directive(String name) {
    return out.append('\t').append(name).append('\t');
  }

  @Override
  public void leb128(Expr value, boolean signed, @Nullable Span span) {
    if (evaluator.isConstant(value)) {
      bytes(Leb128.encode(evaluator.value(), signed));
    } else {
      value.print(out.append(signed ? "\t.sleb128 " : "\t.uleb128 "));
      endLine();
    }
  }

  @Override
  public void space(Expr count, int value, @Nullable Span span) {
    if (!(count instanceof Expr.Constant number && number.value == 0)) {
      count.print(directive(".zero"));
      line(value == 0 ? "" : "," + value);
    }
  }

  @Override
  public void fill(Expr count, int size, long value, @Nullable Span span) {
    count.print(directive(".fill"));
    out.append(", ").decimal(size).append(", 0x").hex(value & 0xffffffffL);
    endLine();
  }

  @Override
  public void alignCode(long alignment, long limit, @Nullable Span span) {
    directive(".p2align").decimal(Long.numberOfTrailingZeros(alignment));
    line(limit == 0 ? "" : ", , " + limit);
  }

  @Override
  public void align(long alignment, long value, int size, long limit, @Nullable Span span) {
    out.append(size == 1 ? "\t.p2align\t" : size == 2 ? ".p2alignw " : ".p2alignl ");
    out.decimal(Long.numberOfTrailingZeros(alignment));
    out.append(", 0x").hex(value & (-1L >>> (Long.SIZE - 8 * size)));
    line(limit == 0 ? "" : ", " + limit);
  }

  @Override
  public void alignToSize(long preferred, Symbol end, int filling, @Nullable Span span) {
    end.print(directive(".prefalign").decimal(Long.numberOfTrailingZeros(preferred)).append(", "));
    line(filling == NO_OPS ? ", nop" : ", " + filling);
  }

  @Override
  public void origin(Expr offset, int value, @Nullable Span span) {
    offset.print(out.append(".org "));
    line(", " + (value & 0xff));
  }

  @Override
  public void relocation(
      Expr offset, RelocationType type, String name, @Nullable Expr value, @Nullable Span span) {
    line("\t.reloc " + offset + ", " + name + (value == null ? "" : ", " + value));
  }

  @Override
  public void ident(byte[] text) {
    quote(text, directive(".ident"));
    endLine();
  }

  @Override
  public void addressSignificant(@Nullable Symbol symbol) {
    out.append("\t.addrsig");
    if (symbol != null) {
      symbol.print(out.append("_sym "));
    }
    endLine();
  }

  @Override
  public TextBuffer instructionText() {
    return out.append('\t');
  }

  @Override
  public void instruction(byte[] code, int length, @Nullable Fixup fixup) {
    if (showEncoding) {
      TextBuffer encoding = new TextBuffer(16 + 5 * length).append("encoding: [");
      for (int index = 0; index < length; index++) {
        encoding.append(index == 0 ? "" : ",");
        if (fixup != null
            && index >= fixup.offset()
            && index < fixup.offset() + fixup.kind().size()) {
          encoding.append('A');
        } else {
          encoding.append("0x").hex(code[index] & 0xff, 2);
        }
      }
      comments.add(0, encoding.append(']').toString());
      if (fixup != null) {
        String kind = fixup.kind().llvmName(fixup.value());
        comments.add(
            1,
            "  fixup A - offset: "
                + fixup.offset()
                + ", value: "
                + fixup.value()
                + ", kind: "
                + kind);
      }
    }
    endLine();
  }
}
