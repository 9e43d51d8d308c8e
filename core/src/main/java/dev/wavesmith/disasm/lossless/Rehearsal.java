package dev.wavesmith.disasm.lossless;

import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the encodings that their own text does not give back, by assembling each distinct one. That
 * catches unused bits and everything that the assembler refuses, with no list of cases.
 */
final class Rehearsal {
  /** Each instruction gets a slot of this size, filled up with a byte that shows its end. */
  private static final int SLOT = 32;

  private static final String NEXT_SLOT = "\n.balign 32, 0xa5\n";
  private static final byte FILLER = (byte) 0xa5;
  private static final int BATCH = 1 << 15;

  @SuppressWarnings("ArrayRecordComponent") // Lines are never compared.
  private record Line(ByteBuffer encoding, byte[] text) {}

  private final Code code;
  private final Reassembler assembler;
  private final Set<ByteBuffer> seen = new HashSet<>();
  private final Set<ByteBuffer> unfaithful = new HashSet<>();

  Rehearsal(Code code, Reassembler assembler) {
    this.code = code;
    this.assembler = assembler;
  }

  void rehearse(Area area) {
    List<Line> batch = new ArrayList<>();
    TextBuffer text = new TextBuffer();
    for (int at = area.instructions.nextSetBit(0);
        at >= 0;
        at = area.instructions.nextSetBit(at + 1)) {
      ByteBuffer encoding = encoding(area, at);
      if (seen.add(encoding)) {
        code.decode(area, at);
        text.truncate(0);
        code.print(null, text);
        batch.add(new Line(encoding, text.toBytes()));
      }
      if (batch.size() == BATCH) {
        check(batch);
        batch.clear();
      }
    }
    check(batch);
  }

  /** Whether the text of the instruction at an offset assembles to the same bytes. */
  boolean comesBack(Area area, int offset) {
    return unfaithful.isEmpty() || !unfaithful.contains(encoding(area, offset));
  }

  private void check(List<Line> lines) {
    if (lines.isEmpty()) {
      return;
    }
    TextBuffer text = new TextBuffer();
    for (Line line : lines) {
      text.append(line.text()).append(NEXT_SLOT);
    }
    Diagnostics diagnostics = new Diagnostics();
    ObjectFile object = assembler.assemble(Source.of("", text.toBytes()), code.target, diagnostics);
    if (object == null) {
      check(withoutErrors(lines, diagnostics));
      return;
    }
    byte[] slots = object.module().sections().get(0).bytes();
    byte[] expected = new byte[SLOT];
    for (int index = 0; index < lines.size(); index++) {
      ByteBuffer encoding = lines.get(index).encoding();
      Arrays.fill(expected, FILLER);
      encoding.duplicate().get(expected, 0, encoding.remaining());
      if (!Arrays.equals(expected, 0, SLOT, slots, index * SLOT, (index + 1) * SLOT)) {
        unfaithful.add(encoding);
      }
    }
  }

  /** Rules out the lines that errors point to; all of them, if none does. */
  private List<Line> withoutErrors(List<Line> lines, Diagnostics diagnostics) {
    Set<Integer> refused = new HashSet<>();
    for (Diagnostic diagnostic : diagnostics.all()) {
      Span span = diagnostic.span();
      if (diagnostic.isError() && span != null) {
        refused.add(Math.min(lines.size() - 1, (span.line() - 1) / 2));
      }
    }
    List<Line> accepted = new ArrayList<>();
    for (int index = 0; index < lines.size(); index++) {
      if (refused.isEmpty() || refused.contains(index)) {
        unfaithful.add(lines.get(index).encoding());
      } else {
        accepted.add(lines.get(index));
      }
    }
    return accepted;
  }

  private static ByteBuffer encoding(Area area, int offset) {
    return ByteBuffer.wrap(area.bytes, offset, area.endOfItem(offset) - offset);
  }
}
