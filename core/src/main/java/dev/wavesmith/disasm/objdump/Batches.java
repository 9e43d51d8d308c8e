package dev.wavesmith.disasm.objdump;

import dev.wavesmith.source.TextBuffer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands runs of regions to several threads, and lets their text out in the order of the runs. */
final class Batches {
  /** The bytes of code in a batch, unless one region has more. */
  private static final int BATCH_SIZE = 1 << 15;

  private final List<List<Region>> batches = new ArrayList<>();
  private final OutputStream out;
  private int taken;
  private int written;
  private @Nullable Throwable failure;

  Batches(List<Region> regions, OutputStream out) {
    this.out = out;
    int first = 0;
    long size = 0;
    for (int index = 0; index < regions.size(); index++) {
      size += regions.get(index).end() - regions.get(index).start();
      if (size >= BATCH_SIZE || index == regions.size() - 1) {
        batches.add(regions.subList(first, index + 1));
        first = index + 1;
        size = 0;
      }
    }
  }

  int count() {
    return batches.size();
  }

  /** Prints everything, with one thread for each printer. */
  void printWith(List<RegionPrinter> printers) throws IOException {
    for (int index = 1; index < printers.size(); index++) {
      Thread thread = new Thread(new Worker(printers.get(index)), "disassembler");
      thread.setDaemon(true);
      thread.start();
    }
    new Worker(printers.get(0)).run();
    awaitTurn(batches.size());
  }

  /** Takes batches until none is left. Its printer hands it the text. */
  final class Worker implements Runnable {
    private final RegionPrinter printer;
    private int batch;

    private Worker(RegionPrinter printer) {
      this.printer = printer;
    }

    @Override
    public void run() {
      try {
        for (batch = take(); batch < batches.size(); batch = take()) {
          printer.print(batches.get(batch), this);
          finish(null);
        }
      } catch (IOException | RuntimeException | Error thrown) {
        finish(thrown);
      }
    }

    /** Waits until the earlier batches are out, then writes and empties the text. */
    void write(TextBuffer text) throws IOException {
      awaitTurn(batch);
      text.flushTo(out);
    }
  }

  private synchronized int take() {
    return taken++;
  }

  private synchronized void finish(@Nullable Throwable thrown) {
    failure = failure == null ? thrown : failure;
    written++;
    notifyAll();
  }

  /** Throws what any thread has failed with. */
  private synchronized void awaitTurn(int batch) throws IOException {
    try {
      while (written < batch && failure == null) {
        wait();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      failure = new InterruptedIOException("interrupted");
      notifyAll();
    }
    if (failure instanceof IOException thrown) {
      throw thrown;
    }
    if (failure instanceof RuntimeException thrown) {
      throw thrown;
    }
    if (failure instanceof Error thrown) {
      throw thrown;
    }
  }
}
