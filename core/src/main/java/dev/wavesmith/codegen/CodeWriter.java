package dev.wavesmith.codegen;

import dev.wavesmith.asm.Options;
import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.codegen.emit.ModuleEmitter;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.TextBuffer;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a module whose passes have all run into assembly text or an object. */
public final class CodeWriter {

  /** Inline assembly can include no file, and what it prints is dropped. */
  private static final class NoHost implements Host {
    @Override
    public @Nullable File find(String name, String includer) {
      return null;
    }

    @Override
    public void print(String line) {}
  }

  private final Options options;

  /** Of the passes' flags, the code object version matters here too. */
  public CodeWriter(Dialect dialect, Limits limits, PassOptions passOptions) {
    int version = passOptions.get(PassFlag.CODE_OBJECT_VERSION);
    options =
        new Options(
            dialect, limits, Strictness.ofDropIn(dialect), version, Map.of(), new NoHost(), false);
  }

  /** The assembly, or null after adding errors to {@code diagnostics}. */
  public @Nullable TextBuffer toText(
      MachineModule module, boolean showEncoding, Diagnostics diagnostics) {
    TextOutput output =
        new TextOutput(
            module.target(), options.limits(), showEncoding, TextOutput.DEFAULT_COMMENT_COLUMN);
    try {
      requireAllCode(module);
      ModuleEmitter.emit(module, output, options, diagnostics);
    } catch (InputError error) {
      diagnostics.add(error.diagnostic());
    }
    return diagnostics.hasErrors() ? null : output.buffer();
  }

  /** The object, or null after adding errors to {@code diagnostics}. */
  public @Nullable ObjectFile toObject(MachineModule module, Diagnostics diagnostics) {
    ObjectOutput output =
        new ObjectOutput(module.target(), options.limits(), options.strictness(), diagnostics);
    ObjectFile object = null;
    try {
      requireAllCode(module);
      ElfIdentity identity = ModuleEmitter.emit(module, output, options, diagnostics);
      object =
          diagnostics.hasErrors() ? null : new ObjectFile(module.name(), identity, output.finish());
    } catch (InputError error) {
      diagnostics.add(error.diagnostic());
    }
    return diagnostics.hasErrors() ? null : object;
  }

  /** A function that only the IR defines would be missing from the output. */
  private static void requireAllCode(MachineModule module) {
    Set<GlobalValue> withCode = new HashSet<>();
    for (MachineFunction function : module.functions()) {
      withCode.add(function.ir());
    }
    for (GlobalValue global : module.ir().globals()) {
      boolean definedElsewhere =
          global.isDeclaration() || global.linkage() == GlobalValue.Linkage.AVAILABLE_EXTERNALLY;
      if (global instanceof IrFunction && !definedElsewhere && !withCode.contains(global)) {
        throw new InputError(
            "function '" + global.name() + "' is defined in the IR but has no machine code");
      }
    }
  }
}
