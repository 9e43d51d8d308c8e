package dev.wavesmith.machine.text;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.FunctionInfo.Argument;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.PreloadedValue;
import java.util.Map;

/** The registers in which a calling convention always passes the preloaded values. */
final class FixedArguments {
  private static final int WORKITEM_ID_BITS = 10;
  private static final int WORKITEM_ID_MASK = (1 << WORKITEM_ID_BITS) - 1;

  private FixedArguments() {}

  static void assign(MachineFunction function) {
    Map<PreloadedValue, Argument> arguments = function.info().arguments;
    CallingConvention convention = function.ir().callingConvention();
    Target target = function.target();
    boolean architected = target.has(Feature.ARCHITECTED_FLAT_SCRATCH);
    if (convention.isChain()) {
      arguments.put(PreloadedValue.PRIVATE_SEGMENT_BUFFER, sgprs(48, 4));
    } else if (convention.isEntry()) {
      boolean merged =
          convention == CallingConvention.AMDGPU_HS || convention == CallingConvention.AMDGPU_GS;
      if (merged && target.has(Feature.MERGED_SHADERS) && !architected) {
        arguments.put(PreloadedValue.PRIVATE_SEGMENT_WAVE_BYTE_OFFSET, sgprs(5, 1));
      }
    } else if (!convention.isGraphics()) {
      ofCallableFunction(arguments);
    } else if (!architected && !target.has(Feature.ENABLE_FLAT_SCRATCH)) {
      arguments.put(PreloadedValue.PRIVATE_SEGMENT_BUFFER, sgprs(0, 4));
    }
  }

  private static void ofCallableFunction(Map<PreloadedValue, Argument> arguments) {
    arguments.put(PreloadedValue.PRIVATE_SEGMENT_BUFFER, sgprs(0, 4));
    arguments.put(PreloadedValue.DISPATCH_PTR, sgprs(4, 2));
    arguments.put(PreloadedValue.QUEUE_PTR, sgprs(6, 2));
    arguments.put(PreloadedValue.IMPLICIT_ARG_PTR, sgprs(8, 2));
    arguments.put(PreloadedValue.DISPATCH_ID, sgprs(10, 2));
    arguments.put(PreloadedValue.WORKGROUP_ID_X, sgprs(12, 1));
    arguments.put(PreloadedValue.WORKGROUP_ID_Y, sgprs(13, 1));
    arguments.put(PreloadedValue.WORKGROUP_ID_Z, sgprs(14, 1));
    arguments.put(PreloadedValue.LDS_KERNEL_ID, sgprs(15, 1));
    arguments.put(PreloadedValue.WORKITEM_ID_X, workItemId(0));
    arguments.put(PreloadedValue.WORKITEM_ID_Y, workItemId(1));
    arguments.put(PreloadedValue.WORKITEM_ID_Z, workItemId(2));
  }

  private static Argument sgprs(int first, int count) {
    return new Argument(PhysicalRegister.of(RegisterFile.SGPR, first, count), 0, -1);
  }

  private static Argument workItemId(int dimension) {
    return new Argument(
        PhysicalRegister.of(RegisterFile.VGPR, 31, 1),
        0,
        WORKITEM_ID_MASK << (dimension * WORKITEM_ID_BITS));
  }
}
