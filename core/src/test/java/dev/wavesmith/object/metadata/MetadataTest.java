package dev.wavesmith.object.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.TextBuffer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;

class MetadataTest {
  private static final String PLAIN =
      """
      ---
      version: [1, -2, 0x10]  # a comment
      kernels:
      - .name: 'a: b'
        .args:
          - {.size: 8, .kind: by value, .list: [[], {}]}
          - - "x"
            - y#z

        .type:   float*
      other:
        deep:
          true
      ...
      """;

  private static final List<String> STRINGS =
      List.of(
          "", "a", "1", "true", "x: y", "it's", "a;b", "//", "\"", "é\n\t", " a", "-", "1e3", "~");

  @Test
  void theQuickReaderAgreesWithTheLibraryOrDeclines() {
    assertThat(PlainYaml.read(PLAIN, 16)).isNotNull();
    Random random = new Random(1);
    String alphabet = " \n\n:-#,[]{}'\"a1.?!&|\r";
    int accepted = 0;
    for (int round = 0; round < 20_000; round++) {
      StringBuilder text = new StringBuilder(PLAIN);
      for (int edits = random.nextInt(4); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(
            at, at + random.nextInt(3), "" + alphabet.charAt(random.nextInt(alphabet.length())));
      }
      Node quick = PlainYaml.read(text.toString(), 16);
      if (quick != null) {
        accepted++;
        assertThat(MessagePackWriter.write(quick))
            .as("%s", text)
            .isEqualTo(readInFull(text.toString()));
      }
    }
    assertThat(accepted).isBetween(6_000, 18_000);
  }

  @Test
  void documentsSurviveYamlAndMessagePack() {
    Random random = new Random(2);
    for (int round = 0; round < 500; round++) {
      byte[] bytes = MessagePackWriter.write(Node.map().put("root", randomNode(random, 3)));
      TextBuffer yaml = new TextBuffer();
      YamlWriter.write(MessagePackReader.read(bytes, Limits.DEFAULT), YamlWriter.Style.EXACT, yaml);
      Node read = YamlReader.read(yaml.toString(), Limits.DEFAULT);
      assertThat(MessagePackWriter.write(read)).as("%s", yaml).isEqualTo(bytes);
    }
  }

  @Test
  void numbersAndLengthsTakeTheirShortestForm() throws IOException {
    for (int bit = 0; bit < 63; bit++) {
      for (long value : new long[] {(1L << bit) - 1, 1L << bit, -(1L << bit), -(1L << bit) - 1}) {
        String text = "x".repeat((int) Math.max(0, value % 70_000));
        try (MessageBufferPacker packer = MessagePack.newDefaultBufferPacker()) {
          packer.packArrayHeader(2).packLong(value).packRawStringHeader(text.length());
          packer.writePayload(text.getBytes(StandardCharsets.UTF_8));
          Node list = Node.list().add(Node.signed(value)).add(Node.string(text));
          assertThat(MessagePackWriter.write(list)).isEqualTo(packer.toByteArray());
        }
      }
    }
  }

  @Test
  void nestingIsLimited() {
    assertThatThrownBy(() -> YamlReader.read("[".repeat(5000) + "]".repeat(5000), Limits.DEFAULT))
        .hasMessageContaining("max-nesting");
  }

  private static byte[] readInFull(String text) {
    try {
      return MessagePackWriter.write(FullYaml.read(text, Limits.DEFAULT));
    } catch (InputError refused) {
      return new byte[0];
    }
  }

  private static Node randomNode(Random random, int depth) {
    int kind = random.nextInt(depth == 0 ? 5 : 9);
    Node node = kind % 2 == 0 ? Node.list() : Node.map();
    for (int count = kind < 5 ? 0 : random.nextInt(4); count > 0; count--) {
      Node child = randomNode(random, depth - 1);
      node = kind % 2 == 0 ? node.add(child) : node.put("key " + random.nextInt(20), child);
    }
    return switch (kind) {
      case 0 -> Node.unsigned(random.nextLong() >>> random.nextInt(64));
      case 1 -> Node.signed(random.nextLong() >> random.nextInt(64));
      case 2 -> Node.real(random.nextFloat());
      case 3 -> random.nextBoolean() ? Node.nil() : Node.bool(random.nextBoolean());
      case 4 -> Node.string(STRINGS.get(random.nextInt(STRINGS.size())));
      default -> node;
    };
  }
}
