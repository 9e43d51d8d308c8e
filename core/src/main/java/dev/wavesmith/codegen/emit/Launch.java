package dev.wavesmith.codegen.emit;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.Occupancy;
import dev.wavesmith.machine.PreloadedValue;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Function;
import dev.wavesmith.object.descriptor.DescriptorBuilder;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.FieldError;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.descriptor.Word;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Sizes;
import java.util.Map;

/**
 * How the GPU must be set up to run a function: its register counts, scratch, LDS and modes. Each
 * runtime's description of the function is worded from this.
 */
final class Launch {

  private static final Map<PreloadedValue, Field> USER_SGPRS =
      Map.of(
          PreloadedValue.PRIVATE_SEGMENT_BUFFER, Field.USER_SGPR_PRIVATE_SEGMENT_BUFFER,
          PreloadedValue.DISPATCH_PTR, Field.USER_SGPR_DISPATCH_PTR,
          PreloadedValue.QUEUE_PTR, Field.USER_SGPR_QUEUE_PTR,
          PreloadedValue.KERNARG_SEGMENT_PTR, Field.USER_SGPR_KERNARG_SEGMENT_PTR,
          PreloadedValue.DISPATCH_ID, Field.USER_SGPR_DISPATCH_ID,
          PreloadedValue.FLAT_SCRATCH_INIT, Field.USER_SGPR_FLAT_SCRATCH_INIT);

  final MachineFunction function;
  final Target target;
  final KernelInputs inputs;
  final int codeObjectVersion;

  /** The registers in use; SGPRs with the reserved ones, and VGPRs with the AGPRs. */
  final long sgprs;

  final long vgprs;

  /** The registers to ask for, which may be more so as to hold the number of waves down. */
  final long allocatedSgprs;

  final long allocatedVgprs;

  private final ResourceUsage usage;
  private final long reservedSgprs;
  private final int userSgprs;

  Launch(MachineFunction function, ResourceUsage usage, int codeObjectVersion, Dialect dialect) {
    this.function = function;
    this.usage = usage;
    this.codeObjectVersion = codeObjectVersion;
    target = function.target();
    inputs = new KernelInputs(function);
    userSgprs =
        Math.max(
            function.info().userSgprs,
            dialect.has(Dialect.Switch.RECOVERED_COUNTS) ? sgprsBeforeWorkgroupId(function) : 0);
    long xnack = ElfIdentity.mayBeOn(target.xnack()) ? 1 : 0;
    reservedSgprs =
        Function.EXTRA_SGPRS.apply(target, uses(Resource.VCC), uses(Resource.FLAT_SCRATCH), xnack);
    FunctionInfo info = function.info();
    boolean isEntry = function.ir().callingConvention().isEntry();
    long numbered = Math.max(uses(Resource.SGPRS), isEntry ? info.waveDispatchSgprs : 0);
    long plain = Math.max(uses(Resource.VGPRS), isEntry ? info.waveDispatchVgprs : 0);
    boolean isFixed = isEntry && target.has(Feature.SGPR_INIT_BUG);
    sgprs = isFixed ? KernelDescriptor.SGPRS_WITH_INIT_BUG : numbered + reservedSgprs;
    vgprs = Function.TOTAL_VGPRS.apply(target, uses(Resource.AGPRS), plain);
    allocatedSgprs = isFixed ? sgprs : Math.max(Math.max(1, sgprs), Occupancy.sgprFloor(function));
    allocatedVgprs = Math.max(Math.max(1, vgprs), Occupancy.vgprFloor(function));
    if (isEntry) {
      requireAtMost("addressable scalar registers", numbered, target.gpu().addressableSgprs());
      requireAtMost("local memory", info.ldsSize, target.gpu().ldsBytes());
    }
  }

  private void requireAtMost(String what, long amount, long limit) {
    if (amount > limit) {
      throw new InputError(
          function.span,
          what
              + " ("
              + amount
              + ") exceeds limit ("
              + limit
              + ") in function '"
              + function.name()
              + "'");
    }
  }

  long uses(Resource resource) {
    return usage.total(function, resource);
  }

  boolean hasDynamicStack() {
    return uses(Resource.DYNAMIC_STACK) != 0 || uses(Resource.RECURSION) != 0;
  }

  /** A wave's scratch, in the units of the ring size registers. */
  long scratchBlocks() {
    int unit = target.gpu().scratchGranule();
    return Sizes.alignUp(uses(Resource.STACK_BYTES) * target.waveSize(), unit) / unit;
  }

  long ldsBlocks() {
    int unit = target.gpu().ldsEncodingGranule();
    return (function.info().ldsSize + unit - 1) / unit;
  }

  /** The kernel descriptor, whose words are also the compute registers of the other runtimes. */
  DescriptorBuilder descriptor(long codeBytes) {
    DescriptorBuilder descriptor = new DescriptorBuilder(target);
    try {
      setResources(descriptor);
      setInputs(descriptor);
      setModes(descriptor);
      set(descriptor, Field.INST_PREF_SIZE, Function.PREFETCH_LINES.apply(target, codeBytes));
      descriptor.finish();
      return target.triple().isHsa() ? descriptor.requireUserSgprsToExist() : descriptor;
    } catch (FieldError error) {
      throw new InputError(
          function.span, function.name() + " cannot be launched: " + error.getMessage());
    }
  }

