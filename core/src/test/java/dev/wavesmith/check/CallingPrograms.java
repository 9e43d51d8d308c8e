package dev.wavesmith.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded assembly of a kernel and the functions that it calls, with waits and no-ops at random. */
final class CallingPrograms {
  private static final List<String> ON_ALL =
      List.of(
          "buffer_load_dword v#, v#, s[16:19], s20 offen",
          "buffer_load_dword v#, v9, s[16:19], s21 offen",
          "buffer_store_dword v#, v9, s[16:19], s# offen",
          "ds_read_b32 v#, v9",
          "ds_read_b32 v#, v#",
          "ds_write_b32 v9, v#",
          "flat_load_dword v#, v[10:11]",
          "s_load_dword s#, s[2:3], 0",
          "s_mov_b32 s#, s#",
          "s_mov_b32 s20, 0",
          "v_readfirstlane_b32 s20, v#",
          "v_readfirstlane_b32 s#, v#",
          "v_sqrt_f32 v#, v#",
          "v_add_f32 v#, s#, v#",
          "v_add_f32 v#, v#, v#",
          "v_mov_b32_dpp v#, v# row_shr:1");
  private static final List<String> ON_CDNA3 =
      List.of(
          "v_mfma_f32_16x16x4_f32 v[0:3], v4, v5, v[0:3]",
          "v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[4:5], v[0:3]",
          "v_mfma_f32_4x4x1_16b_f32 v[12:15], v#, v#, v[0:3]",
          "v_cmp_eq_u32 vcc, v#, v#",
          "v_cndmask_b32 v#, v#, v#, vcc",
          "v_addc_co_u32 v#, vcc, v#, v#, vcc",
          "s_barrier");

  private final Random random;
  private final boolean hasSplitCounters;
  private final List<String> pool = new ArrayList<>(ON_ALL);
  private final List<String> lines = new ArrayList<>();

  CallingPrograms(String gpu, Random random) {
    this.random = random;
    hasSplitCounters = gpu.startsWith("gfx12");
    if (gpu.matches("gfx9(42|50|-4).*")) {
      pool.addAll(ON_CDNA3);
    }
  }

  /** Each function calls only later ones, and keeps to the calling convention as it starts. */
  String next(int functions, int length) {
    lines.clear();
    // A label at the very start would name a function.
    lines.add("s_mov_b32 s21, 0");
    for (int i = 0; i <= functions; i++) {
      if (i > 0) {
        lines.addAll(List.of(".type f" + i + ",@function", "f" + i + ":"));
        waitForAll();
      }
      body(i, functions, 1 + random.nextInt(length));
      if (i > 0) {
        waitForAll();
      }
      lines.add(i == 0 ? "s_endpgm" : "s_setpc_b64 s[30:31]");
    }
    return String.join("\n", lines) + "\n";
  }

  private void body(int function, int last, int length) {
    int label = random.nextInt(length);
    boolean calls = function < last;
    for (int i = 0; i < length; i++) {
      if (i == label) {
        lines.add("l" + function + ":");
      }
      int choice = random.nextInt(40);
      if (choice == 0) {
        lines.add("s_cbranch_execz l" + function);
      } else if (calls && (choice == 1 || i == length / 2)) {
        int callee = function + 1 + (i == length / 2 ? 0 : random.nextInt(last - function));
        lines.add("s_call_b64 s[30:31], f" + callee);
      } else if (choice < 8) {
        lines.add("s_nop " + random.nextInt(8));
      } else if (choice < 12) {
        waitForAll();
      } else if (choice < 16) {
        waitForOne(random.nextBoolean(), random.nextInt(2));
      } else {
        lines.add(withRegisters(pool.get(random.nextInt(pool.size()))));
      }
    }
  }

  private void waitForAll() {
    if (hasSplitCounters) {
      for (String counter : List.of("loadcnt_dscnt", "kmcnt", "expcnt", "samplecnt", "bvhcnt")) {
        lines.add("s_wait_" + counter + " 0");
      }
    } else {
      lines.add("s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)");
    }
  }

  private void waitForOne(boolean isForLds, int count) {
    lines.add(
        hasSplitCounters
            ? (isForLds ? "s_wait_dscnt " : "s_wait_loadcnt ") + count
            : (isForLds ? "s_waitcnt lgkmcnt(" : "s_waitcnt vmcnt(") + count + ")");
  }

  private String withRegisters(String pattern) {
    String text = pattern;
    while (text.contains("#")) {
      text = text.replaceFirst("#", Integer.toString(random.nextInt(6)));
    }
    return text;
  }
}
