package dev.wavesmith.isa;

import dev.wavesmith.source.TextBuffer;
import java.util.List;

/** The shape of an image. Ordinals are the encoding of {@code dim}. */
public enum ImageDimension {
  // Name, coordinates (with slice and fragment), gradients, is multisampled.
  D1("1D", 1, 2, false),
  D2("2D", 2, 4, false),
  D3("3D", 3, 6, false),
  CUBE("CUBE", 3, 4, false),
  D1_ARRAY("1D_ARRAY", 2, 2, false),
  D2_ARRAY("2D_ARRAY", 3, 4, false),
  D2_MSAA("2D_MSAA", 3, 4, true),
  D2_MSAA_ARRAY("2D_MSAA_ARRAY", 4, 4, true);

  public static final String PREFIX = "SQ_RSRC_IMG_";
  public static final List<ImageDimension> ALL = List.of(values());

  private final String text;
  private final int coordinates;
  private final int gradients;
  private final boolean multisampled;

  ImageDimension(String text, int coordinates, int gradients, boolean multisampled) {
    this.text = text;
    this.coordinates = coordinates;
    this.gradients = gradients;
    this.multisampled = multisampled;
  }

  public static ImageDimension of(long encoding) {
    return ALL.get((int) encoding & (ALL.size() - 1));
  }

  /** The name without its prefix. */
  public String text() {
    return text;
  }

  public int coordinates() {
    return coordinates;
  }

  /** Derivatives in both screen directions together. */
  public int gradients() {
    return gradients;
  }

  public boolean isMultisampled() {
    return multisampled;
  }

  public static void printModifier(long value, TextBuffer out) {
    out.append(" dim:").append(PREFIX).append(of(value).text);
  }
}
