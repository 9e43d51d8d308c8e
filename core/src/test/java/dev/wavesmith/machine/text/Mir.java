package dev.wavesmith.machine.text;

import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.TextBuffer;
import java.util.HashSet;

/** Reads small pieces of MIR for tests. */
public final class Mir {
  private Mir() {}

  public static MachineModule file(String text) {
    return file(text, Target.parse("gfx900"));
  }

  public static MachineModule file(String text, Target target) {
    ReadOptions options = ReadOptions.of(target, Dialect.DEFAULT, Limits.DEFAULT);
    return MirReader.read(Source.of("in.mir", text), options, new HashSet<>());
  }

  /** A function of one block with these instructions, the first of them on line 5. */
  public static MachineFunction function(String... lines) {
    return file("---\nname: f\nbody: |\n  bb.0:\n    " + String.join("\n    ", lines) + "\n")
        .functions()
        .get(0);
  }

  public static String print(MachineModule module) {
    MirPrinter printer = new MirPrinter(Dialect.DEFAULT, false);
    TextBuffer out = new TextBuffer();
    printer.printIr(module, out);
    module.functions().forEach(function -> printer.print(function, out));
    return out.toString();
  }
}
