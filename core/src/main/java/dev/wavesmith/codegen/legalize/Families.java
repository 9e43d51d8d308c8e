package dev.wavesmith.codegen.legalize;

import dev.wavesmith.codegen.legalize.floating.FloatRules;
import dev.wavesmith.codegen.legalize.integer.IntegerRules;
import dev.wavesmith.codegen.legalize.intrinsic.IntrinsicRules;
import dev.wavesmith.codegen.legalize.memory.Accesses;
import dev.wavesmith.codegen.legalize.memory.Atomics;
import dev.wavesmith.codegen.legalize.memory.BlockCopies;
import dev.wavesmith.codegen.legalize.pointer.Pointers;
import dev.wavesmith.codegen.legalize.pointer.WaveState;
import dev.wavesmith.codegen.legalize.rule.RuleBook;
import dev.wavesmith.codegen.legalize.shape.BitRanges;
import dev.wavesmith.codegen.legalize.shape.Casts;
import dev.wavesmith.codegen.legalize.shape.Definitions;
import dev.wavesmith.codegen.legalize.shape.Indexing;
import dev.wavesmith.codegen.legalize.shape.Merges;
import dev.wavesmith.codegen.legalize.shape.Phis;
import dev.wavesmith.codegen.legalize.shape.VectorBuilds;
import java.util.List;

/** Every family of rule sets. An opcode that is in none cannot be legalized. */
public final class Families {
  public static final RuleBook ALL =
      new RuleBook(
          List.of(
              // Integers and floating point.
              IntegerRules.RULES,
              FloatRules.RULES,

              // Memory, pointers and intrinsics.
              Accesses.RULES,
              Atomics.RULES,
              BlockCopies.RULES,
              Pointers.RULES,
              WaveState.RULES,
              IntrinsicRules.RULES,

              // Constants, merges and vectors.
              Definitions.RULES,
              Phis.RULES,
              Casts.RULES,
              Merges.RULES,
              VectorBuilds.RULES,
              BitRanges.RULES,
              Indexing.RULES));

  private Families() {}
}
