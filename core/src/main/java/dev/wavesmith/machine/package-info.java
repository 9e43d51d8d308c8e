/**
 * Machine functions: the one model for generic, SSA and allocated code, whether it was read from
 * MIR or lifted from assembly. A {@link dev.wavesmith.machine.MachineFunction} belongs to one
 * thread at a time; the functions of a module share nothing that changes.
 */
@NullMarked
package dev.wavesmith.machine;

import org.jspecify.annotations.NullMarked;
