/**
 * The operands that assembly spells with names: their bit fields, their names on each GPU, and how
 * they print. A {@code print} writes an operand alone. A {@code printModifier} writes a space
 * first, and nothing at all for a value that is left out.
 */
@NullMarked
package dev.wavesmith.isa.operand;

import org.jspecify.annotations.NullMarked;
