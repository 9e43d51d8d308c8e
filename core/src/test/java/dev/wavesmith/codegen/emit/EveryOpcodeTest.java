package dev.wavesmith.codegen.emit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.codegen.CodeWriter;
import dev.wavesmith.codegen.emit.Samples.Plan;
import dev.wavesmith.codegen.emit.Samples.Twist;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.isa.Decoder;
import dev.wavesmith.isa.Family;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.FormIndex;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Encoding;
import dev.wavesmith.isa.opcode.Encodings;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.machine.text.Mir;
import dev.wavesmith.machine.verify.MachineVerifier;
import dev.wavesmith.machine.verify.Violation;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Emits every MIR opcode with each register file that it allows, decodes the bytes, and expects the
 * operands back. A number with a stray bit must come back whole too, unless it is refused.
 */
class EveryOpcodeTest {
  private static final int FIRST_LINE = 5;

  private record Sample(Plan plan, String mir) {}

  private final List<String> faults = new ArrayList<>();

  /** Random operands can meet an erratum, and then only LLVM's dialect emits them. */
  private final List<Sample> meetErrata = new ArrayList<>();

  /** Together these have every instruction. */
  private static Stream<String> gpus() {
    return Stream.of(
        "gfx600", "gfx700", "gfx803", "gfx900", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1013",
        "gfx1030", "gfx1151", "gfx1170", "gfx1201", "gfx1251");
  }

  @ParameterizedTest
  @MethodSource("gpus")
  void operandsComeBackFromTheBytes(String gpu) {
    Target target = Target.parse(gpu);
    List<Sample> samples = emittable(verified(target), target);
    assertTrue(samples.size() > 1000, "too few samples");
    decodeAgain(samples, target, Dialect.DEFAULT);
    if (!meetErrata.isEmpty()) {
      decodeAgain(meetErrata, target, Objects.requireNonNull(Dialect.named("llvm22")));
    }
    assertEquals(List.of(), faults.subList(0, Math.min(20, faults.size())));
  }

