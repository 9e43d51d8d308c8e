package dev.wavesmith.disasm.scalar;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * A program of blocks in a random order, which reach each other and their data in random ways. Each
 * block shows that it ran, and what it loaded. {@code s20} is an input: 0 or 1.
 *
 * <p>The text has {@code <A-B>} where the distance between two labels is to stand as a number.
 */
final class RandomAddresses {
  /** How hard the addresses are to follow. */
  enum Level {
    /** All can be written as expressions in labels, and all numbers can be corrected. */
    PLAIN,
    /** Also numbers in short fields and in data. */
    NUMBERS,
    /** Also ways that no analysis of ours is meant to see through. */
    OBSCURE
  }

  private static final Pattern NUMBER = Pattern.compile("<(\\w+)-(\\w+)(/4|>>32)?>");

  private final Random random;
  private final String gpu;
  private final Level level;
  private final int blockCount;
  private final List<String> elsewhere = new ArrayList<>();
  private final String text;
  private List<String> lines = new ArrayList<>();
  private List<String> behind = new ArrayList<>();
  private int labels;

  RandomAddresses(String gpu, Level level, long seed) {
    this.gpu = gpu;
    this.level = level;
    random = new Random(seed);
    blockCount = 3 + random.nextInt(4);
    List<String> blocks = new ArrayList<>();
    for (int number = 0; number < blockCount; number++) {
      blocks.add(block(number));
    }
    Collections.shuffle(blocks.subList(1, blockCount), random);
    if (random.nextBoolean()) {
      blocks.add(1 + random.nextInt(blockCount - 1), ".p2align 8\n.type other,@function\nother:");
    }
    text =
        ".globl start\n.p2align 8\n.type start,@function\nstart:\n"
            + String.join("\n", blocks)
            + "\n"
            + String.join("\n", elsewhere)
            + "\n";
  }

  /** The source, given where the labels are. Those that start with L_ are to be made private. */
  String text(Map<String, Long> addresses) {
    return NUMBER
        .matcher(text)
        .replaceAll(
            match -> {
              long bytes =
                  addresses.getOrDefault(match.group(1), 0L)
                      - addresses.getOrDefault(match.group(2), 0L);
              String unit = match.group(3);
              return Long.toString(
                  unit == null ? bytes : unit.equals("/4") ? bytes / 4 : bytes >> 32);
            });
  }

  private String block(int number) {
    lines = new ArrayList<>(List.of("L_block" + number + ":", "s_sleep " + (number + 1)));
    behind = new ArrayList<>();
    for (int loads = random.nextInt(3); loads > 0; loads--) {
      load();
    }
    if (number == blockCount - 1) {
      add("s_endpgm");
    } else {
      jump("L_block" + (number + 1), "L_block" + Math.min(number + 2, blockCount - 1));
    }
    lines.addAll(behind);
    return String.join("\n", lines);
  }

  /** Before each statement there may be a read that lacks its wait, which fix must insert. */
  private void add(String... statements) {
    for (String statement : statements) {
      if (random.nextInt(4) == 0) {
        lines.add("ds_read_b32 v1, v0\nv_mov_b32 v2, v1");
      }
      lines.add(statement);
    }
  }

  private String label() {
    return "L_" + labels++;
  }

  private boolean allows(Level needed) {
    return level.compareTo(needed) >= 0;
  }

  private String distance(String to, String from) {
    String number = "<" + to + "-" + from + ">";
    return random.nextBoolean()
        ? to + "-" + from
        : allows(Level.NUMBERS) ? number : "lit(" + number + ")";
  }

  private static String sign(String to, String from) {
    return "<" + to + "-" + from + ">>32>";
  }

  private String counter() {
    String pc = label();
    add(
        random.nextInt(8) == 0
            ? "s_call_b64 s[0:1], 0\n" + pc + ":"
            : "s_getpc_b64 s[0:1]\n" + pc + ":");
    if (gpu.equals("gfx1200")) {
      add("s_sext_i32_i16 s1, s1");
    }
    return pc;
  }

  private void sum(int pair, String to, String from) {
    add(
        "s_add_u32 s" + pair + ", s0, " + distance(to, from),
        "s_addc_u32 s" + (pair + 1) + ", s1, " + sign(to, from));
  }

