package dev.wavesmith.machine.build;

import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.BitAnalysis;
import dev.wavesmith.machine.analysis.Values;
import dev.wavesmith.machine.text.MirPrinter;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.machine.verify.MachineVerifier;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Uses the builder and the known bits as the stages of a compiler would, outside any pass. */
class GenericBuilderTest {
  private static final Target WAVE32 = Target.parse("gfx1100");

  @Test
  void aTranslatorFillsAFunctionThatHasNoBlocks() {
    MachineFunction function =
        new MachineModule("m", new IrModule(), WAVE32)
            .newFunction(IrFunction.placeholder("f", CallingConvention.C), WAVE32);
    GenericBuilder b = new GenericBuilder(function);
    MachineBlock first = function.newBlock();
    MachineBlock second = function.newBlock();
    first.addSuccessor(second);
    VirtualRegister x = b.newRegister(S32);
    b.copyOnEntry(x, PhysicalRegister.named("vgpr0"));
    VirtualRegister sum = b.add(S32, x, b.mul(S32, b.constant(S32, 2), b.constant(S32, 3)));
    assertThat(b.add(S32, x, b.constant(S32, 6))).isSameAs(sum);
    b.moveTo(second, null);
    b.intrinsic(Amdgcn.READFIRSTLANE, S32, b.add(S32, sum, b.constant(S32, 6)));
    assertCode(
        function,
        """
        %0(s32) = COPY $vgpr0
        %1(s32) = G_CONSTANT i32 2
        %2(s32) = G_CONSTANT i32 3
        %3(s32) = G_CONSTANT i32 6
        %4(s32) = G_ADD %0, %3
        %5(s32) = G_CONSTANT i32 6
        %6(s32) = G_ADD %4, %5
        %7(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.amdgcn.readfirstlane), %6(s32)
        """);
  }

  @Test
  void aCombinerDropsAMaskThatTheKnownBitsMakeUseless() {
    MachineFunction function =
        read(
            """
            %0:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.workitem.id.x)
            %1:_(s32) = G_CONSTANT i32 65535
            %2:_(s32) = G_AND %0, %1
            %3:_(s64) = G_ZEXT %2
            $vgpr0_vgpr1 = COPY %3
            """);
    List<String> heard = new ArrayList<>();
    Editor editor = new Editor(function, Sharing.EVERYTHING, recorder(heard));
    GenericBuilder b = new GenericBuilder(editor);
    MachineInstruction and = register(function, 2).definition();
    assertThat(new BitAnalysis(6).known(and.reg(1)).leadingZeros()).isEqualTo(22);
    editor.rewrite(and);
    b.replaceUses(and.reg(0), and.reg(1));
    b.eraseWithSources(and);
    assertThat(b.zext(S64, register(function, 0))).isSameAs(register(function, 3));
    assertThat(heard).containsExactly("changed G_ZEXT", "erasing G_AND", "erasing G_CONSTANT");
    assertCode(
        function,
        """
        %0(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.workitem.id.x)
        %3(s64) = G_ZEXT %0(s32)
        $vgpr0_vgpr1 = COPY %3(s64)
        """);
  }

  @Test
  void aSelectorMixesTheInstructionsOfTheGpuWithGenericOnes() {
    MachineFunction function =
        read(
            """
            %0:vgpr_32(s32) = COPY $vgpr0
            %1:vgpr(s32) = G_FMA %0, %0, %0
            $vgpr0 = COPY %1
            """);
    List<String> heard = new ArrayList<>();
    Editor editor = new Editor(function, Sharing.EVERYTHING, recorder(heard));
    GenericBuilder b = new GenericBuilder(editor);
    MachineInstruction fma = register(function, 1).definition();
    VirtualRegister x = fma.reg(1);
    editor.rewrite(fma);
    fma.reg(0).setRegisterClass(RegisterClass.named("vgpr_32"));
    Operand result = Operand.register(fma.reg(0), Operand.DEF);
    b.selected(Op.V_FMAC_F32_e32, result, Emitter.use(x), Emitter.use(x), Emitter.use(x));
    b.erase(fma);
    b.selected(Op.V_CMP_EQ_U32_e32, Emitter.use(x), Emitter.use(x));
    assertThat(new BitAnalysis(6).signBits(register(function, 1))).isEqualTo(1);
    assertThat(heard)
        .containsExactly("inserted V_FMAC_F32_e32", "erasing G_FMA", "inserted V_CMP_EQ_U32_e32");
    assertCode(
        function,
        """
        %0(s32) = COPY $vgpr0
        %1(s32) = V_FMAC_F32_e32 %0(s32), %0(s32), %0(tied-def 0)(s32), implicit $mode, implicit $exec
        V_CMP_EQ_U32_e32 %0(s32), %0(s32), implicit-def $vcc_lo, implicit $exec
        $vgpr0 = COPY %1(s32)
        """);
  }

