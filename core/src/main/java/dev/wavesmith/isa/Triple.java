package dev.wavesmith.isa;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An LLVM target triple for the amdgcn architecture, which newer compilers call amdgpu. What
 * matters in it is the runtime, and the version after amdgpu, which names a GPU or a series of
 * them. Two triples are equal if they differ only in how they write the architecture.
 */
public final class Triple {
  /** The runtime that loads the code. */
  public enum Os {
    NONE,
    AMDHSA,
    AMDPAL,
    MESA3D
  }

  private static final String ARCHITECTURE = "amdgcn";
  private static final String NEWER_NAME = "amdgpu";
  private static final String UNKNOWN = "unknown";

  public static final Triple AMDHSA = new Triple(List.of(ARCHITECTURE, "amd", "amdhsa"));

  private final List<String> parts;
  private final Os os;

  private Triple(List<String> parts) {
    this.parts = parts;
    this.os = osNamed(part(2));
  }

  /**
   * Reads a triple in any of its short forms, such as {@code amdgcn--}, {@code amdgcn-amdhsa} or
   * {@code amdgpu9.42}.
   *
   * @throws IllegalArgumentException if the architecture is another, or its version is unknown
   */
  public static Triple parse(String text) {
    List<String> parts = new ArrayList<>();
    for (String part : text.split("-", -1)) {
      parts.add(part.isEmpty() ? UNKNOWN : part);
    }
    if (!parts.get(0).equals(ARCHITECTURE) && !parts.get(0).startsWith(NEWER_NAME)) {
      throw new IllegalArgumentException(
          "unsupported target triple '" + text + "': the architecture must be amdgcn or amdgpu");
    }
    if (parts.size() > 1 && osNamed(parts.get(1)) != Os.NONE) {
      parts.add(1, UNKNOWN);
    }
    Triple triple = new Triple(List.copyOf(parts));
    if (!triple.version().isEmpty() && triple.gpu() == null) {
      throw new IllegalArgumentException(
          "unsupported target triple '" + text + "': no known GPU has version " + triple.version());
    }
    return triple;
  }

  /** Whether a text starts as a triple does, and not as the name of a GPU. */
  static boolean starts(String text) {
    return text.startsWith(ARCHITECTURE) || text.startsWith(NEWER_NAME);
  }

  private String version() {
    return part(0).substring(NEWER_NAME.length());
  }

  /** The GPU that it stands for when no other is named, or null if it has no version. */
  public @Nullable Gpu gpu() {
    return version().isEmpty() ? null : GpuVersions.named(version());
  }

  /** Whether its version, if it has one, agrees with a GPU. */
  public boolean covers(Gpu gpu) {
    return version().isEmpty() || GpuVersions.covers(version(), gpu);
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

  /** All four parts, as every release of LLVM starts a target id: {@code amdgcn-amd-amdhsa-}. */
  public String fourParts() {
    return ARCHITECTURE + '-' + part(1) + '-' + part(2) + '-' + part(3);
  }

  /** Whether they agree in all but the architecture and the spelling of what they leave open. */
  boolean hasRuntimeOf(Triple other) {
    for (int i = 1; i < 4; i++) {
      if (!part(i).replace(UNKNOWN, "").equals(other.part(i).replace(UNKNOWN, ""))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Triple triple && fourParts().equals(triple.fourParts());
  }

  @Override
  public int hashCode() {
    return fourParts().hashCode();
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
