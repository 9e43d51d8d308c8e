package dev.wavesmith.codegen.emit;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.PreloadedValue;
import dev.wavesmith.mc.Output;
import dev.wavesmith.object.descriptor.DescriptorBuilder;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelCode;
import dev.wavesmith.object.descriptor.KernelCodeField;
import dev.wavesmith.object.descriptor.Word;
import dev.wavesmith.object.elf.ElfIdentity;
import java.util.List;
import java.util.Map;

/** The program registers that the graphics drivers, Mesa and PAL, set for a function. */
final class ShaderRegisters {
  // Register numbers, in dwords.
  static final int PS_INPUT_ENABLE = 0xa1b3;
  static final int PS_INPUT_ADDRESS = 0xa1b4;
  private static final int COMPUTE_RING_SIZE = 0x2e18;
  private static final int GRAPHICS_RING_SIZE = 0xa1ba;

  /** Not registers: Mesa reads the numbers of spilled SGPRs and VGPRs here. */
  private static final List<Integer> SPILL_COUNTS = List.of(1, 2);

  private static final long COUNTS = 0x3ff;
  private static final long COUNTS_AND_MODES = 0xffffff;

  /** A stage of the pipeline: its first program register, and where some of its bits are. */
  enum Stage {
    PS(0x2c0a, 25, -1, 0xa1b6, 15),
    VS(0x2c4a, 27, -1, 0xa2d5, 23),
    GS(0x2c8a, 25, 27, 0xa2d5, 22),
    ES(0x2cca, -1, -1, 0, -1),
    HS(0x2d0a, 24, 26, 0xa2d5, 21),
    LS(0x2d4a, -1, -1, 0, -1),
    CS(0x2e12, -1, -1, 0x2e00, 15);

    final int register;
    final int orderedBit;
    final int workgroupProcessorBit;
    final int wave32Register;
    final int wave32Bit;

    Stage(
        int register,
        int orderedBit,
        int workgroupProcessorBit,
        int wave32Register,
        int wave32Bit) {
      this.register = register;
      this.orderedBit = orderedBit;
      this.workgroupProcessorBit = workgroupProcessorBit;
      this.wave32Register = wave32Register;
      this.wave32Bit = wave32Bit;
    }

    static Stage of(CallingConvention convention) {
      return convention.isEntry() && !convention.isKernel()
          ? valueOf(convention.name().substring("AMDGPU_".length()))
          : CS;
    }
  }

  private final Launch launch;
  private final Target target;
  private final CallingConvention convention;
  private final DescriptorBuilder descriptor;
  final Stage stage;

  ShaderRegisters(Launch launch) {
    this.launch = launch;
    target = launch.target;
    convention = launch.function.ir().callingConvention();
    descriptor = launch.descriptor(0);
    stage = Stage.of(convention);
  }

  static boolean hasTrapHandler(Target target) {
    return !target.triple().isHsa() && target.has(Feature.TRAP_HANDLER);
  }

  long first() {
    long compute = Launch.word(descriptor, Word.RSRC1);
    if (stage == Stage.CS) {
      return compute;
    }
    return (compute & COUNTS_AND_MODES)
        | moved(Field.MEMORY_ORDERED, stage.orderedBit)
        | moved(Field.WORKGROUP_PROCESSOR_MODE, stage.workgroupProcessorBit);
  }

  private long moved(Field field, int bit) {
    return bit < 0 ? 0 : Launch.bits(descriptor, field) << bit;
  }

  long second() {
    if (stage == Stage.CS) {
      return Launch.word(descriptor, Word.RSRC2)
          | (hasTrapHandler(target) ? 1 << 6 : 0)
          | launch.ldsBlocks() << 15;
    }
    return (launch.scratchBlocks() > 0 ? 1 : 0) | extraLds();
  }

  private long extraLds() {
    long blocks =
        target.has(Feature.DOUBLE_PIXEL_LDS_GRANULE)
            ? (launch.ldsBlocks() + 1) / 2
            : launch.ldsBlocks();
    return stage == Stage.PS ? blocks << 8 : 0;
  }

