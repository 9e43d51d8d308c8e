/**
 * Machine code before it is a file: expressions, symbols, sections and fixups, the {@link
 * dev.wavesmith.mc.Output} that they are written to, and the finished {@link
 * dev.wavesmith.mc.ObjectModule}.
 */
@NullMarked
package dev.wavesmith.mc;

import org.jspecify.annotations.NullMarked;
