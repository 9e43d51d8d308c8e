/**
 * The instruction set as MIR sees it: opcodes with their operands and effects, physical registers,
 * register classes and subregister indices. Start at {@link dev.wavesmith.isa.opcode.Opcode}.
 */
@NullMarked
package dev.wavesmith.isa.opcode;

import org.jspecify.annotations.NullMarked;
