package dev.wavesmith.lift;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * How many registers of one file a routine needs, and the first instruction that needs them all.
 * That may lie in a callee.
 */
public record RegisterUse(int count, @Nullable Place place) {
  private record CountIn(RegisterFile file) implements ToLongFunction<MachineInstruction> {
    @Override
    public long applyAsLong(MachineInstruction instruction) {
      int count = 0;
      for (int i = 0; i < instruction.operandCount(); i++) {
        PhysicalRegister register = instruction.operand(i).physical();
        if (register != null && register.file() == file) {
          count = Math.max(count, register.index() + register.dwords());
        }
      }
      return count;
    }
  }

  /** The use of the numbered files in all that the routine is known to {@link Reach}. */
  public static Map<RegisterFile, RegisterUse> of(Lifted lifted) {
    Map<RegisterFile, RegisterUse> uses = inOwnCode(lifted);
    for (Map.Entry<RegisterFile, RegisterUse> use : uses.entrySet()) {
      if (!lifted.links.isEmpty() && use.getKey() != RegisterFile.SPECIAL) {
        Reach.Peak beyond = Reach.beyond(lifted, new CountIn(use.getKey()));
        if (beyond.value() > use.getValue().count) {
          use.setValue(new RegisterUse((int) beyond.value(), beyond.place()));
        }
      }
    }
    return uses;
  }

  /** One walk serves all files, since most routines reach nothing else and some are huge. */
  private static Map<RegisterFile, RegisterUse> inOwnCode(Lifted lifted) {
    Map<RegisterFile, RegisterUse> uses = new EnumMap<>(RegisterFile.class);
    for (RegisterFile file : RegisterFile.values()) {
      uses.put(file, new RegisterUse(0, null));
    }
    for (MachineBlock block : lifted.function().blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount() && !lifted.isGuessed(at); i++) {
          PhysicalRegister register = at.operand(i).physical();
          if (register != null && register.file() != RegisterFile.SPECIAL) {
            int count = register.index() + register.dwords();
            if (count > Objects.requireNonNull(uses.get(register.file())).count) {
              uses.put(register.file(), new RegisterUse(count, lifted.place(at)));
            }
          }
        }
      }
    }
    return uses;
  }
}
