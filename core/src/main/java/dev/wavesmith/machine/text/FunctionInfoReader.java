package dev.wavesmith.machine.text;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClasses;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.FunctionInfo.Argument;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.Occupancy;
import dev.wavesmith.machine.PreloadedValue;
import dev.wavesmith.source.InputError;
import org.jspecify.annotations.Nullable;

/** Reads {@code machineFunctionInfo}. As in LLVM, a missing field has a fixed default. */
final class FunctionInfoReader {
  private final FunctionScope scope;
  private final MachineFunction function;
  private final FunctionInfo info;

  FunctionInfoReader(FunctionScope scope) {
    this.scope = scope;
    function = scope.function;
    info = function.info();
  }

  void read(YamlFields fields) {
    sizes(fields);
    flags(fields);
    registers(fields);
    FixedArguments.assign(function);
    arguments(fields.mapping("argumentInfo"));
    mode(fields.mapping("mode"));
    scavengeSlot(fields);
    fields.finish();
  }

  private void sizes(YamlFields fields) {
    info.explicitKernArgSize = fields.unsigned("explicitKernArgSize", 0);
    info.maxKernArgAlign = fields.alignment("maxKernArgAlign", false);
    info.ldsSize = fields.unsigned("ldsSize", 0);
    info.gdsSize = fields.unsigned("gdsSize", 0);
    info.dynamicLdsAlign = fields.alignment("dynLDSAlign", false);
    info.waveDispatchSgprs = fields.unsigned32("numWaveDispatchSGPRs", 0);
    info.waveDispatchVgprs = fields.unsigned32("numWaveDispatchVGPRs", 0);
    info.bytesInStackArgumentArea = fields.unsigned("bytesInStackArgArea", 0);
    info.psInputAddress = fields.unsigned32("psInputAddr", 0);
    info.psInputEnable = fields.unsigned32("psInputEnable", 0);
    info.maxMemoryClusterDwords =
        fields.unsigned32("maxMemoryClusterDWords", info.maxMemoryClusterDwords);
    info.highBitsOf32BitAddress = fields.unsigned32("highBitsOf32BitAddress", 0);
    info.occupancy = fields.unsigned32("occupancy", 0);
    if (info.occupancy == 0) {
      info.occupancy = Occupancy.allowedByWorkgroups(function);
    }
    // LLVM takes this from the attribute alone, so the field counts only where there is none.
    int blockSize = fields.unsigned32("dynamicVGPRBlockSize", 0);
    info.dynamicVgprBlockSize =
        (int) function.ir().attributes().integer("amdgpu-dynamic-vgpr-block-size", blockSize);
    info.scratchReservedForDynamicVgprs = fields.unsigned32("scratchReservedForDynamicVGPRs", 0);
    info.kernargPreloadSgprs = fields.unsigned32("numKernargPreloadSGPRs", 0);
    info.minAgprs = fields.has("minNumAGPRs") ? fields.unsigned32("minNumAGPRs", 0) : null;
  }

  private void flags(YamlFields fields) {
    info.entryFunction = fields.flag("isEntryFunction", false);
    // LLVM takes this from the calling convention, and always prints it as false.
    fields.flag("isChainFunction", false);
    info.noSignedZerosFpMath = fields.flag("noSignedZerosFPMath", false);
    info.memoryBound = fields.flag("memoryBound", false);
    info.waveLimiter = fields.flag("waveLimiter", false);
    info.hasSpilledSgprs = fields.flag("hasSpilledSGPRs", false);
    info.hasSpilledVgprs = fields.flag("hasSpilledVGPRs", false);
    info.returnsVoid = fields.flag("returnsVoid", true);
    info.hasInitWholeWave = fields.flag("hasInitWholeWave", false);
    info.wholeWaveFunction = fields.flag("isWholeWaveFunction", false);
  }

  private void registers(YamlFields fields) {
    info.vgprForAgprCopy = optionalRegister(fields, "vgprForAGPRCopy");
    Target target = function.target();
    if (info.vgprForAgprCopy == null
        && target.has(Feature.MAI_INSTS)
        && !target.has(Feature.GFX90A_INSTS)) {
      // One AGPR can be copied to another only through a VGPR, so the last one is set aside.
      info.vgprForAgprCopy =
          PhysicalRegister.of(RegisterFile.VGPR, Occupancy.vgprBudget(function) - 1, 1);
    }
    info.sgprForExecCopy = optionalRegister(fields, "sgprForEXECCopy");
    info.longBranchRegister = optionalRegister(fields, "longBranchReservedReg");
    info.scratchResourceRegister =
        frameRegister(
            fields.scalar("scratchRSrcReg"), PhysicalRegister.PRIVATE_RSRC_REG, "sgpr_128");
    info.frameOffsetRegister =
        frameRegister(fields.scalar("frameOffsetReg"), PhysicalRegister.FP_REG, "sgpr_32");
    info.stackPointerRegister =
        frameRegister(fields.scalar("stackPtrOffsetReg"), PhysicalRegister.SP_REG, "sgpr_32");
    for (PhysicalRegister register : scope.physical(fields.scalars("wwmReservedRegs"))) {
      if (!info.wholeWaveRegisters.contains(register)) {
        info.wholeWaveRegisters.add(register);
      }
    }
    info.spillVgprs.addAll(scope.physical(fields.scalars("spillPhysVGPRs")));
  }

