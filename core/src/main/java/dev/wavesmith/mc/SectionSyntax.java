package dev.wavesmith.mc;

import dev.wavesmith.source.TextBuffer;
import java.util.List;

/** How a {@code .section} directive spells flags and types. */
public final class SectionSyntax {
  private static final String FLAG_LETTERS = "aexwMSToGR";
  private static final long[] FLAGS = {
    Elf.SHF_ALLOC, Elf.SHF_EXCLUDE, Elf.SHF_EXECINSTR, Elf.SHF_WRITE, Elf.SHF_MERGE,
    Elf.SHF_STRINGS, Elf.SHF_TLS, Elf.SHF_LINK_ORDER, Elf.SHF_GROUP, Elf.SHF_GNU_RETAIN
  };
  private static final List<String> TYPE_NAMES =
      List.of("progbits", "nobits", "note", "init_array", "fini_array", "preinit_array");
  private static final int[] TYPES = {
    Elf.SHT_PROGBITS, Elf.SHT_NOBITS, Elf.SHT_NOTE,
    Elf.SHT_INIT_ARRAY, Elf.SHT_FINI_ARRAY, Elf.SHT_PREINIT_ARRAY
  };

  private SectionSyntax() {}

  /** The flag that a letter stands for, or 0. */
  public static long flag(char letter) {
    int index = FLAG_LETTERS.indexOf(letter);
    return index < 0 ? 0 : FLAGS[index];
  }

  /** The type with this name, or 0. */
  public static int type(String name) {
    int index = TYPE_NAMES.indexOf(name);
    return index < 0 ? 0 : TYPES[index];
  }

  /** Appends the lines that switch to a section. */
  public static void print(Section.Header header, int subsection, TextBuffer out) {
    String name = header.name();
    if (header.uniqueId() == Section.NOT_UNIQUE
        && header.group() == null
        && (name.equals(".text") || name.equals(".data"))) {
      out.append('\t').append(name).append(subsection == 0 ? "\n" : "\t" + subsection + "\n");
      return;
    }
    printName(name, out.append("\t.section\t"));
    out.append(",\"");
    for (int index = 0; index < FLAGS.length; index++) {
      if ((header.flags() & FLAGS[index]) != 0) {
        out.append(FLAG_LETTERS.charAt(index));
      }
    }
    out.append("\",@").append(typeName(header.type()));
    if (header.entrySize() != 0) {
      out.append(',').decimal(header.entrySize());
    }
    if ((header.flags() & Elf.SHF_LINK_ORDER) != 0) {
      printName(header.linkedTo() == null ? "0" : header.linkedTo().name(), out.append(','));
    }
    if (header.group() != null) {
      printName(header.group().name(), out.append(','));
      out.append(header.comdat() ? ",comdat" : "");
    }
    if (header.uniqueId() != Section.NOT_UNIQUE) {
      out.append(",unique,").decimal(header.uniqueId());
    }
    out.append(subsection == 0 ? "\n" : "\n\t.subsection\t" + subsection + "\n");
  }

  private static String typeName(int type) {
    for (int index = 0; index < TYPES.length; index++) {
      if (TYPES[index] == type) {
        return TYPE_NAMES.get(index);
      }
    }
    return "0x" + Integer.toHexString(type);
  }

  private static void printName(String name, TextBuffer out) {
    boolean plain = true;
    for (int index = 0; index < name.length(); index++) {
      char c = name.charAt(index);
      plain &= c < 0x80 && (Character.isLetterOrDigit(c) || c == '_' || c == '.');
    }
    out.append(plain ? name : '"' + name.replace("\"", "\\\"") + '"');
  }
}
