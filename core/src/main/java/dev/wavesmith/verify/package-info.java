/**
 * Checks that a machine function is well formed and that the GPU can run its instructions. Start at
 * {@link dev.wavesmith.verify.MachineVerifier}. The messages are LLVM's, since tests match on them.
 */
@NullMarked
package dev.wavesmith.verify;

import org.jspecify.annotations.NullMarked;
