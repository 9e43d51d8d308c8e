package dev.wavesmith.object.metadata;

import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import org.msgpack.core.MessageFormat;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessageUnpacker;

/** Reads a metadata document from the MessagePack bytes of its note. */
public final class MessagePackReader {
  private MessagePackReader() {}

  /**
   * Reads the document at the start of {@code bytes}.
   *
   * @throws InputError if the bytes are not MessagePack, or hold binary or extension values
   */
  public static Node read(byte[] bytes, Limits limits) {
    try (MessageUnpacker unpacker = MessagePack.newDefaultUnpacker(bytes)) {
      return unpack(unpacker, bytes.length, limits, 0);
    } catch (IOException | MessagePackException error) {
      throw malformed("it is not valid MessagePack");
    }
  }

  private static Node unpack(MessageUnpacker in, int size, Limits limits, int depth)
      throws IOException {
    if (depth > limits.maxNesting()) {
      throw limits.tooDeep(null, "metadata");
    }
    MessageFormat format = in.getNextFormat();
    return switch (format.getValueType()) {
      case NIL -> {
        in.unpackNil();
        yield Node.nil();
      }
      case BOOLEAN -> Node.bool(in.unpackBoolean());
      case INTEGER -> {
        BigInteger value = in.unpackBigInteger();
        yield value.signum() < 0
            ? Node.signed(value.longValue())
            : Node.unsigned(value.longValue());
      }
      case FLOAT -> Node.real(in.unpackDouble());
      case STRING -> {
        int length = in.unpackRawStringHeader();
        if (length > size) {
          throw malformed("a string is longer than the note");
        }
        yield Node.string(new String(in.readPayload(length), StandardCharsets.UTF_8));
      }
      case ARRAY -> {
        Node list = Node.list();
        for (int left = in.unpackArrayHeader(); left > 0; left--) {
          list.add(unpack(in, size, limits, depth + 1));
        }
        yield list;
      }
      case MAP -> {
        Node map = Node.map();
        for (int left = in.unpackMapHeader(); left > 0; left--) {
          Node key = unpack(in, size, limits, depth + 1);
          if (!key.isScalar()) {
            throw malformed("a key is not a scalar");
          }
          map.entries().put(key, unpack(in, size, limits, depth + 1));
        }
        yield map;
      }
      case BINARY, EXTENSION -> throw malformed("it holds a value that YAML cannot express");
    };
  }

  private static InputError malformed(String reason) {
    return new InputError("cannot read the metadata note: " + reason);
  }
}
