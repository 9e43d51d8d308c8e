package dev.wavesmith.machine.analysis;

import dev.wavesmith.flow.Cycles;
import dev.wavesmith.flow.Dominators;
import dev.wavesmith.flow.Order;
import dev.wavesmith.machine.Analysis;
import dev.wavesmith.machine.MachineBlock;

/** The analyses of {@link dev.wavesmith.flow}, for a machine function. */
public final class ControlFlow {
  /** The blocks that the entry leads to, in reverse post order. */
  public static final Analysis<Order<MachineBlock>> ORDER =
      Analysis.ofControlFlow(Order::fromEntry);

  public static final Analysis<Dominators<MachineBlock>> DOMINATORS =
      Analysis.ofControlFlow(function -> new Dominators<>(function.analysis(ORDER)));

  public static final Analysis<Dominators<MachineBlock>> POST_DOMINATORS =
      Analysis.ofControlFlow(function -> new Dominators<>(Order.fromExits(function)));

  /** The natural loops. A cycle with several entries is not among them. */
  public static final Analysis<Cycles<MachineBlock>> LOOPS =
      Analysis.ofControlFlow(function -> Cycles.loopsOf(function.analysis(DOMINATORS)));

  public static final Analysis<Cycles<MachineBlock>> CYCLES =
      Analysis.ofControlFlow(function -> Cycles.of(function.analysis(ORDER)));

  private ControlFlow() {}
}
