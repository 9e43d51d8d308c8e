package dev.wavesmith.ir;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An argument, block or instruction of a function. */
public final class LocalValue extends IrValue {
  /** What a local value is. */
  public enum Kind {
    ARGUMENT,
    BLOCK,
    INSTRUCTION
  }

  String name = "";

  /** The place of a value among those without a name, by which MIR refers to it, or -1. */
  int slot = -1;

  /** Its number in the text, which is more than the slot after a gap. */
  long writtenNumber;

  boolean defined;
  Kind kind = Kind.INSTRUCTION;
  IrType type = IrType.VOID;
  String opcode = "";
  List<IrValue> operands = List.of();
  @Nullable IrType elementType;
  @Nullable Attributes attributes;
  Map<String, Metadata> metadata = Map.of();

  List<Metadata> metadataOperands = List.of();

  /** Where an instruction, a label or an argument's name is in the text; empty if left out. */
  int start;

  int end;

  LocalValue() {}

  public Kind kind() {
    return kind;
  }

  /** The name, which is empty for a numbered value. */
  public String name() {
    return name;
  }

  @Override
  public IrType type() {
    return type;
  }

  /** An instruction's keyword, such as {@code getelementptr}. */
  public String opcode() {
    return opcode;
  }

  /** An instruction's operands in the order of the text, so a call has its callee first. */
  public List<IrValue> operands() {
    return operands;
  }

  /** The type that an {@code alloca} allocates or a {@code getelementptr} indexes. */
  public @Nullable IrType elementType() {
    return elementType;
  }

  /** An argument's attributes. */
  public Attributes attributes() {
    return attributes == null ? new Attributes() : attributes;
  }

  @Override
  public @Nullable IrValue derivedFrom() {
    return keepsObject(opcode) && !operands.isEmpty() ? operands.get(0) : null;
  }

  /** The name or number, as it follows {@code %}. */
  @Override
  public String toString() {
    return name.isEmpty() ? Integer.toString(slot) : IrNames.quote(name);
  }
}
