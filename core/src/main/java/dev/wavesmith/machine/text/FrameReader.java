package dev.wavesmith.machine.text;

import dev.wavesmith.ir.Metadata;
import dev.wavesmith.machine.Frame;
import dev.wavesmith.machine.StackObject;
import dev.wavesmith.source.InputError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a function's {@code frameInfo}, {@code fixedStack} and {@code stack}. */
final class FrameReader {
  /** The spellings of {@link StackObject.Kind}, in its order. */
  static final List<String> KINDS = List.of("default", "spill-slot", "variable-sized");

  private final FunctionScope scope;
  private final Frame frame;

  FrameReader(FunctionScope scope) {
    this.scope = scope;
    frame = scope.function.frame();
  }

  void read(YamlFields function) {
    for (YamlFields entry : function.mappings("fixedStack")) {
      object(entry, true);
    }
    for (YamlFields entry : function.mappings("stack")) {
      object(entry, false);
    }
    info(function.mapping("frameInfo"));
  }

  private void info(YamlFields fields) {
    frame.frameAddressTaken = fields.flag("isFrameAddressTaken", false);
    frame.returnAddressTaken = fields.flag("isReturnAddressTaken", false);
    frame.hasStackMap = fields.flag("hasStackMap", false);
    frame.hasPatchPoint = fields.flag("hasPatchPoint", false);
    frame.stackSize = fields.unsigned("stackSize", 0);
    frame.offsetAdjustment = fields.signed("offsetAdjustment", 0);
    frame.maxAlignment =
        Math.max(frame.maxAlignment, Long.highestOneBit(fields.unsigned("maxAlignment", 0)));
    frame.adjustsStack = fields.flag("adjustsStack", false);
    frame.hasCalls = fields.flag("hasCalls", false);
    if (fields.has("framePointerPolicy")) {
      frame.framePointerPolicy =
          fields.choice(
              "framePointerPolicy", "none", "non-leaf", "all", "reserved", "non-leaf-no-reserve");
    }
    YamlNode protector = fields.filled("stackProtector");
    frame.stackProtector = protector == null ? null : scope.stackObject(protector);
    YamlNode context = fields.filled("functionContext");
    frame.functionContext = context == null ? null : scope.stackObject(context);
    frame.maxCallFrameSize = fields.unsigned("maxCallFrameSize", Frame.UNKNOWN_SIZE);
    frame.calleeSavedRegisterBytes = fields.unsigned("cvBytesOfCalleeSavedRegisters", 0);
    frame.hasOpaqueStackPointerAdjustment = fields.flag("hasOpaqueSPAdjustment", false);
    frame.hasVaStart = fields.flag("hasVAStart", false);
    frame.hasMustTailInVariadicFunction = fields.flag("hasMustTailInVarArgFunc", false);
    frame.hasTailCall = fields.flag("hasTailCall", false);
    frame.calleeSavedInfoValid |= fields.flag("isCalleeSavedInfoValid", false);
    frame.localFrameSize = fields.unsigned("localFrameSize", 0);
    savePoints(fields.mappings("savePoint"), frame.savePoints);
    savePoints(fields.mappings("restorePoint"), frame.restorePoints);
    fields.finish();
  }

  private void savePoints(List<YamlFields> entries, List<Frame.SavePoint> points) {
    for (YamlFields entry : entries) {
      points.add(
          new Frame.SavePoint(
              scope.block(entry.required("point")), scope.physical(entry.scalars("registers"))));
      entry.finish();
    }
  }

  private void object(YamlFields fields, boolean fixed) {
    StackObject object = frame.newObject(fixed);
    YamlNode id = fields.required("id");
    if ((fixed ? scope.fixedStackObjects : scope.stackObjects).put(fields.number(id, false), object)
        != null) {
      throw new InputError(
          id.span,
          "redefinition of "
              + (fixed ? "fixed stack object '%fixed-" : "stack object '%")
              + "stack."
              + id.text()
              + "'");
    }
    String kind = fields.choice("type", KINDS.subList(0, fixed ? 2 : 3).toArray(new String[0]));
    object.kind = StackObject.Kind.values()[KINDS.indexOf(kind)];
    object.offset = fields.signed("offset", 0);
    object.alignment = fields.alignment("alignment", true);
    object.stackId =
        OldSpellings.stackId(
            fields.choice("stack-id", "default", "sgpr-spill", "noalloc", "0", "1"));
    if (object.stackId.equals("default")) {
      frame.maxAlignment = Math.max(frame.maxAlignment, object.alignment);
    }
    if (fixed) {
      object.size = fields.unsigned("size", 0);
      object.immutable =
          object.kind == StackObject.Kind.DEFAULT && fields.flag("isImmutable", false);
      object.aliased = object.kind == StackObject.Kind.DEFAULT && fields.flag("isAliased", false);
    } else {
      local(object, fields);
    }
    YamlNode saved = fields.filled("callee-saved-register");
    object.calleeSavedRegister = saved == null ? null : scope.physical(saved);
    object.calleeSavedRestored = fields.flag("callee-saved-restored", true) || saved == null;
    frame.calleeSavedInfoValid |= saved != null;
    object.debugVariable = metadata(fields, "debug-info-variable", "DILocalVariable");
    object.debugExpression = metadata(fields, "debug-info-expression", "DIExpression");
    object.debugLocation = metadata(fields, "debug-info-location", "DILocation");
    fields.finish();
  }

  private void local(StackObject object, YamlFields fields) {
    if (object.kind != StackObject.Kind.VARIABLE_SIZED) {
      object.size = fields.number(fields.required("size"), false);
    }
    object.aliased = object.kind != StackObject.Kind.SPILL_SLOT;
    if (fields.has("local-offset")) {
      object.localOffset = fields.signed("local-offset", 0);
    }
    YamlNode name = fields.filled("name");
    if (name != null) {
      object.allocation = scope.function.ir().value(name.text());
      if (object.allocation == null || !object.allocation.opcode().equals("alloca")) {
        throw new InputError(
            name.span,
            "alloca instruction named '"
                + name.text()
                + "' isn't defined in the function '"
                + scope.function.name()
                + "'");
      }
    }
  }

  private @Nullable Metadata metadata(YamlFields fields, String key, String nodeName) {
    YamlNode text = fields.filled(key);
    if (text == null) {
      return null;
    }
    Metadata node = scope.metadata(text);
    if (!node.is(nodeName)) {
      throw new InputError(
          text.content, "expected a reference to a '" + nodeName + "' metadata node");
    }
    return node;
  }
}
