package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.BitField;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.isa.operand.DependencyCounter;
import dev.wavesmith.isa.operand.WaitCount;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An instruction that waits, and where its immediate holds each count. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
public enum WaitForm {
  // The forms that are chosen to express a wait, in the order in which they are written.
  PACKED(Op.S_WAITCNT, Op.S_WAITCNT_soft, Counter.LOAD, Counter.EXPORT, Counter.DS),
  VSCNT(Op.S_WAITCNT_VSCNT, Op.S_WAITCNT_VSCNT_soft, Counter.STORE),
  LOAD_DS(Op.S_WAIT_LOADCNT_DSCNT, -1, Counter.LOAD, Counter.DS),
  STORE_DS(Op.S_WAIT_STORECNT_DSCNT, -1, Counter.STORE, Counter.DS),
  LOAD(Op.S_WAIT_LOADCNT, Op.S_WAIT_LOADCNT_soft, Counter.LOAD),
  DS(Op.S_WAIT_DSCNT, Op.S_WAIT_DSCNT_soft, Counter.DS),
  EXPORT(Op.S_WAIT_EXPCNT, -1, Counter.EXPORT),
  STORE(Op.S_WAIT_STORECNT, Op.S_WAIT_STORECNT_soft, Counter.STORE),
  SAMPLE(Op.S_WAIT_SAMPLECNT, Op.S_WAIT_SAMPLECNT_soft, Counter.SAMPLE),
  BVH(Op.S_WAIT_BVHCNT, Op.S_WAIT_BVHCNT_soft, Counter.BVH),
  SCALAR(Op.S_WAIT_KMCNT, Op.S_WAIT_KMCNT_soft, Counter.SCALAR),
  TRANSLATION(Op.S_WAIT_XCNT, Op.S_WAIT_XCNT_soft, Counter.TRANSLATION),
  DEPENDENCY(Op.S_WAITCNT_DEPCTR, -1, Counter.VALU_RESULT, Counter.MEMORY_SOURCE),
  ASYNC(Op.S_WAIT_ASYNCCNT, -1, Counter.ASYNC),
  TENSOR(Op.S_WAIT_TENSORCNT, -1, Counter.TENSOR),

  // Forms that only people write.
  VMCNT(Op.S_WAITCNT_VMCNT, -1, Counter.LOAD),
  EXPCNT(Op.S_WAITCNT_EXPCNT, -1, Counter.EXPORT),
  LGKMCNT(Op.S_WAITCNT_LGKMCNT, -1, Counter.DS),
  IDLE(Op.S_WAIT_IDLE, -1, Counter.values());

  private static final List<WaitForm> ALL = List.of(values());
  private static final List<WaitForm> JOINT_FORMS = ALL.subList(0, ALL.indexOf(LOAD_DS));
  private static final List<WaitForm> SPLIT_FORMS =
      ALL.subList(JOINT_FORMS.size(), ALL.indexOf(VMCNT));

  private static final BitField WHOLE = new BitField(0, 16);

  private final int opcode;
  private final int softOpcode;
  private final List<Counter> counters;

  WaitForm(int opcode, int softOpcode, Counter... counters) {
    this.opcode = opcode;
    this.softOpcode = softOpcode;
    this.counters = List.of(counters);
  }

  /** The form of a wait instruction, or null for any other. */
  public static @Nullable WaitForm of(MachineInstruction instruction) {
    if (instruction.has(Trait.SOPP) || instruction.has(Trait.SOPK)) {
      for (int i = 0; i < ALL.size(); i++) {
        if (instruction.is(ALL.get(i).opcode) || ALL.get(i).isSoft(instruction)) {
          return ALL.get(i);
        }
      }
    }
    return null;
  }

  /** The fewest forms that express a wait, in the order in which they are written. */
  public static List<WaitForm> covering(Wait wait, Target target) {
    List<WaitForm> forms = new ArrayList<>();
    Wait rest = new Wait().add(wait);
    for (WaitForm form : Counter.areSplit(target) ? SPLIT_FORMS : JOINT_FORMS) {
      if (form.suits(rest)) {
        forms.add(form);
        form.removeFrom(rest);
      }
    }
    return forms;
  }

  /** The count that an interpolation instruction waits for on the export counter. */
  public static int builtInExportWait(MachineInstruction instruction) {
    return (int) Objects.requireNonNull(instruction.operand(OperandName.WAIT_EXP)).immediate();
  }

