package dev.wavesmith.codegen.legalize.intrinsic;

import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.isa.operand.Dpp;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import java.util.ArrayList;
import java.util.List;

/** Brings the operations that move values between lanes to pieces of one register. */
final class Lanes {
  private static final int DPP_CONTROL = 4;

  private Lanes() {}

  /** Whether this is a DPP move of the one kind that can move 64 bits at a time. */
  private static boolean movesPairs(Builder b, MachineInstruction mi) {
    if (mi.operand(1).intrinsic().id() != Amdgcn.UPDATE_DPP) {
      return false;
    }
    long control = mi.operand(DPP_CONTROL).immediate();
    return b.has(Feature.DPP_64BIT)
        && mi.type(0).bits() % 64 == 0
        && Dpp.suitsDoublePrecision(control);
  }

  /** The data are the sources that have the result's type by the {@link Signature}. */
  static void split(Builder b, MachineInstruction mi, String signature) {
    int bits = movesPairs(b, mi) ? 64 : 32;
    List<Integer> data = new ArrayList<>();
    for (int i = signature.indexOf('t'); i >= 0; i = signature.indexOf('t', i + 1)) {
      data.add(i);
    }
    LowLevelType type = mi.type(0);
    if (type.bits() == bits) {
      return;
    }
    List<List<VirtualRegister>> sources = new ArrayList<>();
    if (type.bits() < bits) {
      Unsupported.unless(type.isScalar());
      data.forEach(index -> sources.add(List.of(b.anyext(S32, mi.reg(index)))));
      b.trunc(mi.reg(0), repeat(b, mi, data, sources).get(0));
      return;
    }
    Unsupported.unless(type.bits() % bits == 0 && type.elementBits() >= 16);
    boolean keepsElements = type.isVector() && bits % type.elementBits() == 0;
    LowLevelType piece =
        keepsElements ? type.withCount(bits / type.elementBits()) : LowLevelType.scalar(bits);
    data.forEach(index -> sources.add(b.unmerge(piece, mi.reg(index))));
    List<VirtualRegister> results = repeat(b, mi, data, sources);
    if (type.isVector() && !keepsElements) {
      b.bitcast(mi.reg(0), b.merge(Types.asScalar(type), results));
    } else {
      b.merge(mi.reg(0), results);
    }
  }

  /** Calls the intrinsic on each piece of the data, with its other operands as they are. */
  private static List<VirtualRegister> repeat(
      Builder b, MachineInstruction mi, List<Integer> data, List<List<VirtualRegister>> sources) {
    List<VirtualRegister> results = new ArrayList<>();
    for (int piece = 0; piece < sources.get(0).size(); piece++) {
      MachineInstruction call =
          b.fresh(mi.opcode().id(), List.of(sources.get(0).get(piece).genericType()));
      for (int i = 1; i < mi.operandCount(); i++) {
        int source = data.indexOf(i);
        call.add(source < 0 ? mi.operand(i).copy() : Builder.use(sources.get(source).get(piece)));
      }
      results.add(call.reg(0));
    }
    return results;
  }
}
