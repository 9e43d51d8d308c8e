package dev.wavesmith.fix;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded assembly with loads, hazards, loops, macros and some waits, which is seldom right. */
final class RandomSource {
  private static final int LABELS = 3;

  private final Random random;
  private final Target target;
  private final List<String> lines = new ArrayList<>();

  private RandomSource(Target target, long seed) {
    this.target = target;
    random = new Random(seed);
  }

  /** The lines of a program, whose branches all name labels. */
  static List<String> lines(Target target, long seed) {
    return new RandomSource(target, seed).program();
  }

  private List<String> program() {
    lines.add(".macro step a, b");
    for (int i = 1 + random.nextInt(4); i > 0; i--) {
      lines.add(instruction(random.nextBoolean() ? "\\a" : vgpr(), "\\b"));
    }
    lines.add(".endm");
    for (int label = 0; label < LABELS; label++) {
      statements();
      lines.add("L" + label + ":");
    }
    statements();
    lines.add("  s_endpgm");
    return lines;
  }

  private void statements() {
    for (int i = random.nextInt(10); i > 0; i--) {
      switch (random.nextInt(10)) {
        case 0, 1 -> lines.add("  step " + vgpr() + ", " + vgpr());
        case 2 -> lines.add("  s_cbranch_execz L" + random.nextInt(LABELS));
        case 3 ->
            lines.addAll(
                List.of(
                    ".rept 3", instruction(vgpr(), vgpr()), instruction(vgpr(), vgpr()), ".endr"));
        default -> lines.add(instruction(vgpr(), vgpr()));
      }
    }
  }

  private String instruction(String result, String source) {
    boolean isNew = target.isAtLeast(Generation.GFX12);
    int count = random.nextInt(3);
    return "  "
        + switch (random.nextInt(12)) {
          case 0, 1 -> "buffer_load_dword " + result + ", " + source + ", s[16:19], s20 offen";
          case 2 -> "ds_read_b32 " + result + ", " + source;
          case 3 -> "s_load_dword " + sgpr() + ", s[10:11], 0";
          case 4 -> "v_readfirstlane_b32 s20, " + source;
          case 5 -> "v_sqrt_f32 " + result + ", " + source;
          case 6 -> "v_mov_b32_dpp " + result + ", " + source + " row_shr:1";
          case 7 -> isNew ? "s_wait_loadcnt " + count : "s_waitcnt vmcnt(" + count + ")";
          case 8 -> "s_nop " + count;
          default -> "v_add_f32 " + result + ", " + sgpr() + ", " + source + " ; a comment";
        };
  }

  private String vgpr() {
    return "v" + random.nextInt(6);
  }

  private String sgpr() {
    return "s" + random.nextInt(3);
  }
}