  /** Leaves the address of a label of the code in s[0:1]. */
  private void near(String to) {
    int way = random.nextInt(allows(Level.OBSCURE) ? 17 : allows(Level.NUMBERS) ? 13 : 11);
    if (way == 0) {
      String pc = label();
      add("s_mov_b32 s6, " + distance(to, pc), "s_getpc_b64 s[0:1]\n" + pc + ":");
      add("s_add_u32 s0, s6, s0", "s_addc_u32 s1, s1, " + sign(to, pc));
      return;
    }
    String pc = counter();
    switch (way) {
      case 1 -> add("s_sub_u32 s0, s0, " + distance(pc, to), "s_subb_u32 s1, s1, " + sign(pc, to));
      case 2 -> {
        add("s_mov_b64 s[8:9], s[0:1]", "s_mov_b32 s0, 0", "s_mov_b32 s0, s8");
        sum(0, to, pc);
      }
      case 3 -> {
        add("v_writelane_b32 v9, s0, 3", "v_writelane_b32 v9, s20, 4", "s_mov_b32 s0, 0");
        add("v_readlane_b32 s0, v9, 3");
        sum(0, to, pc);
      }
      case 4 -> {
        String addition = gpu.equals("gfx900") ? "v_add_u32" : "v_add_nc_u32";
        add("v_mov_b32 v8, s0", addition + " v8, " + distance(to, pc) + ", v8");
        add("v_readfirstlane_b32 s0, v8");
      }
      case 5 -> {
        String between = "L_block" + random.nextInt(blockCount);
        sum(0, between, pc);
        sum(0, to, between);
      }
      case 6 -> {
        String loop = label();
        add("s_mov_b32 s7, 3", loop + ": s_sub_u32 s7, s7, 1", "s_cmp_lg_u32 s7, 0");
        add("s_cbranch_scc1 " + loop);
        sum(0, to, pc);
      }
      case 7 -> relocated(to + "@rel32", pc);
      case 8 -> {
        if (gpu.equals("gfx1250")) {
          add("s_add_nc_u64 s[0:1], s[0:1], " + to + "-" + pc);
        } else {
          sum(0, to, pc);
        }
      }
      case 9 -> signed(to, pc);
      case 11 -> add("s_addk_i32 s0, <" + to + "-" + pc + ">");
      case 12 -> {
        add("s_movk_i32 s6, <" + to + "-" + pc + ">", "s_add_i32 s0, s0, s6");
        if (random.nextBoolean()) {
          add("s_lshr_b32 s6, s6, 2", "s_mov_b32 m0, s6", "s_ttracedata");
        }
      }
      case 13 -> {
        add("s_xor_b32 s0, s0, 0x55", "s_xor_b32 s0, s0, 0x55");
        sum(0, to, pc);
      }
      case 14 -> {
        add(
            "v_mov_b32 v8, s0",
            "ds_write_b32 v7, v8",
            "ds_read_b32 v6, v7",
            "v_readfirstlane_b32 s0, v6");
        sum(0, to, pc);
      }
      case 15 ->
          add(
              "s_mov_b32 s6, <" + to + "-" + pc + "/4>",
              "s_lshl_b32 s6, s6, 2",
              "s_add_i32 s0, s0, s6");
      case 16 ->
          add(
              "s_xor_b32 s6, s20, s20",
              "s_add_i32 s6, s6, <" + to + "-" + pc + ">",
              "s_add_i32 s0, s0, s6");
      default -> sum(0, to, pc);
    }
  }

  /** Adds or subtracts the magnitude of a distance, as its sign says. */
  private void signed(String to, String pc) {
    String forwards = label();
    String done = label();
    add(
        "s_add_i32 s6, " + to + "-" + pc + "-4, 4",
        "s_cmp_ge_i32 s6, 0",
        "s_cbranch_scc1 " + forwards);
    add("s_abs_i32 s6, s6", "s_sub_u32 s0, s0, s6", "s_subb_u32 s1, s1, 0", "s_branch " + done);
    add(forwards + ": s_add_u32 s0, s0, s6", "s_addc_u32 s1, s1, 0", done + ":");
  }

  private void relocated(String symbol, String pc) {
    String low = label();
    String high = label();
    add(low + ": s_add_u32 s0, s0, " + symbol + "@lo+4+<" + low + "-" + pc + ">");
    add(high + ": s_addc_u32 s1, s1, " + symbol + "@hi+4+<" + high + "-" + pc + ">");
  }

