/**
 * Parsers for the operands that {@link dev.wavesmith.isa.operand} names. Each starts at the
 * operand's first token, stops after its last, and throws an input error if it is malformed. A
 * {@code tryParse} returns {@link OperandReader#ABSENT}, having read nothing, if the operand is not
 * there.
 */
@NullMarked
package dev.wavesmith.asm.symbolic;

import org.jspecify.annotations.NullMarked;
