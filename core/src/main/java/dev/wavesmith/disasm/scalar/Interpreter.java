package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Effect.Kind;
import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.disasm.scalar.Value.Argument;
import dev.wavesmith.disasm.scalar.Value.Carry;
import dev.wavesmith.disasm.scalar.Value.Constant;
import dev.wavesmith.disasm.scalar.Value.Element;
import dev.wavesmith.disasm.scalar.Value.Indexed;
import dev.wavesmith.disasm.scalar.Value.Opaque;
import dev.wavesmith.disasm.scalar.Value.UpperHalf;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Target;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the instructions that do not steer do to the registers. */
final class Interpreter {
  static final Constant TRUE = new Constant(1, List.of());
  static final Constant FALSE = new Constant(0, List.of());

  private static final int SHORT_HALF = 0xffff;

  private final Image image;
  private final Target target;
  private final Ledger ledger;
  private final Sums sums;

  Interpreter(Image image, Target target, Ledger ledger, Sums sums) {
    this.image = image;
    this.target = target;
    this.ledger = ledger;
    this.sums = sums;
  }

  /** Reads the operands of an instruction, and leaves what it writes in {@code operands}. */
  void execute(Operands operands) {
    Registers registers = operands.registers();
    Instruction instruction = operands.instruction();
    boolean isVector = instruction.form().format.isVectorAlu();
    if (isVector && (registers.isIndexing || operands.hasModifiers())) {
      other(operands);
      return;
    }
    switch (operands.effect().kind) {
      case MOVE -> operands.setResult(operands.first(0), operands.first(1));
      case MOVE_IF ->
          operands.setResult(
              operands.first(0).with(operands.read(Role.SDST, 0)),
              operands.first(1).with(operands.read(Role.SDST, 1)));
      case SELECT ->
          operands.setResult(
              operands.first(0).with(operands.second(0)),
              operands.first(1).with(operands.second(1)));
      case ADD, SUBTRACT, SUBTRACT_REVERSED -> add(operands);
      case ADD_INDEX -> addIndex(operands);
      case CARRY -> carry(operands);
      case MAGNITUDE -> magnitude(operands);
      case TRIM -> trim(operands);
      case COMPARE -> compare(operands);
      case WRITE_LANE -> {
        operands.setLane(laneOf(operands), operands.first(0));
      }
      case READ_LANE ->
          operands.setResult(registers.lane(operands.register(Role.SRC0), laneOf(operands)));
      case READ_FIRST_LANE -> operands.setResult(operands.first(0));
      case ACCESS -> access(operands);
      case RELATIVE -> relative(operands);
      case INDEX_ON -> {
        escape(operands, registers.looseVectors());
        registers.doubtVectors();
        registers.isIndexing = true;
      }
      case INDEX_OFF -> registers.isIndexing = false;
      case SET_BANKS -> registers.banks = (int) instruction.get(Role.SIMM16) & 0xff;
      case HINT -> {}
      default -> other(operands);
    }
  }

  private void other(Operands operands) {
    for (Role role : operands.effect().sources) {
      escape(operands, role, 0);
    }
    if (operands.effect().isArithmetic) {
      operands.setResult(Values.COMPUTED);
    }
  }

  /** Notes the use of the registers of an operand, from one of them on. */
  private void escape(Operands operands, Role role, int first) {
    int register = operands.register(role);
    for (int i = first; i < Register.dwords(register); i++) {
      Values values = operands.registers().get(Register.part(register, i));
      if (values != Values.UNKNOWN && values != Values.COMPUTED) {
        ledger.escape(operands.here(), values);
      }
    }
    if (register == Register.NONE && operands.isRelocated()) {
      ledger.escape(operands.here(), operands.read(role, 0));
    }
  }

  private void escape(Operands operands, List<Value> values) {
    for (Value value : values) {
      ledger.escape(operands.here(), value);
    }
  }

