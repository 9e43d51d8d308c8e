package dev.wavesmith.object.metadata;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Reads the table of names that PAL metadata prints beside register numbers. */
final class PalRegisters {
  private PalRegisters() {}

  static Map<Long, String> load() {
    Map<Long, String> names = new HashMap<>();
    for (String row : table().lines().toList()) {
      if (row.startsWith("#")) {
        continue;
      }
      String[] cells = row.split(" +", -1);
      long register = Long.parseLong(cells[0], 16);
      if (cells.length == 2) {
        names.put(register, cells[1]);
        continue;
      }
      int last = Integer.parseInt(cells[3]);
      for (int index = Integer.parseInt(cells[2]); index <= last; index++) {
        names.put(register++, cells[1] + index);
      }
    }
    return names;
  }

  private static String table() {
    try (InputStream in = PalRegisters.class.getResourceAsStream("pal-registers.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
