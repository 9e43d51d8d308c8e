package dev.wavesmith.machine;

import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.LocalValue;

/** The address of an IR block, as in {@code blockaddress(@f, %ir-block.b)}. */
public record BlockAddress(IrFunction function, LocalValue block) {}
