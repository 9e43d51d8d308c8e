package dev.wavesmith.disasm.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.disasm.scalar.Value.Argument;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Target;
import dev.wavesmith.job.StrictAssembler;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.object.link.Linker;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegisterValuesTest {
  private ElfFile file = ElfFile.read(assemble("gfx900", "s_endpgm").toBytes());

  @Test
  void anArgumentSurvivesCopiesAndSums() {
    RegisterValues values =
        run(
            "gfx900",
            false,
            """
            s_and_b32 s5, s5, 0xffff
            s_mov_b64 s[8:9], s[4:5]
            s_add_u32 s8, s8, 0x100
            s_addc_u32 s9, s9, 0
            s_movk_i32 s10, 0x20
            moved: s_load_dword s0, s[8:9], s10
            s_mov_b32 s9, 0
            broken: s_load_dword s0, s[8:9], 0
            loop: s_load_dword s0, s[4:5], 0
            s_add_u32 s4, s4, 4
            s_addc_u32 s5, s5, 0
            s_cbranch_execnz loop
            s_endpgm
            """);
    assertThat(values.argument(offset("moved"), Role.SBASE)).isEqualTo(new Argument(4, 0x100));
    assertThat(values.constant(offset("moved"), Role.SOFFSET)).isEqualTo(0x20);
    assertThat(values.argument(offset("broken"), Role.SBASE)).isNull();
    assertThat(values.argument(offset("loop"), Role.SBASE)).isNull();
  }

  @Test
  void aVectorConstantHoldsUntilOtherLanesBecomeActive() {
    RegisterValues values =
        run(
            "gfx1100",
            false,
            """
            v_dual_mov_b32 v0, 0x400 :: v_dual_mov_b32 v1, 8
            first: ds_load_b32 v2, v0
            second: ds_load_b32 v1, v1
            loaded: ds_load_b32 v2, v1
            s_or_saveexec_b32 s0, -1
            wider: ds_load_b32 v2, v0
            s_endpgm
            """);
    assertThat(values.constant(offset("first"), Role.ADDR)).isEqualTo(0x400);
    assertThat(values.constant(offset("second"), Role.ADDR)).isEqualTo(8);
    assertThat(values.constant(offset("loaded"), Role.ADDR)).isNull();
    assertThat(values.constant(offset("wider"), Role.ADDR)).isNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void callsAreFollowedThroughTablesLanesAndOtherCalls(boolean links) {
    RegisterValues values =
        run(
            "gfx900",
            links,
            """
            s_getpc_b64 s[36:37]
            s_add_u32 s36, s36, near@rel32@lo+4
            s_addc_u32 s37, s37, near@rel32@hi+12
            s_getpc_b64 s[4:5]
            s_add_u32 s4, s4, far@gotpcrel32@lo+4
            s_addc_u32 s5, s5, far@gotpcrel32@hi+12
            s_load_dwordx2 s[4:5], s[4:5], 0
            v_writelane_b32 v40, s4, 2
            v_writelane_b32 v40, s5, 3
            direct: s_swappc_b64 s[30:31], s[36:37]
            s_cbranch_execnz direct
            clobbered: s_swappc_b64 s[30:31], s[4:5]
            v_readlane_b32 s4, v40, 2
            v_readlane_b32 s5, v40, 3
            spilled: s_swappc_b64 s[30:31], s[4:5]
            s_endpgm
            .section .text.others,"ax",@progbits
            .type near,@function
            near: s_setpc_b64 s[30:31]
            .globl far
            .type far,@function
            far: s_setpc_b64 s[30:31]
            """);
    assertThat(values.destination(offset("direct"))).isEqualTo(location("near"));
    assertThat(values.destination(offset("clobbered"))).isNull();
    assertThat(values.destination(offset("spilled"))).isEqualTo(location("far"));
  }

  private RegisterValues run(String gpu, boolean links, String text) {
    ObjectFile object = assemble(gpu, "start:\n" + text);
    byte[] bytes =
        links ? Linker.link(List.of(object), Limits.DEFAULT, new Diagnostics()) : object.toBytes();
    file = ElfFile.read(Objects.requireNonNull(bytes));
    Location start = location("start");
    Reader reader = new Reader(new Image(file), Target.parse(gpu));
    return RegisterValues.of(reader, start, file.section(start.section()).size());
  }

  private static ObjectFile assemble(String gpu, String text) {
    return Objects.requireNonNull(
        new StrictAssembler(Dialect.DEFAULT, Limits.DEFAULT)
            .assemble(Source.of("k.s", text), Target.parse(gpu), new Diagnostics()));
  }

  private int offset(String label) {
    return (int) location(label).offset();
  }

  private Location location(String label) {
    return file.symbols(ElfFormat.SHT_SYMTAB).stream()
        .filter(symbol -> symbol.name().equals(label))
        .map(
            each ->
                new Location(each.section(), each.value() - file.section(each.section()).address()))
        .findFirst()
        .orElseThrow();
  }
}
