package dev.wavesmith.codegen.emit;

import dev.wavesmith.asm.Options;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Section;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.mc.SymbolAttribute;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.object.KernelOutput;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a module of finished functions: their code, its variables, and the descriptors, metadata
 * or registers from which its runtime learns how to launch them.
 */
public final class ModuleEmitter {
  private static final int INSTRUCTION_ALIGNMENT = 4;
  private static final int DESCRIPTOR_ALIGNMENT = 64;

  private final MachineModule module;
  private final Output output;
  private final Dialect dialect;
  private final Diagnostics diagnostics;
  private final Triple.Os os;
  private final KernelOutput kernels;
  private final SymbolNames names;
  private final GlobalEmitter globals;
  private final InlineAssemblyEmitter inlineAssembly;
  private final ResourceUsage usage;
  private final HsaKernels hsa;
  private final @Nullable PalPipeline pal;
  private final Map<Target, InstructionEmitter> emitters = new HashMap<>();

  private int finished;

  private ModuleEmitter(
      MachineModule module, Output output, Options options, Diagnostics diagnostics) {
    this.module = module;
    this.output = output;
    this.diagnostics = diagnostics;
    dialect = options.dialect();
    os = module.target().triple().os();
    int version =
        (int)
            (module
                    .ir()
                    .moduleFlag("amdhsa_code_object_version", 100L * options.codeObjectVersion())
                / 100);
    if (version < 4 || version > 6) {
      throw new InputError("code object version " + version + " is not supported; use 4, 5 or 6");
    }
    kernels = new KernelOutput(output, version, options.limits());
    names = new SymbolNames(module, output.symbols());
    globals = new GlobalEmitter(output, names);
    inlineAssembly = new InlineAssemblyEmitter(output, names, options, diagnostics);
    usage = new ResourceUsage(module.functions(), version, dialect, names, output);
    hsa = new HsaKernels(module, version, dialect);
    pal = os == Triple.Os.AMDPAL ? new PalPipeline(module.ir()) : null;
  }

  /**
   * Writes the module, and returns what an object's header is to say.
   *
   * @param options those of inline assembly, and the code object version if the module has none
   * @throws InputError for what cannot be written; errors in inline assembly go to {@code
   *     diagnostics}
   */
  public static ElfIdentity emit(
      MachineModule module, Output output, Options options, Diagnostics diagnostics) {
    return new ModuleEmitter(module, output, options, diagnostics).emit();
  }

  private ElfIdentity emit() {
    if (!module.ir().namedMetadata("llvm.dbg.cu").isEmpty()) {
      diagnostics.warning(
          null, "debug information is not supported, and is left out of the output");
    }
    if (hasLoader()) {
      kernels.targetId();
    }
    if (os == Triple.Os.AMDHSA) {
      kernels.setCodeObjectVersion(kernels.codeObjectVersion());
    }
    inlineAssembly.emitModuleText(module.ir().moduleAssembly());
    for (MachineFunction function : module.functions()) {
      emit(function);
    }
    padEnd();
    output.pushSection();
    output.switchSection(unloaded(".AMDGPU.gpr_maximums"));
    if (output instanceof TextOutput text) {
      usage.printModuleSymbols(text);
    }
    output.popSection();
    globals.emitAll(module.ir());
    for (Metadata producer : module.ir().namedMetadata("llvm.ident")) {
      for (Metadata text : producer.operands()) {
        output.ident(text.text().getBytes(StandardCharsets.UTF_8));
      }
    }
    output.switchSection(unloaded(".note.GNU-stack"));
    if (os == Triple.Os.AMDHSA) {
      kernels.hsaMetadata(hsa.document());
    } else {
      kernels.isaName();
    }
    if (pal != null) {
      kernels.palMetadata().merge(pal.document());
    }
    kernels.finish();
    return kernels.identity();
  }

  private boolean hasLoader() {
    return os == Triple.Os.AMDHSA || os == Triple.Os.AMDPAL;
  }

  private Section unloaded(String name) {
    return output.section(Section.Header.of(name, Elf.SHT_PROGBITS, 0));
  }

  private InstructionEmitter emitter(Target target) {
    InstructionEmitter emitter = emitters.get(target);
    if (emitter == null) {
      emitter = new InstructionEmitter(target, dialect, output, names, diagnostics);
      emitters.put(target, emitter);
    }
    return emitter;
  }

