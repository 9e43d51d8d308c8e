package dev.wavesmith.codegen.emit;

import dev.wavesmith.isa.Allowance;
import dev.wavesmith.isa.Encoder;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Misreading;
import dev.wavesmith.isa.Misreadings;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.RegisterCodes;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.VgprBanks;
import dev.wavesmith.isa.opcode.Encoding;
import dev.wavesmith.isa.opcode.Encodings;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.print.InstructionPrinter;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Fixup;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a machine instruction's operands to a form, and writes the result. One for each target. */
final class InstructionEmitter {
  private final Target target;
  private final Output output;
  private final SymbolNames symbols;
  private final Diagnostics diagnostics;

  /** Null in a dialect that drops the bits that have no room. */
  private final @Nullable LostOperands losses;

  private final Encodings encodings;
  private final Map<Opcode, @Nullable Encoding> known = new HashMap<>();
  private final InlineConstantRepairs repairs;
  private final Misreadings misreadings;
  private final RegisterCodes registers;
  private final Encoder encoder;
  private final InstructionPrinter printer;
  private final Instruction instruction = new Instruction();
  private final byte[] code = new byte[Encoder.MAX_SIZE];

  /** The value of the instruction's symbolic operand, if it has one. */
  private @Nullable Expr pending;

  private int vgprMode;
  private long bytesWritten;

  InstructionEmitter(
      Target target, Dialect dialect, Output output, SymbolNames symbols, Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    losses = dialect.has(Dialect.Switch.EXACT_OPERANDS) ? new LostOperands(target) : null;
    this.target = target;
    this.output = output;
    this.symbols = symbols;
    encodings = new Encodings(target);
    repairs = new InlineConstantRepairs(target);
    misreadings = new Misreadings(target);
    registers = new RegisterCodes(target);
    encoder = new Encoder(target);
    printer = new InstructionPrinter(target, dialect);
    printer.setMarksSmallDoubles(dialect.has(Dialect.Switch.MARK_SMALL_DOUBLES));
  }

  void emit(MachineInstruction source) {
    Opcode opcode = RealOpcodes.of(source);
    Encoding encoding = encodingOf(opcode);
    if (encoding == null) {
      throw new InputError(
          source.span(), source.opcode() + " has no encoding on " + target.gpu().llvmName());
    }
    pending = null;
    vgprMode = 0;
    if (source.is(Op.S_SET_VGPR_MSB) && output instanceof TextOutput text) {
      text.comment(describeBanks(source.operand(0).immediate()));
    }
    fill(source, encoding);
    if (losses != null) {
      keepMeaning(source, instruction);
      if (instruction.isPair()) {
        keepMeaning(source, instruction.second());
        refuse(source, losses.inPair(instruction));
      } else if (instruction.form().is(Property.LANE_WRITE)) {
        refuse(source, losses.inLaneWrite(instruction));
      }
      refuse(source, vgprMode == 0 ? null : LostOperands.inVgprBanks(source.function()));
    }
    write(source.span());
    if (opcode.has(Trait.BRANCH) && opcode.suffix().equals("_pad_s_nop")) {
      pending = null;
      instruction.reset(formOf(Op.S_NOP));
      instruction.set(Role.SIMM16, 0);
      write(source.span());
    }
  }

  private void keepMeaning(MachineInstruction source, Instruction half) {
    refuse(source, repairs.apply(half));
    Misreading misreading = misreadings.in(half);
    if (misreading != null) {
      Diagnostic diagnostic =
          misreading.changesOnlySpeed()
              ? Diagnostic.warning(source.span(), misreading.message())
              : Diagnostic.error(source.span(), misreading.message());
      diagnostics.add(diagnostic.withHint(misreading.hint()));
    }
  }

  boolean refusesLosses() {
    return losses != null;
  }

  long bytesWritten() {
    return bytesWritten;
  }

