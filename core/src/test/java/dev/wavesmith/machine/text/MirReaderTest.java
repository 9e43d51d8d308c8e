package dev.wavesmith.machine.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.source.InputError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MirReaderTest {
  private static final Path SAMPLES = Path.of("src/test/files/mir");

  private static void assertRefused(Runnable read, String place, String message) {
    assertThatThrownBy(read::run)
        .isInstanceOfSatisfying(
            InputError.class,
            error -> {
              assertThat(error.getMessage()).startsWith(message);
              assertThat(error.diagnostic().span()).hasToString("in.mir:" + place);
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      S_NOPE 0                                  | 5  | unknown machine instruction name 'S_NOPE'
      S_NOP 0 1                                 | 13 | expected ',' before the next machine operand
      S_NOP 18446744073709551616                | 11 | integer literal is too large
      $sgpr0 = COPY $vgpr9999                   | 19 | unknown register name 'vgpr9999'
      $vgpr0 = V_MOV_B32_e32 0                  | 29 | missing implicit register operand 'implicit $exec'
      S_BRANCH %bb.4                            | 14 | use of undefined machine basic block #4
      %0:vgpr_32 = COPY %0:sreg_32              | 26 | conflicting register classes, previously: VGPR_32
      %0:_ = G_IMPLICIT_DEF                     | 10 | generic virtual registers must have a type
      $sgpr0 = COPY %3                          | 19 | Cannot determine class/bank of virtual register 3
      %0:_(s32) = G_FCONSTANT float 1.0e60         | 35 | floating point constant invalid for type
      S_NOP intrinsic(@llvm.amdgcn.rcq)         | 38 | unknown intrinsic name
      S_NOP 0 :: (load (s32), align 3)          | 36 | expected a power-of-2 literal after 'align'
      S_NOP 0 :: (load (s32) into stack)        | 28 | expected 'from'
      S_NOP 0 :: (load (s32) from %ir.p)        | 33 | use of undefined IR value '%ir.p'
      INLINEASM &"open                          | 21 | end of machine instruction reached before the closing
      }                                         | 5  | extraneous closing brace
      """)
  void refusesAnInstructionAtItsColumn(String line, int column, String message) {
    assertRefused(() -> Mir.function(line), "5:" + column, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      legalised: true                   | 2:1  | unknown key 'legalised'
      legalized: maybe                  | 2:12 | invalid boolean
      name: g                           | 2:1  | duplicated mapping key 'name'
      alignment: 3                      | 2:12 | must be 0 or a power of two
      stack: [{ id: 0 }]                | 2:9  | missing required key 'size'
      stack: [{ id: 0, size: 4 ]        | 2:26 | Unexpected token. Expected Key
      liveins: *anchor                  | 2:10 | YAML anchors
      """)
  void refusesAFieldAtItsColumn(String line, String place, String message) {
    assertRefused(() -> Mir.file("name: f\n" + line + "\n"), place, message);
  }

  @Test
  void limitsNesting() {
    assertThatThrownBy(() -> Mir.file("name: f\nstack: " + "[".repeat(100_000)))
        .hasMessageContaining("--max-nesting");
    assertThatThrownBy(() -> Mir.file("--- |\n  @g = global " + "[1 x ".repeat(100_000)))
        .isInstanceOf(InputError.class);
    assertThatThrownBy(() -> Mir.file("--- |\n  @g = global " + "<1 x ".repeat(100_000)))
        .hasMessageContaining("--max-nesting");
  }

  @Test
  void upgradesSeparateCacheBitsToOnePolicy() {
    MachineInstruction load =
        Mir.function(
                "$vgpr0 = BUFFER_LOAD_DWORD_OFFSET $sgpr0_sgpr1_sgpr2_sgpr3, 0, 4, 0, 1, 0, 1, 1, implicit $exec")
            .entry()
            .iterator()
            .next();

    assertThat(load.operands().subList(3, 6))
        .extracting(Operand::immediate)
        .containsExactly(4L, 6L, 1L);
    load.operand(4).setImmediate(16);
    assertThat(MirPrinter.instruction(load))
        .as("no older form has this bit")
        .endsWith(", 0, 4, 16, 1, implicit $exec");
  }

  @Test
  void readsWindowsLineEndsAndAByteOrderMark() throws IOException {
    String text = Files.readString(SAMPLES.resolve("operands.mir"));

    assertThat(Mir.print(Mir.file("\uFEFF" + text.replace("\n", "\r\n").stripTrailing())))
        .isEqualTo(Mir.print(Mir.file(text)));
  }

  /** Whatever is done to a file, it is either refused with a message or can be printed. */
  @ParameterizedTest
  @CsvSource({"operands.mir", "fields.mir", "old-spellings.mir"})
  void survivesDamage(String sample) throws IOException {
    String text = Files.readString(SAMPLES.resolve(sample)).replaceAll("(?m)^#.*\n", "");
    Random random = new Random(1);
    int refused = 0;
    int rounds = Integer.getInteger("rounds", 1500);
    for (int round = 0; round < rounds; round++) {
      StringBuilder damaged = new StringBuilder(text);
      int at = random.nextInt(text.length() - 12);
      int from = random.nextInt(text.length() - 12);
      damaged.replace(at, at + random.nextInt(6), text.substring(from, from + random.nextInt(12)));
      MachineModule module;
      try {
        module = Mir.file(damaged.toString());
      } catch (InputError error) {
        assertThat(error.diagnostic().render()).contains("error: ");
        refused++;
        continue;
      }
      assertThat(Mir.print(module)).startsWith("--- |\n");
    }
    assertThat(refused).isBetween(rounds / 2, rounds - 1);
  }
}