  private @Nullable PhysicalRegister optionalRegister(YamlFields fields, String key) {
    YamlNode text = fields.filled(key);
    return text == null ? null : scope.physicalOrNone(text);
  }

  /**
   * A register of the class, or the placeholder that stands for one until the frame is laid out.
   */
  private PhysicalRegister frameRegister(
      @Nullable YamlNode text, PhysicalRegister placeholder, String className) {
    return text == null || scope.physicalOrNone(text) == placeholder
        ? placeholder
        : member(text, className);
  }

  private PhysicalRegister member(YamlNode text, String className) {
    PhysicalRegister register = scope.physicalOrNone(text);
    if (register == null || !RegisterClasses.get(className).contains(register)) {
      throw new InputError(
          text.content.source().at(text.content.end()), "incorrect register class for field");
    }
    return register;
  }

  private void arguments(YamlFields fields) {
    for (PreloadedValue value : PreloadedValue.values()) {
      if (fields.has(value.mirName())) {
        info.arguments.put(value, argument(value, fields.mapping(value.mirName())));
        info.userSgprs +=
            value == PreloadedValue.FIRST_KERNARG_PRELOAD
                ? info.kernargPreloadSgprs
                : value.userSgprs();
        info.systemSgprs += value.systemSgprs();
      }
    }
    fields.finish();
  }

  private Argument argument(PreloadedValue value, YamlFields fields) {
    YamlNode register = fields.scalar("reg");
    if (register == null && !fields.has("offset")) {
      throw new InputError(fields.span(), "missing required key 'reg' or 'offset'");
    } else if (register == null && value == PreloadedValue.FIRST_KERNARG_PRELOAD) {
      throw new InputError(
          fields.span(), value.mirName() + " must be a register, not a stack location");
    }
    Argument argument =
        new Argument(
            register == null ? null : member(register, value.registerClassName()),
            register == null ? fields.unsigned("offset", 0) : 0,
            fields.unsigned32("mask", -1));
    fields.finish();
    return argument;
  }

  private void mode(YamlFields fields) {
    boolean ieee = fields.flag("ieee", true);
    boolean dx10Clamp = fields.flag("dx10-clamp", true);

    boolean switchable = function.target().has(Feature.IEEE_MODE_SWITCHES);
    info.ieee = switchable ? ieee : !function.ir().callingConvention().isShader();
    info.dx10Clamp = dx10Clamp || !switchable;
    info.fp32InputDenormals = fields.flag("fp32-input-denormals", true);
    info.fp32OutputDenormals = fields.flag("fp32-output-denormals", true);
    info.fp64Fp16InputDenormals = fields.flag("fp64-fp16-input-denormals", true);
    info.fp64Fp16OutputDenormals = fields.flag("fp64-fp16-output-denormals", true);
    fields.finish();
  }

  private void scavengeSlot(YamlFields fields) {
    YamlNode text = fields.scalar("scavengeFI");
    if (text == null) {
      return;
    }
    boolean fixed = text.text().startsWith("%fixed-stack.");
    if (!fixed && !text.text().startsWith("%stack.")) {
      throw fields.error(text, "Invalid frame index, needs to start with %stack. or %fixed-stack.");
    }
    MirLexer lexer = scope.lexer;
    lexer.open(text.content);
    if (lexer.token != MirLexer.STACK_OBJECT && lexer.token != MirLexer.FIXED_STACK_OBJECT) {
      throw fields.error(text, "Invalid frame index, not a valid number");
    }
    info.scavengeSlot = (fixed ? scope.fixedStackObjects : scope.stackObjects).get(lexer.number);
    // Once the frame is laid out, llc leaves dead objects out of the list but may still name one.
    if (info.scavengeSlot == null && (fixed || !function.frame().calleeSavedInfoValid)) {
      throw lexer.errorAt(
          lexer.start + 1, "invalid " + (fixed ? "fixed " : "") + "frame index " + lexer.number);
    }
  }
}