  /** What a direct load from LDS waits for by its own fields, of which GFX11 has only one. */
  static Wait builtInDependencyWait(MachineInstruction instruction) {
    Wait wait = new Wait();
    Operand results = instruction.operand(OperandName.WAIT_VDST);
    Operand sources = instruction.operand(OperandName.WAIT_VSRC);
    if (results != null) {
      wait.add(Counter.VALU_RESULT, (int) results.immediate());
    }
    return sources != null && sources.immediate() == 0 ? wait.add(Counter.MEMORY_SOURCE, 0) : wait;
  }

  public List<Counter> counters() {
    return counters;
  }

  public Opcode opcode() {
    return Opcode.of(opcode);
  }

  /** The opcode of a wait that the compiler asked for, and may weaken or drop. */
  public Opcode softOpcode() {
    return Opcode.of(softOpcode);
  }

  public boolean isSoft(MachineInstruction instruction) {
    return instruction.is(softOpcode);
  }

  /** Whether this form is used only when both of its counters are waited for. */
  public boolean isPair() {
    return this == LOAD_DS || this == STORE_DS;
  }

  /** Whether this form has a part in expressing the wait. */
  public boolean suits(Wait wait) {
    int wanted = 0;
    for (Counter counter : counters) {
      wanted += wait.has(counter) ? 1 : 0;
    }
    return wanted >= (isPair() ? 2 : 1);
  }

  public void removeFrom(Wait wait) {
    for (Counter counter : counters) {
      wait.remove(counter);
    }
  }

  /** Whether the instruction adds a register's value to its count, which is then unknown. */
  public boolean isVariable(MachineInstruction instruction) {
    return instruction.has(Trait.SOPK)
        && instruction.operand(0).physical() != PhysicalRegister.NULL;
  }

  /** The operand that holds the counts. */
  public Operand immediate(MachineInstruction instruction) {
    return instruction.operand(instruction.has(Trait.SOPK) ? 1 : 0);
  }

  /** Adds what an instruction of this form waits for. A field at its maximum is a count too. */
  public void decode(MachineInstruction instruction, Target target, Wait into) {
    decode(this == IDLE ? 0 : immediate(instruction).immediate(), target, into);
  }

  /** Adds what this form waits for with the immediate {@code value}. */
  public void decode(long value, Target target, Wait into) {
    for (int i = 0; i < counters.size(); i++) {
      Counter counter = counters.get(i);
      into.add(
          counter, this == PACKED ? packed(counter).get(value, target) : field(counter).get(value));
    }
  }

  /** The immediate for a wait, with nothing else waited for. */
  public long encode(Wait wait, Target target) {
    return encode(this == DEPENDENCY ? DependencyCounter.noWait(target) : 0, wait, target);
  }

  /** An immediate with this form's counts replaced, and its other bits kept. */
  public long encode(long immediate, Wait wait, Target target) {
    long value = immediate;
    for (Counter counter : counters) {
      int count = wait.get(counter);
      value =
          this == PACKED
              ? packed(counter).with(value, Math.min(count, counter.max(target)), target)
              : field(counter).with(value, Math.min(count, field(counter).max()));
    }
    return value;
  }

  /** Adds the operands to a new instruction of this form. */
  public MachineInstruction complete(InstructionBuilder builder, Wait wait, Target target) {
    if (builder.instruction().has(Trait.SOPK)) {
      builder.use(PhysicalRegister.NULL, Operand.UNDEF);
    }
    return builder.immediate(encode(wait, target)).instruction();
  }

  /** The wait as a statement of assembly. */
  public String statement(Wait wait, Target target) {
    StringBuilder text =
        new StringBuilder(
            this == DEPENDENCY ? "s_wait_alu" : opcode().name().toLowerCase(Locale.ROOT));
    if (this == PACKED || this == DEPENDENCY) {
      for (Counter counter : counters) {
        if (wait.has(counter)) {
          text.append(' ')
              .append(counter.text(target))
              .append('(')
              .append(wait.get(counter))
              .append(')');
        }
      }
      return text.toString();
    }
    text.append(opcode().has(Trait.SOPK) ? " null, 0x" : " 0x");
    return text.append(Long.toHexString(encode(wait, target))).toString();
  }

  private BitField field(Counter counter) {
    if (this == DEPENDENCY) {
      boolean isResult = counter == Counter.VALU_RESULT;
      return (isResult ? DependencyCounter.VA_VDST : DependencyCounter.VM_VSRC).field();
    }
    return isPair() ? Counter.PAIR.get(counters.indexOf(counter)) : WHOLE;
  }

  private static WaitCount packed(Counter counter) {
    return counter == Counter.LOAD
        ? WaitCount.VM
        : counter == Counter.DS ? WaitCount.LGKM : WaitCount.EXP;
  }
}
