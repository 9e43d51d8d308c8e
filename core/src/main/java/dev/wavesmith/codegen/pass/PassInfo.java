package dev.wavesmith.codegen.pass;

import dev.wavesmith.machine.Analysis;
import dev.wavesmith.machine.FunctionProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that the driver and the command line know of a pass. Start with {@link #of}; the other
 * methods that return one give a changed copy.
 *
 * @param name the name, which is LLVM's where LLVM has a pass for the job
 * @param factory null for a pass of LLVM's that Wavesmith lacks
 * @param flags the flags that the pass reads
 * @param enabler the one among them that turns it on and off, if any
 * @param needs what must hold for a function; the driver refuses any other
 * @param keeps the analyses of instructions that still hold after it
 */
public record PassInfo(
    String name,
    @Nullable Supplier<Pass> factory,
    List<PassFlag<?>> flags,
    @Nullable PassFlag<Boolean> enabler,
    List<FunctionProperty> needs,
    List<Analysis<?>> keeps) {

  public static PassInfo of(String name, Supplier<Pass> factory) {
    return new PassInfo(name, factory, List.of(), null, List.of(), List.of());
  }

  /** Only a place in the pipeline: a run may start after it or stop before it, but not cross it. */
  public static PassInfo lacking(String name) {
    return new PassInfo(name, null, List.of(), null, List.of(), List.of());
  }

  public PassInfo withFlags(PassFlag<?>... more) {
    List<PassFlag<?>> all = new ArrayList<>(flags);
    all.addAll(List.of(more));
    return new PassInfo(name, factory, List.copyOf(all), enabler, needs, keeps);
  }

  public PassInfo enabledBy(PassFlag<Boolean> flag) {
    return new PassInfo(name, factory, flags, flag, needs, keeps).withFlags(flag);
  }

  public PassInfo needing(FunctionProperty... properties) {
    return new PassInfo(name, factory, flags, enabler, List.of(properties), keeps);
  }

  public PassInfo keeping(Analysis<?>... analyses) {
    return new PassInfo(name, factory, flags, enabler, needs, List.of(analyses));
  }

  public boolean isAvailable() {
    return factory != null;
  }

  public boolean isEnabled(PassOptions options) {
    return enabler == null || options.get(enabler);
  }

  public Pass create() {
    return Objects.requireNonNull(factory).get();
  }
}
