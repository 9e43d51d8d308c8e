package dev.wavesmith.rules.wait;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.text.MirPrinter;
import java.util.List;
import org.junit.jupiter.api.Test;

class MissingWaitsTest {
  private static final String SCALAR_LOAD = "$sgpr0 = S_LOAD_DWORD_IMM $sgpr8_sgpr9, 0, 0";

  private static String ldsLoad(int register) {
    return "$vgpr" + register + " = DS_READ_B32_gfx9 $vgpr0, 0, 0, implicit $exec";
  }

  private static String load(int register) {
    return "$vgpr" + register + " = GLOBAL_LOAD_DWORD $vgpr20_vgpr21, 0, 0, implicit $exec";
  }

  private static String use(int register) {
    return "$vgpr30 = V_MOV_B32_e32 $vgpr" + register + ", implicit $exec";
  }

  private static String lgkmcnt(int count) {
    return "S_WAITCNT " + (0xc07f | (count << 8));
  }

  private static MachineFunction function(String gpu, boolean isKernel, String... lines) {
    String body = "bb.0:\n" + String.join("\n", lines).indent(2).replace("  bb.", "bb.");
    return RandomPrograms.read(Target.parse(gpu), isKernel, body);
  }

  private static List<String> found(String gpu, String... lines) {
    return describe(function(gpu, true, lines));
  }

  private static List<String> describe(MachineFunction function) {
    return MissingWaits.in(function).stream()
        .map(need -> need.rule().label() + ": " + need.cure())
        .toList();
  }

  @Test
  void namesBothInstructionsAndTheRegisterAndChangesNothing() {
    MachineFunction function = function("gfx942", true, ldsLoad(1), ldsLoad(2), use(1), use(1));
    String before = MirPrinter.body(function);

    List<Need> needs = MissingWaits.in(function);

    assertThat(needs).hasSize(1);
    Need need = needs.get(0);
    assertThat(need.cause()).isSameAs(function.entry().first());
    assertThat(need.instruction().next()).isSameAs(function.entry().last());
    assertThat(need.register()).isSameAs(PhysicalRegister.named("vgpr1"));
    assertThat(need.cure()).isEqualTo("s_waitcnt lgkmcnt(1)");
    assertThat(MirPrinter.body(function)).isEqualTo(before);
  }

  @Test
  void ldsKeepsItsOrderBesideScalarLoads() {
    assertThat(found("gfx942", ldsLoad(1), ldsLoad(2), SCALAR_LOAD, lgkmcnt(1), use(1))).isEmpty();
    assertThat(found("gfx942", ldsLoad(1), SCALAR_LOAD, lgkmcnt(1), use(1)))
        .containsExactly("read-in-flight: s_waitcnt lgkmcnt(0)");
  }

  @Test
  void scalarLoadsFinishInAnyOrder() {
    assertThat(
            found(
                "gfx1200",
                SCALAR_LOAD,
                SCALAR_LOAD.replace("sgpr0", "sgpr1"),
                "S_WAIT_KMCNT 1",
                "$sgpr2 = S_MOV_B32 $sgpr0"))
        .containsExactly("read-in-flight: s_wait_kmcnt 0x0");
  }

  @Test
  void aFullCounterHasLetTheOldestGo() {
    String write = "DS_WRITE_B32_gfx9 $vgpr0, $vgpr0, 0, 0, implicit $exec\n";
    assertThat(found("gfx942", ldsLoad(1), write.repeat(15), use(1))).isEmpty();
    assertThat(found("gfx942", ldsLoad(1), write.repeat(14), use(1)))
        .containsExactly("read-in-flight: s_waitcnt lgkmcnt(14)");
  }

  @Test
  void overwritingIsAnErrorOnlyWhereResultsCanOvertake() {
    assertThat(found("gfx1100", load(1), load(1))).isEmpty();
    assertThat(found("gfx1200", load(1), load(1)))
        .containsExactly("overwrite-in-flight: s_wait_loadcnt 0x0");
    assertThat(found("gfx1100", load(1), ldsLoad(1)))
        .containsExactly("overwrite-in-flight: s_waitcnt vmcnt(0)");
    assertThat(found("gfx1100", ldsLoad(1), ldsLoad(1)))
        .containsExactly("overwrite-in-order: s_waitcnt lgkmcnt(0)");
  }

  @Test
  void aCautionHidesNoLaterError() {
    assertThat(found("gfx900", load(1), "S_BARRIER", use(1)))
        .containsExactly(
            "busy-at-barrier: s_waitcnt vmcnt(0)", "read-in-flight: s_waitcnt vmcnt(0)");
  }

  @Test
  void aFlatLoadOfUnknownSpaceNeedsOnlyVmcntForCertain() {
    String flat =
        "$vgpr1 = FLAT_LOAD_DWORD $vgpr20_vgpr21, 0, 0, implicit $exec, implicit $flat_scr";
    assertThat(found("gfx803", flat, "S_WAITCNT 3952", use(1))).isEmpty();
    assertThat(found("gfx900", flat, "S_WAITCNT 3952", use(1)))
        .containsExactly("flat-may-be-lds: s_waitcnt lgkmcnt(0)");
  }

  @Test
  void followsBackEdges() {
    assertThat(
            found(
                "gfx942",
                "bb.1:",
                use(1),
                load(1),
                load(2),
                "S_CBRANCH_SCC1 %bb.1, implicit $scc",
                "bb.2:",
                "S_ENDPGM 0"))
        .containsExactly("read-in-flight: s_waitcnt vmcnt(1)");
  }

  @Test
  void aBarrierWantsLdsWritesDone() {
    String dma = "GLOBAL_LOAD_LDS_DWORD $vgpr20_vgpr21, 0, 0, implicit $m0, implicit $exec";
    assertThat(found("gfx942", dma, load(1), "S_BARRIER"))
        .containsExactly("lds-write-at-barrier: s_waitcnt vmcnt(1)");
    assertThat(found("gfx942", ldsLoad(1), "S_BARRIER")).isEmpty();
  }

  @Test
  void aCalledFunctionWaitsOnEntryAndBeforeItReturns() {
    assertThat(describe(function("gfx900", false, use(1), load(0), "SI_RETURN")))
        .containsExactly(
            "callee-entry: s_waitcnt vmcnt(0)",
            "callee-entry: s_waitcnt lgkmcnt(0)",
            "callee-entry: s_waitcnt expcnt(0)",
            "return-in-flight: s_waitcnt vmcnt(0)");
    assertThat(describe(function("gfx900", false, "S_WAITCNT 0", use(1), "SI_RETURN"))).isEmpty();
  }
}
