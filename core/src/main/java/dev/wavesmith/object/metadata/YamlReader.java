package dev.wavesmith.object.metadata;

import dev.wavesmith.source.Limits;

/** Reads the YAML text of a metadata directive. */
public final class YamlReader {
  private YamlReader() {}

  /**
   * Reads a document. An empty text gives nil.
   *
   * @throws MetadataError if the text is not YAML, or uses aliases or keys that are not scalars
   */
  public static Node read(String text, Limits limits) {
    Node plain = PlainYaml.read(text, limits.maxNesting());
    return plain != null ? plain : FullYaml.read(text, limits);
  }
}
