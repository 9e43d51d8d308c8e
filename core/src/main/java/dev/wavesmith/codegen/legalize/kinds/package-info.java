/**
 * Legalizes functions whose types say what their bits stand for, as {@code i32}, {@code f32} and
 * {@code bf16} do. The kinds are taken off before the rules run, and put back afterwards.
 */
@NullMarked
package dev.wavesmith.codegen.legalize.kinds;

import org.jspecify.annotations.NullMarked;
