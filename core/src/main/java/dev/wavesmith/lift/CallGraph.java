package dev.wavesmith.lift;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.lift.Reach.Peak;
import dev.wavesmith.lift.Reach.Question;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The pieces of code that links lead to, and the answers that {@link Reach} has about them. A piece
 * is lifted when a question first comes to it. Many threads may ask.
 */
final class CallGraph {
  /** What runs from an address on, until it leaves the routine there. */
  private record Piece(Address start, @Nullable PhysicalRegister returnRegister, Target target) {}

  /** A piece that has no answer yet, with the pieces of that kind that lead to it. */
  private static final class Open {
    final Piece piece;
    final List<Open> sources = new ArrayList<>();

    /** The peak of its own code, and of the answered pieces that it leads to. */
    Peak known = Peak.NONE;

    Open(Piece piece) {
      this.piece = piece;
    }
  }

  private final Lifter lifter;
  private final Map<Piece, Lifted> pieces = new HashMap<>();
  private final Map<Question, Map<Piece, Peak>> answers = new HashMap<>();

  CallGraph(Program program) {
    lifter = new Lifter(program);
  }

  /** The peak in all that the links of some code lead to. */
  synchronized Peak beyond(Lifted lifted, Question question) {
    Map<Piece, Peak> answered = answers.computeIfAbsent(question, unused -> new HashMap<>());
    Peak peak = Peak.NONE;
    for (Piece piece : targetsOf(lifted, question)) {
      if (!answered.containsKey(piece)) {
        spread(discover(piece, question, answered), answered);
      }
      peak = peak.or(Objects.requireNonNull(answered.get(piece)));
    }
    return peak;
  }

  private static List<Piece> targetsOf(Lifted lifted, Question question) {
    List<Piece> targets = new ArrayList<>();
    for (Link link : lifted.links) {
      if (question.follows(link)) {
        targets.add(new Piece(link.to(), link.returnRegister(), lifted.function().target()));
      }
    }
    return targets;
  }

  /** The pieces without an answer that one of them leads to, itself included. */
  private List<Open> discover(Piece first, Question question, Map<Piece, Peak> answered) {
    Map<Piece, Open> found = new LinkedHashMap<>(Map.of(first, new Open(first)));
    Deque<Open> due = new ArrayDeque<>(found.values());
    while (!due.isEmpty()) {
      Open open = due.remove();
      Lifted lifted =
          pieces.computeIfAbsent(
              open.piece,
              piece -> lifter.liftPiece(piece.start, piece.returnRegister, piece.target));
      open.known = question.ofOwnCode(lifted);
      for (Piece piece : targetsOf(lifted, question)) {
        Peak answer = answered.get(piece);
        if (answer != null) {
          open.known = open.known.or(answer);
          continue;
        }
        Open next = found.get(piece);
        if (next == null) {
          next = new Open(piece);
          found.put(piece, next);
          due.add(next);
        }
        next.sources.add(open);
      }
    }
    return new ArrayList<>(found.values());
  }

  /** Hands each peak, the highest first, to all that lead to it and have none yet. */
  private static void spread(List<Open> all, Map<Piece, Peak> answered) {
    all.sort(Comparator.comparingLong(open -> -open.known.value()));
    Deque<Open> due = new ArrayDeque<>();
    for (Open highest : all) {
      due.add(highest);
      while (!due.isEmpty()) {
        Open open = due.remove();
        if (answered.putIfAbsent(open.piece, highest.known) == null) {
          due.addAll(open.sources);
        }
      }
    }
  }
}
