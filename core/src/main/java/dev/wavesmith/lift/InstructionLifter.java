package dev.wavesmith.lift;

import dev.wavesmith.isa.Decoder;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.ImageSizes;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Encoding;
import dev.wavesmith.isa.opcode.Encodings;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.mc.SourceMap;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decodes instructions and makes machine instructions of them, for one target and one thread. */
final class InstructionLifter {
  /** The instruction that was read last. */
  final Instruction decoded = new Instruction();

  private final Decoder decoder;
  private final Encodings encodings;
  private final Registers registers = new Registers();
  private final IdentityHashMap<Form, Template> singles = new IdentityHashMap<>(1024);
  private final IdentityHashMap<Form, IdentityHashMap<Form, Template>> pairs =
      new IdentityHashMap<>();

  InstructionLifter(Target target) {
    encodings = new Encodings(target);
    decoder = decoderFor(target);
  }

  /** A decoder that names halves of registers where the GPU has them, whatever the source did. */
  static Decoder decoderFor(Target target) {
    return new Decoder(target.withHalves());
  }

  /** Decodes the instruction at an offset, and returns its size; 0 if there is none. */
  int read(Code code, int offset) {
    int size = decoder.decode(code.data, code.start + offset, code.start + code.size, decoded);
    if (size > 0 && ImageSizes.hidesAddressSize(decoded.form())) {
      SourceMap.Statement statement = code.statementAt(offset);
      if (statement != null && statement.imageAddress() != Register.NONE) {
        decoded.setRegister(Role.VADDR0, statement.imageAddress());
      }
    }
    return size;
  }

  /** The template for {@link #decoded}, or null for a pair that cannot be. */
  @Nullable Template template(MachineFunction function) {
    Form form = decoded.form();
    Template template = singles.get(form);
    if (template != null) {
      return template;
    } else if (decoded.isPair()) {
      return pairTemplate(function);
    }
    template = new Template(Objects.requireNonNull(encodings.of(form)), decoded, function);
    singles.put(form, template);
    return template;
  }

  private @Nullable Template pairTemplate(MachineFunction function) {
    IdentityHashMap<Form, Template> partners =
        pairs.computeIfAbsent(decoded.form(), unused -> new IdentityHashMap<>());
    Form second = decoded.second().form();
    Template template = partners.get(second);
    Encoding encoding = template == null ? encodings.of(decoded.form(), second) : null;
    if (encoding != null) {
      template = new Template(encoding, decoded, function);
      partners.put(second, template);
    }
    return template;
  }

  /** For a literal that the linker has yet to fill in, whose zero must not decide a branch. */
  static void forgetScalarLiteral(MachineInstruction instruction) {
    boolean computes = instruction.has(Trait.SALU) && !instruction.has(Trait.SOPK);
    for (int i = 0; computes && i < instruction.operandCount(); i++) {
      if (instruction.operand(i).isImmediate()) {
        instruction.replaceOperand(i, Operand.symbol("relocated", 0));
      }
    }
  }

  MachineInstruction lift(Template template, int banks, MachineFunction function) {
    return template.fill(decoded, banks, function, registers);
  }
}
