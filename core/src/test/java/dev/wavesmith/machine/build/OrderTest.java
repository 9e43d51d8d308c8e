package dev.wavesmith.machine.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderTest {
  /** Inserting again and again in one place uses up the gaps, forwards, backwards or both ways. */
  @ParameterizedTest
  @ValueSource(ints = {0, 50, 100})
  void labelsFollowTheBlock(int percentBackwards) {
    String mir = "---\nname: f\nbody: |\n  bb.0:\n    S_ENDPGM 0\n...\n";
    ReadOptions options = ReadOptions.of(Target.parse("gfx900"), Dialect.DEFAULT, Limits.DEFAULT);
    Source source = Source.of("f.mir", mir.getBytes(StandardCharsets.UTF_8));
    MachineFunction function = MirReader.read(source, options, new HashSet<>()).functions().get(0);
    MachineBlock block = function.entry();
    Order order = new Order(function);
    Random random = new Random(1);
    MachineInstruction position = block.first();
    for (int i = 0; i < 20_000; i++) {
      MachineInstruction added = function.newInstruction(Opcode.of(Op.G_IMPLICIT_DEF));
      block.insertBefore(position, added);
      order.place(added);
      position = random.nextInt(100) < percentBackwards ? added : position;
    }
    for (MachineInstruction instruction : block) {
      MachineInstruction next = instruction.next();
      assertThat(next == null || order.isBefore(instruction, next)).isTrue();
    }
  }
}
