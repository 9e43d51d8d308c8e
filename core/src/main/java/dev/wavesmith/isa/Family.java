package dev.wavesmith.isa;

/** GPUs that share opcodes and bit layouts. Each is one column of the instruction tables. */
public enum Family {
  GFX6,
  GFX7,
  GFX8,
  GFX9,
  GFX90A,
  GFX940,
  GFX10,
  GFX11,
  GFX1170,
  GFX12,
  GFX1250;

  public static Family of(Target target) {
    if (target.isAtLeast(Generation.GFX12)) {
      return target.has(Feature.GFX1250_INSTS) ? GFX1250 : GFX12;
    } else if (target.isAtLeast(Generation.GFX11)) {
      return target.has(Feature.GFX11_7_INSTS) ? GFX1170 : GFX11;
    } else if (target.isAtLeast(Generation.GFX10)) {
      return GFX10;
    } else if (target.isAtLeast(Generation.GFX9)) {
      return target.has(Feature.GFX940_INSTS)
          ? GFX940
          : target.has(Feature.GFX90A_INSTS) ? GFX90A : GFX9;
    }
    return target.isAtLeast(Generation.GFX8)
        ? GFX8
        : target.isAtLeast(Generation.GFX7) ? GFX7 : GFX6;
  }
}
