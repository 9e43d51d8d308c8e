package dev.wavesmith.asm.syntax;

/** The directives that describe kernels and their metadata, as the assembler sees them. */
public interface TargetDirectives {
  /** Called before the first statement. */
  void startFile();

  /**
   * Parses the directive {@code name}, which starts at {@code start}, if it is one of these. The
   * lexer is just past the name. An end of statement that is left unread prints as an empty line.
   *
   * @return false, with nothing read, for any other name
   */
  boolean parse(Word name, int start);

  /** Called after the last statement if there was no error, before layout. */
  void endFile();
}
