package dev.wavesmith.asm.symbolic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.operand.MicrocodeVersion;
import dev.wavesmith.isa.operand.Swizzle;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Severity;
import dev.wavesmith.source.TextBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SymbolicOperandTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          WAITCNT; gfx803; lgkmcnt(2) & vmcnt(3); 0x0273; vmcnt(3) lgkmcnt(2)
          WAITCNT; gfx900; vmcnt(33); 0x8f71; vmcnt(33)
          WAITCNT; gfx1100; vmcnt(33), expcnt_sat(9); 0x87f7; vmcnt(33)
          DEPCTR; gfx1010; depctr_vm_vsrc(0); 0xff03; depctr_vm_vsrc(0)
          DEPCTR; gfx1100; depctr_vm_vsrc(0); 0xff83; depctr_vm_vsrc(0)
          DEPCTR; gfx1100; 0xfffe; 0xfffe; 0xfffe
          DELAY; gfx1100; instid1(SALU_CYCLE_3)|instskip(SKIP_4); 0x5d0; instskip(SKIP_4) | instid1(SALU_CYCLE_3)
          HWREG; gfx900; {offset: 31, id: 1}; 0xffc1; hwreg(HW_REG_MODE, 31, 32)
          HWREG; gfx1030; hwreg(HW_REG_HW_ID); 0xf817; hwreg(HW_REG_HW_ID1)
          HWREG; gfx1200; hwreg(HW_REG_MODE); 0xf801; hwreg(HW_REG_WAVE_MODE)
          SENDMSG; gfx900; sendmsg(2, GS_OP_EMIT, 1); 0x122; sendmsg(MSG_GS, GS_OP_EMIT, 1)
          SENDMSG; gfx900; 0x3f; 0x3f; sendmsg(15, 3, 0)
          SENDMSG; gfx1100; 0x81; 0x81; sendmsg(MSG_RTN_GET_DDID)
          SWIZZLE; gfx803; offset:swizzle(BITMASK_PERM,"01pi0"); 0x906; offset:swizzle(BITMASK_PERM,"01pi0")
          SWIZZLE; gfx803; offset:0xc440; 0xc440; offset:50240
          SWIZZLE; gfx900; offset:0xc440; 0xc440; offset:swizzle(ROTATE,1,2)
          GPR_IDX; gfx900; gpr_idx(DST, SRC0); 9; gpr_idx(SRC0,DST)
          EARLY_FORMAT; gfx900; nfmt:2, dfmt:3; 0x23; format:[BUF_DATA_FORMAT_8_8,BUF_NUM_FORMAT_USCALED]
          FORMAT; gfx1010; format:[BUF_FMT_32_32_32_32_FLOAT]; 77; format:[BUF_FMT_32_32_32_32_FLOAT]
          FORMAT; gfx1100; format:[BUF_NUM_FORMAT_FLOAT,BUF_DATA_FORMAT_32_32_32_32]; 63; format:[BUF_FMT_32_32_32_32_FLOAT]
          TARGET; gfx1100; dual_src_blend1; 22; dual_src_blend1
          ATTRIBUTE; gfx900; attr032.w; 0x83; attr32.w
          DIM; gfx1010; dim:2d_msaa; 6; dim:SQ_RSRC_IMG_2D_MSAA
          DPP; gfx900; row_bcast:31; 0x143; row_bcast:31
          DPP; gfx90a; row_newbcast:15; 0x15f; row_newbcast:15
          DPP8; gfx1010; dpp8:[0,1,2,3,4,5,6,7]; 0xfac688; dpp8:[0,1,2,3,4,5,6,7]
          DST_SEL; gfx900; dst_sel:5; 5; dst_sel:WORD_1
          LOAD_POLICY; gfx942; sc1 nt nosc0; 0x12; nt sc1
          LOAD_POLICY; gfx1250; nv scope:3 th:TH_LOAD_BYPASS; 0x3b; th:TH_LOAD_BYPASS scope:SCOPE_SYS nv
          ATOMIC_POLICY; gfx1200; th:TH_ATOMIC_RT_RETURN; 1; th:TH_ATOMIC_RETURN
          """)
  void encodesAndPrints(OperandKind kind, String gpu, String text, long value, String printed) {
    Target target = Target.parse(gpu);
    assertThat(kind.parse(text, target)).isEqualTo(value);
    assertThat(kind.print(value, target)).isEqualTo(printed);
  }

  /** Some values print alike, so the text is what must come back, not always the value. */
  @ParameterizedTest
  @CsvSource({
    "WAITCNT, 65536, gfx600 gfx900 gfx1010 gfx1100",
    "DEPCTR, 65536, gfx1010 gfx1200",
    "DELAY, 2048, gfx1100",
    "HWREG, 2200, gfx600 gfx900 gfx942 gfx1010 gfx1030 gfx1100 gfx1250",
    "SENDMSG, 1100, gfx600 gfx803 gfx900 gfx1010 gfx1100 gfx1250",
    "SWIZZLE, 65536, gfx803 gfx900",
    "GPR_IDX, 16, gfx900",
    "FORMAT, 128, gfx700 gfx900 gfx1010 gfx1100",
    "TARGET, 64, gfx900 gfx1010 gfx1100",
    "SLOT, 3, gfx900",
    "ATTRIBUTE, 132, gfx900",
    "DIM, 8, gfx1010",
    "DPP, 512, gfx803 gfx90a gfx1010",
    "DST_SEL, 7, gfx900",
    "LOAD_POLICY, 8, gfx1010",
    "LOAD_POLICY, 64, gfx1250",
    "STORE_POLICY, 64, gfx1250",
    "ATOMIC_POLICY, 64, gfx1250"
  })
  void whatPrintsParsesBack(OperandKind kind, int limit, String gpus) {
    for (String gpu : gpus.split(" ", -1)) {
      Target target = Target.parse(gpu);
      int checked = 0;
      for (int value = 0; value < limit; value += limit > 4096 ? 37 : 1) {
        String text = kind.print(value, target);
        if (!text.matches("|.*/\\*.*|invalid_.*|th:\\w*0x.*")) {
          long parsed = kind.parse(text, target);
          // A mask may come back as the broadcast, swap or reversal that it amounts to.
          if (!text.contains("BITMASK_PERM")) {
            assertThat(kind.print(parsed, target)).as("%s %d", gpu, value).isEqualTo(text);
          } else {
            assertThat(lanesRead(parsed)).as(text).isEqualTo(lanesRead(value));
          }
          checked++;
        }
      }
      assertThat(checked).as(gpu).isPositive();
    }
  }

  private static int[] lanesRead(long mask) {
    int[] lanes = new int[Swizzle.LANES];
    Arrays.setAll(
        lanes,
        lane -> ((lane & Swizzle.AND.get(mask)) | Swizzle.OR.get(mask)) ^ Swizzle.XOR.get(mask));
    return lanes;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          WAITCNT | gfx803 | vmcnt(16) | 7 | too large value for vmcnt | 0 to 15
          WAITCNT | gfx803 | vmcnt(0) lgkm(0) | 10 | invalid counter name lgkm | lgkmcnt
          DEPCTR | gfx1100 | depctr_va_sdst(8) | 1 | invalid value for depctr_va_sdst | 0 to 7
          DELAY | gfx1100 | instskip(SKIP_5) | 10 | invalid value name SKIP_5 | SKIP_4
          HWREG | gfx1100 | hwreg(HW_REG_MOD) | 7 | expected a register name or an absolute expression | HW_REG_MODE?
          SENDMSG | gfx900 | sendmsg(MSG_GS) | 9 | missing message operation | use GS_OP_CUT,
          SWIZZLE | gfx803 | offset:swizzle(FFT,1) | 19 | FFT mode swizzle not supported on this GPU | gfx9
          FORMAT | gfx900 | format:[BUF_FMT_8_UINT] | 9 | unified format is not supported on this GPU | pair
          ATTRIBUTE | gfx900 | attr33.x | 1 | out of bounds interpolation attribute number | 0 to 32
          DPP | gfx900 | row_bcast:16 | 11 | invalid row_bcast value | 15 or 31
          LOAD_POLICY | gfx900 | glc dlc | 5 | dlc modifier is not supported on this GPU | glc or slc
          """)
  void explainsMistakes(
      OperandKind kind, String gpu, String text, int column, String message, String hint) {
    assertThatExceptionOfType(InputError.class)
        .isThrownBy(() -> kind.parse(text, Target.parse(gpu)))
        .extracting(error -> error.diagnostic().render(), STRING)
        .startsWith("test.s:1:" + column + ": error: " + message + "\n")
        .containsPattern("hint: .*" + Pattern.quote(hint));
  }

  @ParameterizedTest
  @CsvSource({
    "WAITCNT, vmcnt(0) vmcnt(5), 0x17f7",
    "WAITCNT, 0x10001, 1",
    "DELAY, instid0(VALU_DEP_1) | instid0(VALU_DEP_2), 3"
  })
  void reportsWhatLlvmLetsThrough(OperandKind kind, String text, long llvmValue) {
    for (Strictness strictness : Strictness.values()) {
      Parser parser =
          OperandKind.parserOf(text, Target.parse("gfx1100"), Dialect.DEFAULT, strictness);
      assertThat(kind.parse(parser)).isEqualTo(llvmValue);
      assertThat(parser.diagnostics.all())
          .extracting(Diagnostic::isError)
          .isEqualTo(strictness.copiesFaults() ? List.of() : List.of(true));
    }
  }

  @Test
  void highAttributesAssembleWithAWarningByDefault() {
    Parser parser =
        OperandKind.parserOf(
            "attr63.y", Target.parse("gfx1100"), Dialect.DEFAULT, Strictness.STRICT);
    assertThat(OperandKind.ATTRIBUTE.parse(parser)).isEqualTo(0xfd);
    assertThat(parser.diagnostics.all())
        .extracting(Diagnostic::severity)
        .containsExactly(Severity.WARNING);
  }

  @Test
  void spellsVersionsWithSymbols() {
    TextBuffer out = new TextBuffer();
    MicrocodeVersion.print(0xa004, Target.parse("gfx1100"), out);
    assertThat(out).hasToString("(UC_VERSION_GFX10|UC_VERSION_W64_BIT)|UC_VERSION_MDP_BIT");
  }
}