  private void load() {
    String data = label();
    // Some of these words look like the start of a longer instruction.
    int[] kinds = {0, 0xbe8000ff, 0xffff0000, 0x7e0002ff};
    String word = ".long " + (kinds[random.nextInt(kinds.length)] ^ (labels & 0x3f) << 17);
    String offset = "0";
    switch (random.nextInt(allows(Level.NUMBERS) ? 5 : 4)) {
      case 0 -> {
        elsewhere.add(".rodata\n" + data + ": " + word);
        relocated(data + "@rel32", counter());
      }
      case 1 -> {
        String name = "global" + labels;
        elsewhere.add(".data\n.globl " + name + "\n" + name + ": " + word);
        relocated(name + "@gotpcrel32", counter());
        add("s_load_dwordx2 s[0:1], s[0:1], 0");
      }
      case 4 -> {
        behind.add(data + ": " + word);
        offset = "<" + data + "-" + counter() + ">";
      }
      default -> {
        behind.add(data + ": " + word);
        near(data);
      }
    }
    add("s_load_dword s2, s[0:1], " + offset, "s_mov_b32 m0, s2", "s_ttracedata");
  }

  private void jump(String to, String or) {
    String after = label();
    switch (random.nextInt(allows(Level.OBSCURE) ? 11 : allows(Level.NUMBERS) ? 10 : 9)) {
      case 0 -> {
        add("s_branch <" + to + "-" + after + "/4>\n" + after + ":");
        return;
      }
      case 1 -> {
        String pc = counter();
        sum(2, to, pc);
        sum(4, or, pc);
        add("s_cmp_lg_u32 s20, 0", "s_cselect_b64 s[0:1], s[2:3], s[4:5]");
      }
      case 2 -> {
        String table = label();
        elsewhere.add(
            ".rodata\n" + table + ": .long " + to + "-" + table + ", " + or + "-" + table);
        relocated(table + "@rel32", counter());
        addEntry("s[0:1]");
        elsewhere.add("end" + table + ":");
      }
      case 3 -> {
        String table = label();
        String pc = counter();
        behind.add(table + ": .long " + entry(to, pc) + ", " + entry(or, pc));
        behind.add("end" + table + ":");
        sum(4, table, pc);
        addEntry("s[4:5]");
      }
      case 4 -> {
        String table = label();
        elsewhere.add(".data\n.p2align 3\n" + table + ": .quad " + to + ", " + or);
        relocated(table + "@rel32", counter());
        add("s_lshl_b32 s6, s20, 3", "s_load_dwordx2 s[0:1], s[0:1], s6");
      }
      case 5 -> {
        if (gpu.equals("gfx1250")) {
          add(
              "s_add_pc_i64 "
                  + (allows(Level.NUMBERS) ? "<" + to + "-" + after + ">" : to + "-" + after)
                  + "\n"
                  + after
                  + ":");
          return;
        }
        near(to);
      }
      case 6 -> {
        // A subroutine that goes on at a distance from its return address.
        String routine = label();
        add("s_call_b64 s[0:1], " + routine + "\n" + after + ":", "s_endpgm", routine + ":");
        sum(0, to, after);
      }
      case 9 -> {
        String name = "alias" + labels;
        elsewhere.add(".data\n.p2align 3\n" + name + ": .quad start+<" + to + "-start>");
        relocated(name + "@rel32", counter());
        add("s_load_dwordx2 s[0:1], s[0:1], 0");
      }
      case 10 -> {
        near(after);
        add("s_lshl_b32 s6, s20, 3", "s_add_i32 s0, s0, s6");
        behind.add(after + ": s_sleep 20\ns_branch " + to + "\ns_sleep 21\ns_branch " + or);
      }
      default -> near(to);
    }
    add("s_setpc_b64 s[0:1]");
  }

  private String entry(String to, String from) {
    return allows(Level.NUMBERS) && random.nextBoolean()
        ? "<" + to + "-" + from + ">"
        : to + "-" + from;
  }

  private void addEntry(String table) {
    add("s_lshl_b32 s6, s20, 2", "s_load_dword s2, " + table + ", s6", "s_ashr_i32 s3, s2, 31");
    add("s_add_u32 s0, s0, s2", "s_addc_u32 s1, s1, s3");
  }
}
