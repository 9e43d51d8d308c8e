package dev.wavesmith.fix.text;

import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A source and the files that it includes, at one stage of editing. The assembler reads the edited
 * files through it, so nothing is written until all is done.
 */
public final class Texts implements Host {
  /** A text, and its bytes as the lexer wants them. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Opened(Source source, byte[] terminated) {
    Opened(Source source) {
      this(source, Lexer.terminated(source.text()));
    }
  }

  private final String mainName;
  private final Host host;

  /** Each file as it was first read, by its plain path. All stages share this. */
  private final Map<String, File> originals;

  /** Each expansion as it was first made; null unless they are edited one by one. Shared too. */
  private final @Nullable Map<String, byte[]> expansions;

  /** The files that differ by now, without their byte order marks. */
  private final Map<String, byte[]> edited;

  /** The patches that led here. */
  private final List<Patch> patches;

  private final Map<String, Opened> opened = new HashMap<>();
  private @Nullable Lexer lexer;
  private int expansionCount;

  private Texts(
      String mainName,
      Host host,
      Map<String, File> originals,
      @Nullable Map<String, byte[]> expansions,
      Map<String, byte[]> edited,
      List<Patch> patches) {
    this.patches = patches;
    this.mainName = mainName;
    this.host = host;
    this.originals = originals;
    this.expansions = expansions;
    this.edited = edited;
  }

  /** The unedited stage. */
  public static Texts of(File main, Host host) {
    Map<String, File> originals = new LinkedHashMap<>();
    originals.put(plainPath(main.name()), main);
    return new Texts(main.name(), host, originals, null, Map.of(), List.of());
  }

  /**
   * The same stage, in which an edit changes one expansion of a macro and not its body. That suits
   * texts that are assembled once each, and never written.
   */
  public Texts editingExpansions() {
    return new Texts(mainName, host, originals, new HashMap<>(), edited, patches);
  }

  /** One file can be included under several spellings. */
  static String plainPath(String name) {
    try {
      return Path.of(name).normalize().toString();
    } catch (InvalidPathException notAPath) {
      return name;
    }
  }

  public Source main() {
    return source(mainName);
  }

  public boolean isMain(Site site) {
    return site.file().equals(mainName);
  }

  @Override
  public @Nullable File find(String name, String includer) {
    File found = host.find(name, includer);
    if (found == null) {
      return null;
    }
    File original = originals.computeIfAbsent(plainPath(found.name()), path -> found);
    return new File(original.name(), edited.getOrDefault(original.name(), original.bytes()));
  }

  @Override
  public Source expand(Source expansion) {
    Span call = expansion.origin();
    Source.Template template = expansion.template();
    if (expansions == null || call == null || template == null) {
      return expansion;
    }
    String name = "\0expansion " + expansionCount++; // No file has such a name.
    byte[] first = expansions.putIfAbsent(name, expansion.text());
    // An edit can change what an .if selects, and then this is another macro's expansion.
    return first == null || Arrays.equals(first, expansion.text())
        ? Source.expansion(
            edited.getOrDefault(name, expansion.text()),
            call,
            new Expansion(name, template, patches))
        : expansion;
  }

  /** A source is read several times, and speaks only the first time. */
  @Override
  public void print(String line) {
    if (patches.isEmpty()) {
      host.print(line);
    }
  }

  /** The statement that starts at a site. */
  public Statement statement(Site site) {
    Opened text = opened.computeIfAbsent(site.file(), file -> new Opened(source(file)));
    lexer = lexer != null ? lexer : new Lexer(text.source);
    lexer.open(text.source, text.terminated, site.offset());
    return new Statement(lexer, site);
  }

  /** The next stage. */
  public Texts with(Patch patch) {
    Map<String, byte[]> next = new HashMap<>(edited);
    for (String file : patch.files()) {
      next.put(file, patch.applyTo(file, source(file).text()));
    }
    List<Patch> all = new ArrayList<>(patches);
    all.add(patch);
    return new Texts(mainName, host, originals, expansions, next, all);
  }

  /** The main file, changed or not, and then each included file that has changed. */
  public List<Change> changes() {
    return originals.values().stream()
        .filter(file -> file.name().equals(mainName) || edited.containsKey(file.name()))
        .map(this::changeOf)
        .toList();
  }

  private Change changeOf(File original) {
    int mark = original.bytes().length - Source.of("", original.bytes()).length();
    byte[] text = source(original.name()).text();
    byte[] whole = Arrays.copyOf(original.bytes(), mark + text.length);
    System.arraycopy(text, 0, whole, mark, text.length);
    return new Change(
        original.name(),
        original.bytes(),
        whole,
        offset -> mark + moved(new Site(original.name(), offset - mark)).offset());
  }

  private Site moved(Site original) {
    Site site = original;
    for (Patch patch : patches) {
      site = patch.moved(site);
    }
    return site;
  }

  private Source source(String file) {
    byte[] text = edited.getOrDefault(file, expansions == null ? null : expansions.get(file));
    return text != null
        ? Source.verbatim(file, text)
        : Source.of(file, Objects.requireNonNull(originals.get(plainPath(file))).bytes());
  }
}
