package dev.wavesmith.tool;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * An unbuffered output that appears whole or not at all. Bytes go to a neighbouring temporary file,
 * which {@link #commit} renames; closing without a commit leaves an earlier file as it was.
 * Standard streams, devices and pipes cannot be replaced, so they are written directly. A file that
 * the run has read is refused. Failures are thrown as {@link FileError}.
 */
public final class OutputFile extends OutputStream {
  private final String name;
  private final OutputStream stream;
  private final boolean ownsStream;
  private final @Nullable TemporaryFile temporary;

  private OutputFile(
      String name, OutputStream stream, boolean ownsStream, @Nullable TemporaryFile temporary) {
    this.name = name;
    this.stream = stream;
    this.ownsStream = ownsStream;
    this.temporary = temporary;
  }

  static OutputFile open(String name, Invocation invocation) {
    if (name.equals(Invocation.STANDARD_STREAM) || name.equals("/dev/stdout")) {
      return new OutputFile("<stdout>", invocation.out(), false, null);
    }
    if (name.equals("/dev/stderr")) {
      return new OutputFile("<stderr>", invocation.err(), false, null);
    }
    if (isNullDevice(name)) {
      return new OutputFile(name, OutputStream.nullOutputStream(), false, null);
    }
    try {
      invocation.filesRead().refuseToReplace(invocation.resolve(name));
      File file = invocation.resolve(name).toFile();
      if (file.exists() && !file.isFile()) {
        return new OutputFile(name, new FileOutputStream(file), true, null);
      }
      // The canonical file, so that a symbolic link is written through and not replaced.
      TemporaryFile temporary = new TemporaryFile(file.getCanonicalFile());
      return new OutputFile(name, temporary.create(), true, temporary);
    } catch (IOException failure) {
      throw new FileError(name, failure);
    }
  }

  static OutputFile rewriting(String name, Invocation invocation) {
    try {
      File file = invocation.resolve(name).toFile().getCanonicalFile();
      if (!file.isFile()) {
        throw new IOException("only a plain file can be changed in place");
      }
      TemporaryFile temporary = new TemporaryFile(file);
      return new OutputFile(name, temporary.createLikeTarget(), true, temporary);
    } catch (IOException failure) {
      throw new FileError(name, failure);
    }
  }

  /** Test files write {@code /dev/null} on Windows too, where people write {@code NUL}. */
  public static boolean isNullDevice(String name) {
    return name.equals("/dev/null") || (File.separatorChar == '\\' && name.equalsIgnoreCase("NUL"));
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) {
    try {
      stream.write(bytes, start, length);
    } catch (IOException failure) {
      throw new FileError(name, failure);
    }
  }

  /** Puts the finished file in place. */
  public void commit() {
    if (temporary != null) {
      try {
        stream.close();
        temporary.replaceTarget();
      } catch (IOException failure) {
        throw new FileError(name, failure);
      }
    }
  }

  @Override
  public void close() {
    try {
      if (ownsStream) {
        stream.close();
      }
    } catch (IOException failure) {
      throw new FileError(name, failure);
    } finally {
      if (temporary != null) {
        temporary.discard();
      }
    }
  }
}
