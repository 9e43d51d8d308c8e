package dev.wavesmith.codegen.legalize.artifact;

import static dev.wavesmith.isa.opcode.Op.G_IMPLICIT_DEF;
import static dev.wavesmith.isa.opcode.Op.G_UNMERGE_VALUES;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cancels a merge against the splits that its pieces come from. */
final class MergeCombines {
  /** A piece that is the result at {@code index} of a G_UNMERGE_VALUES. */
  private record Origin(MachineInstruction split, int index) {
    VirtualRegister whole() {
      return Values.lastSource(split);
    }
  }

  private final Combination c;
  private final Builder b;

  MergeCombines(Combination combination) {
    c = combination;
    b = combination.b;
  }

  boolean combine(MachineInstruction merge) {
    Origin first = origin(merge.reg(1));
    if (first == null) {
      return false;
    }
    LowLevelType type = merge.type(0);
    LowLevelType whole = first.whole().genericType();
    int count = merge.operandCount() - 1;
    if (type.equals(whole) && first.index == 0) {
      if (!follow(first, merge, 0, count, type.isVector())) {
        return false;
      }
      b.moveBefore(merge);
      c.replace(merge.reg(0), first.whole());
      return true;
    }
    if (type.isVector() != whole.isVector()
        || (type.isVector() && !type.element().equals(whole.element()))) {
      return false;
    }
    if (first.index % count == 0 && whole.bits() % type.bits() == 0) {
      if (whole.bits() == type.bits() || !follow(first, merge, 0, count, false)) {
        return false;
      }
      b.moveBefore(merge);
      c.replace(merge.reg(0), b.unmerge(type, first.whole()).get(first.index / count));
      return true;
    }
    return type.bits() % whole.bits() == 0 && mergeWholes(merge, whole);
  }

  /** Merges values whose pieces follow one another, in place of the pieces. */
  private boolean mergeWholes(MachineInstruction merge, LowLevelType type) {
    int size = type.bits() / merge.type(1).bits();
    List<VirtualRegister> wholes = new ArrayList<>();
    for (int start = 0; start < merge.operandCount() - 1; start += size) {
      Origin first = origin(merge.reg(1 + start));
      if (first == null
          || first.index != 0
          || !first.whole().genericType().equals(type)
          || !follow(first, merge, start, size, false)) {
        return false;
      }
      wholes.add(first.whole());
    }
    b.moveBefore(merge);
    b.merge(merge.reg(0), wholes);
    return true;
  }

  /** Whether some pieces of a merge are, in order, the results of a split from {@code first} on. */
  private boolean follow(
      Origin first, MachineInstruction merge, int start, int count, boolean orUndefined) {
    for (int i = 0; i < count; i++) {
      VirtualRegister piece = merge.reg(1 + start + i);
      Origin origin = origin(piece);
      boolean fits =
          (origin != null && origin.split == first.split)
              ? origin.index == first.index + i
              : orUndefined && Values.directlyDefinedBy(G_IMPLICIT_DEF, piece) != null;
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Origin origin(VirtualRegister piece) {
    VirtualRegister found = c.finder.find(piece);
    MachineInstruction split =
        found == null ? null : Values.directlyDefinedBy(G_UNMERGE_VALUES, found);
    return found == null || split == null
        ? null
        : new Origin(split, Values.resultIndex(split, found));
  }
}
