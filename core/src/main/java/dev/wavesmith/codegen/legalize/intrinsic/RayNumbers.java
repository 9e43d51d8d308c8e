package dev.wavesmith.codegen.legalize.intrinsic;

import dev.wavesmith.isa.Target;

/**
 * The numbers that LLVM 22 has for the machine opcodes that intersect a ray. MIR's text has one as
 * the first source of each generic intersection. It says nothing that the GPU and the other
 * operands do not, so nothing here reads it back.
 */
final class RayNumbers {
  static final int EIGHT = 20331;
  static final int PAIR = 20332;

  // Each kind of node has five forms with 16-bit directions, and then five with 32-bit ones.
  private static final int FORMS = 5;
  private static final int FIRST_WITH_LONG_NODE = 20321;
  private static final int FIRST_WITH_SHORT_NODE = 20333;

  private RayNumbers() {}

  static int ofSingle(Target target, boolean isLong, boolean isHalves, boolean isTuple) {
    int form =
        switch (target.generation()) {
          case GFX12 -> 0;
          case GFX11 -> isTuple ? 4 : 2;
          default -> isTuple ? 3 : 1;
        };
    return (isLong ? FIRST_WITH_LONG_NODE : FIRST_WITH_SHORT_NODE) + (isHalves ? 0 : FORMS) + form;
  }
}
