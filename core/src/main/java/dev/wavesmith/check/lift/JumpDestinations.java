package dev.wavesmith.check.lift;

import dev.wavesmith.disasm.Branches;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.object.elf.ElfRelocation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out where a jump through registers goes, by running the scalar arithmetic that follows an
 * {@code s_getpc_b64}. It borrows the lifter's decoder, and so spoils the last instruction.
 */
final class JumpDestinations {
  private static final int MAX_STEPS = 64;
  private static final long WORD = 0xffffffffL;
  private static final int SCC = Register.SRC_SCC;

  private final InstructionLifter reader;
  private final Instruction instruction;
  private final Program program;
  private final Map<Address, Address> destinations = new HashMap<>();

  /** The {@code s_getpc_b64} whose results have not been followed yet. */
  private final Deque<Address> unread = new ArrayDeque<>();

  /** The single registers whose values are known. */
  private final Map<Integer, Long> values = new HashMap<>();

  JumpDestinations(InstructionLifter reader, Program program) {
    this.reader = reader;
    this.instruction = reader.decoded;
    this.program = program;
  }

  void addStart(Code code, int offset) {
    unread.add(new Address(code, offset));
  }

  /** Where the jump or the call at an offset goes, if that is known. */
  @Nullable Address destination(Code code, int offset) {
    while (!unread.isEmpty()) {
      Address start = unread.remove();
      values.clear();
      run(start.code(), start.offset());
    }
    return destinations.get(new Address(code, offset));
  }

  private void run(Code code, int start) {
    int relocatedAt = -1;
    int at = start;
    for (int step = 0; step < MAX_STEPS && at >= 0 && at < code.size; step++) {
      int size = reader.read(code, at);
      if (size == 0) {
        return;
      }
      String operation = instruction.form().operation();
      if (operation.equals("s_setpc_b64") || operation.equals("s_swappc_b64")) {
        Long destination = wide(Role.SRC0);
        Address address = destination == null ? null : resolve(code, destination, relocatedAt);
        if (address != null) {
          destinations.put(new Address(code, at), address);
        }
        return;
      } else if (Branches.isBranch(instruction)) {
        Long scc = values.get(SCC);
        if (scc == null || !operation.startsWith("s_cbranch_scc")) {
          return;
        }
        at =
            operation.endsWith(scc.toString()) ? (int) Branches.target(instruction, at) : at + size;
      } else if (operation.startsWith("s_endpgm")) {
        return;
      } else {
        if (relocatedAt < 0 && size > Integer.BYTES && code.relocated.get(at + Integer.BYTES)) {
          relocatedAt = at + Integer.BYTES;
        }
        at += size;
        execute(operation, at);
      }
    }
  }

  /** A relocated literal has counted as zero, and holds the distance from itself to a symbol. */
  private @Nullable Address resolve(Code code, long value, int relocatedAt) {
    ElfRelocation relocation = code.relocations.get(relocatedAt);
    if (relocation == null) {
      return program.addressAt(code, value);
    }
    boolean isDistance =
        relocation.type() == RelocationType.REL32_LO.number()
            || relocation.type() == RelocationType.REL64.number();
    return isDistance
        ? program.addressOf(relocation, relocation.addend() + value - relocatedAt)
        : null;
  }

  private void execute(String operation, int next) {
    int result = instruction.register(instruction.form().has(Role.SDST) ? Role.SDST : Role.VDST);
    Long first = value(Role.SRC0);
    Long second = instruction.form().has(Role.SRC1) ? value(Role.SRC1) : Long.valueOf(0);
    Long firstPair = wide(Role.SRC0);
    Long secondPair = wide(Role.SRC1);
    Long carry = values.get(SCC);
    forget(result);
    forget(instruction.register(Role.SDATA));
    Format format = instruction.form().format;
    if (format.isScalarAlu() && format != Format.SOPP && !operation.startsWith("s_mov")) {
      values.remove(SCC);
    }
    if (operation.equals("s_getpc_b64")) {
      setPair(result, next);
    } else if (operation.equals("s_add_u64") && firstPair != null && secondPair != null) {
      setPair(result, firstPair + secondPair);
    } else if (first != null && second != null) {
      compute(operation, result, first, second, carry);
    }
  }

  private void compute(
      String operation, int result, long first, long second, @Nullable Long carry) {
    switch (operation) {
      case "s_mov_b32", "s_add_i32" -> values.put(result, (first + second) & WORD);
      case "s_abs_i32" -> values.put(result, Math.abs((long) (int) first));
      case "s_sext_i32_i16" -> values.put(result, (short) first & WORD);
      case "s_cmp_ge_i32" -> values.put(SCC, (int) first >= (int) second ? 1L : 0L);
      case "s_add_u32" -> setWithCarry(result, first + second);
      case "s_sub_u32" -> setWithCarry(result, first - second);
      case "s_addc_u32", "s_subb_u32" -> {
        if (carry != null) {
          boolean adds = operation.equals("s_addc_u32");
          setWithCarry(result, adds ? first + second + carry : first - second - carry);
        }
      }
      default -> {}
    }
  }

  private void setWithCarry(int register, long value) {
    values.put(register, value & WORD);
    values.put(SCC, value >>> Integer.SIZE & 1);
  }

  private void setPair(int pair, long value) {
    values.put(Register.part(pair, 0), value & WORD);
    values.put(Register.part(pair, 1), value >>> Integer.SIZE);
  }

  private void forget(int register) {
    for (int i = 0; i < Register.dwords(register); i++) {
      values.remove(Register.part(register, i));
    }
  }

  private @Nullable Long value(Role role) {
    if (instruction.kind(role) == Instruction.REGISTER) {
      return values.get(instruction.register(role));
    }
    return instruction.kind(role) == Instruction.ABSENT ? null : instruction.get(role) & WORD;
  }

  private @Nullable Long wide(Role role) {
    int pair = instruction.register(role);
    if (pair == Register.NONE) {
      return instruction.kind(role) == Instruction.ABSENT ? null : instruction.get(role);
    }
    Long low = values.get(Register.part(pair, 0));
    Long high = values.get(Register.part(pair, 1));
    return low == null || high == null ? null : high << Integer.SIZE | low;
  }
}