  private void add(Operands operands) {
    Kind kind = operands.effect().kind;
    boolean accumulates = operands.instruction().form().format == Format.SOPK;
    Values left = accumulates ? operands.read(Role.SDST, 0) : operands.first(0);
    Values right = accumulates ? operands.first(0) : operands.second(0);
    Values sum =
        switch (kind) {
          case ADD -> sums.add(operands.here(), left, right);
          case SUBTRACT -> sums.subtract(operands.here(), left, right);
          default -> sums.subtract(operands.here(), right, left);
        };
    Values carry = Values.NONE;
    for (Value value : sum) {
      boolean isPointer = value instanceof Address || value instanceof Argument;
      carry = carry.with(isPointer ? new Carry(value) : Opaque.UNKNOWN);
    }
    boolean isWide = Register.dwords(operands.resultRegister()) > 1;
    operands.setResult(sum, isWide ? upperHalf(operands, carry, 1) : Values.UNKNOWN);
    operands.setScc(carry);
  }

  private void addIndex(Operands operands) {
    Role base = operands.instruction().form().has(Role.SRC2) ? Role.SRC2 : Role.SRC1;
    escape(operands, Role.SRC0, 0);
    if (base == Role.SRC2) {
      escape(operands, Role.SRC1, 0);
    }
    operands.setResult(sums.add(operands.here(), operands.read(base, 0), Values.UNKNOWN));
  }

  private void carry(Operands operands) {
    Values carries = operands.registers().scc();
    for (Value value : operands.first(0).with(operands.second(0))) {
      boolean isPartOfAddress = false;
      for (Value carry : carries) {
        Step step =
            carry instanceof Carry of && of.sum() instanceof Address sum ? sum.step() : null;
        if (step != null && Sums.termsOf(value).size() == 1) {
          ledger.upperHalves.putIfAbsent(Sums.termsOf(value).get(0), step);
          isPartOfAddress = true;
        }
      }
      if (!isPartOfAddress || carries.only() == null) {
        ledger.escape(operands.here(), value);
      }
    }
    operands.setResult(upperHalf(operands, carries, 0));
  }

  /** The high half of a sum, which is known only for an argument plus a small number. */
  private static Values upperHalf(Operands operands, Values carries, int dword) {
    if (carries.only() instanceof Carry carry && carry.sum() instanceof Argument low) {
      Value first = operands.first(dword).only();
      Value second = operands.second(dword).only();
      Value amount = isUpperHalf(first, low) ? second : isUpperHalf(second, low) ? first : null;
      if (amount instanceof Constant sign && (sign.number() == 0 || sign.number() == -1)) {
        return Values.of(new UpperHalf(low.register()));
      }
    }
    return Values.UNKNOWN;
  }

  static boolean isUpperHalf(@Nullable Value high, Argument low) {
    return (high instanceof UpperHalf half && half.register() == low.register())
        || new Argument(low.register() + 1, 0).equals(high);
  }

  private void magnitude(Operands operands) {
    Values magnitudes = Values.NONE;
    for (Value value : operands.first(0)) {
      if (value instanceof Constant constant) {
        magnitudes = magnitudes.with(constant.number() < 0 ? Sums.negated(constant) : constant);
      } else {
        ledger.escape(operands.here(), value);
        magnitudes = magnitudes.with(Opaque.UNKNOWN);
      }
    }
    operands.setResult(magnitudes);
  }

  private void trim(Operands operands) {
    Value high = operands.first(0).only();
    boolean keepsAddress =
        !operands.instruction().form().has(Role.SRC1)
            || (operands.second(0).only() instanceof Constant mask && mask.number() == SHORT_HALF);
    other(operands);
    if (keepsAddress && high instanceof Argument half && half.offset() == 0) {
      operands.setResult(Values.of(new UpperHalf(half.register() - 1)));
    } else if (keepsAddress && high instanceof UpperHalf) {
      operands.setResult(Values.of(high));
    }
  }

