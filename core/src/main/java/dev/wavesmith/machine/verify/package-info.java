/**
 * Checks that a machine function is well formed and that the GPU can run its instructions. Start at
 * {@link dev.wavesmith.machine.verify.MachineVerifier}. The messages are LLVM's, since tests match
 * on them.
 */
@NullMarked
package dev.wavesmith.machine.verify;

import org.jspecify.annotations.NullMarked;
