package dev.wavesmith.codegen.emit;

import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrConstant;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.source.InputError;
import java.util.List;

/**
 * Counts the named barriers of a function. Its machine code has only their numbers, which may be
 * computed, so the count comes from the variables that its IR uses.
 */
final class NamedBarriers {
  private static final String TYPE = "amdgcn.named.barrier";
  private static final int BYTES_EACH = 16;

  /** The bits of a barrier's address that are its number times its size. */
  private static final int NUMBER_BITS = 0x1f0;

  private NamedBarriers() {}

  /** The highest number of a barrier that the function uses. They start at 1. */
  static long highest(IrFunction function) {
    long highest = 0;
    for (LocalValue instruction : function.body()) {
      highest = Math.max(highest, highest(instruction.operands()));
    }
    return highest;
  }

  private static long highest(List<IrValue> values) {
    long highest = 0;
    for (IrValue value : values) {
      if (value instanceof IrConstant expression) {
        highest = Math.max(highest, highest(expression.operands()));
      } else if (value instanceof GlobalVariable variable) {
        highest = Math.max(highest, lastOf(variable));
      }
    }
    return highest;
  }

  private static long lastOf(GlobalVariable variable) {
    long count = 1;
    IrType type = variable.valueType();
    while (type.kind() == IrType.Kind.ARRAY
        || (type.kind() == IrType.Kind.STRUCT && !type.members().isEmpty())) {
      count *= type.kind() == IrType.Kind.ARRAY ? type.count() : type.members().size();
      type = type.kind() == IrType.Kind.ARRAY ? type.element() : type.members().get(0);
    }
    if (!type.toString().contains(TYPE)) {
      return 0;
    }
    Metadata address = variable.metadata("absolute_symbol");
    if (address == null || address.operands().isEmpty()) {
      throw new InputError("the named barrier @" + variable.name() + " has no !absolute_symbol");
    }
    return (address.operands().get(0).integer(0) & NUMBER_BITS) / BYTES_EACH + count - 1;
  }
}
