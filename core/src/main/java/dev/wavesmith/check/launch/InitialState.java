package dev.wavesmith.check.launch;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.analysis.RegisterSet;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The registers that a launch fills, as a descriptor asks for them. */
final class InitialState {
  /** With architected SGPRs, this one holds the workgroup's y and z, and the next but one its x. */
  static final int TTMP_OF_Y_AND_Z = 7;

  /** A run of SGPRs that holds one value. */
  record Input(Field field, String meaning, int first, int count) {
    String registers() {
      return count == 1 ? "s" + first : "s[" + first + ":" + (first + count - 1) + "]";
    }

    /** Whether a scalar load can start from it. */
    boolean mayBeAddress() {
      return switch (field) {
        case USER_SGPR_DISPATCH_PTR,
            USER_SGPR_QUEUE_PTR,
            USER_SGPR_KERNARG_SEGMENT_PTR,
            USER_SGPR_KERNARG_PRELOAD_LENGTH ->
            true;
        default -> false;
      };
    }
  }

  private final KernelDescriptor descriptor;
  private final Target target;
  private final List<Input> inputs = new ArrayList<>();
  private int next;

  /** The values that are enabled follow each other without gaps, in this order. */
  InitialState(KernelDescriptor descriptor) {
    this.descriptor = descriptor;
    target = descriptor.target();
    add(Field.USER_SGPR_PRIVATE_SEGMENT_BUFFER, "the scratch buffer");
    add(Field.USER_SGPR_DISPATCH_PTR, "the dispatch pointer");
    add(Field.USER_SGPR_QUEUE_PTR, "the queue pointer");
    add(Field.USER_SGPR_KERNARG_SEGMENT_PTR, "the argument pointer");
    add(Field.USER_SGPR_DISPATCH_ID, "the dispatch id");
    add(Field.USER_SGPR_FLAT_SCRATCH_INIT, "the flat scratch base");
    add(Field.USER_SGPR_PRIVATE_SEGMENT_SIZE, "the scratch size");
    add(Field.USER_SGPR_KERNARG_PRELOAD_LENGTH, "the preloaded arguments");
    next = (int) descriptor.value(Field.USER_SGPR_COUNT);
    if (!target.has(Feature.ARCHITECTED_SGPRS)) {
      add(Field.SYSTEM_SGPR_WORKGROUP_ID_X, "the workgroup's x");
      add(Field.SYSTEM_SGPR_WORKGROUP_ID_Y, "the workgroup's y");
      add(Field.SYSTEM_SGPR_WORKGROUP_ID_Z, "the workgroup's z");
    }
    add(Field.SYSTEM_SGPR_WORKGROUP_INFO, "the workgroup info");
    add(Field.SYSTEM_SGPR_PRIVATE_SEGMENT_WAVEFRONT_OFFSET, "the wave's scratch offset");
  }

  private void add(Field field, String meaning) {
    int count = (int) descriptor.valueOrZero(field) * Math.max(1, field.userSgprs());
    if (count > 0) {
      inputs.add(new Input(field, meaning, next, count));
      next += count;
    }
  }

  /** One more than the last SGPR that the launch fills, with any padding before it. */
  int sgprCount() {
    return next;
  }

  @Nullable Input input(Field field) {
    return inputs.stream().filter(input -> input.field == field).findFirst().orElse(null);
  }

  /** Where the launch puts the address of the arguments; null if nowhere. */
  @Nullable PhysicalRegister argumentPointer() {
    Input input = input(Field.USER_SGPR_KERNARG_SEGMENT_PTR);
    return input == null ? null : PhysicalRegister.of(RegisterFile.SGPR, input.first, input.count);
  }

  @Nullable Input inputAt(int sgpr) {
    for (Input input : inputs) {
      if (sgpr >= input.first && sgpr < input.first + input.count) {
        return input;
      }
    }
    return null;
  }

  /** The last axis on which work-items get their number, from 0 for x to 2 for z. */
  int lastAxis() {
    return (int) descriptor.value(Field.SYSTEM_VGPR_WORKITEM_ID);
  }

  /** The registers that hold a value. Those of the trap handler count, but for y and z. */
  RegisterSet filledRegisters() {
    RegisterSet filled = new RegisterSet();
    for (Input input : inputs) {
      fill(RegisterFile.SGPR, input.first, input.count, filled);
    }
    fill(RegisterFile.VGPR, 0, target.has(Feature.PACKED_TID) ? 1 : lastAxis() + 1, filled);
    boolean lacksYAndZ =
        target.has(Feature.ARCHITECTED_SGPRS)
            && descriptor.value(Field.SYSTEM_SGPR_WORKGROUP_ID_Y) == 0
            && descriptor.value(Field.SYSTEM_SGPR_WORKGROUP_ID_Z) == 0;
    for (int index = 0; index < RegisterFile.TTMP.count(); index++) {
      fill(RegisterFile.TTMP, index, lacksYAndZ && index == TTMP_OF_Y_AND_Z ? 0 : 1, filled);
    }
    return filled;
  }

  private static void fill(RegisterFile file, int first, int count, RegisterSet filled) {
    for (int index = first; index < Math.min(first + count, file.count()); index++) {
      filled.add(PhysicalRegister.of(file, index, 1));
    }
  }

  /** Where each scalar value is, for a hint. */
  String describeSgprs() {
    StringJoiner all = new StringJoiner(", ", "the launch gives ", "");
    all.setEmptyValue("the launch fills no SGPR");
    inputs.forEach(input -> all.add(input.meaning + " in " + input.registers()));
    if (target.has(Feature.ARCHITECTED_SGPRS)) {
      all.add("the workgroup's x in ttmp9").add("its y and z in ttmp7 if one of them is enabled");
    }
    return all.toString();
  }
}
