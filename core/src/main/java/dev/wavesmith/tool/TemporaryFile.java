package dev.wavesmith.tool;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The neighbour of an output file, which takes its place once it is complete. An interrupt removes
 * it through a shutdown hook. {@link File#deleteOnExit} would not do: other threads go on while the
 * JVM shuts down, and could create the file just after it was deleted.
 */
final class TemporaryFile implements Runnable {
  private static final String INTERRUPTED = "interrupted";

  private final File target;
  private final File file;
  private final Thread hook;
  private @Nullable OutputStream stream;
  private boolean abandoned;

  TemporaryFile(File target) {
    this.target = target;
    String name = ".wavesmith-" + System.nanoTime() + "-" + Thread.currentThread().getId() + ".tmp";
    file = new File(target.getParentFile(), name);
    hook = new Thread(this, name);
  }

  synchronized OutputStream create() throws IOException {
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      throw new IOException(INTERRUPTED, shuttingDown);
    }
    try {
      stream = new FileOutputStream(file);
      return stream;
    } catch (IOException failure) {
      discard();
      throw failure;
    }
  }

  /** Creates the file so that, once renamed, it differs from the target only in its contents. */
  OutputStream createLikeTarget() throws IOException {
    OutputStream created = create();
    try {
      if (target.toPath().getFileSystem().supportedFileAttributeViews().contains("unix")) {
        copyAttributes(Files.readAttributes(target.toPath(), "unix:nlink,uid,gid,mode"));
      }
      return created;
    } catch (IOException failure) {
      created.close();
      discard();
      throw failure;
    }
  }

  private void copyAttributes(Map<String, Object> wanted) throws IOException {
    if (wanted.get("nlink") instanceof Integer links && links > 1) {
      throw new IOException(
          "it has other hard links, which would keep the old text; write the result with -o");
    }
    // The mode comes last, since a change of owner clears some of its bits.
    for (String attribute : List.of("uid", "gid", "mode")) {
      Object value = wanted.get(attribute);
      try {
        if (!Files.getAttribute(file.toPath(), "unix:" + attribute).equals(value)) {
          Files.setAttribute(file.toPath(), "unix:" + attribute, value);
        }
      } catch (FileSystemException notPermitted) {
        throw new IOException(
            "its owner, group and permissions cannot be kept; write the result with -o",
            notPermitted);
      }
    }
  }

  synchronized void replaceTarget() throws IOException {
    if (abandoned) {
      throw new IOException(INTERRUPTED);
    }
    Files.move(file.toPath(), target.toPath(), StandardCopyOption.ATOMIC_MOVE);
  }

  /** Removes the file if it is still there. */
  void discard() {
    run();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook runs then, and finds nothing to do.
    }
  }

  @Override
  public synchronized void run() {
    abandoned = true;
    if (!file.delete() && stream != null) {
      closeAndDelete(stream);
    }
  }

  /** Windows does not delete a file that is open. */
  private void closeAndDelete(OutputStream open) {
    try {
      open.close();
    } catch (IOException failure) {
      // What was written is not wanted.
    }
    file.delete();
  }
}
