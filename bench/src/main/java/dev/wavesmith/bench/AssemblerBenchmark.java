package dev.wavesmith.bench;

import dev.wavesmith.api.Assembler;
import dev.wavesmith.api.Assembly;
import dev.wavesmith.api.Source;
import dev.wavesmith.api.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Text in memory to the bytes of a code object, in a JVM that has warmed up. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 4, time = 1)
@Fork(1)
public class AssemblerBenchmark {
  /** An assembly file for gfx942. */
  @Param("examples/saxpy.s")
  public String file = "";

  private final Assembler assembler = Assembler.of(Target.parse("gfx942"));
  private Source source = Source.of("", "");

  @Setup
  public void read() throws IOException {
    source = Source.read(Path.of(file));
  }

  @Benchmark
  public byte[] assemble() {
    if (assembler.assemble(source) instanceof Assembly.Success success) {
      return success.codeObject().toBytes();
    }
    throw new IllegalStateException(file + " does not assemble");
  }
}