  /** Writes pairs of a register's address and its value, as Mesa reads them. */
  void writeConfiguration(Output output) {
    // Nothing launches a plain function, so all its values are zero.
    long mask = convention.isEntry() || convention.isGraphics() ? -1 : 0;
    long ring = launch.scratchBlocks() << 12 & mask;
    if (convention.isCompute()) {
      pair(output, stage.register, first() & mask);
      pair(output, stage.register + 1, second() & mask);
      pair(output, COMPUTE_RING_SIZE, ring);
    } else {
      pair(output, stage.register, first() & COUNTS);
      pair(output, GRAPHICS_RING_SIZE, ring);
    }
    if (stage == Stage.PS) {
      pair(output, stage.register + 1, extraLds());
      pair(output, PS_INPUT_ENABLE, launch.function.info().psInputEnable);
      pair(output, PS_INPUT_ADDRESS, launch.function.info().psInputAddress);
    }
    for (int count : SPILL_COUNTS) {
      pair(output, count, 0);
    }
  }

  private static void pair(Output output, int register, long value) {
    output.integer(4L * register, Integer.BYTES);
    output.integer(value, Integer.BYTES);
  }

  /** The header that precedes a Mesa kernel's code. */
  KernelCode kernelCode() {
    KernelCode header = new KernelCode(target);
    header.setProgramRegisters(first(), second());
    for (Map.Entry<PreloadedValue, KernelCodeField> input :
        Map.of(
                PreloadedValue.PRIVATE_SEGMENT_BUFFER,
                    KernelCodeField.ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER,
                PreloadedValue.DISPATCH_PTR, KernelCodeField.ENABLE_SGPR_DISPATCH_PTR,
                PreloadedValue.QUEUE_PTR, KernelCodeField.ENABLE_SGPR_QUEUE_PTR,
                PreloadedValue.KERNARG_SEGMENT_PTR, KernelCodeField.ENABLE_SGPR_KERNARG_SEGMENT_PTR,
                PreloadedValue.DISPATCH_ID, KernelCodeField.ENABLE_SGPR_DISPATCH_ID,
                PreloadedValue.FLAT_SCRATCH_INIT, KernelCodeField.ENABLE_SGPR_FLAT_SCRATCH_INIT)
            .entrySet()) {
      header.set(input.getValue(), launch.inputs.has(input.getKey()) ? 1 : 0);
    }
    header.set(KernelCodeField.IS_PTR64, 1);
    int elementSize =
        target.has(Feature.MAX_PRIVATE_ELEMENT_SIZE_16)
            ? 3
            : target.has(Feature.MAX_PRIVATE_ELEMENT_SIZE_8) ? 2 : 1;
    header.set(KernelCodeField.PRIVATE_ELEMENT_SIZE, elementSize);
    header.set(KernelCodeField.IS_DYNAMIC_CALLSTACK, launch.hasDynamicStack() ? 1 : 0);
    header.set(KernelCodeField.IS_XNACK_ENABLED, ElfIdentity.mayBeOn(target.xnack()) ? 1 : 0);
    header.set(
        KernelCodeField.WORKITEM_PRIVATE_SEGMENT_BYTE_SIZE, launch.uses(Resource.STACK_BYTES));
    header.set(KernelCodeField.WORKGROUP_GROUP_SEGMENT_BYTE_SIZE, launch.function.info().ldsSize);
    header.set(
        KernelCodeField.KERNARG_SEGMENT_BYTE_SIZE,
        launch.inputs.argumentBytes(launch.codeObjectVersion));
    header.set(KernelCodeField.WAVEFRONT_SGPR_COUNT, launch.sgprs);
    header.set(KernelCodeField.WORKITEM_VGPR_COUNT, launch.vgprs);
    header.set(
        KernelCodeField.KERNARG_SEGMENT_ALIGNMENT,
        Long.numberOfTrailingZeros(
            Math.max(16, launch.inputs.argumentAlignment(launch.codeObjectVersion))));
    return header;
  }
}
