package dev.wavesmith.cli;

import java.io.File;
import java.util.Set;

/** Spells a path so that Make takes it for the name of that file, or refuses it. */
final class MakeNames {
  /** Where a name stands in a rule, with the characters that need a backslash there. */
  enum Side {
    TARGET(" \t#:*?[%"),
    PREREQUISITE(" \t#:*?[|");

    private final String special;

    Side(String special) {
      this.special = special;
    }
  }

  /** These start a recipe or an assignment, or end the line, even after a backslash. */
  private static final String UNSPEAKABLE = ";=\n\r\f\u000b";

  /** Make reads these as keywords at the start of a line or of a list of prerequisites. */
  private static final Set<String> KEYWORDS =
      Set.of(
          ("define undefine export unexport override private include sinclude -include load -load"
                  + " vpath ifdef ifndef ifeq ifneq else endif endef")
              .split(" "));

  private MakeNames() {}

  static String spell(String path, Side side) {
    String name = path.replace(File.separatorChar, '/');
    String obstacle = obstacleIn(name, side);
    if (!obstacle.isEmpty()) {
      throw new UsageError(
          "Make cannot name the file '" + path + "', which " + obstacle + "; rename it");
    }
    StringBuilder text = new StringBuilder(KEYWORDS.contains(name) ? "./" : "");
    int backslashes = 0;
    for (int at = 0; at < name.length(); at++) {
      char character = name.charAt(at);
      boolean endsDrive = File.separatorChar == '\\' && at == 1 && character == ':';
      if (character == '$') {
        text.append('$');
      } else if (side.special.indexOf(character) >= 0 && !endsDrive) {
        // The backslashes before an escaped character must be escaped themselves.
        text.append("\\".repeat(backslashes + 1));
      }
      text.append(character);
      backslashes = character == '\\' ? backslashes + 1 : 0;
    }
    return text.toString();
  }

  private static String obstacleIn(String name, Side side) {
    int unspeakable = firstOf(UNSPEAKABLE, name);
    if (unspeakable >= 0) {
      return unspeakable < ' ' ? "has a line break" : "has a '" + (char) unspeakable + "'";
    }
    char last = name.charAt(name.length() - 1);
    if (" \t\\".indexOf(last) >= 0 || (last == '&' && side == Side.TARGET)) {
      return "ends in '" + last + "'";
    } else if (last == ')' && name.contains("(")) {
      return "it would take for a member of an archive";
    } else if (name.contains("\\") && firstOf("*?[", name) >= 0) {
      return "has both a backslash and a wildcard";
    }
    // Make drops a leading "./" before it looks for these two.
    String bare = name;
    while (bare.startsWith("./")) {
      bare = bare.substring(2);
    }
    if (bare.startsWith("~")) {
      return "it would look for in a home folder";
    }
    return isSpecialTarget(bare) ? "it would take for one of its own targets" : "";
  }

  /** The first character of a name that is one of {@code characters}, or -1. */
  private static int firstOf(String characters, String name) {
    for (int at = 0; at < name.length(); at++) {
      if (characters.indexOf(name.charAt(at)) >= 0) {
        return name.charAt(at);
      }
    }
    return -1;
  }

  /** Such as {@code .IGNORE}, whose empty rule would make the whole build pass over errors. */
  private static boolean isSpecialTarget(String name) {
    return name.startsWith(".") && name.matches("\\.[A-Z_]+");
  }
}
