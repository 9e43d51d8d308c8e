package dev.wavesmith.machine.text;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the command line says about the machine for which MIR is read.
 *
 * @param triple the triple, or null to take that of the embedded IR
 * @param cpu the GPU of functions that name none; may be empty
 * @param features the {@code -mattr} list, which is added to each function's own
 * @param functionAttributes further attributes for the functions that lack them
 */
public record ReadOptions(
    @Nullable Triple triple,
    String cpu,
    String features,
    Map<String, String> functionAttributes,
    Dialect dialect,
    Limits limits) {
  /** The options under which functions without attributes are read for exactly this target. */
  public static ReadOptions of(Target target, Dialect dialect, Limits limits) {
    Target plain = Target.of(target.triple(), target.gpu().llvmName(), "");
    List<String> features = new ArrayList<>();
    for (Feature feature : Feature.values()) {
      if (feature != Feature.XNACK
          && feature != Feature.SRAMECC
          && target.has(feature) != plain.has(feature)) {
        features.add((target.has(feature) ? "+" : "-") + feature.llvmName());
      }
    }
    addSetting(features, Feature.XNACK, target.xnack());
    addSetting(features, Feature.SRAMECC, target.sramecc());
    return new ReadOptions(
        target.triple(),
        target.gpu().llvmName(),
        String.join(",", features),
        Map.of(),
        dialect,
        limits);
  }

  private static void addSetting(List<String> features, Feature feature, Target.Setting setting) {
    if (setting == Target.Setting.ON || setting == Target.Setting.OFF) {
      features.add((setting == Target.Setting.ON ? "+" : "-") + feature.llvmName());
    }
  }
}
