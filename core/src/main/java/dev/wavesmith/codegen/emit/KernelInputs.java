package dev.wavesmith.codegen.emit;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.PreloadedValue;
import dev.wavesmith.source.Sizes;
import java.util.ArrayList;
import java.util.List;

/** What the hardware and the runtime must hand to an entry function, by its IR declaration. */
final class KernelInputs {
  private final IrFunction function;
  private final Target target;
  private final CallingConvention convention;
  private final Triple triple;

  KernelInputs(MachineFunction machineFunction) {
    function = machineFunction.ir();
    target = machineFunction.target();
    convention = function.callingConvention();
    triple = target.triple();
  }

  /** Whether the function lacks the attribute {@code amdgpu-no-WHAT}. */
  boolean mayUse(String what) {
    return !function.attributes().has("amdgpu-no-" + what);
  }

  boolean has(PreloadedValue value) {
    boolean isCompute = !convention.isGraphics();
    boolean hasRuntime =
        triple.os() == Triple.Os.AMDHSA
            || (triple.os() == Triple.Os.MESA3D && !convention.isShader());
    boolean architected = target.has(Feature.ARCHITECTED_FLAT_SCRATCH);
    boolean flatStack =
        architected
            || (target.has(Feature.ENABLE_FLAT_SCRATCH) && target.has(Feature.FLAT_SCRATCH_INSTS));
    return switch (value) {
      case PRIVATE_SEGMENT_BUFFER -> hasRuntime && !flatStack;
      case DISPATCH_PTR -> isCompute && mayUse("dispatch-ptr");
      case QUEUE_PTR -> isCompute && mayUse("queue-ptr");
      case DISPATCH_ID -> isCompute && mayUse("dispatch-id");
      case KERNARG_SEGMENT_PTR ->
          convention.isKernel() && (!function.arguments().isEmpty() || mayUse("implicitarg-ptr"));
      case FLAT_SCRATCH_INIT ->
          target.has(Feature.FLAT_ADDRESS_SPACE)
              && convention.isEntry()
              && !architected
              && (flatStack || (hasRuntime && isCompute && mayUse("flat-scratch-init")));
      case WORKGROUP_ID_X -> convention.isKernel() || hasWorkgroupId("x");
      case WORKGROUP_ID_Y -> hasWorkgroupId("y");
      case WORKGROUP_ID_Z -> hasWorkgroupId("z");
      case WORKITEM_ID_Y -> isCompute && mayUse("workitem-id-y") && requiredSize(1) != 1;
      case WORKITEM_ID_Z -> isCompute && mayUse("workitem-id-z") && requiredSize(2) != 1;
      default -> false;
    };
  }

  private boolean hasWorkgroupId(String axis) {
    boolean isGiven =
        !convention.isGraphics()
            || (convention == CallingConvention.AMDGPU_CS && target.has(Feature.ARCHITECTED_SGPRS));
    return isGiven && (mayUse("workgroup-id-" + axis) || mayUse("cluster-id-" + axis));
  }

  /** The workgroup's size along an axis, or 0 if it is not fixed. */
  private long requiredSize(int axis) {
    Metadata sizes = function.metadata("reqd_work_group_size");
    if (sizes != null && sizes.operands().size() == 3) {
      return sizes.operands().get(axis).integer(0);
    }
    return function.attributes().integer("amdgpu-flat-work-group-size", 1, 0) == 1 ? 1 : 0;
  }

  /** The type of an argument as it lies in the argument segment. */
  static IrType storedType(LocalValue argument) {
    IrType pointee = argument.attributes().has("byref") ? argument.attributes().pointee() : null;
    return pointee != null ? pointee : argument.type();
  }

  static long alignment(LocalValue argument) {
    long usual = storedType(argument).alignment();
    return argument.attributes().has("byref")
        ? argument.attributes().integer("align", usual)
        : usual;
  }

  /**
   * The arguments that the program declares, without hidden ones that were added to preload them.
   */
  List<LocalValue> explicitArguments() {
    List<LocalValue> arguments = new ArrayList<>();
    for (LocalValue argument : function.arguments()) {
      if (!argument.attributes().has("amdgpu-hidden-argument")) {
        arguments.add(argument);
      }
    }
    return arguments;
  }

  long argumentAlignment(int codeObjectVersion) {
    long most = hiddenArgumentBytes(codeObjectVersion) > 0 ? Long.BYTES : Integer.BYTES;
    for (LocalValue argument : explicitArguments()) {
      most = Math.max(most, alignment(argument));
    }
    return most;
  }

  long hiddenArgumentBytes(int codeObjectVersion) {
    if (!mayUse("implicitarg-ptr")) {
      return 0;
    }
    long usual = codeObjectVersion >= 5 ? 256 : 56;
    return triple.os() == Triple.Os.MESA3D
        ? 16
        : function.attributes().integer("amdgpu-implicitarg-num-bytes", usual);
  }

  /** The size of the argument segment. */
  long argumentBytes(int codeObjectVersion) {
    if (!convention.isKernel()) {
      return 0;
    }
    long explicit = 0;
    for (LocalValue argument : explicitArguments()) {
      explicit =
          Sizes.alignUp(explicit, alignment(argument)) + storedType(argument).allocationSize();
    }
    long hidden = hiddenArgumentBytes(codeObjectVersion);
    long end =
        hidden == 0
            ? explicit + triple.firstArgumentOffset()
            : Sizes.alignUp(explicit, triple.os() == Triple.Os.AMDHSA ? Long.BYTES : Integer.BYTES)
                + hidden;
    return Sizes.alignUp(end, Integer.BYTES);
  }
}
