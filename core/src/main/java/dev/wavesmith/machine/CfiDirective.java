package dev.wavesmith.machine;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import java.util.List;

/**
 * The operand of a {@code CFI_INSTRUCTION}.
 *
 * @param name the assembler directive without {@code .cfi_}, such as {@code def_cfa}
 * @param registers its register arguments
 * @param numbers its other arguments; the bytes of an {@code escape}
 */
public record CfiDirective(String name, List<PhysicalRegister> registers, List<Long> numbers) {}
