package dev.wavesmith.fix;

import dev.wavesmith.fix.text.Site;
import dev.wavesmith.isa.Form;
import dev.wavesmith.lift.Code;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/** The bytes that one run of one statement put into a section of code. */
final class Item {
  final Code code;
  final int offset;
  final int size;
  final SourceMap.Kind kind;

  /** Where the statement starts; in a macro, in the expansion. */
  final Span start;

  final Site site;

  /** Null unless this is an instruction. */
  final @Nullable Form form;

  @Nullable Item previous;
  @Nullable Item next;

  /** The {@code s_clause} that this is a member of. */
  @Nullable Item clause;

  /** The same statement in the input, before any edit; itself if it was added. */
  Item inInput = this;

  /** Whether an earlier round wrote the statement. */
  boolean isAdded;

  Item(Code code, SourceMap.Statement statement, int size, @Nullable Form form) {
    this.code = code;
    this.size = size;
    this.form = form;
    offset = (int) statement.address();
    kind = statement.kind();
    start = statement.source().at(statement.start());
    site = Site.of(start);
  }

  /** The name of the instruction on all GPUs; empty for data and padding. */
  String operation() {
    return form == null ? "" : form.operation();
  }

  boolean is(String operation) {
    return operation().equals(operation);
  }

  boolean isPadding() {
    return kind == SourceMap.Kind.PADDING;
  }

  int end() {
    return offset + size;
  }

  /** Whether this is {@code first}, or comes after it and before {@code end}. */
  boolean liesBetween(Item first, Item end) {
    return code == first.code && offset >= first.offset && offset < end.offset;
  }
}
