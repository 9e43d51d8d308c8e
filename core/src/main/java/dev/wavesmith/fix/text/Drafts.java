package dev.wavesmith.fix.text;

import dev.wavesmith.asm.syntax.Host;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files as earlier inputs of one run have left them, written or not. So where two inputs change
 * one include, the second diff applies on top of the first.
 */
public final class Drafts implements Host {
  private final Host host;
  private final Map<String, byte[]> changed = new HashMap<>();

  public Drafts(Host host) {
    this.host = host;
  }

  public void add(Change change) {
    if (!change.isEmpty()) {
      changed.put(Texts.plainPath(change.file()), change.after());
    }
  }

  /** A file with the changes so far. */
  public File latest(File file) {
    return new File(file.name(), changed.getOrDefault(Texts.plainPath(file.name()), file.bytes()));
  }

  @Override
  public @Nullable File find(String name, String includer) {
    File found = host.find(name, includer);
    return found == null ? null : latest(found);
  }

  @Override
  public void print(String line) {
    host.print(line);
  }
}
