package dev.wavesmith.codegen.emit;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.Occupancy;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.object.descriptor.DescriptorBuilder;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.Word;
import dev.wavesmith.source.Dialect;

/** The comments after a function's assembly that say what it needs. */
final class LaunchComments {
  private final TextOutput text;
  private final Launch launch;
  private final Target target;
  private final Dialect dialect;

  LaunchComments(TextOutput text, Launch launch, Dialect dialect) {
    this.dialect = dialect;
    this.text = text;
    this.launch = launch;
    target = launch.target;
  }

  void print(long codeBytes) {
    boolean isEntry = launch.function.ir().callingConvention().isEntry();
    text.line(isEntry ? "; Kernel info:" : "; Function info:");
    text.line("; codeLenInByte = " + codeBytes);
    line("TotalNumSgprs", launch.sgprs);
    long plain = launch.uses(Resource.VGPRS);
    line("NumVgprs", isEntry ? Math.max(plain, launch.function.info().waveDispatchVgprs) : plain);
    if (target.has(Feature.MAI_INSTS)) {
      line("NumAgprs", launch.uses(Resource.AGPRS));
      line("TotalNumVgprs", launch.vgprs);
    }
    line("ScratchSize", launch.uses(Resource.STACK_BYTES));
    line("MemoryBound", launch.function.info().memoryBound ? 1 : 0);
    if (isEntry) {
      DescriptorBuilder descriptor = launch.descriptor(codeBytes);
      printAllocation(descriptor);
      printRegisters(descriptor);
    }
  }

  private void printAllocation(DescriptorBuilder descriptor) {
    FunctionInfo info = launch.function.info();
    line(
        "FloatMode",
        Launch.word(descriptor, Word.RSRC1) >> Field.FLOAT_ROUND_MODE_32.shift() & 0xff);
    line("IeeeMode", info.ieee ? 1 : 0);
    text.line("; LDSByteSize: " + info.ldsSize + " bytes/workgroup (compile time only)");
    line("SGPRBlocks", Launch.bits(descriptor, Field.NEXT_FREE_SGPR));
    line("VGPRBlocks", Launch.bits(descriptor, Field.NEXT_FREE_VGPR));
    line("NumSGPRsForWavesPerEU", launch.allocatedSgprs);
    line("NumVGPRsForWavesPerEU", launch.allocatedVgprs);
    if (Field.ACCUM_OFFSET.existsOn(target)) {
      line("AccumOffset", 4 * (Launch.bits(descriptor, Field.ACCUM_OFFSET) + 1));
    }
    if (Field.NAMED_BARRIER_COUNT.existsOn(target)) {
      line("NamedBarCnt", Launch.bits(descriptor, Field.NAMED_BARRIER_COUNT));
    }
    line(
        "Occupancy",
        Occupancy.withRegisters(
            launch.function, launch.allocatedSgprs, launch.allocatedVgprs, dialect));
    line("WaveLimiterHint ", info.waveLimiter ? 1 : 0);
  }

  private void printRegisters(DescriptorBuilder descriptor) {
    String second = "COMPUTE_PGM_RSRC2:";
    line(second + "SCRATCH_EN", Launch.bits(descriptor, Field.ENABLE_PRIVATE_SEGMENT));
    line(second + "USER_SGPR", Launch.bits(descriptor, Field.USER_SGPR_COUNT));
    line(second + "TRAP_HANDLER", ShaderRegisters.hasTrapHandler(target) ? 1 : 0);
    line(second + "TGID_X_EN", Launch.bits(descriptor, Field.SYSTEM_SGPR_WORKGROUP_ID_X));
    line(second + "TGID_Y_EN", Launch.bits(descriptor, Field.SYSTEM_SGPR_WORKGROUP_ID_Y));
    line(second + "TGID_Z_EN", Launch.bits(descriptor, Field.SYSTEM_SGPR_WORKGROUP_ID_Z));
    line(second + "TIDIG_COMP_CNT", Launch.bits(descriptor, Field.SYSTEM_VGPR_WORKITEM_ID));
    if (Field.ACCUM_OFFSET.existsOn(target)) {
      line("COMPUTE_PGM_RSRC3_GFX90A:ACCUM_OFFSET", Launch.bits(descriptor, Field.ACCUM_OFFSET));
      line("COMPUTE_PGM_RSRC3_GFX90A:TG_SPLIT", Launch.bits(descriptor, Field.TG_SPLIT));
    }
  }

  private void line(String name, long value) {
    text.line("; " + name + ": " + value);
  }
}
