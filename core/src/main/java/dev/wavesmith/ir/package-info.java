/**
 * What a back end needs from LLVM IR: functions, globals, types, attributes and metadata. {@link
 * dev.wavesmith.ir.IrModule} is the root.
 */
@NullMarked
package dev.wavesmith.ir;

import org.jspecify.annotations.NullMarked;