  /** An edit changes neither the sign of a distance nor the order of two addresses. */
  private void compare(Operands operands) {
    String name = operands.instruction().form().operation();
    boolean testsSign = name.equals("s_cmp_ge_i32") || name.equals("s_cmp_lt_i32");
    if (testsSign && operands.second(0).only() instanceof Constant zero && zero.number() == 0) {
      Values outcomes = Values.NONE;
      for (Value value : operands.first(0)) {
        outcomes =
            value instanceof Constant constant
                ? outcomes.with((constant.number() >= 0) == name.contains("ge") ? TRUE : FALSE)
                : outcomes.with(Opaque.UNKNOWN);
      }
      operands.setScc(outcomes);
      return;
    }
    for (Role role : operands.effect().sources) {
      int register = operands.register(role);
      for (int i = 0; i < Register.dwords(register); i++) {
        for (Value value : operands.read(role, i)) {
          ledger.share(value);
        }
      }
    }
  }

  /** Negative if it is not known. */
  private int laneOf(Operands operands) {
    escape(operands, Role.SRC1, 0);
    return operands.second(0).only() instanceof Constant lane
        ? lane.number() & (target.waveSize() - 1)
        : -1;
  }

  private void relative(Operands operands) {
    Registers registers = operands.registers();
    int source = operands.register(Role.SRC0);
    if (operands.instruction().form().format.isVectorAlu()) {
      escape(operands, registers.looseVectors());
      registers.doubtVectors();
    } else if (operands.instruction().form().operation().startsWith("s_movrels")) {
      escape(operands, registers.looseScalars(Register.index(source), Integer.MAX_VALUE));
    }
    escape(operands, Role.SRC0, 0);
    if (!operands.instruction().form().operation().startsWith("s_movrels_")) {
      int result = operands.resultRegister();
      if (!Register.isVector(result)) {
        registers.doubtScalars(result);
      }
      operands.setResult(operands.read(operands.resultRole(), 0).with(Opaque.UNKNOWN));
    }
  }

  /** The address is a base, the immediate offset, and what any other register of it holds. */
  private void access(Operands operands) {
    Role base = operands.baseOfAccess();
    Format format = operands.instruction().form().format;
    Values address = operands.read(base, 0);
    boolean isTracked = false;
    for (Value value : address) {
      isTracked |= Values.placeOf(value) != null;
    }
    Values index = Values.NONE;
    for (Role role : operands.effect().sources) {
      boolean isOffset =
          role == Role.SOFFSET || (role == Role.VADDR && base != role && format == Format.GLOBAL);
      if (isTracked && isOffset) {
        index = operands.read(role, 0);
      } else {
        escape(operands, role, isTracked && role == base ? 1 : 0);
      }
    }
    if (!isTracked) {
      return;
    }
    Location here = operands.here();
    Instruction instruction = operands.instruction();
    if (instruction.kind(Role.OFFSET) != Instruction.ABSENT) {
      Value offset = image.valueOf(Image.offsetOf(here, instruction, target), instruction);
      address = sums.add(here, address, Values.of(offset));
    }
    boolean isPlain =
        Register.dwords(operands.register(base)) == 2 && !operands.scalesOffset(target);
    if (index != Values.NONE) {
      address = sums.add(here, address, index);
    }
    if (!isPlain) {
      address = sums.add(here, address, Values.UNKNOWN);
    }
    load(operands, address);
  }

  private void load(Operands operands, Values addresses) {
    int dwords = operands.effect().loadsWords ? Register.dwords(operands.resultRegister()) : 0;
    Values[] words = new Values[dwords];
    Arrays.fill(words, Values.NONE);
    for (Value address : addresses) {
      if (address instanceof Indexed array && image.isInCode(array.base())) {
        ledger.escape(operands.here(), address);
        ledger.arrays.add(array.base());
      } else if (address instanceof Address known && dwords == 0) {
        ledger.load(known.location().word());
      }
      for (int i = 0; i < dwords; i++) {
        if (address instanceof Address known) {
          Location word = known.location().plus((long) Integer.BYTES * i);
          ledger.load(word);
          words[i] = words[i].with(image.load(word));
        } else if (address instanceof Indexed entry && i == 0 && dwords <= 2) {
          words[i] = words[i].with(new Element(entry.base(), Integer.BYTES * dwords));
        } else {
          words[i] = words[i].with(Opaque.UNKNOWN);
        }
      }
    }
    operands.setResult(words);
  }
}
