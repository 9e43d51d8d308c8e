package dev.wavesmith.disasm;

import dev.wavesmith.isa.Decoder;
import dev.wavesmith.isa.Encoder;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.print.InstructionPrinter;
import dev.wavesmith.mc.Output;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.OddCharacters;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.TextBuffer;
import java.util.Arrays;

/**
 * Disassembles a text that lists bytes, as {@code llvm-mc -disassemble} does. Bytes in square
 * brackets are decoded apart from the rest, and a failure there abandons the block.
 */
public final class ByteListing {
  private static final String SEPARATORS = " \t\r\n,";

  private final Source source;
  private final byte[] text;
  private final boolean bareHex;
  private final Output output;
  private final Diagnostics diagnostics;
  private final Decoder decoder;
  private final Encoder encoder;
  private final InstructionPrinter printer;
  private final Instruction instruction = new Instruction();
  private final byte[] encoding = new byte[Encoder.MAX_SIZE];

  private byte[] bytes = new byte[64];

  /** Where each of the bytes was written. */
  private int[] positions = new int[bytes.length];

  private int count;
  private int at;
  private boolean inBlock;
  private boolean failed;

  private ByteListing(
      Source source, boolean bareHex, Output output, Dialect dialect, Diagnostics diagnostics) {
    this.source = source;
    this.text = source.text();
    this.bareHex = bareHex;
    this.output = output;
    this.diagnostics = diagnostics;
    this.decoder = new Decoder(output.target());
    this.encoder = new Encoder(output.target(), true);
    this.printer = new InstructionPrinter(output.target(), dialect);
  }

  /**
   * Writes the instructions to {@code output}.
   *
   * @param bareHex whether the text is pairs of hexadecimal digits, not numbers
   * @return false if the run is to count as failed, which it may with nothing but warnings
   */
  public static boolean disassemble(
      Source source, boolean bareHex, Output output, Dialect dialect, Diagnostics diagnostics) {
    source.requireNotUtf16();
    ByteListing listing = new ByteListing(source, bareHex, output, dialect, diagnostics);
    listing.readAll();
    return !listing.failed;
  }

  private void readAll() {
    while (at < text.length) {
      if (text[at] == '#') {
        at = source.lineEnd(at);
      } else if (text[at] == '[' || text[at] == ']') {
        decodePending();
        bracket(text[at] == '[');
      } else if (SEPARATORS.indexOf(text[at]) >= 0) {
        at++;
      } else {
        readToken();
      }
    }
    decodePending();
    if (inBlock) {
      error("unclosed atomic block");
    }
  }

  private void bracket(boolean opens) {
    if (opens == inBlock) {
      error(
          opens
              ? "nested atomic blocks make no sense"
              : "attempt to close atomic block without opening");
    }
    inBlock = opens;
    at++;
  }

  private void readToken() {
    int end = at;
    while (end < text.length && (SEPARATORS + "#[]").indexOf(text[end]) < 0) {
      end++;
    }
    if (bareHex && end - at < 2) {
      error("expected two hex digits");
      at = end;
      return;
    }
    end = bareHex ? at + 2 : end;
    int value = bareHex ? parse(at, end, 16) : parseNumber(end);
    if (value < 0) {
      error("invalid input token");
      at = bareHex ? end : source.lineEnd(at);
      count = bareHex ? count : 0;
      return;
    }
    if (count == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * count);
      positions = Arrays.copyOf(positions, 2 * count);
    }
    bytes[count] = (byte) value;
    positions[count++] = at;
    at = end;
  }

  private int parseNumber(int end) {
    if (text[at] != '0' || end - at == 1) {
      return parse(at, end, 10);
    }
    return switch (text[at + 1]) {
      case 'x', 'X' -> parse(at + 2, end, 16);
      case 'b', 'B' -> parse(at + 2, end, 2);
      case 'o' -> parse(at + 2, end, 8);
      default -> parse(at, end, 8);
    };
  }

  /** The byte that the digits spell, or -1. */
  private int parse(int start, int end, int radix) {
    int value = 0;
    for (int index = start; index < end; index++) {
      int digit = Character.digit(text[index], radix);
      value = value * radix + digit;
      if (digit < 0 || value > 0xff) {
        return -1;
      }
    }
    return start < end ? value : -1;
  }

  private void decodePending() {
    for (int offset = 0; offset < count; ) {
      int size = decoder.decode(bytes, offset, count, instruction);
      if (size == 0) {
        diagnostics.warning(source.at(positions[offset]), "invalid instruction encoding");
        failed |= inBlock;
        offset = inBlock ? count : offset + Integer.BYTES;
        continue;
      }
      int length = encoder.encode(instruction, encoding, 0);
      // A long v_cmpx writes only exec, and its destination field ought to say so.
      if (instruction.form().operation().startsWith("v_cmpx")
          && instruction.form().is(Property.LONG)
          && encoding[0] != bytes[offset]) {
        diagnostics.warning(
            source.at(positions[offset]), "potentially undefined instruction encoding");
      }
      TextBuffer line = output.instructionText();
      if (line != null) {
        printer.print(instruction, null, line);
      }
      output.instruction(encoding, length, null);
      offset += size;
    }
    count = 0;
  }

  private void error(String message) {
    diagnostics.add(
        Diagnostic.error(source.at(at), message)
            .withHint(diagnostics.allowGuess() ? OddCharacters.hintAt(source, at) : null));
    failed = true;
  }
}
