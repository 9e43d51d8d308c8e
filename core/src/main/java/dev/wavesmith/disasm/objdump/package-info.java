/** Prints the parts of an ELF file in the formats of llvm-objdump. */
@NullMarked
package dev.wavesmith.disasm.objdump;

import org.jspecify.annotations.NullMarked;
