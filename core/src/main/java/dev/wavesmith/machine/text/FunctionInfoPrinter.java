package dev.wavesmith.machine.text;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.Frame;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.PreloadedValue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints {@code machineFunctionInfo}. */
final class FunctionInfoPrinter {
  private final Frame frame;
  private final FunctionInfo info;
  private final YamlWriter yaml;

  FunctionInfoPrinter(MachineFunction function, YamlWriter yaml) {
    frame = function.frame();
    info = function.info();
    this.yaml = yaml;
  }

  void print() {
    yaml.begin("machineFunctionInfo");
    sizesAndFlags();
    register("scratchRSrcReg", info.scratchResourceRegister, PhysicalRegister.PRIVATE_RSRC_REG);
    register("frameOffsetReg", info.frameOffsetRegister, PhysicalRegister.FP_REG);
    register("stackPtrOffsetReg", info.stackPointerRegister, PhysicalRegister.SP_REG);
    yaml.number("bytesInStackArgArea", info.bytesInStackArgumentArea, 0);
    yaml.flag("returnsVoid", info.returnsVoid, true);
    arguments();
    unsigned("psInputAddr", info.psInputAddress);
    unsigned("psInputEnable", info.psInputEnable);
    yaml.number(
        "maxMemoryClusterDWords",
        info.maxMemoryClusterDwords,
        FunctionInfo.DEFAULT_MEMORY_CLUSTER_DWORDS);
    mode();
    unsigned("highBitsOf32BitAddress", info.highBitsOf32BitAddress);
    unsigned("occupancy", info.occupancy);
    yaml.blockSequence("spillPhysVGPRs", HeaderPrinter.spell(info.spillVgprs));
    yaml.blockSequence("wwmReservedRegs", HeaderPrinter.spell(info.wholeWaveRegisters));
    if (info.scavengeSlot != null) {
      yaml.string("scavengeFI", FramePrinter.bareReference(frame, info.scavengeSlot));
    }
    register("vgprForAGPRCopy", info.vgprForAgprCopy, null);
    register("sgprForEXECCopy", info.sgprForExecCopy, null);
    register("longBranchReservedReg", info.longBranchRegister, null);
    yaml.flag("hasInitWholeWave", info.hasInitWholeWave, false);
    unsigned("dynamicVGPRBlockSize", info.dynamicVgprBlockSize);
    unsigned("scratchReservedForDynamicVGPRs", info.scratchReservedForDynamicVgprs);
    unsigned("numKernargPreloadSGPRs", info.kernargPreloadSgprs);
    yaml.flag("isWholeWaveFunction", info.wholeWaveFunction, false);
    if (info.minAgprs != null) {
      yaml.raw("minNumAGPRs", Integer.toUnsignedString(info.minAgprs));
    }
    yaml.end("{}");
  }

  private void sizesAndFlags() {
    yaml.number("explicitKernArgSize", info.explicitKernArgSize, 0);
    yaml.number("maxKernArgAlign", info.maxKernArgAlign);
    yaml.number("ldsSize", info.ldsSize, 0);
    yaml.number("gdsSize", info.gdsSize, 0);
    yaml.number("dynLDSAlign", info.dynamicLdsAlign, 1);
    yaml.flag("isEntryFunction", info.entryFunction, false);
    yaml.flag("isChainFunction", false, false);
    yaml.flag("noSignedZerosFPMath", info.noSignedZerosFpMath, false);
    yaml.flag("memoryBound", info.memoryBound, false);
    yaml.flag("waveLimiter", info.waveLimiter, false);
    yaml.flag("hasSpilledSGPRs", info.hasSpilledSgprs, false);
    yaml.flag("hasSpilledVGPRs", info.hasSpilledVgprs, false);
    unsigned("numWaveDispatchSGPRs", info.waveDispatchSgprs);
    unsigned("numWaveDispatchVGPRs", info.waveDispatchVgprs);
  }

  private void arguments() {
    yaml.begin("argumentInfo");
    for (Map.Entry<PreloadedValue, FunctionInfo.Argument> entry : info.arguments.entrySet()) {
      FunctionInfo.Argument argument = entry.getValue();
      yaml.beginFlow(entry.getKey().mirName());
      if (argument.register() != null) {
        yaml.string("reg", HeaderPrinter.spell(argument.register()));
      } else {
        yaml.number("offset", argument.stackOffset());
      }
      if (argument.mask() != -1) {
        yaml.number("mask", Integer.toUnsignedLong(argument.mask()));
      }
      yaml.endFlow();
    }
    yaml.end("");
  }

  private void mode() {
    yaml.begin("mode");
    yaml.flag("ieee", info.ieee, true);
    yaml.flag("dx10-clamp", info.dx10Clamp, true);
    yaml.flag("fp32-input-denormals", info.fp32InputDenormals, true);
    yaml.flag("fp32-output-denormals", info.fp32OutputDenormals, true);
    yaml.flag("fp64-fp16-input-denormals", info.fp64Fp16InputDenormals, true);
    yaml.flag("fp64-fp16-output-denormals", info.fp64Fp16OutputDenormals, true);
    yaml.end("");
  }

  private void unsigned(String key, int value) {
    yaml.number(key, Integer.toUnsignedLong(value), 0);
  }

  private void register(
      String key, @Nullable PhysicalRegister register, @Nullable PhysicalRegister fallback) {
    yaml.string(
        key,
        HeaderPrinter.spell(register == null ? fallback : register),
        HeaderPrinter.spell(fallback));
  }
}
