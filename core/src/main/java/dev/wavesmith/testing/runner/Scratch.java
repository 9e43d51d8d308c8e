package dev.wavesmith.testing.runner;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The temporary folder of a run. However the run ends, it goes unless it is to be kept. */
final class Scratch implements AutoCloseable {
  final Path directory;

  private final Thread hook = new Thread(this::deleteUnlessKept);
  private volatile boolean kept;

  Scratch() throws IOException {
    directory = Files.createTempDirectory("wavesmith-test-");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  void keep() {
    kept = true;
  }

  @Override
  public void close() {
    deleteUnlessKept();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook runs then, and finds nothing to do.
    }
  }

  private synchronized void deleteUnlessKept() {
    if (!kept) {
      // Tests that still run cannot add files to a folder that has moved.
      File moved = new File(directory + ".old");
      delete(directory.toFile().renameTo(moved) ? moved : directory.toFile());
    }
  }

  /** Deletes what can be deleted of a tree, and follows no links. */
  static void delete(File tree) {
    File[] entries = Files.isSymbolicLink(tree.toPath()) ? null : tree.listFiles();
    for (File entry : entries == null ? new File[0] : entries) {
      delete(entry);
    }
    tree.delete();
  }
}
