package dev.wavesmith.cli;

import static dev.wavesmith.cli.MakeNames.Side.PREREQUISITE;
import static dev.wavesmith.cli.MakeNames.Side.TARGET;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.tool.Invocation;
import java.io.File;
import java.io.IOException;
import java.util.Collection;
import java.util.List;

/** Writes the Make rule that says which files an output was made from, as {@code gcc -MD} does. */
final class DependencyFile {
  private DependencyFile() {}

  /** Refuses flags that cannot work, before anything is assembled. */
  static void checkFlags(Arguments arguments, String out) {
    for (String flag : List.of("MF", "MT", "MP")) {
      if (arguments.isGiven(flag) && !arguments.isOn("MD")) {
        throw new UsageError("-" + flag + " needs -MD");
      }
    }
    if (arguments.isOn("MD")
        && out.equals(Invocation.STANDARD_STREAM)
        && !(arguments.isGiven("MF") && arguments.isGiven("MT"))) {
      throw new UsageError("with -o -, -MD needs both -MF and -MT");
    }
  }

  static void write(
      String out, Collection<String> included, Arguments arguments, Invocation invocation)
      throws IOException {
    String name = arguments.value("MF", withExtension(out, ".d"));
    if (name.equals(out) || fileOf(name, invocation).equals(fileOf(out, invocation))) {
      throw new UsageError("the dependency file would replace the output; name another with -MF");
    }
    StringBuilder rule = new StringBuilder();
    rule.append(
        arguments.isGiven("MT")
            ? String.join(" ", arguments.values("MT"))
            : MakeNames.spell(out, TARGET));
    rule.append(':');
    for (String file : arguments.files()) {
      rule.append(
          file.equals(Invocation.STANDARD_STREAM) ? "" : " " + MakeNames.spell(file, PREREQUISITE));
    }
    for (String file : included) {
      rule.append(" \\\n  ").append(MakeNames.spell(file, PREREQUISITE));
    }
    rule.append('\n');
    if (arguments.isOn("MP")) {
      for (String file : included) {
        rule.append(MakeNames.spell(file, TARGET)).append(":\n");
      }
    }
    invocation.write(name, rule.toString().getBytes(UTF_8));
  }

  private static File fileOf(String name, Invocation invocation) throws IOException {
    return invocation.resolve(name).toFile().getCanonicalFile();
  }

  /** The path with another extension in place of its own, if it has one. */
  static String withExtension(String path, String extension) {
    int dot = path.lastIndexOf('.');
    int name = Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1;
    return (dot > name ? path.substring(0, dot) : path) + extension;
  }
}
