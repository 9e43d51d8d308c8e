package dev.wavesmith.testing.filecheck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;

/** A position in a part of a source. The strings that it takes and gives have a byte to a char. */
final class Cursor {
  final Source source;
  int position;
  int end;

  Cursor(Source source, int position, int end) {
    this.source = source;
    this.position = position;
    this.end = end;
  }

  boolean atEnd() {
    return position >= end;
  }

  /** The next byte, or -1 at the end. */
  int peek() {
    return atEnd() ? -1 : source.text()[position] & 0xff;
  }

  boolean startsWith(String expected) {
    return holds(expected, position);
  }

  private boolean holds(String expected, int start) {
    if (expected.length() > end - start) {
      return false;
    }
    for (int index = 0; index < expected.length(); index++) {
      if (source.text()[start + index] != expected.charAt(index)) {
        return false;
      }
    }
    return true;
  }

  boolean accept(String expected) {
    boolean present = startsWith(expected);
    if (present) {
      position += expected.length();
    }
    return present;
  }

  /** The offset of the next {@code wanted}, or the end if there is none. */
  int find(String wanted) {
    int offset = position;
    while (offset < end && !holds(wanted, offset)) {
      offset++;
    }
    return offset;
  }

  /** Moves to {@code offset} and returns a cursor over what was passed. */
  Cursor take(int offset) {
    Cursor passed = new Cursor(source, position, offset);
    position = offset;
    return passed;
  }

  Cursor skipBlanks() {
    while (isBlank(peek())) {
      position++;
    }
    return this;
  }

  Cursor trimEnd() {
    while (end > position && isBlank(source.text()[end - 1])) {
      end--;
    }
    return this;
  }

  /** Passes the digits of {@code radix} and returns them. */
  String digits(int radix) {
    int start = position;
    while (peek() < 0x80 && Character.digit(peek(), radix) >= 0) {
      position++;
    }
    return source.text(start, position);
  }

  String rest() {
    return new String(source.text(), position, end - position, ISO_8859_1);
  }

  Span span() {
    return source.span(position, end);
  }

  InputError error(String message) {
    return new InputError(source.at(position), message);
  }

  static boolean isBlank(int character) {
    return character == ' ' || character == '\t';
  }

  /** Whether a variable's name may hold the byte. */
  static boolean isNamePart(int character) {
    return character == '_'
        || (character > 0 && character < 0x80 && Character.isLetterOrDigit(character));
  }
}
