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
 */
@NullMarked
package dev.wavesmith.api;

import org.jspecify.annotations.NullMarked;
