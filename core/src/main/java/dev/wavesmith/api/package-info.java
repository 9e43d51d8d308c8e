/**
 * Wavesmith as a library. Every type here is immutable and may be shared between threads, and bad
 * input is a result with diagnostics, not an exception.
 *
 * <pre>{@code
 * Assembler assembler = Assembler.of(Target.parse("gfx942"));
 * Assembly result = assembler.assemble(Source.read(Path.of("saxpy.s")));
 * result.diagnostics().forEach(diagnostic -> System.err.print(diagnostic.render()));
 * if (result instanceof Assembly.Success success) {
 *   Files.write(Path.of("saxpy.hsaco"), success.codeObject().toBytes());
 * }
 * }</pre>
 *
 * <p>Each job has one way in:
 *
 * <ul>
 *   <li>{@link dev.wavesmith.api.Assembler} and {@link dev.wavesmith.api.Linker} make a {@link
 *       dev.wavesmith.api.CodeObject}, and {@link dev.wavesmith.api.CodeObjectReader} reads one.
 *   <li>{@link dev.wavesmith.api.Disassembler} turns it back into assembly.
 *   <li>{@link dev.wavesmith.api.Checker} finds its faults, and {@link dev.wavesmith.api.Fixer}
 *       mends them in the source.
 *   <li>{@link dev.wavesmith.api.Inspector} counts its registers and instructions.
 *   <li>{@link dev.wavesmith.api.MachineCompiler} runs the back end's passes on MIR.
 * </ul>
 */
@NullMarked
package dev.wavesmith.api;

import org.jspecify.annotations.NullMarked;
