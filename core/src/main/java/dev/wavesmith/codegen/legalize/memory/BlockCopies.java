package dev.wavesmith.codegen.legalize.memory;

import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.isa.opcode.Op.G_FRAME_INDEX;
import static dev.wavesmith.isa.opcode.Op.G_LOAD;
import static dev.wavesmith.isa.opcode.Op.G_MEMCPY;
import static dev.wavesmith.isa.opcode.Op.G_MEMCPY_INLINE;
import static dev.wavesmith.isa.opcode.Op.G_MEMMOVE;
import static dev.wavesmith.isa.opcode.Op.G_MEMSET;
import static dev.wavesmith.isa.opcode.Op.G_MEMSET_INLINE;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S8;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.Frame;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.StackObject;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import dev.wavesmith.machine.build.Types;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Expands copies and fills of a constant length into loads and stores. */
public final class BlockCopies {
  private static final int STACK_ALIGNMENT = 4;

  /** The longest block that is expanded; a longer one needs a loop, which only IR can be given. */
  private static final long MAX_BYTES = 1 << 20;

  /** As many accesses as that block takes when it is well aligned. */
  private static final long MAX_PIECES = MAX_BYTES / Long.BYTES;

  public static final List<RuleSet> RULES =
      List.of(
          RuleSet.of(G_MEMCPY, G_MEMCPY_INLINE, G_MEMMOVE, G_MEMSET, G_MEMSET_INLINE)
              .inOrder(lower((b, mi) -> expand(b.verbatim(), mi))));

  /** One access of a block, by its distance in bytes from the start. */
  private record Piece(long offset, LowLevelType type) {
    /** Describes it in the destination, 0, or in the source, 1. */
    MemoryOperand of(MachineInstruction mi, int side) {
      return mi.memoryOperands().get(side).part(offset, type);
    }
  }

  private BlockCopies() {}

  private static void expand(Builder b, MachineInstruction mi) {
    List<MemoryOperand> accesses = mi.memoryOperands();
    boolean fills = mi.is(G_MEMSET) || mi.is(G_MEMSET_INLINE);
    TypedConstant length = Values.constant(mi.reg(2));
    Unsupported.unless(accesses.size() == (fills ? 1 : 2) && mi.type(0).isPointer());
    Unsupported.unless(fills ? mi.type(1).equals(S8) : mi.type(1).isPointer());
    if (length == null || length.unsigned().compareTo(BigInteger.valueOf(MAX_BYTES)) > 0) {
      throw new Unsupported();
    }
    if (length.longValue() == 0) {
      b.erase(mi);
      return;
    }
    MemoryOperand last = accesses.get(accesses.size() - 1);
    long alignment = Math.min(accesses.get(0).baseAlignment(), last.baseAlignment());
    MachineInstruction frameIndex = Values.definedBy(G_FRAME_INDEX, mi.reg(0));
    StackObject object = frameIndex == null ? null : frameIndex.operand(1).stackObject();
    boolean canRealign = object != null && !object.isFixed();
    Plan plan = new Plan(b.target(), accesses.get(0).addressSpace(), canRealign ? 1 : alignment);
    List<Piece> pieces =
        plan.pieces(
            length.unsigned().longValue(), canRealign, !mi.is(G_MEMMOVE) && !last.isVolatile());
    Unsupported.unless(pieces.size() <= MAX_PIECES);
    if (object != null && canRealign) {
      int wanted = pieces.get(0).type().bytes();
      realign(
          b.function().frame(),
          object,
          alignment,
          fills ? wanted : Math.min(wanted, STACK_ALIGNMENT));
    }
    if (fills) {
      fill(b, mi, pieces);
    } else if (mi.is(G_MEMMOVE)) {
      move(b, mi, pieces);
    } else {
      pieces.forEach(piece -> copy(b, mi, piece));
    }
  }

