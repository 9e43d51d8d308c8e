/**
 * Runs machine code on symbolic values, to learn which registers hold constants, arguments and
 * addresses. {@link dev.wavesmith.disasm.scalar.RegisterValues} answers questions about one
 * routine, and {@link dev.wavesmith.disasm.scalar.Addresses} lists all that an edit can make wrong.
 */
@NullMarked
package dev.wavesmith.disasm.scalar;

import org.jspecify.annotations.NullMarked;
