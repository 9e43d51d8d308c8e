package dev.wavesmith.isa.operand;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import java.util.List;

/** A hardware counter of operations in flight. Before GFX12, some of these share one. */
public enum Counter {
  LOAD("loadcnt", "vmcnt", 63),
  DS("dscnt", "lgkmcnt", 63),
  EXPORT("expcnt", "expcnt", 7),
  STORE("storecnt", "vscnt", 63),
  SAMPLE("samplecnt", "vmcnt", 63),
  BVH("bvhcnt", "vmcnt", 7),
  SCALAR("kmcnt", "lgkmcnt", 31),
  /** Addresses that are not translated yet. */
  TRANSLATION("xcnt", "", 63),
  /** Vector ALU results, which the program must wait for in expert scheduling mode. */
  VALU_RESULT("depctr_va_vdst", "", 15),
  /** Sources that memory instructions have yet to read, in expert scheduling mode. */
  MEMORY_SOURCE("depctr_vm_vsrc", "", 7),
  ASYNC("asynccnt", "", 63),
  TENSOR("tensorcnt", "", 63);

  public static final List<Counter> ALL = List.of(values());

  /** The fields of an instruction that waits for two counters, in the order of its name. */
  public static final List<BitField> PAIR = List.of(new BitField(8, 6), new BitField(0, 6));

  @SuppressWarnings("EnumOrdinal") // The index never leaves the process.
  public final int index = ordinal();

  private final String text;
  private final String oldText;
  private final int max;

  Counter(String text, String oldText, int max) {
    this.text = text;
    this.oldText = oldText;
    this.max = max;
  }

  /** Whether each kind of operation has a counter and a wait instruction of its own. */
  public static boolean areSplit(Target target) {
    return target.has(Feature.SPLIT_COUNTERS);
  }

  /** The name that assembly uses. */
  public String text(Target target) {
    return areSplit(target) ? text : oldText;
  }

  /** The counter that does this one's job on a target. */
  public Counter on(Target target) {
    return switch (this) {
      case SAMPLE, BVH -> areSplit(target) ? this : LOAD;
      case SCALAR -> areSplit(target) ? this : DS;
      case STORE -> target.has(Feature.VSCNT) ? this : LOAD;
      default -> this;
    };
  }

  /** The largest value, which in a wait instruction means not to wait. */
  public int max(Target target) {
    return switch (this) {
      case LOAD -> WaitCount.VM.max(target);
      case DS -> WaitCount.LGKM.max(target);
      default -> max;
    };
  }
}
