package dev.wavesmith.tables;

import static dev.wavesmith.tables.EnumWriter.constantName;
import static dev.wavesmith.tables.EnumWriter.quote;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The GPUs of gpus.txt, each with what it inherits from its family. */
final class GpuTable {
  /** One GPU. The version is major, minor and stepping. */
  record Gpu(String name, List<Integer> version, int elfMachine, Traits traits) {
    /** From 6 to 12. */
    int generation() {
      return Math.max(6, version.get(0));
    }

    boolean has(String feature) {
      return traits.features.contains(feature);
    }
  }

  /** What a row's items say. Aliases alone are not inherited. */
  record Traits(
      Set<String> features,
      Map<String, Integer> limits,
      Map<String, String> words,
      List<String> aliases) {}

  private record Limit(String key, String accessor, String doc) {}

  private static final List<Limit> LIMITS =
      List.of(
          new Limit("sgprs", "addressableSgprs", "SGPRs that a wave can address."),
          new Limit("sgpr-file", "sgprFile", "SGPRs that the waves of a SIMD share."),
          new Limit("sgpr-granule", "sgprGranule", "The unit of SGPR allocation."),
          new Limit("user-sgprs", "userSgprs", "SGPRs that a launch can fill for a kernel."),
          new Limit("vgprs", "addressableVgprs", "VGPRs, with AGPRs if they share a file."),
          new Limit("vgpr-file", "wave64VgprFile", "VGPRs that the waves of a SIMD share."),
          new Limit("vgpr-granule", "wave64VgprGranule", "The unit of VGPR allocation."),
          new Limit("vgpr-encoding-granule", "wave64VgprEncodingGranule", "A descriptor's unit."),
          new Limit("waves", "maxWavesPerSimd", "Waves that one SIMD holds."),
          new Limit("lds", "ldsBytes", "Bytes of LDS that a workgroup can address."),
          new Limit("lds-granule", "ldsGranule", "The unit of LDS allocation, in bytes."),
          new Limit("lds-encoding-granule", "ldsEncodingGranule", "The unit of LDS in registers."),
          new Limit(
              "scratch-bits", "waveScratchBits", "A wave's scratch is below 2 to this power."),
          new Limit("scratch-granule", "scratchGranule", "The unit of a wave's scratch, in bytes."),
          new Limit(
              "cache-line", "instructionCacheLine", "Bytes in a line of the instruction cache."),
          new Limit("prefetch-lines", "prefetchLines", "Lines of code that a launch can prefetch."),
          new Limit("ttmps", "trapTemporaries", "Registers that the trap handler has to itself."),
          new Limit("m0-code", "m0Code", "The operand code of M0."),
          new Limit("flat-scratch-code", "flatScratchCode", "The operand code of flat_scratch_lo."),
          new Limit(
              "scalar-sources", "scalarSources", "Scalar values that a VALU instruction can read."),
          new Limit(
              "buffer-offset", "maxBufferOffset", "The largest offset in a buffer instruction."),
          new Limit(
              "image-addresses", "imageAddressFields", "Address fields of an image instruction."),
          new Limit("longest-nop", "longestNop", "The most wait states that one s_nop gives."),
          new Limit(
              "setreg-wait",
              "setregWaitStates",
              "Wait states between two s_setreg of a register."));

  private final FeatureTable features;
  private final List<Gpu> gpus = new ArrayList<>();
  private final Map<String, Traits> parents = new HashMap<>();

  private GpuTable(FeatureTable features) {
    this.features = features;
    parents.put("-", new Traits(Set.of(), Map.of(), Map.of(), List.of()));
  }

  static GpuTable read(Path file, FeatureTable features) throws IOException {
    GpuTable table = new GpuTable(features);
    for (Row row : Row.readAll(file)) {
      switch (row.get(0)) {
        case "family" -> table.readTraits(row, 3);
        case "gpu" -> table.readGpu(row);
        default -> throw row.error("expected 'family' or 'gpu'");
      }
    }
    return table;
  }

  /** Every GPU, in the order of the generated enum. */
  List<Gpu> all() {
    return gpus;
  }

