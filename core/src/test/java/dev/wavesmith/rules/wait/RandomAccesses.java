package dev.wavesmith.rules.wait;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.asm.Options;
import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.fix.Mended;
import dev.wavesmith.fix.Mender;
import dev.wavesmith.fix.Scope;
import dev.wavesmith.isa.Target;
import dev.wavesmith.lift.Lifter;
import dev.wavesmith.lift.Program;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes small programs with loops, in which the instructions of {@code accesses.txt} fight over a
 * few registers. Each program takes only some of the kinds, so that any two of them meet often.
 */
public final class RandomAccesses {
  static final List<String> GPUS =
      List.of(
          "gfx600", "gfx700", "gfx803", "gfx900", "gfx90a", "gfx942", "gfx950", "gfx1010",
          "gfx1030", "gfx1100", "gfx1150", "gfx1200", "gfx1250");

  /**
   * A row of the table.
   *
   * @param gpus a pattern for the names of the GPUs that have it
   * @param counters what the manuals count it on
   */
  record Kind(String gpus, List<String> counters, String text) {}

  private static final List<Kind> KINDS = readKinds();
  private static final Pattern PLACEHOLDER = Pattern.compile("\\b[VWQSN]\\b");

  private static final Host NO_FILES =
      new Host() {
        @Override
        public @Nullable File find(String name, String includer) {
          return null;
        }

        @Override
        public void print(String line) {}
      };
  private static final Options OPTIONS =
      new Options(Dialect.DEFAULT, Limits.DEFAULT, Strictness.STRICT, 6, Map.of(), NO_FILES, false);

  private RandomAccesses() {}

  private static List<Kind> readKinds() {
    try (InputStream in = RandomAccesses.class.getResourceAsStream("accesses.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split(" +", 3))
          .map(
              row ->
                  new Kind(
                      row[0], row[1].equals("-") ? List.of() : List.of(row[1].split(",")), row[2]))
          .toList();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static List<Kind> kinds(String gpu) {
    return KINDS.stream()
        .filter(kind -> Pattern.compile("gfx(" + kind.gpus + ")").matcher(gpu).lookingAt())
        .toList();
  }

  static String program(String gpu, long seed) {
    Random random = new Random(seed);
    List<Kind> all = kinds(gpu);
    List<String> chosen = new ArrayList<>(List.of("v_mov_b32 V, V"));
    for (int left = 3 + random.nextInt(8); left > 0; left--) {
      chosen.add(all.get(random.nextInt(all.size())).text);
    }
    // Up to GFX8, a wait that is written says that a flat access goes to memory.
    boolean promises =
        gpu.matches("gfx[78].*") && chosen.stream().anyMatch(text -> text.startsWith("flat"));
    if (!promises && random.nextBoolean()) {
      all.stream().map(Kind::text).filter(text -> text.startsWith("s_wait")).forEach(chosen::add);
    }
    chosen.removeIf(text -> promises && text.startsWith("s_wait"));

    StringBuilder text = new StringBuilder();
    if (gpu.startsWith("gfx12") && random.nextBoolean()) {
      text.append("s_setreg_imm32_b32 hwreg(26, 0, 2), 2\n");
    }
    int blocks = 1 + random.nextInt(4);
    for (int block = 0; block < blocks; block++) {
      text.append(".L").append(block).append(":\n");
      for (int left = 1 + random.nextInt(12); left > 0; left--) {
        text.append(fill(chosen.get(random.nextInt(chosen.size())), random));
      }
      if (random.nextBoolean()) {
        text.append("s_cbranch_execz .L").append(random.nextInt(blocks)).append('\n');
      }
    }
    return text.append("s_endpgm\n").toString();
  }

  /** Rounds of one kind, each followed by waits with one count and by a write of every register. */
  static String repeated(Kind kind, String gpu) {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int count = 3; count > 0; count--) {
      for (int i = 0; i < 3; i++) {
        text.append(fill(kind.text, random));
      }
      for (Kind wait : kinds(gpu)) {
        if (wait.text.startsWith("s_wait")) {
          text.append(fill(wait.text.replace("N", Integer.toString(count)), random));
        }
      }
      for (int i = 0; i < 12; i++) {
        text.append("v_mov_b32 v%d, s%d\n".formatted(i, i));
      }
    }
    return text.append("s_endpgm\n").toString();
  }

  static String fill(String template, Random random) {
    String text =
        PLACEHOLDER
            .matcher(template)
            .replaceAll(
                match ->
                    switch (match.group()) {
                      case "V" -> "v" + random.nextInt(12);
                      case "W" -> tuple(2 * random.nextInt(6), 2);
                      case "Q" -> tuple(4 * random.nextInt(3), 4);
                      case "S" -> "s" + random.nextInt(4);
                      default -> Integer.toString(random.nextInt(3));
                    });
    return text.replace("; ", "\n") + "\n";
  }

  private static String tuple(int first, int size) {
    return "v[" + first + ":" + (first + size - 1) + "]";
  }

  public static MachineFunction lift(String text, String gpu) {
    Diagnostics said = new Diagnostics();
    Program program = Program.assemble(Source.of("k.s", text), Target.parse(gpu), OPTIONS, said);
    if (program == null) {
      throw new AssertionError(gpu + ": " + said.all().stream().map(Diagnostic::render).toList());
    }
    return new Lifter(program).lift(program.routines().get(0)).function();
  }

  static Mended mend(String text, String gpu) {
    return Mender.mend(
        new Host.File("k.s", text.getBytes(UTF_8)), Target.parse(gpu), OPTIONS, Scope.USUAL);
  }
}
