package dev.wavesmith.machine;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's stack frame: the {@code frameInfo}, {@code fixedStack} and {@code stack} of MIR. */
public final class Frame {
  /** The value of {@link #maxCallFrameSize} until it has been computed. */
  public static final long UNKNOWN_SIZE = 0xffff_ffffL;

  /**
   * A place other than the entry or the exits where registers are saved or restored.
   *
   * @param block where it happens
   * @param registers which registers it concerns
   */
  public record SavePoint(MachineBlock block, List<PhysicalRegister> registers) {}

  public boolean frameAddressTaken;
  public boolean returnAddressTaken;
  public boolean hasStackMap;
  public boolean hasPatchPoint;
  public long stackSize;
  public long offsetAdjustment;
  public long maxAlignment = 1;
  public boolean adjustsStack;
  public boolean hasCalls;

  /**
   * Which functions keep a frame pointer, or null if the MIR does not say, as LLVM 22's does not.
   */
  public @Nullable String framePointerPolicy;

  public @Nullable StackObject stackProtector;
  public @Nullable StackObject functionContext;
  public long maxCallFrameSize = UNKNOWN_SIZE;
  public long calleeSavedRegisterBytes;
  public boolean hasOpaqueStackPointerAdjustment;
  public boolean hasVaStart;
  public boolean hasMustTailInVariadicFunction;
  public boolean hasTailCall;
  public boolean calleeSavedInfoValid;
  public long localFrameSize;
  public final List<SavePoint> savePoints = new ArrayList<>();
  public final List<SavePoint> restorePoints = new ArrayList<>();

  private final List<StackObject> fixedObjects = new ArrayList<>();
  private final List<StackObject> objects = new ArrayList<>();

  Frame() {}

  public List<StackObject> fixedObjects() {
    return Collections.unmodifiableList(fixedObjects);
  }

  public List<StackObject> objects() {
    return Collections.unmodifiableList(objects);
  }

  public StackObject newObject(boolean fixed) {
    List<StackObject> list = fixed ? fixedObjects : objects;
    StackObject object = new StackObject(list.size(), fixed);
    list.add(object);
    return object;
  }

  public boolean hasVariableSizedObjects() {
    for (StackObject object : objects) {
      if (object.kind == StackObject.Kind.VARIABLE_SIZED) {
        return true;
      }
    }
    return false;
  }
}