  /**
   * The workgroup's id follows the user SGPRs. Only its place shows those that MIR does not list,
   * such as the padding that some gfx11 GPUs need.
   */
  private static int sgprsBeforeWorkgroupId(MachineFunction function) {
    FunctionInfo.Argument id = function.info().arguments.get(PreloadedValue.WORKGROUP_ID_X);
    PhysicalRegister register = id == null ? null : id.register();
    return register != null
            && register.file() == RegisterFile.SGPR
            && function.ir().callingConvention().isKernel()
            && !function.target().has(Feature.ARCHITECTED_SGPRS)
        ? register.index()
        : 0;
  }

  private void setResources(DescriptorBuilder descriptor) {
    descriptor
        .set(Field.GROUP_SEGMENT_FIXED_SIZE, function.info().ldsSize)
        .set(Field.PRIVATE_SEGMENT_FIXED_SIZE, uses(Resource.STACK_BYTES))
        .set(Field.KERNARG_SIZE, inputs.argumentBytes(codeObjectVersion))
        .set(Field.NEXT_FREE_VGPR, allocatedVgprs)
        .set(Field.NEXT_FREE_SGPR, allocatedSgprs - reservedSgprs)
        .set(Field.RESERVE_VCC, uses(Resource.VCC))
        .set(Field.RESERVE_FLAT_SCRATCH, uses(Resource.FLAT_SCRATCH));
    set(descriptor, Field.ACCUM_OFFSET, Sizes.alignUp(Math.max(1, uses(Resource.VGPRS)), 4));
    // The hardware hands out named barriers four at a time.
    set(descriptor, Field.NAMED_BARRIER_COUNT, Sizes.alignUp(uses(Resource.NAMED_BARRIERS), 4) / 4);
    // Version 4 has no directive for this bit, but llc sets it in an object all the same.
    set(descriptor, Field.USES_DYNAMIC_STACK, hasDynamicStack());
    boolean hasScratch = scratchBlocks() > 0 || hasDynamicStack();
    set(descriptor, Field.ENABLE_PRIVATE_SEGMENT, hasScratch);
    set(descriptor, Field.SYSTEM_SGPR_PRIVATE_SEGMENT_WAVEFRONT_OFFSET, hasScratch);
  }

  private void setInputs(DescriptorBuilder descriptor) {
    FunctionInfo info = function.info();
    long implied = 0;
    if (target.triple().isHsa()) {
      for (Map.Entry<PreloadedValue, Field> input : USER_SGPRS.entrySet()) {
        boolean isUsed = inputs.has(input.getKey());
        set(descriptor, input.getValue(), isUsed);
        implied += isUsed ? input.getValue().userSgprs() : 0;
      }
      set(descriptor, Field.USER_SGPR_KERNARG_PRELOAD_LENGTH, info.kernargPreloadSgprs);
      implied += info.kernargPreloadSgprs;
    }
    // MIR that was written by hand may not list the registers that its attributes ask for.
    descriptor.set(Field.USER_SGPR_COUNT, Math.max(implied, userSgprs));
    set(descriptor, Field.SYSTEM_SGPR_WORKGROUP_ID_X, inputs.has(PreloadedValue.WORKGROUP_ID_X));
    set(descriptor, Field.SYSTEM_SGPR_WORKGROUP_ID_Y, inputs.has(PreloadedValue.WORKGROUP_ID_Y));
    set(descriptor, Field.SYSTEM_SGPR_WORKGROUP_ID_Z, inputs.has(PreloadedValue.WORKGROUP_ID_Z));
    int lastAxis =
        inputs.has(PreloadedValue.WORKITEM_ID_Z)
            ? 2
            : inputs.has(PreloadedValue.WORKITEM_ID_Y) ? 1 : 0;
    descriptor.set(Field.SYSTEM_VGPR_WORKITEM_ID, lastAxis);
  }

  private void setModes(DescriptorBuilder descriptor) {
    FunctionInfo info = function.info();
    set(
        descriptor,
        Field.FLOAT_DENORM_MODE_32,
        (info.fp32InputDenormals ? 1 : 0) + (info.fp32OutputDenormals ? 2 : 0));
    set(
        descriptor,
        Field.FLOAT_DENORM_MODE_16_64,
        (info.fp64Fp16InputDenormals ? 1 : 0) + (info.fp64Fp16OutputDenormals ? 2 : 0));
    set(descriptor, Field.DX10_CLAMP, info.dx10Clamp);
    set(descriptor, Field.IEEE_MODE, info.ieee);
  }

  private void set(DescriptorBuilder descriptor, Field field, boolean on) {
    set(descriptor, field, on ? 1 : 0);
  }

  private void set(DescriptorBuilder descriptor, Field field, long value) {
    if (field.existsOn(target)) {
      descriptor.set(field, value);
    }
  }

  /** A field of a descriptor that {@link #descriptor} made, as it is stored. */
  static long bits(DescriptorBuilder descriptor, Field field) {
    return (word(descriptor, field.word()) >> field.shift()) & field.limit(descriptor.target());
  }

  static long word(DescriptorBuilder descriptor, Word word) {
    return ((Expr.Constant) descriptor.word(word)).value;
  }
}
