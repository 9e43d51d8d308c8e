package dev.wavesmith.object.metadata;

import dev.wavesmith.object.elf.ByteSink;
import dev.wavesmith.object.elf.Note;
import dev.wavesmith.source.TextBuffer;
import java.util.Map;
import java.util.TreeMap;

/**
 * The pipeline metadata of one PAL object. It is either a document or, in the legacy form, only
 * pairs of a register and its value; the last directive decides which.
 */
public final class PalMetadata {
  private Node document = Node.map();
  private boolean legacy;

  /** Takes over a document's entries, and turns keys such as '0x2c0a (NAME)' into numbers. */
  public void merge(Node added) {
    if (added.kind() != Node.Kind.MAP && added.kind() != Node.Kind.NIL) {
      throw new MetadataError(added.line(), "the metadata must be a map");
    }
    legacy = false;
    document = merged(document, added);
    Map<Node, Node> registers = registers().entries();
    Map<Node, Node> given = new TreeMap<>(registers);
    registers.clear();
    for (Map.Entry<Node, Node> entry : given.entrySet()) {
      registers.put(registerNumber(entry.getKey()), entry.getValue());
    }
  }

  /** Sets bits of a register, in the legacy form. */
  public void setLegacyRegister(long register, long bits) {
    legacy = true;
    Node old = registers().entries().get(Node.unsigned(register));
    long value = bits | (old != null && old.isInteger() ? old.number() : 0);
    registers().entries().put(Node.unsigned(register), Node.unsigned(value));
  }

  public Note toNote() {
    if (!legacy) {
      return new Note(Note.AMDGPU, Note.METADATA, MessagePackWriter.write(document));
    }
    ByteSink pairs = new ByteSink();
    for (Map.Entry<Node, Node> entry : registers().entries().entrySet()) {
      pairs.u32(entry.getKey().number()).u32(entry.getValue().number());
    }
    return new Note(Note.AMD, Note.LEGACY_PAL_METADATA, pairs.toBytes());
  }

  /** Appends the directive that gives this metadata. */
  public void print(TextBuffer out) {
    Map<Node, Node> registers = registers().entries();
    if (legacy) {
      String separator = "\t.amd_amdgpu_pal_metadata 0x";
      for (Map.Entry<Node, Node> entry : registers.entrySet()) {
        out.append(separator).hex(entry.getKey().number(), 1);
        out.append(",0x").hex(entry.getValue().number(), 1);
        separator = ",0x";
      }
      out.append('\n');
      return;
    }
    Map<Long, String> names = PalRegisters.load();
    Node named = Node.map();
    for (Map.Entry<Node, Node> entry : registers.entrySet()) {
      long number = entry.getKey().number();
      String name = names.get(number);
      Node key =
          name == null
              ? entry.getKey()
              : Node.string("0x" + Long.toHexString(number) + " (" + name + ")");
      named.entries().put(key, entry.getValue());
    }
    Node numbered = registers();
    pipeline().put(".registers", named);
    out.append("\t.amdgpu_pal_metadata\n");
    YamlWriter.write(document, YamlWriter.Style.HEXADECIMAL, out);
    out.append("\t.end_amdgpu_pal_metadata\n");
    pipeline().put(".registers", numbered);
  }

  private static Node merged(Node old, Node added) {
    if (added.kind() == Node.Kind.NIL && old.kind() == Node.Kind.MAP) {
      return old;
    }
    if (old.kind() != added.kind() || old.isScalar()) {
      return added;
    }
    for (Map.Entry<Node, Node> entry : added.entries().entrySet()) {
      Node present = old.entries().get(entry.getKey());
      Node value = present == null ? entry.getValue() : merged(present, entry.getValue());
      old.entries().put(entry.getKey(), value);
    }
    for (int index = 0; index < added.items().size(); index++) {
      Node item = added.items().get(index);
      if (index < old.items().size()) {
        old.items().set(index, merged(old.items().get(index), item));
      } else {
        old.add(item);
      }
    }
    return old;
  }

  private static Node registerNumber(Node key) {
    if (key.kind() != Node.Kind.STRING) {
      return key;
    }
    int end = 0;
    while (end < key.text().length() && Character.isLetterOrDigit(key.text().charAt(end))) {
      end++;
    }
    Node number = Scalars.integer(key.text().substring(0, end));
    if (number == null) {
      throw new MetadataError(
          key.line(), "Unrecognized PAL metadata register key '" + key.text() + "'");
    }
    return number;
  }

  private Node registers() {
    return child(pipeline(), ".registers", Node.map());
  }

  private Node pipeline() {
    Node pipelines = child(document, "amdpal.pipelines", Node.list());
    if (pipelines.items().isEmpty()) {
      pipelines.add(Node.map());
    } else if (pipelines.items().get(0).kind() != Node.Kind.MAP) {
      pipelines.items().set(0, Node.map());
    }
    return pipelines.items().get(0);
  }

  /** The entry {@code key} of {@code map}, which becomes {@code empty} unless of that kind. */
  private static Node child(Node map, String key, Node empty) {
    Node present = map.get(key);
    if (present != null && present.kind() == empty.kind()) {
      return present;
    }
    map.put(key, empty);
    return empty;
  }
}
