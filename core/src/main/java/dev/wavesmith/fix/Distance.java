package dev.wavesmith.fix;

import dev.wavesmith.disasm.scalar.Step;
import dev.wavesmith.disasm.scalar.Term;

/**
 * A step that must still lead to the same statement after an edit.
 *
 * @param corrected the term to add to if it does not
 * @param bias how far past {@code step.to()} its terms lead. The relocation of a high half may
 *     count from another place than that of its low half, since only its sign matters
 */
record Distance(Step step, Term corrected, long bias) {}
