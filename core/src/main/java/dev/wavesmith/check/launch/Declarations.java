package dev.wavesmith.check.launch;

import dev.wavesmith.asm.syntax.Provenance;
import dev.wavesmith.lift.Kernel;
import dev.wavesmith.lift.Place;
import dev.wavesmith.lift.Program;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/** Where a kernel's descriptor stands in the input, and what the source gave. */
final class Declarations {
  private final Program program;
  private final Kernel kernel;

  Declarations(Program program, Kernel kernel) {
    this.program = program;
    this.kernel = kernel;
  }

  Place descriptor() {
    return place(kernel.source() == null ? null : kernel.source().block());
  }

  /** The field's directive, or the descriptor if it has none. */
  Place field(Field field) {
    Provenance.Value given = given(field);
    return given == null ? descriptor() : place(given.span());
  }

  /** The value as the source gave it, or else as the descriptor holds it. */
  long value(Field field) {
    Provenance.Value given = given(field);
    long held = kernel.descriptor().value(field);
    return given == null ? held : Math.min(given.number(), held);
  }

  private Provenance.@Nullable Value given(Field field) {
    return kernel.source() == null ? null : kernel.source().values().get(field);
  }

  private Place place(@Nullable Span span) {
    return Place.of(program.name(), span, kernel.name() + KernelDescriptor.SYMBOL_SUFFIX);
  }
}
