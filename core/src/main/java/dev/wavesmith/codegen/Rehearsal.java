package dev.wavesmith.codegen;

import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.machine.text.MirPrinter;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Source;
import java.util.HashSet;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/**
 * Takes a tiny kernel through a pipeline and throws the result away. A cold JVM spends a tenth of a
 * second on loading the passes and building their tables; a spare core can do that while a large
 * input is still being read.
 */
public final class Rehearsal implements Callable<Diagnostics> {
  /** A shorter input is read before the rehearsal could get ahead. */
  private static final int WORTHWHILE_BYTES = 1 << 19;

  private static final String KERNEL =
      """
      name: rehearsal
      tracksRegLiveness: true
      body: |
        bb.0:
          liveins: $sgpr0_sgpr1, $vgpr0
          $sgpr2 = S_LOAD_DWORD_IMM $sgpr0_sgpr1, 0, 0 :: (load (s32), addrspace 4)
        bb.1:
          liveins: $sgpr2, $vgpr0
          $vgpr0 = V_MUL_F32_e32 $sgpr2, killed $vgpr0, implicit $mode, implicit $exec
          $sgpr2 = S_SUB_U32 killed $sgpr2, 1, implicit-def $scc
          S_CBRANCH_SCC0 %bb.1, implicit killed $scc
        bb.2:
          S_ENDPGM 0
      """;

  private final ReadOptions reading;
  private final Pipeline pipeline;
  private final DriverOptions options;

  Rehearsal(ReadOptions reading, Pipeline pipeline, DriverOptions options) {
    this.reading = reading;
    this.pipeline = pipeline;
    this.options = options;
  }

  /** Starts one in the background, if that is likely to help with this input. */
  public static void startFor(
      Source input, ReadOptions reading, Pipeline pipeline, DriverOptions options) {
    if (input.length() >= WORTHWHILE_BYTES && Runtime.getRuntime().availableProcessors() > 1) {
      // The task keeps what is thrown to itself. The real run reports what concerns the user.
      Runnable task = new FutureTask<>(new Rehearsal(reading, pipeline, options));
      Thread thread = new Thread(task, "wavesmith-rehearsal");
      thread.setDaemon(true);
      thread.start();
    }
  }

  @Override
  public Diagnostics call() {
    MachineModule module = MirReader.read(Source.of("rehearsal", KERNEL), reading, new HashSet<>());
    Diagnostics diagnostics = new Diagnostics();
    diagnostics.addAll(PassDriver.run(module, pipeline, options).diagnostics());
    if (pipeline.emitsCode()) {
      new CodeWriter(reading.dialect(), reading.limits(), options.passOptions())
          .toObject(module, diagnostics);
    } else {
      PassDriver.print(module, new MirPrinter(reading.dialect(), false));
    }
    return diagnostics;
  }
}
