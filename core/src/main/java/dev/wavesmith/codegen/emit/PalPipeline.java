package dev.wavesmith.codegen.emit;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Sizes;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gathers the PAL metadata of a module's shaders, in the form with program registers. */
final class PalPipeline {
  private final Node pipeline = Node.map();

  PalPipeline(IrModule module) {
    for (String name : List.of("amdgpu.pal.metadata", "amdgpu.pal.metadata.msgpack")) {
      if (!module.namedMetadata(name).isEmpty()) {
        throw new InputError("PAL metadata in the IR (!" + name + ") is not supported");
      }
    }
  }

  void add(Launch launch, String symbol) {
    CallingConvention convention = launch.function.ir().callingConvention();
    if (!convention.isEntry() && !convention.isGraphics()) {
      return;
    }
    ShaderRegisters registers = new ShaderRegisters(launch);
    ShaderRegisters.Stage stage = registers.stage;
    setBits(stage.register, registers.first());
    setBits(stage.register + 1, registers.second());
    FunctionInfo info = launch.function.info();
    if (stage == ShaderRegisters.Stage.PS) {
      setBits(ShaderRegisters.PS_INPUT_ENABLE, info.psInputEnable);
      setBits(ShaderRegisters.PS_INPUT_ADDRESS, info.psInputAddress);
    }
    if (launch.target.isWave32()
        && stage.wave32Bit >= 0
        && convention.isEntry()
        && !convention.isKernel()) {
      setBits(stage.wave32Register, 1L << stage.wave32Bit);
    }
    (convention.isEntry() ? addStage(launch, stage, symbol) : addFunction(launch, symbol))
        .put(".sgpr_count", Node.unsigned(launch.allocatedSgprs))
        .put(".vgpr_count", Node.unsigned(launch.allocatedVgprs));
  }

  private Node addStage(Launch launch, ShaderRegisters.Stage stage, String symbol) {
    String name = stage.name().toLowerCase(Locale.ROOT);
    Node entry = child(child(pipeline, ".hardware_stages"), "." + name);
    if (launch.target.has(Feature.MAI_INSTS)) {
      entry.put(".agpr_count", Node.unsigned(launch.uses(Resource.AGPRS)));
    }
    return entry
        .put(".entry_point", Node.string("_amdgpu_" + name + "_main"))
        .put(".entry_point_symbol", Node.string(symbol))
        .put(
            ".scratch_memory_size",
            Node.unsigned(Sizes.alignUp(launch.uses(Resource.STACK_BYTES), 16)));
  }

  private Node addFunction(Launch launch, String symbol) {
    Node stack = Node.unsigned(launch.function.frame().stackSize);
    return child(child(pipeline, ".shader_functions"), symbol)
        .put(".backend_stack_size", stack)
        .put(".stack_frame_size_in_bytes", stack)
        .put(".lds_size", Node.unsigned(launch.function.info().ldsSize));
  }

  private void setBits(int register, long bits) {
    Map<Node, Node> registers = child(pipeline, ".registers").entries();
    Node old = registers.get(Node.unsigned(register));
    registers.put(Node.unsigned(register), Node.unsigned(bits | (old == null ? 0 : old.number())));
  }

  private static Node child(Node parent, String key) {
    Node child = parent.get(key);
    if (child == null) {
      child = Node.map();
      parent.put(key, child);
    }
    return child;
  }

  Node document() {
    return Node.map().put("amdpal.pipelines", Node.list().add(pipeline));
  }
}
