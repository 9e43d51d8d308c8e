package dev.wavesmith.codegen.legalize.artifact;

import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_CONCAT_VECTORS;
import static dev.wavesmith.isa.opcode.Op.G_IMPLICIT_DEF;
import static dev.wavesmith.isa.opcode.Op.G_MERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_UNMERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.rule.Rule;
import dev.wavesmith.codegen.legalize.rule.Step;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cancels a G_UNMERGE_VALUES or a G_EXTRACT against what defines its source. */
final class SplitCombines {
  private final Combination c;
  private final Builder b;

  SplitCombines(Combination combination) {
    c = combination;
    b = combination.b;
  }

  /** Reads from the one piece of a merge that holds the bits. */
  boolean combineExtract(MachineInstruction extract) {
    MachineInstruction merge = Values.definition(Values.origin(extract.reg(1)));
    if (merge != null && merge.is(G_IMPLICIT_DEF) && !c.leavesCopies) {
      return c.redefined(b.undef(extract.reg(0)));
    }
    if (merge == null || !isMerge(merge)) {
      return false;
    }
    int offset = (int) extract.operand(2).immediate();
    int pieceBits = merge.type(1).bits();
    return offset % pieceBits + extract.type(0).bits() <= pieceBits
        && c.redefined(
            b.extract(extract.reg(0), merge.reg(1 + offset / pieceBits), offset % pieceBits));
  }

  boolean combineUnmerge(MachineInstruction unmerge) {
    VirtualRegister whole = Values.origin(Values.lastSource(unmerge));
    MachineInstruction def = Values.definition(whole);
    if (def == null) {
      return false;
    }
    List<VirtualRegister> results = unmerge.regs(0, unmerge.operandCount() - 1);
    if (findResults(unmerge, results)) {
      return true;
    }
    b.moveBefore(unmerge);
    if (def.is(G_UNMERGE_VALUES)) {
      return splitOnce(results, whole, def);
    }
    if (isMerge(def)) {
      return regroup(results, def);
    }
    if (!isCast(def)) {
      return false;
    }
    MachineInstruction merge = Values.definition(Values.origin(def.reg(1)));
    if (merge != null && castsPieces(results.get(0).genericType(), def, merge)) {
      return castPieces(results, def, merge);
    }
    return def.is(G_TRUNC) && splitBeforeTruncating(results, def);
  }

  static boolean isCast(MachineInstruction instruction) {
    return instruction.is(G_TRUNC)
        || instruction.is(G_ANYEXT)
        || instruction.is(G_SEXT)
        || instruction.is(G_ZEXT);
  }

  private static boolean isMerge(MachineInstruction instruction) {
    return instruction.is(G_MERGE_VALUES)
        || instruction.is(G_BUILD_VECTOR)
        || instruction.is(G_CONCAT_VECTORS);
  }

  /** Replaces each result that some earlier register holds, and tells if none is needed now. */
  private boolean findResults(MachineInstruction unmerge, List<VirtualRegister> results) {
    boolean all = true;
    for (int i = 0; i < results.size(); i++) {
      VirtualRegister result = results.get(i);
      VirtualRegister equal = result.isUsed() ? c.finder.findEqual(result) : null;
      if (equal == null) {
        all &= !result.isUsed();
        continue;
      }
      b.moveBefore(unmerge);
      if (!c.canReplace(result, equal)) {
        // A copy is going to define the result.
        unmerge.operand(i).setRegister(b.newRegister(result.genericType()));
        results.set(i, unmerge.reg(i));
      }
      c.replace(result, equal);
      b.revisit(unmerge);
    }
    return all;
  }

  /** Splits the source of an earlier split into the smaller pieces at once. */
  private boolean splitOnce(
      List<VirtualRegister> results, VirtualRegister part, MachineInstruction earlier) {
    LowLevelType piece = results.get(0).genericType();
    VirtualRegister whole = Values.lastSource(earlier);
    Rule rule = c.rule(G_UNMERGE_VALUES, part.genericType(), whole.genericType());
    boolean helps =
        switch (rule.step()) {
          case LEGAL ->
              !c.leavesCopies
                  && part.genericType().isVector()
                  && c.step(G_UNMERGE_VALUES, piece, whole.genericType()) == Step.LEGAL;
          case LOWER, UNSUPPORTED -> true;
          // Splitting the source is what made the two splits.
          case FEWER_ELEMENTS, NARROW -> rule.typeIndex() != 1;
          default -> false;
        };
    if (helps) {
      int first = Values.resultIndex(earlier, part) * results.size();
      List<VirtualRegister> pieces = b.unmerge(piece, whole);
      for (int i = 0; i < results.size(); i++) {
        c.replace(results.get(i), pieces.get(first + i));
      }
    }
    return helps;
  }

