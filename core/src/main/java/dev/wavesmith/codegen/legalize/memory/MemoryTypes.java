package dev.wavesmith.codegen.legalize.memory;

import static dev.wavesmith.isa.opcode.Op.G_EXTRACT_VECTOR_ELT;
import static dev.wavesmith.machine.build.Types.S128;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.V4S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import java.util.ArrayList;
import java.util.List;

/** The types in which values travel to and from memory. */
public final class MemoryTypes {
  public static final PassFlag<Boolean> ANY_WIDE_TYPE =
      PassFlag.ofSwitch(
          "amdgpu-global-isel-new-legality",
          false,
          "Load and store wide values in their own type, not as dwords");

  private MemoryTypes() {}

  /** Whether this is a buffer resource, or a vector of them. No instruction takes one as it is. */
  public static boolean isResource(LowLevelType type) {
    return type.addressSpace() == AddressSpace.BUFFER_RESOURCE;
  }

  /** Above 64 bits only vectors of 32-bit or 64-bit numbers are accessed, and none of pointers. */
  static boolean mustBeDwords(PassContext context, LowLevelType type) {
    boolean isPlainVector =
        type.isVector() && (type.elementBits() == 32 || type.elementBits() == 64);
    boolean holdsPointers = type.isVector() && type.isPointerOrPointerVector();
    return (holdsPointers || (type.bits() > 64 && !isPlainVector))
        && !isResource(type)
        && !context.get(ANY_WIDE_TYPE);
  }

  /** Whether the value should be accessed {@linkplain Types#asDwords as dwords}. */
  public static boolean prefersDwords(
      PassContext context, Target target, LowLevelType type, LowLevelType inMemory) {
    int bits = type.bits();
    if (bits != inMemory.bits()) {
      return type.isVector() && bits <= 32;
    }
    boolean hasOddElements =
        type.isVector() && type.elementBits() != 16 && type.elementBits() % 32 != 0;
    return (mustBeDwords(context, type) && Types.isRegisterType(target, type))
        || (hasOddElements
            && (!inMemory.isVector() || inMemory.equals(type))
            && (bits <= 32 || Types.isRegisterSize(target, bits)));
  }

  /** The type with its elements, or a scalar's bits, rounded up to a power of two. */
  public static LowLevelType roundedUp(LowLevelType type) {
    return type.isVector()
        ? type.withCount(Types.ceilPowerOfTwo(type.count()))
        : LowLevelType.scalar(Types.ceilPowerOfTwo(type.bits()));
  }

  /** Has an instruction take a source that holds resources as dwords. */
  public static void passResourceAsDwords(Builder b, MachineInstruction mi, int index) {
    if (isResource(mi.type(index))) {
      b.setRegister(mi, index, resourceAsDwords(b, mi.reg(index)));
    }
  }

  public static VirtualRegister resourceAsDwords(Builder b, VirtualRegister resource) {
    LowLevelType type = resource.genericType();
    return type.isVector()
        ? b.bitcast(Types.asDwords(type), b.ptrToInt(type.withElement(S128), resource))
        : b.merge(V4S32, b.unmerge(S32, resource));
  }

  /** Has an instruction give its result, which holds resources, as dwords. */
  public static void receiveResourceAsDwords(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    VirtualRegister dwords = b.newRegister(Types.asDwords(type));
    b.moveAfter(mi);
    if (type.isVector()) {
      b.intToPtr(mi.reg(0), b.bitcast(type.withElement(S128), dwords));
    } else {
      List<VirtualRegister> parts = new ArrayList<>();
      for (int i = 0; i < V4S32.count(); i++) {
        parts.add(b.op(G_EXTRACT_VECTOR_ELT, S32, dwords, b.constant(S32, i)));
      }
      b.merge(mi.reg(0), parts);
    }
    b.setRegister(mi, 0, dwords);
    b.moveBefore(mi);
  }
}
