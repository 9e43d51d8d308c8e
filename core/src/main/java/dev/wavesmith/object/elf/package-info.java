/** Reads and writes AMDGPU ELF files. */
@NullMarked
package dev.wavesmith.object.elf;

import org.jspecify.annotations.NullMarked;
