package dev.wavesmith.tables;

import dev.wavesmith.tables.mir.IntrinsicTable;
import java.io.IOException;
import java.nio.file.Path;

/** Runs each step of the table compiler, in order. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    if (args.length != 2) {
      throw new IllegalArgumentException("usage: Main <tables dir> <generated java dir>");
    }
    Path tables = Path.of(args[0]);
    Generated out = new Generated(Path.of(args[1]));

    FeatureTable features =
        FeatureTable.read(tables.resolve("features.txt"), tables.resolve("fixed-features.txt"));
    GpuTable gpus = GpuTable.read(tables.resolve("gpus.txt"), features);
    features.write(out);
    gpus.write(out);

    InstructionSet.read(tables).write(features, out);
    IntrinsicTable.read(tables.resolve("intrinsics.txt")).write(out);
  }
}