  /** The word of {@code s_nop 0} or {@code s_code_end}. */
  int paddingWord(int opcodeId) {
    instruction.reset(formOf(opcodeId));
    encoder.encode(instruction, code, 0);
    return ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN).getInt();
  }

  private @Nullable Encoding encodingOf(Opcode opcode) {
    Encoding encoding = known.get(opcode);
    if (encoding == null) {
      encoding = encodings.of(opcode);
      known.put(opcode, encoding);
    }
    return encoding;
  }

  private Form formOf(int opcodeId) {
    return Objects.requireNonNull(encodingOf(Opcode.of(opcodeId))).form();
  }

  private void fill(MachineInstruction source, Encoding encoding) {
    instruction.reset(encoding.form());
    if (encoding.second() != null) {
      instruction.second().reset(encoding.second());
    }
    Slot first = encoding.form().slot(Role.SRC0);
    if (first != null && first.allows(Allowance.ONLY_M0)) {
      instruction.setRegister(Role.SRC0, Register.M0);
    }
    // A pseudo may have operands beyond those of its real opcode. The mix pseudos lack a tied one
    // in the middle; all that follows it repeats the modifiers.
    int count = Math.min(encoding.opcode().operandCount(), source.opcode().operandCount());
    for (int i = 0; i < count; i++) {
      set(encoding.half(i, instruction), encoding.role(i), source.operand(i));
    }
  }

  private void set(Instruction half, Role role, Operand operand) {
    Slot slot = role == Role.NONE ? null : half.form().slot(role);
    if (operand.isRegister()) {
      if (slot != null) {
        setRegister(half, slot, operand);
      } else if (losses != null) {
        refuse(operand.instruction(), losses.inImpliedRegister(half.form(), operand));
      }
    } else if (role == Role.NONE) {
      return;
    } else if (!operand.isImmediate()) {
      if (slot == null
          || pending != null
          || !(slot.holdsConstant() || slot.syntax == Syntax.BRANCH)) {
        throw new InputError(operand.instruction().span(), "this operand cannot be a symbol");
      }
      pending = symbols.expression(operand);
      half.set(role, Instruction.SYMBOL, 0);
    } else {
      setNumber(half, role, operand);
    }
  }

  private void setNumber(Instruction half, Role role, Operand operand) {
    Form form = half.form();
    Slot slot = form.slot(role);
    long value = operand.immediate();
    String loss;
    if (slot != null && slot.holdsConstant()) {
      half.setConstant(role, value);
      loss = losses == null ? null : losses.inConstant(half, slot);
    } else if (role == Role.ATTRIBUTE) {
      // The attribute's number comes first, and then its channel.
      boolean isChannel = half.kind(role) != Instruction.ABSENT;
      half.set(role, half.get(role) << 2 | value);
      loss = losses == null ? null : losses.inAttribute(form, value, isChannel);
    } else {
      half.set(role, value);
      loss = losses == null ? null : losses.inField(form, role, value);
    }
    refuse(operand.instruction(), loss);
  }

  private void refuse(MachineInstruction source, @Nullable String loss) {
    if (loss != null) {
      diagnostics.error(source.span(), loss);
    }
  }

  /** Of a VGPR above 255 an instruction holds only the low bits. Notes its bank for the printer. */
  private int withinBank(PhysicalRegister register, Form form, Role role) {
    int packed = register.packed();
    int bank = register.file() == RegisterFile.VGPR ? register.index() / VgprBanks.SIZE : 0;
    int field = bank == 0 ? -1 : VgprBanks.fieldOf(form, role);
    if (field < 0 || target.gpu().addressableVgprs() < 4 * VgprBanks.SIZE) {
      return packed;
    }
    vgprMode |= bank << (2 * field);
    int low = Register.of(Register.VGPR, register.index() % VgprBanks.SIZE, register.dwords());
    return Register.isHalf(packed) ? Register.half(low, Register.isHighHalf(packed)) : low;
  }

  private static String describeBanks(long mode) {
    return " msbs: dst="
        + (mode >> 6 & 3)
        + " src0="
        + (mode & 3)
        + " src1="
        + (mode >> 2 & 3)
        + " src2="
        + (mode >> 4 & 3);
  }

  private void setRegister(Instruction half, Slot slot, Operand operand) {
    PhysicalRegister register = operand.physical();
    Span span = operand.instruction().span();
    if (register == null) {
      throw new InputError(span, "cannot emit an operand that is not a physical register");
    }
    int packed = withinBank(register, half.form(), slot.role);
    if (packed == Register.NONE || !registers.exists(Register.whole(packed))) {
      throw new InputError(span, "$" + register + " does not exist on " + target.gpu().llvmName());
    }
    if (register.file() == RegisterFile.AGPR && !slot.takesAgprs(target)) {
      diagnostics.error(
          span, half.form().mnemonic() + " takes no AGPR on " + target.gpu().llvmName());
    }
    // To make its one register even, MIR gives a global wave sync an aligned pair.
    if (operand.instruction().has(Trait.GWS)) {
      packed = Register.of(Register.file(packed), Register.index(packed), 1);
    }
    half.setRegister(slot.role, slot.allows(Allowance.HALF) ? packed : Register.whole(packed));
  }

  private void write(@Nullable Span span) {
    TextBuffer text = output.instructionText();
    if (text != null) {
      printer.setVgprMode(vgprMode);
      printer.print(instruction, pending == null ? null : pending.toString(), text);
    }
    int length = encoder.encode(instruction, code, 0);
    bytesWritten += length;
    Fixup fixup =
        pending == null
            ? null
            : Fixup.inInstruction(instruction.form().size(), length, pending, span);
    output.instruction(code, length, fixup);
  }
}