  /** Chooses the accesses for a destination. */
  private record Plan(Target target, int space, long alignment) {
    /** Where accesses may overlap, the last one is moved back in place of several narrow ones. */
    List<Piece> pieces(long length, boolean canRealign, boolean mayOverlap) {
      boolean takesQwords =
          canRealign
              || alignment >= Long.BYTES
              || AccessLimits.allowsMisaligned(target, Long.SIZE, space, alignment);
      int size = takesQwords ? Long.BYTES : 1;
      List<Piece> pieces = new ArrayList<>();
      for (long offset = 0; offset < length; offset += size) {
        long left = length - offset;
        while (size > left && !(offset > 0 && mayOverlap && size / 2 < left && isFast(size))) {
          size /= 2;
        }
        pieces.add(new Piece(Math.min(offset, length - size), LowLevelType.scalar(size * 8)));
      }
      return pieces;
    }

    private boolean isFast(int bytes) {
      return AccessLimits.isFastMisaligned(target, bytes * 8, space, alignment);
    }
  }

  private static void realign(Frame frame, StackObject object, long known, long wanted) {
    if (wanted > known && wanted > object.alignment) {
      object.alignment = wanted;
      frame.maxAlignment = Math.max(frame.maxAlignment, wanted);
    }
  }

  private static void copy(Builder b, MachineInstruction mi, Piece piece) {
    VirtualRegister to = mi.reg(0);
    VirtualRegister from = mi.reg(1);
    VirtualRegister distance =
        piece.offset() == 0 ? null : b.constant(Types.asScalar(mi.type(1)), piece.offset());
    VirtualRegister value =
        b.load(
            G_LOAD,
            piece.type(),
            distance == null ? from : b.offsetInObject(mi.type(1), from, distance),
            piece.of(mi, 1));
    if (distance != null) {
      LowLevelType integer = Types.asScalar(mi.type(0));
      to =
          b.offsetInObject(
              mi.type(0),
              to,
              distance.genericType().equals(integer)
                  ? distance
                  : b.resize(G_SEXT, integer, distance));
    }
    b.store(value, to, piece.of(mi, 0));
  }

  /** Reads all the pieces before it writes any, since the blocks may overlap. */
  private static void move(Builder b, MachineInstruction mi, List<Piece> pieces) {
    List<VirtualRegister> values = new ArrayList<>();
    for (Piece piece : pieces) {

      values.add(
          b.load(
              G_LOAD, piece.type(), b.offsetInObject(mi.reg(1), piece.offset()), piece.of(mi, 1)));
    }
    for (int i = 0; i < pieces.size(); i++) {
      store(b, mi, pieces.get(i), values.get(i));
    }
  }

  private static void fill(Builder b, MachineInstruction mi, List<Piece> pieces) {
    LowLevelType widest = pieces.get(0).type();
    VirtualRegister pattern = repeat(b, mi.reg(1), widest);
    for (Piece piece : pieces) {
      LowLevelType type = piece.type();
      store(
          b,
          mi,
          piece,
          type.equals(widest)
              ? pattern
              : type.equals(S32) ? b.trunc(S32, pattern) : repeat(b, mi.reg(1), type));
    }
  }

  /** A value with the same byte in each place. */
  private static VirtualRegister repeat(Builder b, VirtualRegister octet, LowLevelType type) {
    long ones = 0x0101_0101_0101_0101L >>> (Long.SIZE - type.bits());
    TypedConstant known = Values.constant(octet);
    if (known != null) {
      return b.constant(type, (known.longValue() & 0xff) * ones);
    }
    VirtualRegister extended = b.resize(G_ZEXT, type, octet);
    return ones == 1 ? octet : b.mul(type, extended, b.constant(type, ones));
  }

  private static void store(Builder b, MachineInstruction mi, Piece piece, VirtualRegister value) {
    b.store(value, b.offsetInObject(mi.reg(0), piece.offset()), piece.of(mi, 0));
  }
}
