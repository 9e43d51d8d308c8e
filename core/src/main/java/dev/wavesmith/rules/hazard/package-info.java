/**
 * Pairs of instructions that the hardware does not keep apart by itself, and what must stand
 * between them. {@link dev.wavesmith.rules.hazard.Hazards} finds them and changes nothing; each
 * {@link dev.wavesmith.rules.hazard.Finding} can then be reported or cured.
 */
@NullMarked
package dev.wavesmith.rules.hazard;

import org.jspecify.annotations.NullMarked;
