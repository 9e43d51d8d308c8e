package dev.wavesmith.isa;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What code is made for: a triple, a GPU, and its features after -mattr. Immutable. */
public final class Target {
  /** The state of XNACK or SRAM ECC that code needs. Ordinals are those of the ELF flags. */
  public enum Setting {
    UNSUPPORTED,
    ANY,
    OFF,
    ON
  }

  /** Descriptors count SGPRs in this unit on every GPU. */
  public static final int SGPR_ENCODING_GRANULE = 8;

  private final Triple triple;
  private final Gpu gpu;
  private final Generation generation;
  private final long[] features;
  private final Setting xnack;
  private final Setting sramecc;

  Target(Triple triple, Gpu gpu, long[] features, Setting xnack, Setting sramecc) {
    this.triple = triple;
    this.gpu = gpu;
    this.generation = gpu.generation();
    this.features = features;
    this.xnack = xnack;
    this.sramecc = sramecc;
  }

  /** A GPU under HSA, with nothing changed. */
  public static Target of(Gpu gpu) {
    return new TargetBuilder(gpu, new ArrayList<>()).build(Triple.AMDHSA);
  }

  /**
   * Reads {@code gfx90a}, {@code gfx90a:xnack-}, {@code amdgcn-amd-amdhsa--gfx90a:xnack-} or {@code
   * amdgpu9.0a-amd-amdhsa}.
   *
   * @throws IllegalArgumentException if the text names no target
   */
  public static Target parse(String id) {
    if (!Triple.starts(id)) {
      return of(Triple.AMDHSA, id, "");
    }
    String[] parts = id.split("-", 5);
    boolean hasEnvironment = parts.length > 3 && !parts[3].isEmpty() && !parts[3].equals("unknown");
    Triple triple =
        Triple.parse(
            String.join("-", Arrays.copyOf(parts, Math.min(parts.length, hasEnvironment ? 4 : 3))));
    String cpu = parts.length < 5 ? "" : parts[4];
    if (triple.gpu() == null && (parts.length < 5 || cpu.startsWith(":"))) {
      throw new IllegalArgumentException("target id '" + id + "' names no GPU");
    }
    return of(triple, cpu, "");
  }

  /**
   * The target for -mcpu (a name, a target id or empty) and -mattr.
   *
   * @throws IllegalArgumentException if a name is unknown, or the GPU lacks a requested mode
   */
  public static Target of(Triple triple, String cpu, String attributes) {
    return new TargetBuilder(triple, cpu, null).apply(attributes).build(triple);
  }

  /** As llvm-mc does it: what is wrong is ignored, with a line for it added to the warnings. */
  public static Target lenient(
      Triple triple, String cpu, String attributes, List<String> warnings) {
    return new TargetBuilder(triple, cpu, warnings).apply(attributes).build(triple);
  }

  /** Like {@link #lenient}, with the GPU and the options that llc assumes before -mattr. */
  public static Target forCompiler(
      Triple triple, String cpu, String attributes, List<String> warnings) {
    String assumed = triple.isHsa() ? "generic-hsa" : "generic";
    return new TargetBuilder(
            triple, cpu.isEmpty() && triple.gpu() == null ? assumed : cpu, warnings)
        .apply("+promote-alloca,+load-store-opt,+enable-ds128,+enable-prt-strict-null")
        .apply(triple.isHsa() ? "+flat-for-global,+unaligned-access-mode,+trap-handler" : "")
        .apply(attributes)
        .build(triple);
  }

  /**
   * Refuses the names that {@link #lenient} would pass over.
   *
   * @throws IllegalArgumentException if the GPU or a feature is unknown
   */
  public static void requireKnown(String cpu, String attributes) {
    new TargetBuilder(Triple.AMDHSA, cpu, null).apply(attributes);
  }

  /** The GPU with this name or alias. */
  public static @Nullable Gpu gpuNamed(String name) {
    for (Gpu gpu : Gpu.values()) {
      if (gpu != Gpu.DEFAULT && gpu.llvmName().equals(name)) {
        return gpu;
      }
    }
    for (Gpu gpu : Gpu.values()) {
      if (gpu.aliases().contains(" " + name + " ")) {
        return gpu;
      }
    }
    return null;
  }

  /** The GPU with this machine number in an ELF header's flags. */
  public static @Nullable Gpu gpuWithElfMachine(int machine) {
    for (Gpu gpu : Gpu.values()) {
      if (gpu.elfMachine() == machine) {
        return gpu;
      }
    }
    return null;
  }

  /** This target with one feature changed. A new wave size replaces the old one. */
  public Target with(Feature feature, boolean enabled) {
    return new TargetBuilder(this).replace(feature, enabled).build(triple);
  }

  /** This target with names for the halves of VGPRs, if its hardware has them. */
  public Target withHalves() {
    return has(Feature.TRUE16) && !has(Feature.REAL_TRUE16)
        ? with(Feature.REAL_TRUE16, true)
        : this;
  }

