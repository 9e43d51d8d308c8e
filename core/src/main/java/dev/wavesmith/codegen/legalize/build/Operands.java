package dev.wavesmith.codegen.legalize.build;

import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import dev.wavesmith.source.Dialect;
import java.util.List;

/**
 * Gives one operand of an instruction another type, and converts between the two. Change sources
 * first: changing a result {@linkplain Builder#stepForward steps} the builder forward.
 */
public final class Operands {
  /** The flags that promise something about values, which undefined high bits would break. */
  private static final int PROMISES =
      InstructionFlag.NO_UNSIGNED_WRAP.bit()
          | InstructionFlag.NO_SIGNED_WRAP.bit()
          | InstructionFlag.DISJOINT.bit()
          | InstructionFlag.NO_NANS.bit()
          | InstructionFlag.NO_INFS.bit();

  private Operands() {}

  /** Passes a source through a conversion, such as G_ANYEXT, G_TRUNC, G_FPEXT or G_BITCAST. */
  public static void convertSource(
      Builder b, MachineInstruction mi, int index, LowLevelType type, int conversion) {
    if (conversion == G_ANYEXT && b.has(NEWER_LOWERINGS)) {
      mi.setFlags(mi.flags() & ~PROMISES);
    }
    b.setRegister(mi, index, b.op(conversion, type, mi.reg(index)));
  }

  /** Computes a result in another type, from which the conversion gives the old one. */
  public static void convertResult(
      Builder b, MachineInstruction mi, int index, LowLevelType type, int conversion) {
    VirtualRegister computed = b.newRegister(type);
    b.stepForward();
    b.op(conversion, mi.reg(index), computed);
    b.setRegister(mi, index, computed);
  }

  /** Computes a result in a wider type, and truncates it. */
  public static void widenResult(Builder b, MachineInstruction mi, int index, LowLevelType type) {
    convertResult(b, mi, index, type, G_TRUNC);
  }

  /** Appends undefined elements to a source until it has {@code count}. */
  public static void padSource(Builder b, MachineInstruction mi, int index, int count) {
    b.setRegister(mi, index, Parts.pad(b, mi.type(index).withCount(count), mi.reg(index)));
  }

  /** Computes a result with {@code count} elements, and drops the extra ones. */
  public static void padResult(Builder b, MachineInstruction mi, int index, int count) {
    VirtualRegister computed = b.newRegister(mi.type(index).withCount(count));
    b.stepForward();
    if (b.has(Dialect.Switch.WIDEN_BY_CONCATENATING_UNDEF)) {
      LowLevelType type = computed.genericType();
      LowLevelType whole = Types.commonWhole(type, mi.type(index));
      List<VirtualRegister> parts = Parts.cover(b, whole, type, List.of(computed), G_ANYEXT);
      Parts.keepFirst(
          b, List.of(mi.reg(index)), parts.size() == 1 ? computed : b.merge(whole, parts));
    } else {
      Parts.trim(b, mi.reg(index), computed);
    }
    b.setRegister(mi, index, computed);
  }
}
