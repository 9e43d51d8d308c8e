package dev.wavesmith.machine.text;

import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataSlots;
import dev.wavesmith.machine.Frame;
import dev.wavesmith.machine.StackObject;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints a function's {@code frameInfo}, {@code fixedStack} and {@code stack}. */
final class FramePrinter {
  private final Frame frame;
  private final MetadataSlots slots;
  private final YamlWriter yaml;

  FramePrinter(Frame frame, MetadataSlots slots, YamlWriter yaml) {
    this.frame = frame;
    this.slots = slots;
    this.yaml = yaml;
  }

  /** The number that MIR gives an object. LLVM numbers the fixed ones from the newest. */
  private static int number(Frame frame, StackObject object) {
    return object.isFixed() ? frame.fixedObjects().size() - 1 - object.id() : object.id();
  }

  /** How MIR refers to an object, without its name. */
  static String bareReference(Frame frame, StackObject object) {
    return (object.isFixed() ? "%fixed-stack." : "%stack.") + number(frame, object);
  }

  static String reference(Frame frame, @Nullable StackObject object) {
    return object == null
        ? ""
        : bareReference(frame, object) + OperandPrinter.nameSuffix(object.name());
  }

  void print() {
    info();
    yaml.begin("fixedStack");
    for (int i = frame.fixedObjects().size() - 1; i >= 0; i--) {
      object(frame.fixedObjects().get(i));
    }
    yaml.end("[]");
    yaml.begin("stack");
    for (StackObject object : frame.objects()) {
      object(object);
    }
    yaml.end("[]");
  }

  private void info() {
    yaml.begin("frameInfo");
    yaml.flag("isFrameAddressTaken", frame.frameAddressTaken, false);
    yaml.flag("isReturnAddressTaken", frame.returnAddressTaken, false);
    yaml.flag("hasStackMap", frame.hasStackMap, false);
    yaml.flag("hasPatchPoint", frame.hasPatchPoint, false);
    yaml.number("stackSize", frame.stackSize, 0);
    yaml.number("offsetAdjustment", frame.offsetAdjustment, 0);
    yaml.number("maxAlignment", frame.maxAlignment);
    yaml.flag("adjustsStack", frame.adjustsStack, false);
    yaml.flag("hasCalls", frame.hasCalls, false);
    if (frame.framePointerPolicy != null) {
      yaml.raw("framePointerPolicy", frame.framePointerPolicy);
    }
    yaml.string("stackProtector", reference(frame, frame.stackProtector), "");
    yaml.string("functionContext", reference(frame, frame.functionContext), "");
    yaml.number("maxCallFrameSize", frame.maxCallFrameSize, Frame.UNKNOWN_SIZE);
    yaml.number("cvBytesOfCalleeSavedRegisters", frame.calleeSavedRegisterBytes, 0);
    yaml.flag("hasOpaqueSPAdjustment", frame.hasOpaqueStackPointerAdjustment, false);
    yaml.flag("hasVAStart", frame.hasVaStart, false);
    yaml.flag("hasMustTailInVarArgFunc", frame.hasMustTailInVariadicFunction, false);
    yaml.flag("hasTailCall", frame.hasTailCall, false);
    yaml.flag("isCalleeSavedInfoValid", frame.calleeSavedInfoValid, false);
    yaml.number("localFrameSize", frame.localFrameSize, 0);
    savePoints("savePoint", frame.savePoints);
    savePoints("restorePoint", frame.restorePoints);
    yaml.end("");
  }

  private void savePoints(String key, List<Frame.SavePoint> points) {
    yaml.begin(key);
    for (Frame.SavePoint point : points) {
      yaml.beginItem();
      yaml.string("point", point.block().toString());
      if (point.registers().isEmpty() && !yaml.omitsDefaults()) {
        yaml.raw("registers", "[]");
      }
      yaml.blockSequence("registers", HeaderPrinter.spell(point.registers()));
      yaml.endItem();
    }
    yaml.end("");
  }

  private void object(StackObject object) {
    yaml.beginFlowItem();
    yaml.number("id", number(frame, object));
    if (!object.isFixed()) {
      yaml.string("name", object.name(), "");
    }
    yaml.string("type", object.kind.name().toLowerCase(Locale.ROOT).replace('_', '-'), "default");
    yaml.number("offset", object.offset, 0);
    if (object.kind != StackObject.Kind.VARIABLE_SIZED) {
      yaml.number("size", object.size, object.isFixed() ? 0 : ~object.size);
    }
    yaml.number("alignment", object.alignment);
    yaml.string("stack-id", object.stackId, "default");
    if (object.isFixed() && object.kind == StackObject.Kind.DEFAULT) {
      yaml.flag("isImmutable", object.immutable, false);
      yaml.flag("isAliased", object.aliased, false);
    }
    yaml.string("callee-saved-register", HeaderPrinter.spell(object.calleeSavedRegister), "");
    yaml.flag("callee-saved-restored", object.calleeSavedRestored, true);
    if (object.localOffset != null) {
      yaml.number("local-offset", object.localOffset);
    }
    metadata("debug-info-variable", object.debugVariable);
    metadata("debug-info-expression", object.debugExpression);
    metadata("debug-info-location", object.debugLocation);
    yaml.endFlow();
  }

  private void metadata(String key, @Nullable Metadata node) {
    yaml.string(key, node == null ? "" : slots.reference(node), "");
  }
}
