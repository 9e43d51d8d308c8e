/** Parses the directives that describe kernels: descriptors, metadata and LDS variables. */
@NullMarked
package dev.wavesmith.asm.amdgpu;

import org.jspecify.annotations.NullMarked;
