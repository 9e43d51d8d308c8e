package dev.wavesmith.check.launch;

import dev.wavesmith.asm.syntax.Provenance;
import dev.wavesmith.lift.Place;
import dev.wavesmith.lift.Program;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One map of the metadata, which can say where its keys stand in the input.
 *
 * @param written the same map as the source has it; null if the input was not assembly
 */
record MetadataMap(String input, Node node, Provenance.@Nullable Metadata written) {
  /** An entry of {@code amdhsa.kernels}. */
  static MetadataMap ofKernel(Program program, Node entry) {
    Provenance provenance = program.provenance();
    return new MetadataMap(
        program.name(),
        entry,
        provenance == null ? null : provenance.kernelMetadata.get(entry.text(".symbol")));
  }

  /** The document of each note. */
  static List<MetadataMap> ofNotes(Program program) {
    List<Node> notes = program.metadataNotes();
    Provenance provenance = program.provenance();
    boolean allWritten = provenance != null && provenance.metadata.size() == notes.size();
    List<MetadataMap> maps = new ArrayList<>();
    for (int i = 0; i < notes.size(); i++) {
      Provenance.Metadata written =
          provenance != null && allWritten ? provenance.metadata.get(i) : null;
      maps.add(new MetadataMap(program.name(), notes.get(i), written));
    }
    return maps;
  }

  /** The maps in the list under a key. */
  List<MetadataMap> list(String key) {
    List<Node> items = node.list(key);
    List<Node> asWritten = written == null ? List.of() : written.node().list(key);
    List<MetadataMap> maps = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      Provenance.Metadata item =
          written != null && i < asWritten.size()
              ? new Provenance.Metadata(written.block(), asWritten.get(i))
              : null;
      maps.add(new MetadataMap(input, items.get(i), item));
    }
    return maps;
  }

  /** The key, or the line on which the map starts if it has no such key. */
  Place place(String key) {
    return Place.of(input, written == null ? null : span(written, key), "metadata");
  }

  /** Only values know their lines, and a key stands on the line of its value or the one before. */
  private static Span span(Provenance.Metadata written, String key) {
    Source source = written.block().source();
    Node value = written.node().get(key);
    int line = written.block().line() + (value == null ? written.node() : value).line();
    int start = source.offsetOfLine(line);
    int from = source.offsetOfLine(Math.max(1, line - 1));
    String text =
        new String(source.text(), from, source.lineEnd(start) - from, StandardCharsets.ISO_8859_1);
    int at = value == null ? -1 : text.lastIndexOf(key + ":");
    return at < 0 ? source.at(start) : source.span(from + at, from + at + key.length());
  }
}
