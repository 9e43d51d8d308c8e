package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Effect.Kind;
import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.disasm.scalar.Value.Argument;
import dev.wavesmith.disasm.scalar.Value.Constant;
import dev.wavesmith.disasm.scalar.Value.Opaque;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the addresses of one routine's jumps, calls and accesses to memory are on all its paths.
 * Each question names an instruction by its offset, and gives null if the answer is not known.
 */
public final class RegisterValues {
  private static final List<Role> OF_JUMPS = List.of(Role.SRC0);
  private static final List<Role> OF_ACCESSES =
      List.of(Role.SBASE, Role.SOFFSET, Role.SADDR, Role.ADDR);

  private final Map<Long, Values> seen = new HashMap<>();

  private RegisterValues() {}

  /** Runs the routine that starts at {@code entry} and ends at the offset {@code end}. */
  public static RegisterValues of(Reader reader, Location entry, long end) {
    RegisterValues values = new RegisterValues();
    Ledger ledger = new Ledger(reader.image);
    Sums sums = new Sums(reader.image, ledger, null);
    Walk walk = new Walk(reader, ledger, sums, entry, end, values.new Recorder());
    walk.enter(entry.offset());
    for (long at = walk.nextUncovered(entry.offset()); at < end; at = walk.nextUncovered(at + 4)) {
      if (reader.isGetPc(new Location(entry.section(), at))) {
        walk.guess(at);
      }
    }
    return values;
  }

  /** Where an {@code s_setpc_b64} or an {@code s_swappc_b64} goes. */
  public @Nullable Location destination(int offset) {
    return only(offset, Role.SRC0) instanceof Address address ? address.location() : null;
  }

  /** The number in the {@code SOFFSET} or the {@code ADDR} of an access. */
  public @Nullable Integer constant(int offset, Role role) {
    return only(offset, role) instanceof Constant constant ? constant.number() : null;
  }

  /**
   * The {@code SBASE} or the {@code SADDR} of an access, if it is the pointer that a pair of SGPRs
   * held at the entry, plus a number.
   */
  public @Nullable Argument argument(int offset, Role role) {
    return only(offset, role) instanceof Argument argument ? argument : null;
  }

  private @Nullable Value only(int offset, Role role) {
    return seen.getOrDefault(key(offset, role), Values.UNKNOWN).only();
  }

  private static long key(long offset, Role role) {
    return offset * Role.COUNT + role.ordinal();
  }

  private final class Recorder implements Walk.Observer {
    @Override
    public void see(Operands operands) {
      Kind kind = operands.effect().kind;
      if (kind == Kind.JUMP || kind == Kind.CALL) {
        record(operands, OF_JUMPS);
      } else if (operands.instruction().form().format.isMemory()) {
        record(operands, OF_ACCESSES);
      }
    }

    private void record(Operands operands, List<Role> roles) {
      for (Role role : roles) {
        if (operands.instruction().form().has(role)) {
          long key = key(operands.here().offset(), role);
          Values all = seen.getOrDefault(key, Values.NONE);
          for (Value value : operands.read(role, 0)) {
            all = all.with(withoutHistory(value, operands, role));
          }
          seen.put(key, all);
        }
      }
    }

    /** Paths that come to the same value in different ways agree. */
    private Value withoutHistory(Value value, Operands operands, Role role) {
      if (value instanceof Address address) {
        return Address.of(address.location());
      } else if (value instanceof Constant constant) {
        return new Constant(constant.number(), List.of());
      }
      return value instanceof Argument low
              && Register.dwords(operands.register(role)) == 2
              && Interpreter.isUpperHalf(operands.read(role, 1).only(), low)
          ? value
          : Opaque.UNKNOWN;
    }
  }
}
