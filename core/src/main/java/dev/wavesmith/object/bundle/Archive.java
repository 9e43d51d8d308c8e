package dev.wavesmith.object.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads a static archive, as the GNU, BSD and Windows tools write it. */
public final class Archive {
  /** One file of an archive. */
  @SuppressWarnings("ArrayRecordComponent") // Members are never compared.
  public record Member(String name, byte[] bytes) {}

  private static final String MAGIC = "!<arch>\n";
  private static final String THIN_MAGIC = "!<thin>\n";
  private static final String BSD_NAME = "#1/";
  private static final int NAME_WIDTH = 16;
  private static final int SIZE_OFFSET = 48;
  private static final int SIZE_WIDTH = 10;
  private static final int HEADER_SIZE = 60;

  /** No file system allows more, and a table with no line ends would make each name as long. */
  private static final int LONGEST_NAME = 4096;

  private Archive() {}

  static boolean isArchive(byte[] data) {
    return Bytes.startsWith(data, 0, MAGIC) || Bytes.startsWith(data, 0, THIN_MAGIC);
  }

  /** The files in order, without the archive's own tables of symbols and names. */
  public static List<Member> members(byte[] data) {
    if (Bytes.startsWith(data, 0, THIN_MAGIC)) {
      throw new InputError("a thin archive holds only the names of its members; name those files");
    }
    List<Member> members = new ArrayList<>();
    byte[] longNames = new byte[0];
    for (int at = MAGIC.length(); at < data.length; at += at & 1) {
      if (!Bytes.startsWith(data, at + HEADER_SIZE - 2, "`\n")) {
        throw corrupt("a member has no header");
      }
      String name = new String(data, at, NAME_WIDTH, UTF_8).stripTrailing();
      int start = at + HEADER_SIZE;
      at =
          start
              + number(new String(data, at + SIZE_OFFSET, SIZE_WIDTH, UTF_8), data.length - start);
      if (name.equals("//")) {
        longNames = Arrays.copyOfRange(data, start, at);
        continue;
      } else if (name.startsWith(BSD_NAME)) {
        int length = number(name.substring(BSD_NAME.length()), at - start);
        name = nameAt(data, start, start + length);
        start += length;
      } else if (name.length() > 1 && name.startsWith("/") && Character.isDigit(name.charAt(1))) {
        name = nameAt(longNames, number(name.substring(1), longNames.length), longNames.length);
      } else if (name.startsWith("/")) {
        continue;
      }
      if (!name.startsWith("__.SYMDEF")) {
        String bare = name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
        members.add(new Member(bare, Arrays.copyOfRange(data, start, at)));
      }
    }
    return members;
  }

  private static String nameAt(byte[] data, int start, int limit) {
    int end = start;
    while (end < limit && end - start < LONGEST_NAME && data[end] != '\n' && data[end] != 0) {
      end++;
    }
    return new String(data, start, end - start, UTF_8);
  }

  private static int number(String field, int most) {
    try {
      long value = Long.parseLong(field.strip());
      if (value >= 0 && value <= most) {
        return (int) value;
      }
    } catch (NumberFormatException notDecimal) {
      throw corrupt("a member's header has no number where one belongs");
    }
    throw corrupt("a member or its name goes past its end");
  }

  private static InputError corrupt(String reason) {
    return new InputError("truncated or corrupt archive: " + reason);
  }
}
