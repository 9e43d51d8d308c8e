package dev.wavesmith.mc;

import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that wait for the value of an expression.
 *
 * @param offset from the start of the instruction or datum
 */
public record Fixup(int offset, FixupKind kind, Expr value, @Nullable Span span) {}
