package dev.wavesmith.codegen.legalize.build;

/** Thrown by an action that cannot rewrite its instruction, which is then reported as illegal. */
public final class Unsupported extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Unsupported() {
    super(null, null, false, false);
  }

  /** Gives up on the instruction unless something holds. */
  public static void unless(boolean holds) {
    if (!holds) {
      throw new Unsupported();
    }
  }
}
