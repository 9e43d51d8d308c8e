/**
 * LLVM's machine IR as text: {@link dev.wavesmith.mir.MirReader} turns a file into machine
 * functions, and {@link dev.wavesmith.mir.MirPrinter} prints them as llc does.
 */
@NullMarked
package dev.wavesmith.mir;

import org.jspecify.annotations.NullMarked;
