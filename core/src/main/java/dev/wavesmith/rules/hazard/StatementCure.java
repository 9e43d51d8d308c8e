package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Edit;
import java.util.List;

/** The cures that are one fixed statement, before, after or in place of an instruction. */
enum StatementCure implements Cure {
  WAIT_UNTIL_IDLE,
  WAIT_FOR_SCALAR_MEMORY,
  /** A wait until there is room for another tensor instruction. */
  WAIT_FOR_TENSORS,
  VECTOR_NOP_AFTER,
  /** An {@code s_nop} that must be next to the instruction, which no earlier one replaces. */
  NOP_BEFORE,
  NOP_INSTEAD,
  /** The longest {@code s_monitor_sleep} that ends by itself. */
  BOUNDED_SLEEP;

  /** How many tensor instructions may be in flight when another starts. */
  static final int MOST_TENSORS = 10;

  private static final int LONGEST_SLEEP = 127;

  @Override
  public String advice(Finding finding) {
    return switch (this) {
      case WAIT_UNTIL_IDLE -> "insert s_wait_idle before it";
      case WAIT_FOR_SCALAR_MEMORY -> "insert s_waitcnt lgkmcnt(0) before it";
      case WAIT_FOR_TENSORS -> "insert s_wait_tensorcnt " + MOST_TENSORS + " before it";
      case VECTOR_NOP_AFTER -> "insert v_nop after it";
      case NOP_BEFORE -> "insert s_nop 0 before it";
      case NOP_INSTEAD -> "remove it, or write s_nop 0 in its place";
      case BOUNDED_SLEEP -> "write s_monitor_sleep " + LONGEST_SLEEP + " in its place";
    };
  }

  @Override
  public List<Edit> edits(Finding finding) {
    return List.of(
        switch (this) {
          case WAIT_UNTIL_IDLE -> new Edit.Before("s_wait_idle");
          case WAIT_FOR_SCALAR_MEMORY -> new Edit.Await(Counter.SCALAR.on(finding.target()), 0);
          case WAIT_FOR_TENSORS -> new Edit.Await(Counter.TENSOR, MOST_TENSORS);
          case VECTOR_NOP_AFTER -> new Edit.After("v_nop");
          case NOP_BEFORE -> new Edit.Before("s_nop 0");
          case NOP_INSTEAD -> new Edit.Replace("s_nop 0");
          case BOUNDED_SLEEP -> new Edit.Replace("s_monitor_sleep " + LONGEST_SLEEP);
        });
  }

  @Override
  public void apply(Finding finding) {
    MachineInstruction at = finding.second();
    switch (this) {
      case WAIT_UNTIL_IDLE -> PlainCure.insert(at, Op.S_WAIT_IDLE);
      case WAIT_FOR_SCALAR_MEMORY ->
          PlainCure.insert(at, Op.S_WAITCNT_LGKMCNT)
              .use(PhysicalRegister.NULL, Operand.UNDEF)
              .immediate(0);
      case WAIT_FOR_TENSORS -> PlainCure.insert(at, Op.S_WAIT_TENSORCNT).immediate(MOST_TENSORS);
      case VECTOR_NOP_AFTER -> InstructionBuilder.after(at, Opcode.of(Op.V_NOP_e32));
      case NOP_BEFORE -> PlainCure.insert(at, Op.S_NOP).immediate(0);
      case BOUNDED_SLEEP -> at.operand(0).setImmediate(LONGEST_SLEEP);
      case NOP_INSTEAD -> {
        at.setOpcode(Opcode.of(Op.S_NOP));
        at.operand(0).setImmediate(0);
      }
    }
  }
}
