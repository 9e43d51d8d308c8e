package dev.wavesmith.disasm.lossless;

import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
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

  private final Code code;
  private final Reassembler assembler;
  private final Encodings encodings = new Encodings();

  /** The texts of the encodings, end to end. */
  private final TextBuffer texts = new TextBuffer();

  /** By the number of an encoding, where its text starts, and then where the last one ends. */
  private int[] textStarts = new int[256];

  private final BitSet unfaithful = new BitSet();

  Rehearsal(Code code, Reassembler assembler) {
    this.code = code;
    this.assembler = assembler;
  }

  void rehearse(Area area) {
    List<Integer> batch = new ArrayList<>();
    area.encodings = new int[area.bytes.length / Integer.BYTES];
    for (int at = area.instructions.nextSetBit(0);
        at >= 0;
        at = area.instructions.nextSetBit(at + 1)) {
      int known = encodings.count();
      int number = encodings.numberOf(area.bytes, at, area.endOfItem(at));
      area.encodings[at / Integer.BYTES] = number;
      if (number == known) {
        code.decode(area, at);
        code.print(null, texts);
        if (number + 1 == textStarts.length) {
          textStarts = Arrays.copyOf(textStarts, 2 * textStarts.length);
        }
        textStarts[number + 1] = texts.length();
        batch.add(number);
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
    return !unfaithful.get(area.encodings[offset / Integer.BYTES]);
  }

  /** Writes the instruction at an offset, with numbers as its operands and no VGPR banks. */
  void print(Area area, int offset, TextBuffer out) {
    print(area.encodings[offset / Integer.BYTES], out);
  }

  private void print(int number, TextBuffer out) {
    out.append(texts, textStarts[number], textStarts[number + 1]);
  }

  private void check(List<Integer> lines) {
    if (lines.isEmpty()) {
      return;
    }
    TextBuffer text = new TextBuffer();
    for (int number : lines) {
      print(number, text);
      text.append(NEXT_SLOT);
    }
    Diagnostics diagnostics = new Diagnostics();
    ObjectFile object = assembler.assemble(Source.of("", text.toBytes()), code.target, diagnostics);
    if (object == null) {
      check(withoutErrors(lines, diagnostics));
      return;
    }
    byte[] slots = object.module().sections().get(0).bytes();
    for (int index = 0; index < lines.size(); index++) {
      int number = lines.get(index);
      int end = index * SLOT + encodings.size(number);
      boolean isSame = encodings.matches(number, slots, index * SLOT, end);
      for (int at = end; at < (index + 1) * SLOT; at++) {
        isSame &= slots[at] == FILLER;
      }
      unfaithful.set(number, !isSame);
    }
  }

  /** Rules out the lines that errors point to; all of them, if none does. */
  private List<Integer> withoutErrors(List<Integer> lines, Diagnostics diagnostics) {
    Set<Integer> refused = new HashSet<>();
    for (Diagnostic diagnostic : diagnostics.all()) {
      Span span = diagnostic.span();
      if (diagnostic.isError() && span != null) {
        refused.add(Math.min(lines.size() - 1, (span.line() - 1) / 2));
      }
    }
    List<Integer> accepted = new ArrayList<>();
    for (int index = 0; index < lines.size(); index++) {
      if (refused.isEmpty() || refused.contains(index)) {
        unfaithful.set(lines.get(index));
      } else {
        accepted.add(lines.get(index));
      }
    }
    return accepted;
  }
}