  private void decodeAgain(List<Sample> samples, Target target, Dialect dialect) {
    MachineModule module = read(samples, target);
    Diagnostics diagnostics = new Diagnostics();
    ObjectFile object = writer(dialect).toObject(module, diagnostics);
    assertNotNull(object, diagnostics.all().toString());
    byte[] code =
        object.module().sections().stream()
            .filter(section -> section.name().equals(".text"))
            .findFirst()
            .orElseThrow()
            .bytes();
    Decoder ofHalves = new Decoder(target.with(Feature.REAL_TRUE16, true));
    Decoder ofWholeRegisters = new Decoder(target.with(Feature.REAL_TRUE16, false));
    Instruction decoded = new Instruction();
    int at = 0;
    for (MachineInstruction source : module.functions().get(0).blocks().get(0)) {
      Sample sample = samples.get(index(source.span()));
      Form form = sample.plan().form();
      Decoder decoder = form.is(Property.TRUE16) ? ofHalves : ofWholeRegisters;
      int size = decoder.decode(code, at, code.length, decoded);
      assertTrue(size > 0, () -> "does not decode: " + sample.mir());
      at += source.opcode().suffix().equals("_pad_s_nop") ? size + 4 : size;
      String difference = SameOperands.difference(source, sample.plan().encoding(), decoded);
      if (difference != null) {
        faults.add(difference + ": " + sample.mir());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("gpus")
  void everyOperationHasAnOpcode(String gpu) {
    Target target = Target.parse(gpu);
    FormIndex index = FormIndex.of(Family.of(target));
    Set<String> missing = new TreeSet<>();
    for (int i = 0; i < index.formCount(); i++) {
      if (index.form(i).isAvailableOn(target)) {
        missing.add(index.form(i).operation());
      }
    }
    Encodings encodings = new Encodings(target);
    for (int id = 0; id < Opcode.count(); id++) {
      Encoding encoding = encodings.of(Opcode.of(id));
      if (encoding != null) {
        missing.remove(encoding.form().operation());
        missing.remove(Objects.requireNonNullElse(encoding.second(), encoding.form()).operation());
      }
    }
    assertEquals(Set.of(), missing);
  }

  /** For each plan of each opcode that the target has, an instruction that the verifier accepts. */
  private List<Sample> verified(Target target) {
    Samples writer = new Samples(target);
    Encodings encodings = new Encodings(target);
    List<Plan> open = new ArrayList<>();
    List<Sample> accepted = new ArrayList<>();
    for (int id = Op.G_ASSERT_SEXT; id < Opcode.count(); id++) {
      Opcode opcode = Opcode.of(id);
      Encoding encoding = encodings.of(RealOpcodes.of(opcode, false));
      for (Plan plan : encoding == null ? List.<Plan>of() : writer.plans(opcode, encoding)) {
        if (opcode.has(Trait.TERMINATOR) || opcode.has(Trait.CALL)) {
          // These are not verified, and come first to be in reach of their block.
          accepted.add(new Sample(plan, writer.write(plan, 0)));
        } else {
          open.add(plan);
        }
      }
    }
    for (int attempt = 0; !open.isEmpty(); attempt++) {
      List<Sample> tried = new ArrayList<>();
      for (Plan plan : open) {
        tried.add(new Sample(plan, writer.write(plan, attempt)));
      }
      Set<Integer> refused = new HashSet<>();
      for (Violation violation : MachineVerifier.verify(read(tried, target).functions().get(0))) {
        refused.add(index(violation.span()));
      }
      open.clear();
      for (int i = 0; i < tried.size(); i++) {
        Plan plan = tried.get(i).plan();
        if (!refused.contains(i)) {
          accepted.add(tried.get(i));
        } else if (attempt + 1 < Samples.attempts(plan)) {
          open.add(plan);
        } else if (plan.twist() == Twist.NONE && !plan.opcode().isImage()) {
          // The verifier relates the operands of a few, such as v_div_scale. The encoder does not.
          accepted.add(tried.get(i));
        }
      }
    }
    return accepted;
  }

  /** Leaves out what the emitter refuses, which is a fault unless the sample asks for too much. */
  private List<Sample> emittable(List<Sample> samples, Target target) {
    Diagnostics diagnostics = new Diagnostics();
    writer(Dialect.DEFAULT).toObject(read(samples, target), diagnostics);
    Map<Integer, String> refused = new HashMap<>();
    for (Diagnostic diagnostic : diagnostics.all()) {
      refused.put(index(diagnostic.span()), diagnostic.message());
    }
    List<Sample> rest = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      Sample sample = samples.get(i);
      if (!refused.containsKey(i)) {
        rest.add(sample);
      } else if (refused.get(i).startsWith("this instruction may go wrong")
          && sample.plan().twist() != Twist.STRAY_BIT) {
        meetErrata.add(sample);
      } else if (!mayBeRefused(sample.plan(), refused.get(i))) {
        faults.add(refused.get(i) + ": " + sample.mir());
      }
    }
    return rest;
  }

  private static boolean mayBeRefused(Plan plan, String message) {
    // On gfx12 a few operands that MIR lets be constants have a field for registers alone.
    return plan.twist() == Twist.STRAY_BIT
        || plan.form().is(Property.NOT_IN_HARDWARE)
        || (plan.opcode().toString().contains("_X_DOT2C") && message.contains("not supported"))
        || (plan.twist() == Twist.INLINE_CONSTANT && message.contains("shifts by at most"))
        || (plan.twist() == Twist.INLINE_CONSTANT && message.contains("must be a register"));
  }

  private static MachineModule read(List<Sample> samples, Target target) {
    StringBuilder text = new StringBuilder("---\nname: f\nbody: |\n  bb.0:\n");
    samples.forEach(sample -> text.append("    ").append(sample.mir()).append('\n'));
    return Mir.file(text.toString(), target);
  }

  private static int index(@Nullable Span span) {
    return Objects.requireNonNull(span).line() - FIRST_LINE;
  }

  private static CodeWriter writer(Dialect dialect) {
    return new CodeWriter(dialect, Limits.DEFAULT, PassOptions.NONE);
  }
}
