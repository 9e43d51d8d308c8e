package dev.wavesmith.object.metadata;

import dev.wavesmith.object.elf.ByteSink;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * Writes a metadata document as MessagePack, each value in its shortest form. Every kernel needs
 * this, and the library that reads the format takes a tenth of a small assembly's time to start.
 */
public final class MessagePackWriter {
  private static final int SHORT_MAP = 0x80;
  private static final int SHORT_ARRAY = 0x90;
  private static final int SHORT_STRING = 0xa0;
  private static final int NIL = 0xc0;
  private static final int FALSE = 0xc2;
  private static final int FLOAT32 = 0xca;
  private static final int FLOAT64 = 0xcb;

  // Each of these is followed by the codes for twice, four and eight times the width.
  private static final int UINT8 = 0xcc;
  private static final int INT8 = 0xd0;
  private static final int STRING8 = 0xd9;
  private static final int ARRAY16 = 0xdc;
  private static final int MAP16 = 0xde;

  private final ByteSink out = new ByteSink(1024);

  private MessagePackWriter() {}

  public static byte[] write(Node document) {
    MessagePackWriter writer = new MessagePackWriter();
    writer.value(document);
    return writer.out.toBytes();
  }

  private void value(Node node) {
    Node.Kind kind = node.kind();
    if (kind == Node.Kind.STRING) {
      byte[] text = node.text().getBytes(StandardCharsets.UTF_8);
      unsigned(text.length, SHORT_STRING, 32, STRING8, 1);
      out.bytes(text);
    } else if (kind == Node.Kind.SIGNED && node.number() < 0) {
      negative(node.number());
    } else if (node.isInteger()) {
      unsigned(node.number(), 0, 128, UINT8, 1);
    } else if (kind == Node.Kind.LIST) {
      unsigned(node.items().size(), SHORT_ARRAY, 16, ARRAY16, 2);
      for (Node item : node.items()) {
        value(item);
      }
    } else if (kind == Node.Kind.MAP) {
      unsigned(node.entries().size(), SHORT_MAP, 16, MAP16, 2);
      for (Map.Entry<Node, Node> entry : node.entries().entrySet()) {
        value(entry.getKey());
        value(entry.getValue());
      }
    } else if (kind == Node.Kind.FLOAT) {
      real(node.realValue());
    } else {
      out.u8(kind == Node.Kind.NIL ? NIL : FALSE + node.number());
    }
  }

  /** A number or a length: within its code if below {@code shortLimit}, else after one. */
  private void unsigned(long value, int shortCode, int shortLimit, int firstCode, int firstWidth) {
    if (value >= 0 && value < shortLimit) {
      out.u8(shortCode | value);
      return;
    }
    int step = 0;
    while (firstWidth << step < Long.BYTES && value >>> ((Byte.SIZE * firstWidth) << step) != 0) {
      step++;
    }
    coded(firstCode + step, value, firstWidth << step);
  }

  private void negative(long value) {
    if (value >= -32) {
      out.u8(value);
      return;
    }
    int step = 0;
    while (value >> ((Byte.SIZE << step) - 1) != -1) {
      step++;
    }
    coded(INT8 + step, value, 1 << step);
  }

  /** LLVM rounds to single precision whatever is in its range. */
  private void real(double value) {
    if (Math.abs(value) >= Float.MIN_NORMAL && Math.abs(value) <= Float.MAX_VALUE) {
      coded(FLOAT32, Float.floatToRawIntBits((float) value), Float.BYTES);
    } else {
      coded(FLOAT64, Double.doubleToRawLongBits(value), Double.BYTES);
    }
  }

  private void coded(int code, long value, int width) {
    out.u8(code);
    for (int index = width - 1; index >= 0; index--) {
      out.u8(value >>> (Byte.SIZE * index));
    }
  }
}
