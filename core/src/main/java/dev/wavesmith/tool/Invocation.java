package dev.wavesmith.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a tool: its arguments, working directory, environment and unbuffered streams.
 *
 * @param terminal whether a person is watching the error stream
 * @param colored whether messages on that stream are in color
 * @param filesRead what the run has read so far, and so must not replace
 */
public record Invocation(
    List<String> arguments,
    Path directory,
    Map<String, String> environment,
    InputStream in,
    OutputStream out,
    OutputStream err,
    boolean terminal,
    boolean colored,
    FilesRead filesRead) {

  /** The file name that stands for standard input or standard output. */
  public static final String STANDARD_STREAM = "-";

  private static final int READ_SIZE = 64 << 10;

  /** A run whose standard input is no file. */
  public Invocation(
      List<String> arguments,
      Path directory,
      Map<String, String> environment,
      InputStream in,
      OutputStream out,
      OutputStream err,
      boolean terminal) {
    this(arguments, directory, environment, in, out, err, terminal, null);
  }

  /**
   * With colors on a terminal, unless the environment asks for none.
   *
   * @param standardInput a path that leads to whatever {@code in} reads
   */
  public Invocation(
      List<String> arguments,
      Path directory,
      Map<String, String> environment,
      InputStream in,
      OutputStream out,
      OutputStream err,
      boolean terminal,
      @Nullable Path standardInput) {
    this(
        arguments,
        directory,
        environment,
        in,
        out,
        err,
        terminal,
        terminal && environment.getOrDefault("NO_COLOR", "").isEmpty(),
        new FilesRead(standardInput));
  }

  public Invocation withArguments(List<String> newArguments) {
    return new Invocation(
        newArguments, directory, environment, in, out, err, terminal, colored, filesRead);
  }

  public Invocation withOutput(OutputStream newOut, OutputStream newErr) {
    return new Invocation(
        arguments, directory, environment, in, newOut, newErr, terminal, colored, filesRead);
  }

  public Invocation withColors(boolean on) {
    return new Invocation(arguments, directory, environment, in, out, err, terminal, on, filesRead);
  }

  /** The file that {@code name} means in this run's working directory. */
  public Path resolve(String name) {
    return directory.resolve(name);
  }

  /** Reads a file, or standard input for {@code -}, as text named the way diagnostics name it. */
  public Source readSource(String name, Limits limits) {
    return Source.of(displayName(name), read(name, limits));
  }

  public static String displayName(String name) {
    return name.equals(STANDARD_STREAM) ? "<stdin>" : name;
  }

  /** Keeps outputs from replacing a file, even before it is read. */
  public void willRead(String name) {
    filesRead.add(name, resolve(name));
  }

  /**
   * Reads a whole file, or standard input for {@code -}.
   *
   * @throws FileError if it cannot be read
   */
  public byte[] read(String name, Limits limits) {
    File file = resolve(name).toFile();
    try {
      if (name.equals(STANDARD_STREAM) || name.equals("/dev/stdin")) {
        filesRead.addStandardInput(displayName(name));
        return readStream(in, displayName(name), limits);
      }
      willRead(name);
      try (InputStream stream = new FileInputStream(file)) {
        if (!file.isFile()) {
          return readStream(stream, name, limits);
        }
        if (file.length() > limits.maxArrayBytes()) {
          throw limits.tooLarge(null, name);
        }
        return readFile(stream, (int) file.length());
      }
    } catch (IOException failure) {
      throw new FileError(name, failure);
    }
  }

  /** Reads in pieces, because a stream copies each read through a native buffer of its size. */
  private static byte[] readFile(InputStream stream, int size) throws IOException {
    byte[] bytes = new byte[size];
    for (int at = 0; at < size; ) {
      int count = stream.read(bytes, at, Math.min(size - at, READ_SIZE));
      if (count < 0) {
        return Arrays.copyOf(bytes, at);
      }
      at += count;
    }
    // Files that the system makes up as they are read claim to be empty.
    return size == 0 ? stream.readAllBytes() : bytes;
  }

  private static byte[] readStream(InputStream stream, String name, Limits limits)
      throws IOException {
    // The wrapper reads in plain chunks; FileInputStream's own bulk reads seek, which pipes refuse.
    InputStream chunked = new BufferedInputStream(stream);
    byte[] bytes = chunked.readNBytes(limits.maxArrayBytes());
    if (chunked.read() >= 0) {
      throw limits.tooLarge(null, name);
    }
    return bytes;
  }

  /** Starts an output file, or standard output for {@code -}. See {@link OutputFile}. */
  public OutputFile create(String name) {
    return OutputFile.open(name, this);
  }

  /** Writes a whole output file, or standard output for {@code -}. */
  public void write(String name, byte[] bytes) {
    try (OutputFile file = create(name)) {
      file.write(bytes, 0, bytes.length);
      file.commit();
    }
  }

  /** Starts new contents for a file that may have been read. It keeps its owner and permissions. */
  public OutputFile rewrite(String name) {
    return OutputFile.rewriting(name, this);
  }

  public void print(String text) {
    printTo(out, text);
  }

  public void printError(String text) {
    printTo(err, text);
  }

  private static void printTo(OutputStream stream, String text) {
    try {
      stream.write(text.getBytes(UTF_8));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
