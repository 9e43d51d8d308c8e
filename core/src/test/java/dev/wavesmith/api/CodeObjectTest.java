package dev.wavesmith.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.wavesmith.object.bundle.Packing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reading code objects, asking them, and linking them. */
class CodeObjectTest {
  private static final CodeObjectReader READER = CodeObjectReader.ofAnyTarget();
  private static final Assembler GFX900 = Assembler.of(Target.parse("gfx900"));

  private static final Source KERNEL =
      Source.of(
          "k.s",
          """
          .globl k
          .p2align 8
          .type k,@function
          k: s_endpgm
          .size k, 4
          .data
          .weak table
          .type table,@object
          table: .quad elsewhere
          own: .long 0
          .rodata
          .p2align 6
          .amdhsa_kernel k
            .amdhsa_next_free_vgpr 128
            .amdhsa_next_free_sgpr 4
            .amdhsa_group_segment_fixed_size 512
            .amdhsa_private_segment_fixed_size 48
            .amdhsa_kernarg_size 16
          .end_amdhsa_kernel
          .amdgpu_metadata
          amdhsa.version: [1, 2]
          amdhsa.kernels:
            - .name: k
              .symbol: k.kd
              .kernarg_segment_size: 16
              .kernarg_segment_align: 8
              .group_segment_fixed_size: 512
              .private_segment_fixed_size: 48
              .wavefront_size: 64
              .sgpr_count: 4
              .vgpr_count: 128
              .max_flat_workgroup_size: 128
              .args:
                - {.name: p, .type_name: 'int*', .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global}
                - {.offset: 8, .size: 4, .value_kind: hidden_block_count_x}
          .end_amdgpu_metadata
          """);

  @Test
  void tellsItsKernelsWhetherAssembledOrRead() {
    CodeObject linked = made(GFX900.assemble(KERNEL));
    CodeObject object = made(GFX900.assembleRelocatable(KERNEL));
    for (CodeObject each : List.of(linked, object, read(READER, linked.toBytes()).get(0))) {
      assertThat(each.target()).isEqualTo(Target.parse("gfx900"));
      assertThat(each.isRelocatable()).isEqualTo(each == object);
      assertThat(each.kernel("other")).isEmpty();
      Kernel kernel = each.kernel("k").orElseThrow();
      assertThat(kernel.waveSize()).isEqualTo(64);
      assertThat(kernel.resources())
          .isEqualTo(new Kernel.Resources(new Registers(128, 0, 16), 512, 48, false, 16, 1, 128));
      assertThat(kernel.occupancy()).isEqualTo(new Kernel.Occupancy(2, 10, List.of("vgprs")));
      assertThat(kernel.arguments().get(0))
          .isEqualTo(
              new Kernel.Argument(
                  Optional.of("p"),
                  0,
                  8,
                  "global_buffer",
                  Optional.of("global"),
                  Optional.of("int*")));
      assertThat(kernel.arguments())
          .extracting(Kernel.Argument::offset, Kernel.Argument::isHidden)
          .containsExactly(tuple(0L, false), tuple(8L, true));
    }
  }

  @Test
  void tellsItsSymbols() {
    Optional<String> data = Optional.of(".data");
    assertThat(made(GFX900.assembleRelocatable(KERNEL)).symbols())
        .containsExactlyInAnyOrder(
            new Symbol(
                "k", Symbol.Kind.FUNCTION, Symbol.Binding.GLOBAL, true, Optional.of(".text"), 0, 4),
            new Symbol(
                "k.kd",
                Symbol.Kind.OBJECT,
                Symbol.Binding.GLOBAL,
                true,
                Optional.of(".rodata"),
                0,
                64),
            new Symbol("table", Symbol.Kind.OBJECT, Symbol.Binding.WEAK, true, data, 0, 0),
            new Symbol("own", Symbol.Kind.OTHER, Symbol.Binding.LOCAL, true, data, 8, 0),
            new Symbol(
                "elsewhere",
                Symbol.Kind.OTHER,
                Symbol.Binding.GLOBAL,
                false,
                Optional.empty(),
                0,
                0));
  }

  @Test
  void picksFromABundle() {
    byte[] bundle = bundle();
    assertThat(read(READER, bundle))
        .extracting(CodeObject::name, CodeObject::target)
        .containsExactly(
            tuple("in(gfx900)", Target.parse("gfx900")),
            tuple("in(gfx1030)", Target.parse("gfx1030", "+wavefrontsize64")));
    // A reader's own setting picks, but does not show in what the file says.
    assertThat(read(CodeObjectReader.of(Target.parse("gfx900:xnack+")), bundle))
        .singleElement()
        .satisfies(
            one -> {
              assertThat(one.target()).isEqualTo(Target.parse("gfx900"));
              assertThat(one.toBytes()).isEqualTo(made(GFX900.assemble(KERNEL)).toBytes());
            });
    assertThat(CodeObjectReader.of(Target.parse("gfx942")).read("in", bundle).diagnostics())
        .extracting(Diagnostic::message)
        .containsExactly("in: no code object fits the GPU; it holds gfx900, gfx1030");
  }

  @Test
  void sharesNoBytesWithItsCaller() {
    byte[] bytes = made(GFX900.assemble(KERNEL)).toBytes();
    CodeObject read = read(READER, bytes).get(0);
    byte[] before = bytes.clone();
    Arrays.fill(bytes, (byte) 0);
    Arrays.fill(read.toBytes(), (byte) 0);
    assertThat(read.toBytes()).isEqualTo(before);
  }

