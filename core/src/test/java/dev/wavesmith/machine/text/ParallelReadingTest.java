package dev.wavesmith.machine.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.machine.verify.MachineVerifier;
import dev.wavesmith.machine.verify.Violation;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A file that is large enough for threads reads as if it were read in order. */
class ParallelReadingTest {
  private static final int FUNCTIONS = 1500;

  private static String largeModule() {
    StringBuilder ir = new StringBuilder("--- |\n");
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < FUNCTIONS; i++) {
      ir.append(
          """
            define void @f#(ptr %p) {
              %v# = load atomic i32, ptr %p syncscope("ir#") acquire, align 4, !range !0
              ret void
            }
          """
              .replace("#", Integer.toString(i)));
      code.append(
          """
          ---
          name: f#
          body: |
            bb.0:
              $vgpr0 = FLAT_LOAD_DWORD $vgpr0_vgpr1, 0, 0, implicit $exec, implicit $flat_scr :: (load syncscope("mir#") acquire (s32) from %ir.p)
              S_ENDPGM #
          ...
          """
              .replace("#", Integer.toString(i)));
    }
    return ir + "  !0 = !{i32 0, i32 9}\n...\n" + code;
  }

  private static MachineModule read(String text) {
    ReadOptions options = ReadOptions.of(Target.parse("gfx900"), Dialect.DEFAULT, Limits.DEFAULT);
    Source source = Source.of("large.mir", text.getBytes(StandardCharsets.UTF_8));
    return MirReader.read(source, options, new HashSet<>());
  }

  @Test
  void scopesKeepTheOrderOfTheText() {
    List<String> scopes = List.copyOf(read(largeModule()).ir().syncScopes());
    assertThat(scopes)
        .endsWith(
            "ir0",
            IntStream.range(1, 2 * FUNCTIONS)
                .mapToObj(i -> (i < FUNCTIONS ? "ir" : "mir") + i % FUNCTIONS)
                .toArray(String[]::new));
  }

  @Test
  void aFaultInABodyComesBeforeALaterOneAtTheTopLevel() {
    String text =
        largeModule().replace("%v7 = load", "%v7 = lode").replace("!0 = !{", "wrong !0 = !{");
    assertThatThrownBy(() -> read(text)).hasMessageContaining("expected instruction opcode");
  }

  @Test
  void aFaultInAFunctionComesBeforeThoseOfLaterDocuments() {
    String text =
        largeModule()
            .replace("S_ENDPGM 7\n", "S_FIRST\n")
            .replace("S_ENDPGM 8\n", "S_SECOND\n")
            .replace("name: f9\n", "name: unknown\n");
    assertThatThrownBy(() -> read(text)).hasMessageContaining("S_FIRST");
  }

  @Test
  void eitherHalfOfTheVerifierFindsAFaultInALongFunction() {
    for (String wrong :
        List.of(
            "$vgpr0 = V_ADD_U32_e64 $sgpr0, $sgpr1, 0, implicit $exec",
            "$vgpr0 = V_MOV_B32_e32 $vgpr9, implicit $exec")) {
      MachineFunction function =
          read("---\nname: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    liveins: $sgpr0, $sgpr1\n"
                  + "    S_NOP 0\n".repeat(30_000)
                  + "    "
                  + wrong
                  + "\n...\n")
              .functions()
              .get(0);
      assertThat(MachineVerifier.verify(function))
          .extracting(Violation::instruction)
          .containsExactly(function.entry().last());
    }
  }
}
