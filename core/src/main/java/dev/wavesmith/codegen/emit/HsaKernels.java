package dev.wavesmith.codegen.emit;

import dev.wavesmith.ir.Attributes;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.machine.Occupancy;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.source.Dialect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the HSA metadata that tells a runtime how to launch each kernel of a module. */
final class HsaKernels {
  private static final long UNLIMITED = 0xffffffffL;

  private final MachineModule module;
  private final int version;
  private final Node kernels = Node.list();
  private final boolean omitsUnknownCounts;

  HsaKernels(MachineModule module, int codeObjectVersion, Dialect dialect) {
    omitsUnknownCounts = dialect.has(Dialect.Switch.RECOVERED_COUNTS);
    this.module = module;
    version = codeObjectVersion;
  }

  void add(Launch launch, String symbol) {
    IrFunction function = launch.function.ir();
    Node kernel = Node.map();
    kernel.put(".name", Node.string(function.name()));
    kernel.put(".symbol", Node.string(symbol + KernelDescriptor.SYMBOL_SUFFIX));
    Node arguments = new HsaArguments(launch).describe();
    kernel.put(".args", arguments);
    addResources(kernel, launch);
    addAttributes(kernel, function);
    List<Metadata> language = module.ir().namedMetadata("opencl.ocl.version");
    if (!language.isEmpty() && language.get(0).operands().size() >= 2) {
      kernel.put(".language", Node.string("OpenCL C"));
      kernel.put(".language_version", numbers(language.get(0).operands().subList(0, 2)));
    }
    kernels.add(kernel);
  }

  private void addResources(Node kernel, Launch launch) {
    Target target = launch.target;
    kernel
        .put(".kernarg_segment_size", Node.unsigned(launch.inputs.argumentBytes(version)))
        .put(".kernarg_segment_align", Node.unsigned(launch.inputs.argumentAlignment(version)))
        .put(".group_segment_fixed_size", Node.unsigned(launch.function.info().ldsSize))
        .put(".private_segment_fixed_size", Node.unsigned(launch.uses(Resource.STACK_BYTES)))
        .put(".wavefront_size", Node.unsigned(target.waveSize()))
        .put(
            ".max_flat_workgroup_size",
            Node.unsigned(Occupancy.workgroupSizes(launch.function).max()))
        .put(".sgpr_count", Node.unsigned(launch.sgprs))
        .put(".vgpr_count", Node.unsigned(launch.vgprs));
    // MIR says whether registers were spilled, but not how many. The keys are optional.
    if (!launch.function.info().hasSpilledSgprs || !omitsUnknownCounts) {
      kernel.put(".sgpr_spill_count", Node.unsigned(0));
    }
    if (!launch.function.info().hasSpilledVgprs || !omitsUnknownCounts) {
      kernel.put(".vgpr_spill_count", Node.unsigned(0));
    }
    if (target.has(Feature.MAI_INSTS)) {
      kernel.put(".agpr_count", Node.unsigned(launch.uses(Resource.AGPRS)));
    }
    if (version >= 5) {
      kernel.put(".uses_dynamic_stack", Node.bool(launch.hasDynamicStack()));
      if (Field.WORKGROUP_PROCESSOR_MODE.existsOn(target)) {
        kernel.put(".workgroup_processor_mode", Node.unsigned(target.has(Feature.CUMODE) ? 0 : 1));
      }
    }
  }

  private void addAttributes(Node kernel, IrFunction function) {
    Attributes attributes = function.attributes();
    addSizes(kernel, ".reqd_workgroup_size", function.metadata("reqd_work_group_size"));
    addSizes(kernel, ".workgroup_size_hint", function.metadata("work_group_size_hint"));
    Metadata hint = function.metadata("vec_type_hint");
    IrValue example =
        hint == null || hint.operands().size() < 2 ? null : hint.operands().get(0).value();
    if (hint != null && example != null) {
      kernel.put(
          ".vec_type_hint",
          Node.string(openClName(example.type(), hint.operands().get(1).integer(0) != 0)));
    }
    if (attributes.has("device-init") || attributes.has("device-fini")) {
      kernel.put(".kind", Node.string(attributes.has("device-init") ? "init" : "fini"));
    }
    if (version >= 5 && attributes.isTrue("uniform-work-group-size")) {
      kernel.put(".uniform_work_group_size", Node.unsigned(1));
    }
    Node cluster = Node.list();
    for (int axis = 0; axis < 3; axis++) {
      long most = attributes.integer("amdgpu-max-num-workgroups", axis, UNLIMITED);
      if (most != UNLIMITED && most != 0) {
        kernel.put(".max_num_workgroups_" + "xyz".charAt(axis), Node.unsigned(most));
      }
      cluster.add(Node.unsigned(attributes.integer("amdgpu-cluster-dims", axis, 0)));
    }
    // 0 stands for no clusters, and 1024 for clusters of any size.
    if (version >= 6 && cluster.items().get(0).number() % 1024 != 0) {
      kernel.put(".cluster_dims", cluster);
    }
  }

  private static void addSizes(Node kernel, String key, @Nullable Metadata sizes) {
    if (sizes != null) {
      kernel.put(key, numbers(sizes.operands().size() == 3 ? sizes.operands() : List.of()));
    }
  }

  private static Node numbers(List<Metadata> values) {
    Node list = Node.list();
    for (Metadata value : values) {
      list.add(Node.unsigned(value.integer(0)));
    }
    return list;
  }

  private static String openClName(IrType type, boolean isSigned) {
    return switch (type.kind()) {
      case VECTOR -> openClName(type.element(), isSigned) + type.count();
      case FLOAT -> type.equals(IrType.BFLOAT) ? "unknown" : type.toString();
      case INTEGER ->
          (isSigned ? "" : "u")
              + switch ((int) type.sizeInBits()) {
                case 8 -> "char";
                case 16 -> "short";
                case 32 -> "int";
                case 64 -> "long";
                default -> type.toString();
              };
      default -> "unknown";
    };
  }

  Node document() {
    Node document =
        Node.map()
            .put("amdhsa.kernels", kernels)
            .put("amdhsa.target", Node.string(module.target().targetId()))
            .put(
                "amdhsa.version",
                Node.list().add(Node.unsigned(1)).add(Node.unsigned(version >= 5 ? 2 : 1)));
    List<Metadata> formats = module.ir().namedMetadata(HsaArguments.PRINTF_FORMATS);
    if (!formats.isEmpty()) {
      Node list = Node.list();
      for (Metadata format : formats) {
        if (!format.operands().isEmpty()) {
          list.add(Node.string(format.operands().get(0).text()));
        }
      }
      document.put("amdhsa.printf", list);
    }
    return document;
  }
}
