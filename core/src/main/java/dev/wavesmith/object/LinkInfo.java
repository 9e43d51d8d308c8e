package dev.wavesmith.object;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Section;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.StringTable;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One {@code .amdgpu_info} block: what a function needs by itself, and what it calls and uses. A
 * linker adds these up for each kernel. In the section, an entry is a byte for its kind, a byte for
 * its length, and its value.
 */
public final class LinkInfo {
  public static final String SECTION = ".amdgpu.info";
  public static final String STRINGS = ".amdgpu.strtab";

  /** The bit of {@link Kind#FLAGS} that says that the function uses VCC. */
  public static final int USES_VCC = 1;

  public static final int USES_FLAT_SCRATCH = 2;
  public static final int HAS_DYNAMIC_STACK = 4;

  /** The offset that stands for an empty string. */
  private static final long NO_STRING = 0xffffffffL;

  /** What an entry holds. */
  public enum Payload {
    NUMBER,
    SYMBOL,
    /** An offset into the section of strings. */
    STRING
  }

  /** The kinds of entry, each named as its directive, in the order of their codes from 1. */
  public enum Kind {
    INFO(Payload.SYMBOL),
    FLAGS(Payload.NUMBER),
    NUM_SGPR(Payload.NUMBER),
    NUM_VGPR(Payload.NUMBER),
    NUM_AGPR(Payload.NUMBER),
    PRIVATE_SEGMENT_SIZE(Payload.NUMBER),
    USE(Payload.SYMBOL),
    CALL(Payload.SYMBOL),
    INDIRECT_CALL(Payload.STRING),
    TYPEID(Payload.STRING);

    public final Payload payload;

    Kind(Payload payload) {
      this.payload = payload;
    }

    public static @Nullable Kind withCode(int code) {
      return code >= 1 && code <= values().length ? values()[code - 1] : null;
    }

    public String directive() {
      return ".amdgpu_" + name().toLowerCase(Locale.ROOT);
    }
  }

  private record Entry(Kind kind, long number, @Nullable Symbol symbol, String text) {}

  private final Span span;
  private final Map<Kind, List<Entry>> entries = new EnumMap<>(Kind.class);

  public LinkInfo(Symbol function, Span span) {
    this.span = span;
    add(Kind.INFO, function);
  }

  public boolean has(Kind kind) {
    return entries.containsKey(kind);
  }

  public void add(Kind kind, long number) {
    add(new Entry(kind, number, null, ""));
  }

  public void add(Kind kind, Symbol symbol) {
    add(new Entry(kind, 0, symbol, ""));
  }

  public void add(Kind kind, String text) {
    add(new Entry(kind, 0, null, text));
  }

  private void add(Entry entry) {
    entries.computeIfAbsent(entry.kind, unused -> new ArrayList<>()).add(entry);
  }

  /** The entries by kind. A block with any number has all, but for an AGPR count of zero. */
  private List<Entry> inOrder() {
    boolean hasNumbers = entries.keySet().stream().anyMatch(kind -> kind.payload == Payload.NUMBER);
    List<Entry> all = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      boolean isImplied = hasNumbers && kind.payload == Payload.NUMBER;
      all.addAll(
          entries.getOrDefault(
              kind, isImplied ? List.of(new Entry(kind, 0, null, "")) : List.of()));
    }
    all.removeIf(entry -> entry.kind == Kind.NUM_AGPR && entry.number == 0);
    return all;
  }

  void print(TextBuffer out) {
    for (Entry entry : inOrder()) {
      out.append(entry.kind == Kind.INFO ? "\t" : "\t\t");
      out.append(entry.kind.directive()).append(' ');
      if (entry.symbol != null) {
        entry.symbol.print(out);
      } else if (entry.kind.payload == Payload.STRING) {
        out.append('"').append(entry.text).append('"');
      } else {
        out.decimal(entry.number);
      }
      out.append('\n');
    }
    out.append("\t.end_amdgpu_info\n");
  }

  /** Writes the sections, which a linker reads and leaves out of the code object. */
  static void write(List<LinkInfo> blocks, Output output) {
    StringTable strings = new StringTable();
    output.pushSection();
    enter(SECTION, Elf.SHT_PROGBITS, output);
    for (LinkInfo block : blocks) {
      for (Entry entry : block.inOrder()) {
        int size = entry.symbol != null ? Long.BYTES : Integer.BYTES;
        output.integer(entry.kind.ordinal() + 1L, 1);
        output.integer(size, 1);
        if (entry.symbol != null) {
          output.value(Expr.of(entry.symbol), size, block.span);
        } else if (entry.kind.payload == Payload.STRING) {
          output.integer(entry.text.isEmpty() ? NO_STRING : strings.offsetOf(entry.text), size);
        } else {
          output.integer(entry.number, size);
        }
      }
    }
    byte[] table = strings.toBytes();
    if (table.length > 1) {
      enter(STRINGS, ElfFormat.SHT_STRTAB, output);
      output.bytes(table);
    }
    output.popSection();
  }

  private static void enter(String name, int type, Output output) {
    output.switchSection(output.section(Section.Header.of(name, type, Elf.SHF_EXCLUDE)));
  }
}