  @Test
  void readsAFileUpToItsLimit(@TempDir Path folder) throws IOException {
    byte[] bytes = made(GFX900.assemble(KERNEL)).toBytes();
    Path file = Files.write(folder.resolve("k.hsaco"), bytes);
    assertThat(READER.withLimits(bytes.length, 64).read(file)).isInstanceOf(Reading.Success.class);
    CodeObjectReader limited = READER.withLimits(bytes.length - 1, 64);
    for (Reading refused : List.of(limited.read(file), limited.read("k", bytes))) {
      assertThat(refused.diagnostics().get(0).message()).contains("larger than the limit");
    }
  }

  @Test
  void aCorruptFileIsRefusedAtOnceOrWorksThroughout() {
    Random random = new Random(Long.getLong("seed", 14));
    int refused = 0;
    int accepted = 0;
    for (byte[] file :
        List.of(
            made(GFX900.assembleRelocatable(KERNEL)).toBytes(),
            made(GFX900.assemble(KERNEL)).toBytes(),
            bundle())) {
      for (int round = 0; round < Integer.getInteger("rounds", 300); round++) {
        byte[] broken = file.clone();
        for (int edits = 1 + random.nextInt(6); edits > 0; edits--) {
          broken[random.nextInt(broken.length)] = (byte) (random.nextInt() >> random.nextInt(32));
        }
        if (READER.withLimits(1 << 20, 64).read("in", broken) instanceof Reading.Success success) {
          accepted++;
          for (CodeObject each : success.codeObjects()) {
            assertThat(each.symbols()).noneMatch(symbol -> symbol.name().isEmpty());
            Inspector.of(each.target()).inspect(each);
            Linker.of().withLimits(1 << 20, 64).link(List.of(each));
          }
        } else {
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(100);
    assertThat(accepted).isGreaterThan(100);
  }

  @Test
  void namesWhatItCannotTell() {
    String header =
        ".amdgpu_hsa_kernel k\nk:\n.amd_kernel_code_t\n.end_amd_kernel_code_t\ns_endpgm\n";
    Assembler mesa = Assembler.of(Target.parse("amdgcn-mesa-mesa3d--gfx900"));
    CodeObject older = made(mesa.assembleRelocatable(Source.of("old.s", header)));
    assertThat(older.symbols()).extracting(Symbol::name).containsExactly("k");
    assertThatThrownBy(older::kernels)
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessageContaining("amd_kernel_code_t");

    String note =
        ".section .note,\"a\",@note\n.long 7, 4, 32\n.ascii \"AMDGPU\\0\\0\"\n.long 0xc1\n";
    CodeObject malformed = made(GFX900.assembleRelocatable(Source.of("note.s", note)));
    assertThatIllegalStateException()
        .isThrownBy(malformed::kernels)
        .withMessageStartingWith("note.s: ");
    assertThat(READER.read("in", malformed.toBytes())).isInstanceOf(Reading.Failure.class);
  }

  @Test
  void refusesMetadataThatIsCutShort() {
    // A map of one entry, of which the section holds only a part of the key.
    String note =
        ".section .note,\"a\",@note\n.long 7, 64, 32\n.ascii \"AMDGPU\\0\\0\\201\\256am\"\n";
    byte[] file = made(GFX900.assembleRelocatable(Source.of("note.s", note))).toBytes();
    assertThat(READER.read("in", file).diagnostics())
        .singleElement()
        .satisfies(fault -> assertThat(fault.message()).startsWith("in: ").contains("metadata"));
    assertThat(Inspector.of(GFX900).inspect(Source.of("note.s", note)).diagnostics())
        .singleElement()
        .satisfies(fault -> assertThat(fault.message()).startsWith("note.s: "));
  }

  @Test
  void linkingObjectsGivesWhatAssemblingTheirSourcesDoes() {
    Source library = Source.of("lib.s", ".data\n.globl elsewhere\nelsewhere: .long 1\n");
    CodeObject first = made(GFX900.assembleRelocatable(KERNEL));
    CodeObject second = read(READER, made(GFX900.assembleRelocatable(library)).toBytes()).get(0);
    assertThat(made(Linker.of().link(List.of(first, second))).toBytes())
        .isEqualTo(made(GFX900.assemble(KERNEL, library)).toBytes());
  }

  @Test
  void theLinkerNamesTheObjectsAtFault() {
    CodeObject object = made(GFX900.assembleRelocatable(KERNEL));
    CodeObject other =
        made(Assembler.of(Target.parse("gfx906")).assembleRelocatable(Source.of("other.s", "")));
    assertThat(refusal(object, other)).startsWith("cannot link other.s").contains("with k.s");
    assertThat(refusal(object, object)).contains("duplicate symbol");
    assertThat(refusal(made(GFX900.assemble(KERNEL))))
        .isEqualTo("k.s: not a relocatable object: it is linked already");
    assertThatIllegalArgumentException().isThrownBy(() -> Linker.of().link(List.of()));
  }

  private static String refusal(CodeObject... objects) {
    return ((Assembly.Failure) Linker.of().link(List.of(objects))).diagnostics().get(0).message();
  }

  private static byte[] bundle() {
    Assembler wide = Assembler.of(Target.parse("gfx1030", "+wavefrontsize64"));
    return Packing.bundle(
        List.of(made(GFX900.assemble(KERNEL)).toBytes(), made(wide.assemble(KERNEL)).toBytes()));
  }

  private static List<CodeObject> read(CodeObjectReader reader, byte[] file) {
    Reading result = reader.read("in", file);
    assertThat(result.diagnostics()).isEmpty();
    return ((Reading.Success) result).codeObjects();
  }

  private static CodeObject made(Assembly result) {
    assertThat(result.diagnostics()).isEmpty();
    return ((Assembly.Success) result).codeObject();
  }
}
