package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/**
 * Writes small functions with loops, whose memory and ALU instructions fight over a few registers.
 */
public final class RandomPrograms {
  private final Random random;
  private final int generation;

  private RandomPrograms(Target target, long seed) {
    random = new Random(seed);
    generation = target.generation().number();
  }

  public static MachineFunction function(Target target, long seed) {
    return read(target, true, new RandomPrograms(target, seed).body());
  }

  public static MachineFunction read(Target target, boolean isKernel, String body) {
    String text =
        "---\nname: f\nmachineFunctionInfo:\n  isEntryFunction: "
            + isKernel
            + "\nbody: |\n"
            + body.indent(2);
    ReadOptions options = ReadOptions.of(target, Dialect.DEFAULT, Limits.DEFAULT);
    return MirReader.read(Source.of("f.mir", text), options, new HashSet<>()).functions().get(0);
  }

  private String body() {
    StringBuilder text = new StringBuilder();
    int blocks = 1 + random.nextInt(5);
    for (int block = 0; block < blocks; block++) {
      text.append("bb.").append(block).append(":\n");
      for (int left = random.nextInt(10); left > 0; left--) {
        text.append("  ").append(instruction()).append('\n');
      }
      if (block == blocks - 1) {
        text.append("  S_ENDPGM 0\n");
      } else if (random.nextBoolean()) {
        text.append("  S_CBRANCH_SCC1 %bb.")
            .append(1 + random.nextInt(blocks - 1))
            .append(", implicit $scc\n");
      }
    }
    return text.toString();
  }

  private String instruction() {
    String resource = "$sgpr8_sgpr9_sgpr10_sgpr11, $sgpr12, 0, 0, 0, implicit $exec";
    List<String> choices =
        new ArrayList<>(
            List.of(
                "V = V_MOV_B32_e32 V, implicit $exec",
                "V = V_MOV_B32_e32 S, implicit $exec",
                "S = S_LOAD_DWORD_IMM $sgpr8_sgpr9, 0, 0",
                "V = DS_READ_B32 V, 0, 0, implicit $m0, implicit $exec",
                "W = DS_READ_B64 V, 0, 0, implicit $m0, implicit $exec",
                "DS_WRITE_B32 V, V, 0, 0, implicit $m0, implicit $exec",
                "V = BUFFER_LOAD_DWORD_OFFSET " + resource,
                "W = BUFFER_LOAD_DWORDX2_OFFEN V, " + resource,
                "BUFFER_STORE_DWORD_OFFSET V, " + resource,
                "EXP "
                    + (random.nextBoolean() ? 0 : 12)
                    + ", V, V, V, V, 0, 0, 15, implicit $exec"));
    if (generation >= 7) {
      int space = random.nextInt(2);
      choices.add(
          "V = FLAT_LOAD_DWORD W, 0, 0, implicit $exec, implicit $flat_scr :: (load (s32), addrspace "
              + space
              + ")");
    }
    if (generation >= 12) {
      choices.add(
          "S_WAIT_" + (random.nextBoolean() ? "LOAD" : "DS") + "CNT_soft " + random.nextInt(3));
    } else {
      choices.add("S_WAITCNT_soft 0");
    }
    StringJoiner words = new StringJoiner(" ");
    for (String word : choices.get(random.nextInt(choices.size())).split(" ", -1)) {
      int index = random.nextInt(12);
      String register =
          switch (word.replace(",", "")) {
            case "V" -> "$vgpr" + index;
            case "W" -> "$vgpr" + index + "_vgpr" + (index + 1);
            case "S" -> "$sgpr" + index % 4;
            default -> null;
          };
      words.add(register == null ? word : register + word.substring(1));
    }
    return words.toString();
  }
}
