package dev.wavesmith.codegen.emit;

import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.ir.Attributes;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.PreloadedValue;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.source.Sizes;
import java.util.List;

/** Lays out a kernel's arguments for its metadata: its own, then those that the runtime adds. */
final class HsaArguments {
  static final String PRINTF_FORMATS = "llvm.printf.fmts";

  private static final List<String> ADDRESS_SPACES =
      List.of("generic", "global", "region", "local", "constant", "private");
  private static final List<String> AXES = List.of("_x", "_y", "_z");

  private final Launch launch;
  private final IrFunction function;
  private final KernelInputs inputs;
  private final boolean printsText;
  private final Node arguments = Node.list();
  private long offset;

  HsaArguments(Launch launch) {
    this.launch = launch;
    function = launch.function.ir();
    inputs = launch.inputs;
    printsText = !launch.function.module().ir().namedMetadata(PRINTF_FORMATS).isEmpty();
  }

  Node describe() {
    List<LocalValue> own = inputs.explicitArguments();
    for (int i = 0; i < own.size(); i++) {
      addOwn(own.get(i), i);
    }
    long hiddenBytes = inputs.hiddenArgumentBytes(launch.codeObjectVersion);
    offset = Sizes.alignUp(offset, Long.BYTES);
    if (hiddenBytes > 0 && launch.codeObjectVersion >= 5) {
      addHidden();
    } else {
      addOldHidden(hiddenBytes);
    }
    return arguments;
  }

  private void addOwn(LocalValue argument, int index) {
    IrType type = KernelInputs.storedType(argument);
    boolean isPointer = type.kind() == IrType.Kind.POINTER;
    List<String> qualifiers = List.of(noted("kernel_arg_type_qual", index).split(" ", -1));
    String kind = kind(type, noted("kernel_arg_base_type", index), qualifiers.contains("pipe"));
    offset = Sizes.alignUp(offset, KernelInputs.alignment(argument));
    Node entry = add(kind, type.allocationSize());
    String name = noted("kernel_arg_name", index);
    putUnlessEmpty(entry, ".name", name.isEmpty() ? argument.name() : name);
    putUnlessEmpty(entry, ".type_name", noted("kernel_arg_type", index));
    String access = noted("kernel_arg_access_qual", index);
    putUnlessEmpty(entry, ".access", access.equals("none") ? "" : access);
    Attributes attributes = argument.attributes();
    if (isPointer && type.addressSpace() == AddressSpace.LOCAL) {
      entry.put(".pointee_align", Node.unsigned(attributes.integer("align", 1)));
    }
    boolean isBuffer = kind.equals("global_buffer") || kind.equals("dynamic_shared_pointer");
    if (isBuffer && type.addressSpace() < ADDRESS_SPACES.size()) {
      entry.put(".address_space", Node.string(ADDRESS_SPACES.get(type.addressSpace())));
    }
    if (attributes.has("noalias")) {
      boolean onlyReads = attributes.has("readonly") || attributes.has("readnone");
      putUnlessEmpty(
          entry,
          ".actual_access",
          onlyReads ? "read_only" : attributes.has("writeonly") ? "write_only" : "");
    }
    for (String qualifier : List.of("const", "restrict", "volatile", "pipe")) {
      if (qualifiers.contains(qualifier)) {
        entry.put(".is_" + qualifier, Node.bool(true));
      }
    }
  }

  private static String kind(IrType type, String baseType, boolean isPipe) {
    if (isPipe) {
      return "pipe";
    } else if (baseType.startsWith("image") && baseType.endsWith("_t")) {
      return "image";
    } else if (baseType.equals("sampler_t") || baseType.equals("queue_t")) {
      return baseType.substring(0, baseType.length() - "_t".length());
    } else if (type.kind() != IrType.Kind.POINTER) {
      return "by_value";
    }
    return type.addressSpace() == AddressSpace.LOCAL ? "dynamic_shared_pointer" : "global_buffer";
  }

  /** What an OpenCL front end noted about an argument, or the empty string. */
  private String noted(String kind, int index) {
    Metadata notes = function.metadata(kind);
    return notes == null || index >= notes.operands().size()
        ? ""
        : notes.operands().get(index).text();
  }

  private static void putUnlessEmpty(Node entry, String key, String value) {
    if (!value.isEmpty()) {
      entry.put(key, Node.string(value));
    }
  }

  /** From code object version 5, each has a fixed place whether or not the others are used. */
  private void addHidden() {
    long start = offset;
    addAxes("block_count", 4);
    addAxes("group_size", 2);
    addAxes("remainder", 2);
    offset = start + 40;
    addAxes("global_offset", 8);
    addHiddenIf(true, "grid_dims", 2);
    offset = start + 72;
    addHiddenIf(printsText, "printf_buffer", 8);
    addHiddenIf(inputs.mayUse("hostcall-ptr"), "hostcall_buffer", 8);
    addHiddenIf(inputs.mayUse("multigrid-sync-arg"), "multigrid_sync_arg", 8);
    addHiddenIf(inputs.mayUse("heap-ptr"), "heap_v1", 8);
    addHiddenIf(inputs.mayUse("default-queue"), "default_queue", 8);
    addHiddenIf(inputs.mayUse("completion-action"), "completion_action", 8);
    addHiddenIf(usesDynamicLds(), "dynamic_lds_size", 4);
    offset = start + 192;
    boolean lacksApertures = !launch.target.has(Feature.APERTURE_REGS);
    addHiddenIf(lacksApertures, "private_base", 4);
    addHiddenIf(lacksApertures, "shared_base", 4);
    addHiddenIf(inputs.has(PreloadedValue.QUEUE_PTR), "queue_ptr", 8);
  }

  private boolean usesDynamicLds() {
    for (LocalValue argument : function.arguments()) {
      if (argument.type().kind() == IrType.Kind.POINTER
          && argument.type().addressSpace() == AddressSpace.LOCAL) {
        return true;
      }
    }
    return launch.function.module().ir().global("llvm.amdgcn." + function.name() + ".dynlds")
        != null;
  }

  /** Version 4 has as many 8-byte slots as the kernel asks for. */
  private void addOldHidden(long bytes) {
    List<String> slots =
        List.of(
            "global_offset_x",
            "global_offset_y",
            "global_offset_z",
            printsText
                ? "printf_buffer"
                : inputs.mayUse("hostcall-ptr") ? "hostcall_buffer" : "none",
            inputs.mayUse("default-queue") ? "default_queue" : "none",
            inputs.mayUse("completion-action") ? "completion_action" : "none",
            inputs.mayUse("multigrid-sync-arg") ? "multigrid_sync_arg" : "none");
    for (int i = 0; i < slots.size() && i < bytes / Long.BYTES; i++) {
      addHiddenIf(true, slots.get(i), Long.BYTES);
    }
  }

  private void addAxes(String name, int size) {
    for (String axis : AXES) {
      addHiddenIf(true, name + axis, size);
    }
  }

  private void addHiddenIf(boolean isUsed, String name, int size) {
    if (isUsed) {
      add("hidden_" + name, size);
    } else {
      offset += size;
    }
  }

  private Node add(String kind, long size) {
    Node entry = Node.map().put(".value_kind", Node.string(kind));
    entry.put(".offset", Node.unsigned(offset)).put(".size", Node.unsigned(size));
    arguments.add(entry);
    offset += size;
    return entry;
  }
}
