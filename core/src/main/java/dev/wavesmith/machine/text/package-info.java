/**
 * LLVM's machine IR as text: {@link dev.wavesmith.machine.text.MirReader} turns a file into machine
 * functions, and {@link dev.wavesmith.machine.text.MirPrinter} prints them as llc does.
 */
@NullMarked
package dev.wavesmith.machine.text;

import org.jspecify.annotations.NullMarked;
