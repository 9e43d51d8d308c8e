package dev.wavesmith.isa;

import java.util.ArrayList;
import java.util.List;

/** An LLVM target triple for the amdgcn architecture. What matters in it is the runtime. */
public final class Triple {
  /** The runtime that loads the code. */
  public enum Os {
    NONE,
    AMDHSA,
    AMDPAL,
    MESA3D
  }

  public static final Triple AMDHSA = new Triple(List.of("amdgcn", "amd", "amdhsa"));

  private final List<String> parts;
  private final Os os;

  private Triple(List<String> parts) {
    this.parts = parts;
    this.os = osNamed(part(2));
  }

  /**
   * Reads a triple in any of its short forms, such as {@code amdgcn--} or {@code amdgcn-amdhsa}.
   *
   * @throws IllegalArgumentException if the architecture is not amdgcn
   */
  public static Triple parse(String text) {
    List<String> parts = new ArrayList<>();
    for (String part : text.split("-", -1)) {
      parts.add(part.isEmpty() ? "unknown" : part);
    }
    if (!parts.get(0).equals("amdgcn")) {
      throw new IllegalArgumentException(
          "unsupported target triple '" + text + "': the architecture must be amdgcn");
    }
    if (parts.size() > 1 && osNamed(parts.get(1)) != Os.NONE) {
      parts.add(1, "unknown");
    }
    return new Triple(List.copyOf(parts));
  }

  private static Os osNamed(String name) {
    if (name.startsWith("amdhsa")) {
      return Os.AMDHSA;
    }
    if (name.startsWith("amdpal")) {
      return Os.AMDPAL;
    }
    return name.startsWith("mesa3d") ? Os.MESA3D : Os.NONE;
  }

  private String part(int index) {
    return index < parts.size() ? parts.get(index) : "";
  }

  public Os os() {
    return os;
  }

  public boolean isHsa() {
    return os == Os.AMDHSA;
  }

  /** All four parts, as a target id starts: {@code amdgcn-amd-amdhsa-}. */
  public String fourParts() {
    return part(0) + '-' + part(1) + '-' + part(2) + '-' + part(3);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Triple triple && parts.equals(triple.parts);
  }

  @Override
  public int hashCode() {
    return parts.hashCode();
  }

  @Override
  public String toString() {
    return String.join("-", parts);
  }

  /** Where a kernel's own arguments start. With no runtime, the sizes of the grid come first. */
  public int firstArgumentOffset() {
    return os == Os.NONE ? 9 * Integer.BYTES : 0;
  }
}
