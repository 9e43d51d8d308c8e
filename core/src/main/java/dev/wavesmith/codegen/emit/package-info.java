/**
 * Turns finished machine functions into code, as text or as an object, through the same forms and
 * encoder as the assembler. Start at {@link dev.wavesmith.codegen.emit.ModuleEmitter}.
 */
@NullMarked
package dev.wavesmith.codegen.emit;

import org.jspecify.annotations.NullMarked;
