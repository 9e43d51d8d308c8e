package dev.wavesmith.isa;

import org.jspecify.annotations.Nullable;

/**
 * The versions that follow amdgpu in a triple. One with two digits after its dot names a GPU, as
 * 9.0a does gfx90a. A shorter one names a series, as 9.4 does gfx942, gfx950 and gfx9-4-generic.
 */
final class GpuVersions {
  private GpuVersions() {}

  /** The GPU of a version; for a series, its generic target or else its first member. */
  static @Nullable Gpu named(String version) {
    if (namesOneGpu(version)) {
      String name = "gfx" + version.replace(".", "");
      return Target.gpuNamed(version.endsWith("s") ? name.replace("s", "-strict") : name);
    }
    String series = series(version);
    Gpu first = null;
    for (Gpu gpu : Gpu.values()) {
      if (gpu.series().equals(series) && (first == null || isGeneric(gpu))) {
        first = gpu;
      }
    }
    return first;
  }

  /** A series covers its members, and a member covers itself and the generic target. */
  static boolean covers(String version, Gpu gpu) {
    Gpu named = named(version);
    return named == gpu
        || (named != null
            && named.series().equals(gpu.series())
            && (!namesOneGpu(version) || isGeneric(gpu)));
  }

  private static boolean namesOneGpu(String version) {
    int dot = version.indexOf('.');
    return dot > 0 && version.length() - dot == (version.endsWith("s") ? 4 : 3);
  }

  /** Two series have a second name. */
  private static String series(String version) {
    return switch (version) {
      case "9.5" -> "9.4";
      case "10" -> "10.1";
      default -> version;
    };
  }

  private static boolean isGeneric(Gpu gpu) {
    return gpu.llvmName().endsWith("-generic");
  }
}
