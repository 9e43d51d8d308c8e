package dev.wavesmith.machine.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.rules.wait.RandomPrograms;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LivenessTest {
  /** For each block, what is live at its start and at its end. */
  private static List<String> liveIn(String body) {
    MachineFunction function = RandomPrograms.read(Target.parse("gfx1100"), true, body);
    Liveness liveness = function.analysis(Liveness.ANALYSIS);
    return function.blocks().stream()
        .map(block -> names(liveness.atStart(block)) + " > " + names(liveness.atEnd(block)))
        .toList();
  }

  private static String names(RegisterSet live) {
    List<String> names = new ArrayList<>();
    for (VirtualRegister register : live.virtualRegisters()) {
      names.add(register + ":" + Long.toHexString(live.lanesOf(register)));
    }
    for (int unit = live.nextUnit(0); unit >= 0; unit = live.nextUnit(unit + 1)) {
      PhysicalRegister whole = PhysicalRegister.covering(unit & ~1, 2);
      if (whole != null && whole.file() == RegisterFile.VGPR) {
        names.add("v" + whole.index() + (unit % 2 == 0 ? ".l" : ".h"));
      }
    }
    names.sort(null);
    return String.join(" ", names);
  }

  @Test
  void followsEachPartOfAVirtualRegisterRoundALoop() {
    assertThat(
            liveIn(
                """
                bb.0:
                  undef %0.sub0:vreg_96 = IMPLICIT_DEF
                  %0.sub2 = IMPLICIT_DEF
                bb.1:
                  %0.sub1 = COPY %0.sub0
                  S_CBRANCH_SCC0 %bb.1, implicit undef $scc
                bb.2:
                  S_ENDPGM 0, implicit %0
                """))
        .containsExactly(" > %0:33", "%0:33 > %0:3f", "%0:3f > ");
  }

  @Test
  void carriesEachValueThroughADeepNestOfLoops() {
    int depth = 200;
    StringBuilder body = new StringBuilder("bb.0:\n");
    StringBuilder loops = new StringBuilder();
    for (int i = 1; i <= depth; i++) {
      body.append("  %%%d:sreg_32 = IMPLICIT_DEF\n".formatted(i));
      loops.append(
          "bb.%d:\n  S_CBRANCH_SCC0 %%bb.%d, implicit undef $scc, implicit %%%d\n"
              .formatted(i, Math.max(1, i - 1), i));
    }
    body.append(loops).append("bb.%d:\n  S_ENDPGM 0\n".formatted(depth + 1));
    MachineFunction function = RandomPrograms.read(Target.parse("gfx1100"), true, body.toString());
    Liveness liveness = function.analysis(Liveness.ANALYSIS);
    assertThat(function.blocks().subList(1, depth + 1))
        .allMatch(block -> liveness.atStart(block).virtualRegisters().size() == depth);
    assertThat(liveness.atStart(function.entry()).isEmpty()).isTrue();
  }

  @Test
  void aPhiReadsEachInputOnlyOnItsEdge() {
    assertThat(
            liveIn(
                """
                bb.0:
                  %0:vgpr_32 = IMPLICIT_DEF
                  S_CBRANCH_SCC0 %bb.2, implicit undef $scc
                bb.1:
                  %1:vgpr_32 = IMPLICIT_DEF
                bb.2:
                  %2:vgpr_32 = PHI %0, %bb.0, %1, %bb.1
                  S_ENDPGM 0, implicit %2
                """))
        .containsExactly(" > %0:3", " > %1:3", " > ");
  }

  @Test
  void aWriteEndsOnlyItsHalfAndAnUndefinedReadNeedsNothing() {
    assertThat(
            liveIn(
                """
                bb.0:
                  $vgpr0_lo16 = IMPLICIT_DEF
                bb.1:
                  S_ENDPGM 0, implicit $vgpr0, implicit undef $vgpr1
                """))
        .containsExactly("v0.h > v0.h v0.l", "v0.h v0.l > ");
  }

  @Test
  void aCallEndsWhatItsMaskDoesNotKeep() {
    assertThat(
            liveIn(
                    """
                bb.0:
                  $sgpr30_sgpr31 = SI_CALL undef $sgpr4_sgpr5, 0, csr_amdgpu
                bb.1:
                  S_ENDPGM 0, implicit $vgpr0, implicit $vgpr40
                """)
                .get(0))
        .startsWith("v40.h v40.l > v0.h");
  }
}
