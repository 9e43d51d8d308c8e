package dev.wavesmith.machine.text;

import dev.wavesmith.ir.IrConstant;
import dev.wavesmith.ir.IrNames;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataSlots;
import dev.wavesmith.machine.AtomicOrdering;
import dev.wavesmith.machine.Frame;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MemoryBase;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.MemoryOperand.Annotations;
import dev.wavesmith.machine.MemoryOperand.Atomicity;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Prints memory operands. */
final class MemoryOperandPrinter {
  private static final int FIRST_QUALIFIER = Integer.numberOfTrailingZeros(MemoryOperand.VOLATILE);

  private final Frame frame;
  private final MetadataSlots slots;
  private final boolean sizesInBytes;
  private final TextBuffer out;

  MemoryOperandPrinter(Frame frame, MetadataSlots slots, Dialect dialect, TextBuffer out) {
    this.frame = frame;
    this.slots = slots;
    this.out = out;
    sizesInBytes = dialect.has(Dialect.Switch.MEMORY_SIZES_IN_BYTES);
  }

  void print(MemoryOperand access) {
    out.append('(');
    for (int bit = FIRST_QUALIFIER; access.flags() >> bit != 0; bit++) {
      if (access.has(1 << bit)) {
        out.append(MemoryOperandParser.FLAGS.get(bit)).append(' ');
      }
    }
    out.append(access.isLoad() ? "load " : "").append(access.isStore() ? "store " : "");
    atomicity(access.atomicity());
    size(access.type());
    if (access.base().kind() != MemoryBase.Kind.UNKNOWN || access.offset() != 0) {
      out.append(' ').append(MemoryOperandParser.preposition(access.flags())).append(' ');
      out.append(base(access.base())).append(OperandPrinter.offset(access.offset()));
    }
    if (access.size() != 0 && access.alignment() != access.size()) {
      out.append(", align ").unsignedDecimal(access.alignment());
    }
    if (access.alignment() != access.baseAlignment()) {
      out.append(", basealign ").unsignedDecimal(access.baseAlignment());
    }
    annotations(access.annotations());
    if (access.addressSpace() != 0) {
      out.append(", addrspace ").decimal(access.addressSpace());
    }
    out.append(')');
  }

  private void atomicity(Atomicity atomicity) {
    if (!atomicity.scope().isEmpty()) {
      out.append("syncscope(\"").append(IrNames.escape(atomicity.scope())).append("\") ");
    }
    if (atomicity.ordering() != AtomicOrdering.NOT_ATOMIC) {
      out.append(atomicity.ordering().keyword()).append(' ');
    }
    if (atomicity.failureOrdering() != AtomicOrdering.NOT_ATOMIC) {
      out.append(atomicity.failureOrdering().keyword()).append(' ');
    }
  }

  private void size(@Nullable LowLevelType type) {
    if (type == null) {
      out.append("unknown-size");
    } else if (sizesInBytes) {
      out.decimal(type.bytes());
    } else {
      out.append('(');
      OperandPrinter.type(type, out);
      out.append(')');
    }
  }

  private String base(MemoryBase base) {
    IrValue value = base.value();
    return switch (base.kind()) {
      case UNKNOWN -> "unknown-address";
      case IR_VALUE ->
          value instanceof IrConstant
              ? "`" + value.type() + " " + value + "`"
              : value instanceof LocalValue ? "%ir." + value : String.valueOf(value);
      case STACK_OBJECT -> FramePrinter.reference(frame, base.stackObject());
      case STACK -> "stack";
      case GOT -> "got";
      case JUMP_TABLE -> "jump-table";
      case CONSTANT_POOL -> "constant-pool";
      case CALL_ENTRY -> "call-entry " + (value != null ? value : "&" + IrNames.quote(base.name()));
      case CUSTOM -> "custom \"" + IrNames.escape(base.name()) + '"';
    };
  }

  private void annotations(Annotations annotations) {
    annotation(0, annotations.tbaa());
    annotation(1, annotations.aliasScope());
    annotation(2, annotations.noAlias());
    annotation(3, annotations.noAliasAddressSpace());
    annotation(4, annotations.range());
  }

  private void annotation(int kind, @Nullable Metadata node) {
    if (node != null) {
      out.append(", !")
          .append(MemoryOperandParser.ANNOTATIONS.get(kind))
          .append(' ')
          .append(slots.reference(node));
    }
  }
}
