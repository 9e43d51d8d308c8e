package dev.wavesmith.isa;

import dev.wavesmith.isa.Target.Setting;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Applies -mcpu and -mattr to a GPU's features, and settles the wave size and the modes. */
final class TargetBuilder {
  /** Receives LLVM's line for each mistake. Without it, a mistake is thrown. */
  private final @Nullable List<String> warnings;

  private final Gpu gpu;
  private final long[] features;
  private Setting xnack = Setting.ANY;
  private Setting sramecc = Setting.ANY;

  TargetBuilder(Gpu gpu, @Nullable List<String> warnings) {
    this.warnings = warnings;
    this.gpu = gpu;
    this.features = gpu.newFeatureMask();
  }

  TargetBuilder(Target target) {
    warnings = null;
    gpu = target.gpu();
    features = new long[Feature.WORDS];
    for (int i = 0; i < features.length; i++) {
      features[i] = target.featureWord(i);
    }
    xnack = target.xnack();
    sramecc = target.sramecc();
  }

  TargetBuilder(Triple triple, String cpu, @Nullable List<String> warnings) {
    this(gpuOf(triple, cpu, warnings), warnings);
    String[] parts = cpu.split(":", -1);
    for (int i = 1; i < parts.length; i++) {
      switch (parts[i]) {
        case "xnack+", "xnack-" -> set(Feature.XNACK, parts[i].endsWith("+"));
        case "sramecc+", "sramecc-" -> set(Feature.SRAMECC, parts[i].endsWith("+"));
        default ->
            throw new IllegalArgumentException(
                "unknown setting '"
                    + parts[i]
                    + "' in target id '"
                    + cpu
                    + "': expected xnack+, xnack-, sramecc+ or sramecc-");
      }
    }
  }

  private static Gpu gpuOf(Triple triple, String cpu, @Nullable List<String> warnings) {
    int colon = cpu.indexOf(':');
    String name = colon < 0 ? cpu : cpu.substring(0, colon);
    if (name.isEmpty()) {
      return Objects.requireNonNullElse(triple.gpu(), Gpu.DEFAULT);
    }
    Gpu gpu = Target.gpuNamed(name);
    if (gpu == null) {
      String problem = "'" + name + "' is not a recognized processor for this target";
      complain(warnings, problem, problem + " (ignoring processor)");
      return Gpu.DEFAULT;
    } else if (!triple.covers(gpu)) {
      throw new IllegalArgumentException("the triple '" + triple + "' does not cover " + name);
    }
    return gpu;
  }

  private static void complain(@Nullable List<String> warnings, String error, String warning) {
    if (warnings == null) {
      throw new IllegalArgumentException(error);
    }
    warnings.add(warning);
  }

  /** Applies a list such as {@code +xnack,-real-true16}, from left to right. */
  TargetBuilder apply(String attributes) {
    for (String item : attributes.split(",", -1)) {
      if (item.isEmpty()) {
        continue;
      }
      boolean enabled = item.charAt(0) != '-';
      String name = !enabled || item.charAt(0) == '+' ? item.substring(1) : item;
      Feature feature = Named.FEATURES.get(name.toLowerCase(Locale.ROOT));
      if (feature != null && !feature.isFixed()) {
        set(feature, enabled);
      } else if (feature == null || has(feature) != enabled) {
        // A fixed feature may be stated, as newer compilers do, but not changed.
        String problem =
            (enabled ? "'+" : "'-") + name + "' is not a recognized feature for this target";
        complain(warnings, problem, problem + " (ignoring feature)");
      }
    }
    return this;
  }

  /** The features by name. A class of its own, so that only their users pay for it. */
  private static final class Named {
    static final Map<String, Feature> FEATURES = new HashMap<>();

    static {
      for (Feature feature : Feature.values()) {
        FEATURES.put(feature.llvmName(), feature);
      }
    }
  }

  TargetBuilder replace(Feature feature, boolean enabled) {
    if (feature == Feature.WAVEFRONTSIZE32 || feature == Feature.WAVEFRONTSIZE64) {
      boolean wave32 = enabled == (feature == Feature.WAVEFRONTSIZE32);
      setBit(Feature.WAVEFRONTSIZE32, wave32);
      setBit(Feature.WAVEFRONTSIZE64, !wave32);
    } else {
      set(feature, enabled);
    }
    return this;
  }

  private void set(Feature feature, boolean enabled) {
    setBit(feature, enabled);
    if (!enabled || !feature.impliedNames().isEmpty()) {
      String spaced = " " + feature.llvmName() + " ";
      for (Feature other : Feature.values()) {
        boolean follows =
            enabled
                ? feature.impliedNames().contains(" " + other.llvmName() + " ")
                : other.impliedNames().contains(spaced);
        if (follows) {
          setBit(other, enabled);
        }
      }
    }
    if (feature == Feature.XNACK) {
      xnack = enabled ? Setting.ON : Setting.OFF;
    } else if (feature == Feature.SRAMECC) {
      sramecc = enabled ? Setting.ON : Setting.OFF;
    }
  }

  private void setBit(Feature feature, boolean enabled) {
    int bit = feature.ordinal();
    features[bit >>> 6] = (features[bit >>> 6] & ~(1L << bit)) | (enabled ? 1L << bit : 0);
  }

  private boolean has(Feature feature) {
    return (features[feature.ordinal() >>> 6] & 1L << feature.ordinal()) != 0;
  }

  Target build(Triple triple) {
    boolean wave32 = has(Feature.WAVEFRONTSIZE32);
    if (wave32 == has(Feature.WAVEFRONTSIZE64)) {
      // With both sizes asked for, the assembler takes the instructions of either.
      if (wave32) {
        setBit(Feature.ASSEMBLER_PERMISSIVE_WAVESIZE, true);
      }
      replace(Feature.WAVEFRONTSIZE32, has(Feature.WAVE32_SUPPORT));
    }
    return new Target(
        triple,
        gpu,
        features,
        settle("xnack", xnack, Feature.XNACK_SUPPORT),
        settle("sramecc", sramecc, Feature.SRAMECC_SUPPORT));
  }

  private Setting settle(String mode, Setting requested, Feature support) {
    if (has(support)) {
      return requested;
    }
    if (requested == Setting.ON || requested == Setting.OFF) {
      String state = requested == Setting.ON ? " 'On'" : " 'Off'";
      complain(
          warnings,
          gpu.llvmName() + " has no " + mode + " setting",
          "warning: " + mode + state + " was requested for a processor that does not support it!");
    }
    return Setting.UNSUPPORTED;
  }
}
