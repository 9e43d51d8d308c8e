package dev.wavesmith.machine;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the AMDGPU back end records about a function: the {@code machineFunctionInfo} of MIR. */
public final class FunctionInfo {
  public static final int DEFAULT_MEMORY_CLUSTER_DWORDS = 8;

  /**
   * Where a preloaded value arrives.
   *
   * @param register the register, or null if the value is on the stack
   * @param stackOffset the place on the stack
   * @param mask the bits that hold the value; -1 for all
   */
  public record Argument(@Nullable PhysicalRegister register, long stackOffset, int mask) {}

  public long explicitKernArgSize;
  public long maxKernArgAlign = 1;
  public long ldsSize;
  public long gdsSize;
  public long dynamicLdsAlign = 1;
  public boolean entryFunction;
  public boolean noSignedZerosFpMath;
  public boolean memoryBound;
  public boolean waveLimiter;
  public boolean hasSpilledSgprs;
  public boolean hasSpilledVgprs;
  public int waveDispatchSgprs;
  public int waveDispatchVgprs;
  public @Nullable PhysicalRegister scratchResourceRegister;
  public @Nullable PhysicalRegister frameOffsetRegister;
  public @Nullable PhysicalRegister stackPointerRegister;
  public long bytesInStackArgumentArea;
  public boolean returnsVoid = true;
  public final Map<PreloadedValue, Argument> arguments = new EnumMap<>(PreloadedValue.class);
  public int userSgprs;
  public int systemSgprs;
  public int psInputAddress;
  public int psInputEnable;
  public int maxMemoryClusterDwords = DEFAULT_MEMORY_CLUSTER_DWORDS;

  // The floating-point mode on entry.
  public boolean ieee = true;
  public boolean dx10Clamp = true;
  public boolean fp32InputDenormals = true;
  public boolean fp32OutputDenormals = true;
  public boolean fp64Fp16InputDenormals = true;
  public boolean fp64Fp16OutputDenormals = true;

  public int highBitsOf32BitAddress;

  /** The waves that one execution unit can hold. */
  public int occupancy;

  public final List<PhysicalRegister> spillVgprs = new ArrayList<>();

  /** The registers reserved for whole-wave values. */
  public final List<PhysicalRegister> wholeWaveRegisters = new ArrayList<>();

  /** The emergency spill slot. */
  public @Nullable StackObject scavengeSlot;

  public @Nullable PhysicalRegister vgprForAgprCopy;
  public @Nullable PhysicalRegister sgprForExecCopy;
  public @Nullable PhysicalRegister longBranchRegister;
  public boolean hasInitWholeWave;
  public int dynamicVgprBlockSize;
  public int scratchReservedForDynamicVgprs;
  public int kernargPreloadSgprs;
  public boolean wholeWaveFunction;

  /** The AGPRs that allocation must leave room for, or null if the MIR does not say. */
  public @Nullable Integer minAgprs;

  FunctionInfo() {}
}
