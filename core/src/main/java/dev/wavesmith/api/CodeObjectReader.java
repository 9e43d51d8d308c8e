package dev.wavesmith.api;

import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Programs;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads an object or a code object, or finds those in an offload bundle, an archive or a library.
 *
 * <pre>{@code
 * Reading result = CodeObjectReader.ofAnyTarget().read(Path.of("libkernels.so"));
 * if (result instanceof Reading.Success success) {
 *   for (CodeObject each : success.codeObjects()) {
 *     System.out.println(each.target() + " has " + each.kernels().size() + " kernels");
 *   }
 * }
 * }</pre>
 */
public final class CodeObjectReader {
  private final @Nullable Target target;
  private final Limits limits;

  private CodeObjectReader(@Nullable Target target, Limits limits) {
    this.target = target;
    this.limits = limits;
  }

  /** A reader of every code object in its input. */
  public static CodeObjectReader ofAnyTarget() {
    return new CodeObjectReader(null, Limits.DEFAULT);
  }

  /** A reader that picks the code objects for one GPU, and for its settings if it has any. */
  public static CodeObjectReader of(Target target) {
    return new CodeObjectReader(Objects.requireNonNull(target), Limits.DEFAULT);
  }

  /** A copy with other limits on a file's or an expanded bundle's bytes, and on nested metadata. */
  public CodeObjectReader withLimits(long maxBytes, int maxNesting) {
    return new CodeObjectReader(
        target, new Limits(maxBytes, maxNesting, limits.maxExpandedLines()));
  }

  /**
   * Reads the contents that a file has now.
   *
   * @throws IOException if the file cannot be read at all
   */
  public Reading read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(limits.maxArrayBytes());
      return in.read() < 0 ? readOwn(file.toString(), bytes) : tooLarge(file.toString());
    }
  }

  /**
   * Reads the contents of a file. Later changes to the array do not show in the result.
   *
   * @param name what messages call the file
   */
  public Reading read(String name, byte[] file) {
    return file.length <= limits.maxBytes() ? readOwn(name, file.clone()) : tooLarge(name);
  }

  private Reading readOwn(String name, byte[] file) {
    List<CodeObject> found = new ArrayList<>();
    try {
      for (Program each :
          Programs.in(name, file, target == null ? null : target.internal, limits)) {
        found.add(new CodeObject(each.name(), each.file().data(), limits, Contents.of(each)));
      }
    } catch (InputError error) {
      return failure(error);
    }
    return new Reading.Success(found, List.of());
  }

  private Reading tooLarge(String name) {
    return failure(limits.tooLarge(null, name));
  }

  private static Reading failure(InputError error) {
    return new Reading.Failure(List.of(new Diagnostic(error.diagnostic())));
  }
}