  /** Makes the results from the pieces of a merge, without the whole. */
  private boolean regroup(List<VirtualRegister> results, MachineInstruction merge) {
    int pieces = merge.operandCount() - 1;
    if (pieces < results.size()) {
      return splitPieces(results, null, merge);
    }
    if (pieces % results.size() != 0) {
      return false;
    }
    int size = pieces / results.size();
    for (int i = 0; i < results.size(); i++) {
      VirtualRegister result = results.get(i);
      if (size > 1) {
        c.updated.add(b.merge(result, merge.regs(1 + i * size, 1 + (i + 1) * size)));
      } else if (result.genericType().equals(merge.type(1))) {
        c.replace(result, merge.reg(1 + i));
      } else if (c.leavesCopies || result.firstUse() != null) {
        c.updated.add(b.cast(result, merge.reg(1 + i)));
      }
    }
    return true;
  }

  /** Whether a cast of a merged vector can be done on its pieces, which then give such results. */
  private static boolean castsPieces(
      LowLevelType result, MachineInstruction cast, MachineInstruction merge) {
    LowLevelType whole = cast.type(0);
    if (!merge.is(G_CONCAT_VECTORS)) {
      return isMerge(merge) && whole.isVector() && result.equals(whole.element());
    }
    return result.isVector()
        && (cast.is(G_TRUNC)
            ? result.bits() <= whole.elementBits()
            : result.bits() >= whole.elementBits());
  }

  private boolean castPieces(
      List<VirtualRegister> results, MachineInstruction cast, MachineInstruction merge) {
    if (merge.operandCount() - 1 != results.size()) {
      return splitPieces(results, cast, merge);
    }
    for (int i = 0; i < results.size(); i++) {
      if (results.get(i).firstUse() != null) {
        c.updated.add(b.op(cast.opcode().id(), results.get(i), merge.reg(1 + i)));
      }
    }
    return true;
  }

  /** Splits each piece of a merge by itself, after any cast. */
  private boolean splitPieces(
      List<VirtualRegister> results, @Nullable MachineInstruction cast, MachineInstruction merge) {
    int pieces = merge.operandCount() - 1;
    if (results.size() % pieces != 0) {
      return false;
    }
    int size = results.size() / pieces;
    for (int i = 0; i < pieces; i++) {
      VirtualRegister piece = merge.reg(1 + i);
      if (cast != null) {
        piece =
            b.op(
                cast.opcode().id(),
                b.newRegister(cast.type(0).withCount(piece.genericType().count())),
                piece);
      }
      b.unmerge(results.subList(i * size, (i + 1) * size), piece);
    }
    c.updated.addAll(results);
    return true;
  }

  private boolean splitBeforeTruncating(
      List<VirtualRegister> results, MachineInstruction truncation) {
    LowLevelType piece = results.get(0).genericType();
    LowLevelType wide = truncation.type(1);
    if (wide.isVector() && truncation.type(0).element().equals(piece.element())) {
      LowLevelType widePiece = wide.withCount(piece.count());
      if (!c.supports(G_UNMERGE_VALUES, widePiece, wide)
          || c.step(G_TRUNC, piece, widePiece) == Step.MORE_ELEMENTS) {
        return false;
      }
      List<VirtualRegister> widePieces = b.unmerge(widePiece, truncation.reg(1));
      for (int i = 0; i < results.size(); i++) {
        c.updated.add(b.trunc(results.get(i), widePieces.get(i)));
      }
      return true;
    }
    if (!wide.isScalar()
        || piece.isVector()
        || wide.bits() % piece.bits() != 0
        || !c.supports(G_UNMERGE_VALUES, piece, wide)) {
      return false;
    }
    Parts.keepFirst(b, results, truncation.reg(1));
    c.updated.addAll(results);
    return true;
  }
}