  private void emit(MachineFunction function) {
    if (function.info().kernargPreloadSgprs > 0 && !function.target().has(Feature.GFX1250_INSTS)) {
      throw new InputError(
          function.span, "the prologue for preloaded kernel arguments is not supported");
    }
    Launch launch = new Launch(function, usage, kernels.codeObjectVersion(), dialect);
    Symbol symbol = names.of(function.ir());
    if (!hasLoader()) {
      output.switchSection(unloaded(".AMDGPU.config"));
      new ShaderRegisters(launch).writeConfiguration(output);
    } else if (pal != null) {
      pal.add(launch, symbol.name());
    }
    if (dialect.has(Dialect.Switch.CURE_MISSED_HAZARDS)) {
      FaultyInstructions.refuseIn(function, diagnostics);
    }
    start(function, symbol, launch);
    InstructionEmitter instructions = emitter(function.target());
    long before = instructions.bytesWritten();
    new FunctionEmitter(function, output, names, instructions, inlineAssembly).emit();
    long codeBytes = instructions.bytesWritten() - before;
    if (os == Triple.Os.AMDHSA && function.ir().callingConvention().isEntry()) {
      describeKernel(launch, symbol, codeBytes);
    }
    Symbol end = output.symbols().get(".Lfunc_end" + finished++);
    output.label(end, null);
    output.size(symbol, Expr.difference(end, symbol), null);
    if (output instanceof TextOutput text) {
      text.comment("-- End function");
      text.endLine();
    }
    if (output instanceof TextOutput text) {
      usage.printSymbols(function, text);
      output.switchSection(unloaded(".AMDGPU.csdata"));
      new LaunchComments(text, launch, dialect).print(codeBytes);
    }
  }

  private void start(MachineFunction function, Symbol symbol, Launch launch) {
    IrFunction declaration = function.ir();
    CallingConvention convention = declaration.callingConvention();
    output.switchSection(globals.section(declaration, ".text", Elf.SHF_EXECINSTR, 0));
    comment("-- Begin function " + function.name());
    globals.setVisibility(declaration);
    globals.setBinding(declaration);
    long least = convention.isEntry() ? KernelDescriptor.ENTRY_ALIGNMENT : INSTRUCTION_ALIGNMENT;
    output.alignCode(
        Math.max(least, Math.max(function.alignment, declaration.alignment())), 0, function.span);
    output.attribute(symbol, SymbolAttribute.FUNCTION);
    boolean hasHeader = os == Triple.Os.MESA3D && convention.isKernel();
    if (hasHeader) {
      kernels.markHeaderKernel(symbol);
    }
    comment("@" + function.name());
    output.label(symbol, function.span);
    if (hasHeader) {
      usage.defineKernelSymbols(function);
      kernels.kernelCode(new ShaderRegisters(launch).kernelCode(), function.span);
    }
  }

  private void describeKernel(Launch launch, Symbol symbol, long codeBytes) {
    output.pushSection();
    output.switchSection(
        output.section(Section.Header.of(".rodata", Elf.SHT_PROGBITS, Elf.SHF_ALLOC)));
    output.align(DESCRIPTOR_ALIGNMENT, 0, 1, 0, null);
    usage.defineKernelSymbols(launch.function);
    kernels.descriptor(symbol, launch.descriptor(codeBytes), launch.function.span);
    output.popSection();
    if (launch.function.ir().callingConvention().isKernel()) {
      hsa.add(launch, symbol.name());
    }
  }

  private void comment(String text) {
    if (output instanceof TextOutput lines) {
      lines.comment(text);
    }
  }

  /**
   * The instruction prefetcher runs ahead, and must not find stale code after the last function.
   */
  private void padEnd() {
    Target target = module.target();
    int words = target.bytesAfterCode() / Integer.BYTES;
    if (!hasLoader() || words == 0 || !hasPlainText()) {
      return;
    }
    long word =
        Integer.toUnsignedLong(
            emitter(target)
                .paddingWord(target.has(Feature.CODE_END_INST) ? Op.S_CODE_END : Op.S_NOP));
    int cacheLine = target.gpu().instructionCacheLine();
    output.switchSection(output.text());
    if (output instanceof TextOutput text) {
      text.line("\t.p2alignl " + Integer.numberOfTrailingZeros(cacheLine) + ", " + word);
      text.line("\t.fill " + words + ", 4, " + word);
    } else {
      output.align(cacheLine, word, Integer.BYTES, 0, null);
      output.fill(Expr.of(words), Integer.BYTES, word, null);
    }
  }

  private boolean hasPlainText() {
    for (MachineFunction function : module.functions()) {
      if (function.ir().comdat().isEmpty() && function.ir().section().isEmpty()) {
        return true;
      }
    }
    return false;
  }
}
