package dev.wavesmith.object.descriptor;

import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Operator;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Specifier;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.object.descriptor.DescriptorBuilder.RawBits;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Writes a finished descriptor, as bytes or as its block of directives. */
public final class DescriptorWriter {
  /** The directive, ours alone, for bits that no other one covers: an offset, a mask, a value. */
  public static final String RAW_BITS = ".wavesmith_bits";

  private DescriptorWriter() {}

  /** Defines the descriptor's symbol, which is as visible as the kernel's, and writes its bytes. */
  public static void writeBytes(
      Symbol kernel, DescriptorBuilder descriptor, Output output, @Nullable Span span) {
    Symbol own = output.symbols().get(kernel.name() + KernelDescriptor.SYMBOL_SUFFIX);
    output.describe(own, kernel.binding(), Elf.STT_OBJECT, kernel.visibility());
    output.size(own, Expr.of(KernelDescriptor.SIZE), span);
    if (kernel.visibility() == Elf.STV_DEFAULT) {
      // The distance to the code must not depend on the loader.
      output.describe(kernel, -1, -1, Elf.STV_PROTECTED);
    }
    output.label(own, span);
    KernelDescriptor constants = descriptor.constantPart();
    Expr[] symbolic = new Expr[KernelDescriptor.SIZE];
    for (Word word : Word.values()) {
      if (!(descriptor.word(word) instanceof Expr.Constant)) {
        symbolic[word.offset()] = withRawBits(descriptor, word);
      }
    }
    for (int offset = 0; offset < KernelDescriptor.SIZE; ) {
      int size = offset == KernelDescriptor.ENTRY_OFFSET ? 8 : 4;
      size = offset >= Word.PROPERTIES.offset() ? 2 : size;
      if (offset == KernelDescriptor.ENTRY_OFFSET) {
        Expr entry = Expr.of(kernel, Specifier.REL64);
        output.value(Expr.binary(entry, Operator.SUBTRACT, Expr.of(own)), size, span);
      } else if (symbolic[offset] != null) {
        output.value(symbolic[offset], size, span);
      } else {
        output.integer(constants.integerAt(offset, size), size);
      }
      offset += size;
    }
  }

  private static Expr withRawBits(DescriptorBuilder descriptor, Word word) {
    Expr value = descriptor.word(word);
    for (RawBits raw : descriptor.rawBits()) {
      if (raw.offset() == word.offset()) {
        long whole = -1L >>> (Long.SIZE - Byte.SIZE * word.size());
        value = Expr.binary(value, Operator.AND, Expr.of(~raw.mask()));
        value = Expr.binary(value, Operator.OR, Expr.of(raw.value() & whole));
      }
    }
    return value;
  }

  /** Appends the block with every directive that the target and the version have, as LLVM does. */
  public static void print(
      String kernel, DescriptorBuilder descriptor, int version, Limits limits, TextBuffer out) {
    Simplifier simplifier = new Simplifier(limits);
    out.append("\t.amdhsa_kernel ").append(kernel).append('\n');
    for (Field field : Field.values()) {
      if (isPrinted(field, descriptor.target(), version)) {
        out.append("\t\t").append(field.directive()).append(' ');
        simplifier.simplify(descriptor.value(field)).print(out);
        out.append('\n');
      }
    }
    for (RawBits raw : descriptor.rawBits()) {
      out.append("\t\t").append(RAW_BITS).append(' ').decimal(raw.offset());
      out.append(", 0x").hex(raw.mask()).append(", 0x").hex(raw.value()).append('\n');
    }
    out.append("\t.end_amdhsa_kernel\n");
  }

  static boolean isPrinted(Field field, Target target, int version) {
    if (field == Field.RESERVE_XNACK_MASK) {
      return version < 6 && target.xnack() != Target.Setting.UNSUPPORTED;
    }
    return field.existsOn(target) && (field != Field.USES_DYNAMIC_STACK || version >= 5);
  }
}