  @Test
  void anEqualInstructionMovesUpAndAChangedOneIsNotMistakenForItsOldSelf() {
    MachineFunction function =
        read(
            """
            %0:_(s32) = COPY $vgpr0
            %1:_(s32) = G_SUB %0, %0
            %2:_(s32) = G_ADD %0, %0
            """);
    GenericBuilder b = new GenericBuilder(function);
    VirtualRegister x = register(function, 0);
    MachineInstruction difference = register(function, 1).definition();
    b.setOpcode(difference, Op.G_XOR);
    b.moveBefore(difference);
    b.sub(S32, x, x);
    b.add(b.newRegister(S32), x, x);
    assertThat(b.xor(S32, x, x)).isSameAs(difference.reg(0));
    assertCode(
        function,
        """
        %0(s32) = COPY $vgpr0
        %3(s32) = G_SUB %0, %0
        %2(s32) = G_ADD %0, %0
        %4(s32) = COPY %2(s32)
        %1(s32) = G_XOR %0, %0
        """);
  }

  @ParameterizedTest
  @CsvSource({"NOTHING,false,false", "CONSTANTS,true,false", "EVERYTHING,true,true"})
  void sharesAsMuchAsItIsTold(Sharing sharing, boolean constants, boolean sums) {
    MachineFunction function = read("%0:_(s32) = COPY $vgpr0\n");
    GenericBuilder b = new GenericBuilder(new Editor(function, sharing, Observer.NONE));
    VirtualRegister x = register(function, 0);
    VirtualRegister one = b.constant(S32, 1);
    assertThat(b.constant(S32, 1) == one).isEqualTo(constants);
    assertThat(Values.constant(b.add(S32, one, one)) != null).isEqualTo(constants);
    VirtualRegister sum = b.add(S32, x, one);
    assertThat(b.add(S32, x, one) == sum).isEqualTo(sums);
  }

  @Test
  void anInstructionIsNotReplacedByACopyOfItself() {
    MachineFunction function = read("%0:_(s32) = COPY $vgpr0\n%1:_(s32) = G_ADD %0, %0\n");
    GenericBuilder b = new GenericBuilder(function);
    MachineInstruction sum = register(function, 1).definition();
    b.moveBefore(sum);
    b.add(sum.reg(0), sum.reg(2), sum.reg(1));
    b.erase(sum);
    assertThat(b.add(S32, register(function, 0), register(function, 0)))
        .isSameAs(register(function, 1));
    assertCode(function, "%0(s32) = COPY $vgpr0\n%1(s32) = G_ADD %0, %0\n");
  }

  @Test
  void thePositionFollowsItsInstructionIntoTheTailOfASplit() {
    MachineFunction function = read("%0:_(s32) = COPY $vgpr0\nS_ENDPGM 0\n");
    GenericBuilder b = new GenericBuilder(function);
    b.moveBefore(function.entry().last());
    b.splitBlockAfter(function.entry().first());
    assertThat(b.undef(S32).definition().block()).isSameAs(function.blocks().get(1));
    assertCode(function, "%0(s32) = COPY $vgpr0\n%1(s32) = G_IMPLICIT_DEF\nS_ENDPGM 0\n");
  }

  @Test
  void flagsAndVerbatimCombineInEitherOrder() {
    int flags = InstructionFlag.NO_UNSIGNED_WRAP.bit();
    GenericBuilder b = new GenericBuilder(read("S_NOP 0\n"));
    VirtualRegister one = b.constant(S32, 1);
    for (GenericBuilder both :
        List.of(b.verbatim().withFlags(flags), b.withFlags(flags).verbatim())) {
      assertThat(both.constant(S32, 1)).isNotSameAs(one);
      assertThat(both.add(S32, one, one).definition().flags()).isEqualTo(flags);
    }
  }

  @Test
  void refusesToBuildBesideAnInstructionThatItHasNotSeen() {
    MachineFunction function = read("S_NOP 0\n");
    GenericBuilder b = new GenericBuilder(function);
    InstructionBuilder.after(function.entry().first(), Opcode.of(Op.S_NOP)).immediate(1);
    assertThatThrownBy(() -> b.undef(S32)).hasMessage("S_NOP was not added through the editor");
  }

  private static Observer recorder(List<String> heard) {
    return new Observer() {
      @Override
      public void inserted(MachineInstruction instruction) {
        heard.add("inserted " + instruction.opcode().name());
      }

      @Override
      public void changed(MachineInstruction instruction) {
        heard.add("changed " + instruction.opcode().name());
      }

      @Override
      public void erasing(MachineInstruction instruction) {
        heard.add("erasing " + instruction.opcode().name());
      }
    };
  }

  private static MachineFunction read(String code) {
    String mir = "---\nname: f\nbody: |\n  bb.0:\n" + code.indent(4) + "...\n";
    Source source = Source.of("f.mir", mir.getBytes(StandardCharsets.UTF_8));
    ReadOptions options = ReadOptions.of(WAVE32, Dialect.DEFAULT, Limits.DEFAULT);
    return MirReader.read(source, options, new HashSet<>()).functions().get(0);
  }

  private static VirtualRegister register(MachineFunction function, int number) {
    return function.virtualRegisters().get(number);
  }

  /** Compares the instructions, without their registers' classes and banks, and verifies them. */
  private static void assertCode(MachineFunction function, String expected) {
    assertThat(
            MirPrinter.body(function).replaceAll("(%\\d+):\\w+", "$1").lines().map(String::strip))
        .filteredOn(line -> !line.matches("|bb\\..*|successors:.*|liveins:.*"))
        .containsExactlyElementsOf(expected.lines().toList());
    assertThat(MachineVerifier.verify(function)).isEmpty();
  }
}
