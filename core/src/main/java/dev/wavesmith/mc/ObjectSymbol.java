package dev.wavesmith.mc;

/**
 * A symbol of a finished module.
 *
 * @param name empty for the symbol of a section
 * @param section an index into the module's sections, or one of the constants here
 * @param value the offset in the section; for a common or LDS symbol, its alignment
 */
public record ObjectSymbol(
    String name, int section, long value, long size, int binding, int type, int visibility) {
  public static final int UNDEFINED = -1;
  public static final int ABSOLUTE = -2;
  public static final int COMMON = -3;
  public static final int LDS = -4;
}
