package dev.wavesmith.codegen.legalize.build;

import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.build.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Takes values apart and puts them together again. Lists of parts start with the lowest bits. */
public final class Parts {
  private Parts() {}

  /** Splits a value evenly with a G_UNMERGE_VALUES of its own, unlike {@link Builder#unmerge}. */
  public static List<VirtualRegister> splitEvenly(
      Builder b, VirtualRegister whole, LowLevelType part) {
    List<VirtualRegister> parts = new ArrayList<>();
    for (int i = whole.genericType().bits() / part.bits(); i > 0; i--) {
      parts.add(b.newRegister(part));
    }
    b.unmerge(parts, whole);
    return parts;
  }

  /** Splits a value into parts of a type. If they do not fit evenly, the last is a smaller one. */
  public static List<VirtualRegister> split(Builder b, VirtualRegister whole, LowLevelType part) {
    LowLevelType type = whole.genericType();
    if (type.bits() % part.bits() == 0) {
      return splitEvenly(b, whole, part);
    }
    if (part.isVector()) {
      Unsupported.unless(type.isVector());
      int left = type.count() % part.count();
      return left > 1 && part.count() % left == 0 && type.elementBits() == part.elementBits()
          ? regroup(b, splitEvenly(b, whole, type.withCount(left)), part.count() / left)
          : splitVector(b, whole, part.count());
    }
    List<VirtualRegister> parts = new ArrayList<>();
    for (int offset = 0; offset < type.bits(); offset += part.bits()) {
      int left = type.bits() - offset;
      parts.add(b.extract(left < part.bits() ? LowLevelType.scalar(left) : part, whole, offset));
    }
    return parts;
  }

  /** Splits a vector into parts of {@code count} elements; the last may have fewer. */
  public static List<VirtualRegister> splitVector(Builder b, VirtualRegister vector, int count) {
    LowLevelType type = vector.genericType();
    return type.count() % count == 0
        ? splitEvenly(b, vector, type.withCount(count))
        : regroup(b, splitEvenly(b, vector, type.element()), count);
  }

  /** Joins each {@code size} elements or vectors into a vector. */
  private static List<VirtualRegister> regroup(Builder b, List<VirtualRegister> pieces, int size) {
    LowLevelType piece = pieces.get(0).genericType();
    List<VirtualRegister> groups = new ArrayList<>();
    for (int start = 0; start < pieces.size(); start += size) {
      List<VirtualRegister> group = pieces.subList(start, Math.min(start + size, pieces.size()));
      groups.add(
          group.size() == 1
              ? group.get(0)
              : b.merge(b.newRegister(piece.withCount(piece.count() * group.size())), group));
    }
    return groups;
  }

  /** Joins what {@link #split} or {@link #splitVector} gave, or parts of the same types. */
  public static void join(Builder b, VirtualRegister result, List<VirtualRegister> parts) {
    LowLevelType type = result.genericType();
    LowLevelType part = parts.get(0).genericType();
    LowLevelType last = parts.get(parts.size() - 1).genericType();
    if (part.equals(last)) {
      b.merge(result, parts);
      return;
    }
    List<VirtualRegister> pieces = new ArrayList<>();
    if (type.isVector()) {
      for (VirtualRegister each : parts) {
        pieces.addAll(
            each.genericType().isVector()
                ? splitEvenly(b, each, each.genericType().element())
                : List.of(each));
      }
      b.merge(result, pieces);
      return;
    }
    LowLevelType piece = Types.commonPiece(Types.commonPiece(type, last), part);
    for (VirtualRegister each : parts) {
      pieces.addAll(pieces(b, each, piece));
    }
    mergeAndTrim(b, result, cover(b, type, last, pieces, G_ANYEXT));
  }

  /** Like {@link Builder#unmerge}, but a value of the piece's type stays as it is. */
  public static List<VirtualRegister> pieces(Builder b, VirtualRegister whole, LowLevelType piece) {
    return whole.genericType().equals(piece) ? List.of(whole) : b.unmerge(piece, whole);
  }

