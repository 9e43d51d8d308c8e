package dev.wavesmith.codegen.late.layout;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.InlineConstants;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.ValueType;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandKind;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InlineAssembly;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;
import java.util.Objects;

/** The bytes that an instruction will take, as far as they are known before it is encoded. */
final class CodeSize {
  private static final int DWORD = 4;

  private CodeSize() {}

  /** A bundle's header has no size; its members have theirs. */
  static long of(MachineInstruction instruction) {
    Target target = instruction.function().target();
    if (instruction.isInlineAssembly()) {
      return ofText(instruction.operand(InlineAssembly.TEXT_OPERAND).name(), target);
    }
    if (instruction.has(Trait.META) || instruction.is(Op.BUNDLE)) {
      return 0;
    }
    int size = ofEncoding(instruction.opcode(), target);
    if (instruction.has(Trait.FIXED_SIZE)) {
      boolean mayBePadded = instruction.has(Trait.BRANCH) && target.has(Feature.OFFSET_3F_BUG);
      return mayBePadded ? size + DWORD : size;
    }
    if (instruction.has(Trait.MIMG)) {
      int first = instruction.opcode().indexOf(OperandName.VADDR0);
      int addresses = first < 0 ? 1 : instruction.opcode().indexOf(OperandName.SRSRC) - first;
      return size + (long) DWORD * ((addresses + 2) / 4);
    }
    boolean isAlu = instruction.has(Trait.SALU) || instruction.has(Trait.VALU);
    return isAlu && !instruction.has(Trait.DPP) ? size + literal(instruction, target) : size;
  }

  /** The size without a literal. That of most memory instructions depends on the generation. */
  private static int ofEncoding(Opcode opcode, Target target) {
    if (opcode.has(Trait.FLAT) || MemoryAccess.isBuffer(opcode) || opcode.has(Trait.TENSOR_CNT)) {
      return (target.has(Feature.WIDE_MEMORY_ENCODING) ? 3 : 2) * DWORD;
    } else if (opcode.has(Trait.SMEM)) {
      boolean isShort = target.has(Feature.SMRD_ENCODING) && !opcode.suffix().endsWith("_ci");
      return (isShort ? 1 : 2) * DWORD;
    } else if (opcode.has(Trait.EXPORT)) {
      return 2 * DWORD;
    }
    boolean isInterpolation = opcode.has(Trait.LDSDIR) || opcode.has(Trait.VINTRP);
    return isInterpolation ? Math.max(opcode.size(), DWORD) : opcode.size();
  }

  private static int literal(MachineInstruction instruction, Target target) {
    Opcode opcode = instruction.opcode();
    for (int i = 0; i < Math.min(opcode.operandCount(), instruction.operandCount()); i++) {
      Operand operand = instruction.operand(i);
      OperandInfo info = opcode.operand(i);
      ValueType type = Objects.requireNonNullElse(info.valueType(), ValueType.B32);
      if (operand.isRegister() || !(info.kind().isSource() || info.kind() == OperandKind.LITERAL)) {
        continue;
      }
      boolean isInline =
          operand.isImmediate()
              && info.kind() != OperandKind.LITERAL
              && InlineConstants.code(
                      operand.immediate(), type, target.has(Feature.INV_2PI_INLINE_IMM))
                  != InlineConstants.NONE;
      if (!isInline) {
        boolean mayBeWide = type.bits == 64 && target.has(Feature.GFX1250_INSTS);
        return mayBeWide ? 2 * DWORD : DWORD;
      }
    }
    return 0;
  }

  /** Takes each statement for the longest instruction, and {@code .space} at its word. */
  private static long ofText(String text, Target target) {
    int longest = target.has(Feature.NSA_ENCODING) ? 20 : target.has(Feature.GFX950_INSTS) ? 16 : 8;
    longest = target.has(Feature.GFX1250_INSTS) ? 16 : longest;
    long size = 0;
    for (String line : text.lines().toList()) {
      String statement = line.replaceFirst(";.*", "").strip();
      if (statement.matches("\\.space\\s+\\d{1,9}")) {
        size += Long.parseLong(statement.substring(".space".length()).strip());
      } else if (!statement.isEmpty()) {
        size += longest;
      }
    }
    return size;
  }
}
