package dev.wavesmith.api;

import java.util.Optional;
import java.util.OptionalLong;

/** One thing that a {@link Checker} holds to be wrong or suspect. */
public final class Finding {
  /** Where an instruction or a declaration stands. */
  public static final class Place {
    private final dev.wavesmith.lift.Place internal;

    private Place(dev.wavesmith.lift.Place internal) {
      this.internal = internal;
    }

    /** The place in the source, if the input was assembly. In a macro, that is in its body. */
    public Optional<Diagnostic.Location> location() {
      return Diagnostic.locationOf(internal.start());
    }

    /** An instruction's address; in an object that is not linked, its offset in its section. */
    public OptionalLong address() {
      return internal.code() == null ? OptionalLong.empty() : OptionalLong.of(internal.address());
    }

    /** An instruction as the disassembler prints it. */
    public Optional<String> instruction() {
      return internal.code() == null ? Optional.empty() : Optional.of(internal.text());
    }

    /** {@code FILE:LINE:COLUMN}, or without a source {@code FILE:SYMBOL+OFFSET}. */
    @Override
    public String toString() {
      return internal.toString();
    }
  }

  private final dev.wavesmith.check.finding.Finding internal;

  Finding(dev.wavesmith.check.finding.Finding internal) {
    this.internal = internal;
  }

  /** The rule's name, such as {@code read-in-flight}. */
  public String rule() {
    return internal.rule().name();
  }

  /** How serious this is. */
  public Diagnostic.Severity severity() {
    return Diagnostic.severityOf(internal.severity());
  }

  /** What is missing. */
  public String message() {
    return internal.message();
  }

  /** The instruction that comes too soon, or else what is at fault. */
  public Place place() {
    return new Place(internal.place());
  }

  /** The other side of the conflict: the earlier instruction, or the declaration. */
  public Optional<Place> cause() {
    return internal.related().stream().findFirst().map(other -> new Place(other.place()));
  }

  /** What to change, such as {@code insert s_nop 1 before it}. */
  public Optional<String> cure() {
    return Optional.ofNullable(internal.advice());
  }

  /** The lines that the command prints. */
  public String render() {
    return internal.render(false);
  }

  @Override
  public String toString() {
    return render();
  }
}
