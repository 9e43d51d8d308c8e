package dev.wavesmith.mc;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Gpu;
import dev.wavesmith.isa.Target;
import org.jspecify.annotations.Nullable;

/** The functions that AMDGPU expressions may call. */
public enum Function {
  MAX("max", 0),
  MIN("min", 0),
  OR("or", 0),
  /** {@code alignto(value, alignment)}. */
  ALIGN_TO("alignto", 2),
  /** {@code extrasgprs(vcc, flat scratch, xnack)}: the SGPRs that those special registers take. */
  EXTRA_SGPRS("extrasgprs", 3),
  /** {@code totalnumvgprs(agprs, vgprs)}. */
  TOTAL_VGPRS("totalnumvgprs", 2),
  /** {@code instprefsize(bytes)}: the cache lines that hold so much code, up to the GPU's most. */
  PREFETCH_LINES("instprefsize", 1),
  /** {@code occupancy(most waves, VGPR granule, VGPR file, generation, limit, SGPRs, VGPRs)}. */
  OCCUPANCY("occupancy", 7);

  // The numbers by which the generation argument of occupancy() names gfx8 and gfx10.
  private static final int GENERATION_GFX8 = 7;
  private static final int GENERATION_GFX10 = 9;
  // The most SGPRs that a wave may use if 10, 9, 8... waves are to fit.
  private static final int MOST_WAVES_BY_SGPRS = 10;
  private static final int[] GFX6_SGPR_STEPS = {48, 56, 64, 72, 80};
  private static final int[] GFX8_SGPR_STEPS = {80, 88, 100};

  private final String spelling;
  private final int arity;

  Function(String spelling, int arity) {
    this.spelling = spelling;
    this.arity = arity;
  }

  public static @Nullable Function named(String name) {
    for (Function function : values()) {
      if (function.spelling.equals(name)) {
        return function;
      }
    }
    return null;
  }

  public String spelling() {
    return spelling;
  }

  /** The number of arguments, or 0 if any number will do. */
  public int arity() {
    return arity;
  }

  /** Whether the call has a value: one that would divide by zero has none. */
  boolean isDefinedFor(long[] arguments) {
    return (this != ALIGN_TO || arguments[1] != 0)
        && (this != OCCUPANCY || arguments[6] == 0 || arguments[1] > 0);
  }

  public long apply(Target target, long... arguments) {
    return switch (this) {
      case MAX, MIN, OR -> combine(arguments);
      case ALIGN_TO -> alignUp(arguments[0], arguments[1]);
      case EXTRA_SGPRS ->
          extraSgprs(target, arguments[0] != 0, arguments[1] != 0, arguments[2] != 0);
      case TOTAL_VGPRS ->
          target.has(Feature.GFX90A_INSTS) && arguments[0] != 0
              ? alignUp(arguments[1], 4) + arguments[0]
              : Math.max(arguments[0], arguments[1]);
      case PREFETCH_LINES -> prefetchLines(target.gpu(), arguments[0]);
      case OCCUPANCY -> occupancy(arguments);
    };
  }

  private long combine(long[] arguments) {
    long result = arguments[0];
    for (long argument : arguments) {
      result =
          switch (this) {
            case MAX -> Math.max(result, argument);
            case MIN -> Math.min(result, argument);
            default -> result | argument;
          };
    }
    return result;
  }

  private static long alignUp(long value, long alignment) {
    return value == 0 ? 0 : (Long.divideUnsigned(value - 1, alignment) + 1) * alignment;
  }

  private static long prefetchLines(Gpu gpu, long bytes) {
    int line = gpu.instructionCacheLine();
    boolean isMore = Long.compareUnsigned(bytes, (long) gpu.prefetchLines() * line) > 0;
    return isMore ? gpu.prefetchLines() : alignUp(bytes, line) / line;
  }

  private static int extraSgprs(Target target, boolean vcc, boolean flatScratch, boolean xnack) {
    int forVcc = vcc ? 2 : 0;
    if (target.has(Feature.FIXED_SGPR_ALLOCATION)) {
      return forVcc;
    }
    if (target.has(Feature.SPECIAL_SGPRS_COUNT)) {
      return flatScratch ? 4 : forVcc;
    }
    return flatScratch || target.has(Feature.ARCHITECTED_FLAT_SCRATCH) ? 6 : xnack ? 4 : forVcc;
  }

  private static long occupancy(long[] arguments) {
    long mostWaves = arguments[0];
    long granule = arguments[1];
    long sgprs = arguments[5];
    long vgprs = arguments[6];
    long waves = arguments[4];
    if (sgprs != 0) {
      long generation = arguments[3];
      waves =
          Math.min(
              waves, generation >= GENERATION_GFX10 ? mostWaves : wavesBySgprs(sgprs, generation));
    }
    if (vgprs != 0) {
      long fitting = vgprs < granule ? mostWaves : arguments[2] / alignUp(vgprs, granule);
      waves = Math.min(waves, Math.min(mostWaves, Math.max(fitting, 1)));
    }
    return waves;
  }

  private static int wavesBySgprs(long sgprs, long generation) {
    int waves = MOST_WAVES_BY_SGPRS;
    for (int step : generation >= GENERATION_GFX8 ? GFX8_SGPR_STEPS : GFX6_SGPR_STEPS) {
      waves -= sgprs > step ? 1 : 0;
    }
    return waves;
  }
}