  /**
   * The GPUs on which code for a generic target runs, each with this target's settings and its
   * changes of features. A target that names one GPU has none.
   */
  public List<Target> members() {
    if (!has(Feature.REQUIRES_COV6)) {
      return List.of();
    }
    long[] usual = of(gpu).features;
    List<Target> members = new ArrayList<>();
    for (Gpu member : Gpu.values()) {
      if (member != gpu && member.series().equals(gpu.series())) {
        long[] words = of(member).features;
        for (int i = 0; i < words.length; i++) {
          long changed = features[i] ^ usual[i];
          words[i] = (words[i] & ~changed) | (features[i] & changed);
        }
        members.add(new Target(triple, member, words, xnack, sramecc));
      }
    }
    return members;
  }

  public Triple triple() {
    return triple;
  }

  /** The GPU, which also holds the version and the limits that no mode changes. */
  public Gpu gpu() {
    return gpu;
  }

  public Generation generation() {
    return generation;
  }

  public boolean isAtLeast(Generation other) {
    return generation.isAtLeast(other);
  }

  public boolean has(Feature feature) {
    int bit = feature.ordinal();
    return (features[bit >>> 6] & 1L << bit) != 0;
  }

  /** One of the {@link Feature#WORDS} words of the feature mask; a bit is a feature's ordinal. */
  public long featureWord(int index) {
    return features[index];
  }

  public Setting xnack() {
    return xnack;
  }

  public Setting sramecc() {
    return sramecc;
  }

  public boolean isWave32() {
    return has(Feature.WAVEFRONTSIZE32);
  }

  /** How many bytes must follow the last cache line of code, for the prefetcher to run into. */
  public int bytesAfterCode() {
    int lines = has(Feature.CODE_END_INST) ? 3 : has(Feature.GFX90A_INSTS) ? 16 : 0;
    return lines * gpu().instructionCacheLine();
  }

  public int waveSize() {
    return isWave32() ? 32 : 64;
  }

  /** VGPRs that the waves of one SIMD share. */
  public int vgprFile() {
    return gpu.wave64VgprFile() * 64 / waveSize();
  }

  /** The unit in which the hardware allocates VGPRs. */
  public int vgprGranule() {
    return gpu.wave64VgprGranule() * 64 / waveSize();
  }

  /** Whether the waves of one workgroup may run on either of a pair of compute units. */
  public boolean workgroupSpansTwoUnits() {
    return has(Feature.WORKGROUP_PROCESSORS) && !has(Feature.CUMODE);
  }

  /** SIMDs on which the waves of one workgroup can run. */
  public int simdsPerWorkgroup() {
    boolean halfOfProcessor =
        has(Feature.WORKGROUP_PROCESSORS) && has(Feature.CUMODE) && !has(Feature.GFX1250_INSTS);
    return halfOfProcessor ? 2 : 4;
  }

  /** Bytes of LDS that the workgroups on those SIMDs share. */
  public int sharedLdsBytes() {
    return gpu.ldsBytes() * (workgroupSpansTwoUnits() ? 2 : 1);
  }

  /**
   * The most members that an {@code s_clause} may have, or 0 without one. gfx1250 has both
   * features.
   */
  public int longestClause() {
    if (has(Feature.MAX_HARD_CLAUSE_LENGTH_63)) {
      return 63;
    }
    return has(Feature.MAX_HARD_CLAUSE_LENGTH_32) ? 32 : 0;
  }

  /** The GPU and its settings: {@code gfx90a:sramecc+:xnack-}. Only HSA records settings. */
  public String processorId() {
    String name =
        gpu.major() >= 9 ? gpu.llvmName() : "gfx" + gpu.major() + gpu.minor() + gpu.stepping();
    return triple.isHsa() ? name + suffix("sramecc", sramecc) + suffix("xnack", xnack) : name;
  }

  /** The whole id, as {@code .amdgcn_target} takes it. */
  public String targetId() {
    return triple.fourParts() + '-' + processorId();
  }

  /**
   * Whether a whole id, in the spelling of any release of LLVM, names this GPU and its settings.
   */
  public boolean hasId(String id) {
    if (id.equals(targetId())) {
      return true;
    }
    try {
      Target named = parse(id);
      return Triple.starts(id)
          && named.triple.hasRuntimeOf(triple)
          && id.endsWith('-' + processorId());
    } catch (IllegalArgumentException unknown) {
      return false;
    }
  }

  private static String suffix(String name, Setting setting) {
    if (setting == Setting.ON) {
      return ":" + name + "+";
    }
    return setting == Setting.OFF ? ":" + name + "-" : "";
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Target target
        && gpu == target.gpu
        && triple.equals(target.triple)
        && Arrays.equals(features, target.features)
        && xnack == target.xnack
        && sramecc == target.sramecc;
  }

  @Override
  public int hashCode() {
    return 31 * gpu.ordinal() + Arrays.hashCode(features);
  }

  @Override
  public String toString() {
    return targetId();
  }
}
