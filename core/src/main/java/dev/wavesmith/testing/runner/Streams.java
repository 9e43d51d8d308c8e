package dev.wavesmith.testing.runner;

import dev.wavesmith.tool.OutputFile;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The three standard streams of one command, as its redirections leave them. */
final class Streams implements Closeable {
  InputStream in;
  OutputStream out;
  OutputStream err;

  private final List<Closeable> opened = new ArrayList<>();

  Streams(InputStream in, OutputStream out, OutputStream err) {
    this.in = in;
    this.out = out;
    this.err = err;
  }

  void redirect(CommandLine.Redirection redirection, Path directory) throws IOException {
    String operator = redirection.operator();
    String target = redirection.target();
    if (operator.equals("<")) {
      in =
          OutputFile.isNullDevice(target)
              ? InputStream.nullInputStream()
              : new FileInputStream(directory.resolve(target).toFile());
      opened.add(in);
      return;
    }
    boolean duplicates = operator.endsWith("&");
    boolean both = operator.equals("&>");
    OutputStream stream;
    if ((duplicates && target.equals("1")) || target.equals("/dev/stdout")) {
      stream = out;
    } else if ((duplicates && target.equals("2")) || target.equals("/dev/stderr")) {
      stream = err;
    } else if (duplicates && target.equals("-")) {
      stream = OutputStream.nullOutputStream();
    } else if (OutputFile.isNullDevice(target)) {
      stream = OutputStream.nullOutputStream();
      both |= duplicates;
    } else {
      stream = new FileOutputStream(directory.resolve(target).toFile(), operator.endsWith(">>"));
      opened.add(stream);
      both |= duplicates;
    }
    if (both || !operator.startsWith("2")) {
      out = stream;
    }
    if (both || operator.startsWith("2")) {
      err = stream;
    }
  }

  @Override
  public void close() throws IOException {
    for (Closeable stream : opened) {
      stream.close();
    }
  }
}
