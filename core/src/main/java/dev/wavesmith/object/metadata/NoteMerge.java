package dev.wavesmith.object.metadata;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Follows how the runtime joins the metadata notes of one code object. It silently passes over a
 * note that it cannot join to the first, and keeps one kernel of each name.
 */
public final class NoteMerge {
  /**
   * Why the runtime would lose kernels.
   *
   * @param key the key of the later note that is at fault
   * @param problem a sentence that names both notes
   */
  public record Conflict(String key, String problem, String advice) {}

  private record Stated(String value, String origin) {}

  private final Map<String, Stated> symbolsByName = new HashMap<>();
  private @Nullable Stated version;
  private @Nullable String printfOrigin;

  /**
   * Adds the next note.
   *
   * @param origin what messages call it
   * @return null if the runtime keeps every kernel so far
   */
  public @Nullable Conflict add(Node note, String origin) {
    String own = versionOf(note);
    if (version == null) {
      version = new Stated(own, origin);
    } else if (!version.value.equals(own)) {
      return new Conflict(
          "amdhsa.version",
          "the metadata has version %s in %s but %s in %s, whose kernels the runtime would drop"
              .formatted(version.value, version.origin, own, origin),
          "give every block the same amdhsa.version");
    }
    if (note.get("amdhsa.printf") != null) {
      if (printfOrigin != null) {
        return new Conflict(
            "amdhsa.printf",
            "the metadata has amdhsa.printf in %s and in %s, whose kernels the runtime would drop"
                .formatted(printfOrigin, origin),
            "list all format strings in one block, each with a number of its own");
      }
      printfOrigin = origin;
    }
    for (Node kernel : note.list("amdhsa.kernels")) {
      String name = kernel.text(".name");
      String symbol = kernel.text(".symbol");
      Stated earlier = symbolsByName.put(name, new Stated(symbol, origin));
      // Several files may hold the same kernel, of which the linker keeps one.
      if (earlier != null && !earlier.value.equals(symbol)) {
        return new Conflict(
            "amdhsa.kernels",
            "the metadata gives the name %s to %s in %s and to %s in %s, and HIP keeps only the last"
                .formatted(name, earlier.value, earlier.origin, symbol, origin),
            "give each kernel a .name of its own");
      }
    }
    return null;
  }

  /** A note's {@code amdhsa.version}, as in {@code 1.2}, or "none". */
  public static String versionOf(Node note) {
    List<Node> parts = note.list("amdhsa.version");
    return parts.isEmpty()
        ? "none"
        : parts.stream().map(part -> Long.toString(part.number())).collect(Collectors.joining("."));
  }
}
