package dev.wavesmith.object.descriptor;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Operator;
import dev.wavesmith.mc.Output;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An {@code amd_kernel_code_t} header in the making. */
public final class KernelCode {
  public static final int SIZE = 256;

  private static final int DEFAULT_ALIGNMENT_LOG2 = 4;

  private final byte[] bytes = new byte[SIZE];

  /** The two registers by offset, once a field has made them expressions. */
  private final Map<Integer, Expr> registers = new HashMap<>();

  private final Map<KernelCodeField, Expr> symbolic = new EnumMap<>(KernelCodeField.class);

  public KernelCode(Target target) {
    set(KernelCodeField.AMD_CODE_VERSION_MAJOR, 1);
    set(KernelCodeField.AMD_CODE_VERSION_MINOR, 2);
    set(KernelCodeField.AMD_MACHINE_KIND, 1);
    set(KernelCodeField.AMD_MACHINE_VERSION_MAJOR, target.gpu().major());
    set(KernelCodeField.AMD_MACHINE_VERSION_MINOR, target.gpu().minor());
    set(KernelCodeField.AMD_MACHINE_VERSION_STEPPING, target.gpu().stepping());
    set(KernelCodeField.KERNEL_CODE_ENTRY_BYTE_OFFSET, SIZE);
    set(KernelCodeField.WAVEFRONT_SIZE, Integer.numberOfTrailingZeros(target.waveSize()));
    set(KernelCodeField.CALL_CONVENTION, -1);
    set(KernelCodeField.KERNARG_SEGMENT_ALIGNMENT, DEFAULT_ALIGNMENT_LOG2);
    set(KernelCodeField.GROUP_SEGMENT_ALIGNMENT, DEFAULT_ALIGNMENT_LOG2);
    set(KernelCodeField.PRIVATE_SEGMENT_ALIGNMENT, DEFAULT_ALIGNMENT_LOG2);
    if (target.isAtLeast(Generation.GFX10)) {
      set(KernelCodeField.ENABLE_WAVEFRONT_SIZE32, target.isWave32() ? 1 : 0);
      set(KernelCodeField.ENABLE_WGP_MODE, target.has(Feature.CUMODE) ? 0 : 1);
      set(KernelCodeField.ENABLE_MEM_ORDERED, 1);
      set(KernelCodeField.ENABLE_FWD_PROGRESS, 1);
    }
  }

  /** Starts COMPUTE_PGM_RSRC2 with every bit set, as LLVM 22 does by mistake from gfx10 on. */
  public void fillRsrc2() {
    Bytes.put(bytes, Word.RSRC2.offset(), Word.RSRC2.size(), -1);
  }

  public void setProgramRegisters(long first, long second) {
    Bytes.put(bytes, Word.RSRC1.offset(), Word.RSRC1.size(), first);
    Bytes.put(bytes, Word.RSRC2.offset(), Word.RSRC2.size(), second);
  }

  /** Sets a field to the low bits of a number. */
  public void set(KernelCodeField field, long value) {
    set(field, Expr.of(value));
  }

  /** Sets a field; to an expression only if it {@link KernelCodeField#mayBeSymbolic}. */
  public void set(KernelCodeField field, Expr value) {
    long mask = field.limit() << field.shift;
    boolean isNumber = value instanceof Expr.Constant;
    if (field.isInRegister()) {
      Expr cleared = Expr.binary(register(field.offset), Operator.AND, Expr.of(~mask));
      if (!isNumber || registers.containsKey(field.offset)) {
        registers.put(field.offset, Expr.binary(cleared, Operator.OR, placed(field, value)));
        return;
      }
    } else if (isNumber) {
      symbolic.remove(field);
    } else {
      symbolic.put(field, value);
    }
    long bits = value instanceof Expr.Constant number ? number.value << field.shift & mask : 0;
    long others = Bytes.get(bytes, field.offset, field.size) & ~mask;
    Bytes.put(bytes, field.offset, field.size, others | bits);
  }

  public Expr value(KernelCodeField field) {
    if (registers.containsKey(field.offset)) {
      Expr shifted =
          Expr.binary(register(field.offset), Operator.SHIFT_RIGHT, Expr.of(field.shift));
      return Expr.binary(shifted, Operator.AND, Expr.of(field.limit()));
    }
    long bits = Bytes.get(bytes, field.offset, field.size) >>> field.shift & field.limit();
    boolean signedWord = field.isSigned() && field.size == Integer.BYTES;
    return symbolic.getOrDefault(field, Expr.of(signedWord ? (int) bits : bits));
  }

  public void writeBytes(Output output, @Nullable Span span) {
    int written = 0;
    for (KernelCodeField field : KernelCodeField.values()) {
      Expr value = symbolicInteger(field);
      if (value != null && field.offset >= written) {
        output.bytes(Arrays.copyOfRange(bytes, written, field.offset));
        output.value(value, field.size, span);
        written = field.offset + field.size;
      }
    }
    output.bytes(Arrays.copyOfRange(bytes, written, SIZE));
  }

  public void print(Limits limits, TextBuffer out) {
    Simplifier simplifier = new Simplifier(limits);
    out.append("\t.amd_kernel_code_t\n");
    for (KernelCodeField field : KernelCodeField.values()) {
      out.append("\t\t").append(field.key()).append(" = ");
      Expr value = simplifier.simplify(value(field));
      if (value instanceof Expr.Constant number && field.size == Long.BYTES && !field.isSigned()) {
        out.unsignedDecimal(number.value);
      } else {
        value.print(out);
      }
      out.append('\n');
    }
    out.append("\t.end_amd_kernel_code_t\n");
  }

  /** The whole integer that holds a field, if that field makes it an expression. */
  private @Nullable Expr symbolicInteger(KernelCodeField field) {
    Expr value = symbolic.get(field);
    if (value == null) {
      return registers.get(field.offset);
    }
    Expr others = Expr.of(Bytes.get(bytes, field.offset, field.size));
    return field.shift == 0 ? value : Expr.binary(others, Operator.OR, placed(field, value));
  }

  private Expr register(int offset) {
    return registers.getOrDefault(offset, Expr.of(Bytes.get(bytes, offset, Integer.BYTES)));
  }

  private static Expr placed(KernelCodeField field, Expr value) {
    Expr masked = Expr.binary(value, Operator.AND, Expr.of(field.limit()));
    return Expr.binary(masked, Operator.SHIFT_LEFT, Expr.of(field.shift));
  }
}
