/**
 * Reads one instruction in four steps: parse the operands as written, find the first form of the
 * mnemonic that takes them, bind them to its roles, and check the rules that span operands. These
 * are also the steps at which LLVM fails, so that its choice of error can be kept.
 */
@NullMarked
package dev.wavesmith.asm.instruction;

import org.jspecify.annotations.NullMarked;
