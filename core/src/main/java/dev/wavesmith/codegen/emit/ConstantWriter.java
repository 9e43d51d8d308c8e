package dev.wavesmith.codegen.emit;

import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.IrConstant;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Operator;
import dev.wavesmith.mc.Output;
import dev.wavesmith.source.InputError;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** Writes an IR constant as data, with the padding that its type has. */
final class ConstantWriter {
  private final Output output;
  private final SymbolNames names;

  ConstantWriter(Output output, SymbolNames names) {
    this.output = output;
    this.names = names;
  }

  /** Whether the constant has no bit that must be set. */
  static boolean isZero(IrValue value) {
    if (!(value instanceof IrConstant constant)) {
      return false;
    }
    return switch (constant.kind()) {
      case ZERO, UNDEF, POISON -> true;
      case INTEGER, FLOAT -> constant.bits().signum() == 0;
      case STRING -> constant.text().replace("\0", "").isEmpty();
      case AGGREGATE -> {
        for (IrValue element : constant.operands()) {
          if (!isZero(element)) {
            yield false;
          }
        }
        yield true;
      }
      case EXPRESSION -> false;
    };
  }

  static boolean holdsAddress(IrValue value) {
    if (!(value instanceof IrConstant constant)) {
      return true;
    }
    for (IrValue operand : constant.operands()) {
      if (holdsAddress(operand)) {
        return true;
      }
    }
    return false;
  }

  void write(IrValue value, IrType type) {
    long written = type.storeSize();
    if (!(value instanceof IrConstant constant) || constant.kind() == IrConstant.Kind.EXPRESSION) {
      output.value(expression(value), (int) written, null);
    } else {
      switch (constant.kind()) {
        case INTEGER, FLOAT -> number(constant.bits(), type);
        case STRING -> output.bytes(constant.text().getBytes(StandardCharsets.ISO_8859_1));
        case AGGREGATE -> written = aggregate(constant.operands(), type);
        default -> written = 0;
      }
    }
    zeros(type.allocationSize() - written);
  }

  private void number(BigInteger bits, IrType type) {
    if (type.sizeInBits() == Integer.SIZE || type.sizeInBits() == Long.SIZE) {
      output.integer(
          bits.longValue() & (-1L >>> (Long.SIZE - type.sizeInBits())), (int) type.storeSize());
      return;
    }
    BigInteger rest =
        bits.and(BigInteger.ONE.shiftLeft((int) type.sizeInBits()).subtract(BigInteger.ONE));
    for (long left = type.storeSize(); left > 0; ) {
      int size = (int) Long.highestOneBit(Math.min(left, Long.BYTES));
      output.integer(rest.longValue() & -1L >>> (Long.SIZE - Byte.SIZE * size), size);
      rest = rest.shiftRight(Byte.SIZE * size);
      left -= size;
    }
  }

  /** Returns the number of bytes that it wrote. */
  private long aggregate(List<IrValue> elements, IrType type) {
    boolean isStruct = type.kind() == IrType.Kind.STRUCT;
    if (type.kind() == IrType.Kind.VECTOR
        && type.element().sizeInBits() != Byte.SIZE * type.element().allocationSize()) {
      throw new InputError("cannot emit a constant of type " + type);
    }
    long end = 0;
    for (int i = 0; i < elements.size(); i++) {
      IrType element = isStruct ? type.members().get(i) : type.element();
      long start = isStruct ? type.memberOffset(i) : end;
      zeros(start - end);
      write(elements.get(i), element);
      end = start + element.allocationSize();
    }
    return end;
  }

  void zeros(long count) {
    if (count > 0) {
      output.space(Expr.of(count), 0, null);
    }
  }

  Expr expression(IrValue value) {
    if (value instanceof GlobalValue global) {
      return Expr.of(names.of(global));
    }
    IrConstant constant = (IrConstant) value;
    if (constant.kind() != IrConstant.Kind.EXPRESSION) {
      return Expr.of(constant.kind() == IrConstant.Kind.INTEGER ? constant.bits().longValue() : 0);
    }
    IrValue first = constant.operands().get(0);
    return switch (constant.text()) {
      case "bitcast", "inttoptr", "ptrtoint", "trunc" -> expression(first);
      case "addrspacecast" -> cast(first, constant.type().addressSpace());
      case "getelementptr" -> {
        long offset = offset(constant);
        yield offset == 0
            ? expression(first)
            : Expr.binary(expression(first), Operator.ADD, Expr.of(offset));
      }
      case "add", "sub" ->
          Expr.binary(
              expression(first),
              constant.text().equals("add") ? Operator.ADD : Operator.SUBTRACT,
              expression(constant.operands().get(1)));
      default -> throw unsupported(constant);
    };
  }

  /** Only 64-bit addresses are the same in each address space; null has a value in all. */
  private Expr cast(IrValue pointer, int to) {
    boolean isNarrow = AddressSpace.pointerBits(to) != Long.SIZE;
    if (AddressSpace.pointerBits(pointer.type().addressSpace()) == Long.SIZE) {
      if (isZero(pointer)) {
        return Expr.of(isNarrow && to != AddressSpace.CONSTANT_32_BIT ? -1 : 0);
      } else if (!isNarrow) {
        return expression(pointer);
      }
    }
    throw new InputError("cannot emit a cast of " + pointer + " to address space " + to);
  }

  private static long offset(IrConstant address) {
    IrType type = Objects.requireNonNull(address.elementType());
    long offset = 0;
    for (int i = 1; i < address.operands().size(); i++) {
      if (!(address.operands().get(i) instanceof IrConstant index)
          || index.kind() == IrConstant.Kind.EXPRESSION) {
        throw unsupported(address);
      }
      long number = index.kind() == IrConstant.Kind.INTEGER ? index.bits().longValue() : 0;
      if (i > 1 && type.kind() == IrType.Kind.STRUCT) {
        offset += type.memberOffset((int) number);
        type = type.members().get((int) number);
      } else {
        type = i > 1 ? type.element() : type;
        offset += number * type.allocationSize();
      }
    }
    return offset;
  }

  private static InputError unsupported(IrConstant constant) {
    return new InputError("Unsupported expression in static initializer: " + constant);
  }
}