  /**
   * Joins equal pieces into parts, enough to fill the {@linkplain Types#commonWhole common whole}
   * of a type and the part. Where the pieces end, they are extended as the opcode says.
   */
  public static List<VirtualRegister> cover(
      Builder b,
      LowLevelType type,
      LowLevelType part,
      List<VirtualRegister> pieces,
      int extension) {
    LowLevelType piece = pieces.get(0).genericType();
    int perPart = part.bits() / piece.bits();
    int count = Types.commonWhole(type, part).bits() / part.bits();
    List<VirtualRegister> padded = new ArrayList<>(pieces);
    if (pieces.size() < count * perPart) {
      VirtualRegister padding =
          extension == G_SEXT
              ? b.ashr(piece, pieces.get(pieces.size() - 1), b.constant(S64, piece.bits() - 1))
              : filler(b, piece, extension);
      padded.addAll(Collections.nCopies(count * perPart - pieces.size(), padding));
    }
    List<VirtualRegister> parts = new ArrayList<>();
    for (int start = 0; start < count * perPart; start += perPart) {
      if (start - perPart >= pieces.size()) {
        parts.add(parts.get(parts.size() - 1));
      } else if (start >= pieces.size() && extension != G_SEXT) {
        parts.add(filler(b, part, extension));
      } else {
        parts.add(
            perPart == 1
                ? padded.get(start)
                : b.merge(part, padded.subList(start, start + perPart)));
      }
    }
    return parts;
  }

  private static VirtualRegister filler(Builder b, LowLevelType type, int extension) {
    return extension == G_ZEXT ? b.constant(type, 0) : b.undef(type);
  }

  /** Joins the parts that {@link #cover} gave, and keeps the low bits that the result holds. */
  public static void mergeAndTrim(Builder b, VirtualRegister result, List<VirtualRegister> parts) {
    LowLevelType type = result.genericType();
    LowLevelType whole = Types.commonWhole(type, parts.get(0).genericType());
    if (whole.equals(type)) {
      b.merge(result, parts);
    } else if (type.isScalar() && whole.isScalar()) {
      b.trunc(result, b.merge(whole, parts));
    } else {
      Unsupported.unless(whole.isVector());
      keepFirst(b, List.of(result), b.merge(whole, parts));
    }
  }

  /** Splits a value into equal pieces, of which the first go to the given registers. */
  public static void keepFirst(Builder b, List<VirtualRegister> results, VirtualRegister whole) {
    LowLevelType type = results.get(0).genericType();
    List<VirtualRegister> pieces = new ArrayList<>(results);
    while (pieces.size() < whole.genericType().bits() / type.bits()) {
      pieces.add(b.newRegister(type));
    }
    b.unmerge(pieces, whole);
  }

  /** Merges equal pieces, in order, into as many parts as they fill. */
  public static List<VirtualRegister> group(
      Builder b, List<VirtualRegister> pieces, LowLevelType part) {
    int size = part.bits() / pieces.get(0).genericType().bits();
    List<VirtualRegister> parts = new ArrayList<>();
    for (int start = 0; start < pieces.size(); start += size) {
      parts.add(b.merge(part, pieces.subList(start, start + size)));
    }
    return parts;
  }

  /** The bits of a value of any type as a scalar. */
  public static VirtualRegister asScalar(Builder b, VirtualRegister value) {
    LowLevelType type = value.genericType();
    Unsupported.unless(Types.isIntegral(type));
    VirtualRegister integers =
        type.isPointerOrPointerVector()
            ? b.ptrToInt(type.withElementBits(type.elementBits()), value)
            : value;
    return type.isVector() ? b.bitcast(Types.asScalar(type), integers) : integers;
  }

  /** The reverse of {@link #asScalar}. */
  public static void fromScalar(Builder b, VirtualRegister result, VirtualRegister scalar) {
    LowLevelType type = result.genericType();
    boolean twoSteps = type.isVector() && type.isPointerOrPointerVector();
    b.cast(result, twoSteps ? b.bitcast(type.withElementBits(type.elementBits()), scalar) : scalar);
  }

  /** A longer vector that starts with the elements of a value, and is undefined after them. */
  public static VirtualRegister pad(Builder b, Destination result, VirtualRegister value) {
    LowLevelType element = value.genericType().element();
    List<VirtualRegister> elements = new ArrayList<>(pieces(b, value, element));
    elements.addAll(
        Collections.nCopies(result.genericType().count() - elements.size(), b.undef(element)));
    return b.merge(result, elements);
  }

  /** The first elements of a vector, as many as the result holds. */
  public static VirtualRegister trim(Builder b, Destination result, VirtualRegister vector) {
    int count = result.genericType().count();
    List<VirtualRegister> elements = b.unmerge(vector.genericType().element(), vector);
    return count == 1
        ? b.copy(result, elements.get(0))
        : b.merge(result, elements.subList(0, count));
  }
}