  private void readGpu(Row row) {
    List<Integer> version = List.of(row.get(3).split("\\.")).stream().map(row::integer).toList();
    if (version.size() != 3) {
      throw row.error("a version is MAJOR.MINOR.STEPPING");
    }
    Traits traits = readTraits(row, 5);
    for (Limit limit : LIMITS) {
      if (!traits.limits.containsKey(limit.key)) {
        throw row.error("no value for '" + limit.key + "'");
      }
    }
    // A copy, since a row that names this GPU as its parent may be of another generation.
    Traits own =
        new Traits(new TreeSet<>(traits.features), traits.limits, traits.words, traits.aliases);
    Gpu gpu = new Gpu(row.get(1), version, row.integer(4), own);
    features.addFixed(gpu.generation(), own.features);
    gpus.add(gpu);
  }

  private Traits readTraits(Row row, int firstItem) {
    Traits parent = parents.get(row.get(2));
    if (parent == null) {
      throw row.error("unknown parent '" + row.get(2) + "'");
    }
    Traits traits =
        new Traits(
            new TreeSet<>(parent.features),
            new HashMap<>(parent.limits),
            new HashMap<>(parent.words),
            new ArrayList<>());
    row.from(firstItem).forEach(item -> apply(item, traits, row));
    if (parents.put(row.get(1), traits) != null) {
      throw row.error("'" + row.get(1) + "' is defined twice");
    }
    return traits;
  }

  private void apply(String item, Traits traits, Row row) {
    int equals = item.indexOf('=');
    String value = item.substring(equals + 1);
    if (item.startsWith("^")) {
      traits.features.clear();
      apply(item.substring(1), traits, row);
    } else if (equals < 0) {
      features.addWithImplied(features.require(item, row), traits.features);
    } else if (equals == 0) {
      traits.features.add(features.require(value, row));
    } else if (item.startsWith("series=")) {
      traits.words.put("series", value);
    } else if (item.startsWith("also=")) {
      traits.aliases.addAll(List.of(value.split(",")));
    } else if (LIMITS.stream().anyMatch(limit -> item.startsWith(limit.key + "="))) {
      traits.limits.put(item.substring(0, equals), row.integer(value));
    } else {
      throw row.error("unknown limit in '" + item + "'");
    }
  }

  void write(Generated out) throws IOException {
    EnumWriter source =
        new EnumWriter("dev.wavesmith.isa.Gpu", "A processor that -mcpu can name.")
            .field("String", "llvmName", "The name that -mcpu takes.")
            .field("String", "aliases", "Its other names, each between two spaces.")
            .field("String", "series", "How a triple names it with its kin, such as 9.4; or \"-\".")
            .field("Generation", "generation", "The generation of its instruction set.")
            .field("int", "major", "The first part of its version.")
            .field("int", "minor", "The second part of its version.")
            .field("int", "stepping", "The third part of its version.")
            .field("int", "elfMachine", "Its number in an ELF header's flags.");
    LIMITS.forEach(limit -> source.field("int", limit.accessor, limit.doc));
    List<String> words = new ArrayList<>();
    for (int i = 0; i < features.mask(List.of()).length; i++) {
      source.field("long", "featureWord" + i, "Part of its feature mask.");
      words.add("featureWord" + i);
    }
    gpus.forEach(gpu -> source.constant(constantName(gpu.name), arguments(gpu)));
    source.write(
        out,
        """

        long[] newFeatureMask() {
          return new long[] {%s};
        }
        """
            .formatted(String.join(", ", words)));
  }

  private Object[] arguments(Gpu gpu) {
    List<Object> arguments = new ArrayList<>();
    List<String> aliases = gpu.traits.aliases;
    arguments.add(quote(gpu.name));
    arguments.add(quote(aliases.isEmpty() ? "" : " " + String.join(" ", aliases) + " "));
    arguments.add(quote(gpu.traits.words.getOrDefault("series", "-")));
    arguments.add("Generation.GFX" + gpu.generation());
    arguments.addAll(gpu.version);
    arguments.add(gpu.elfMachine);
    LIMITS.forEach(limit -> arguments.add(gpu.traits.limits.get(limit.key)));
    for (long word : features.mask(gpu.traits.features)) {
      arguments.add("0x%xL".formatted(word));
    }
    return arguments.toArray();
  }
}
