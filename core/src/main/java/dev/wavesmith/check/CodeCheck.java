package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.lift.Group;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Lifter;
import dev.wavesmith.lift.Link;
import dev.wavesmith.lift.Place;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.rules.wait.WaitRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks all the code of a program. A routine that keeps to its own code is checked as soon as it
 * is lifted. The others are then checked in groups, with all that they reach. Advice on what could
 * go comes last, since it must know the callers of a routine.
 */
final class CodeCheck {
  /**
   * What the own code of a routine came to.
   *
   * @param group null if there are no links, so that {@code inCode} is all
   * @param reached the routines that its links lead into
   */
  private record Own(
      List<Finding> ofKernel, List<Finding> inCode, @Nullable Group group, List<Routine> reached) {}

  /**
   * What a group came to.
   *
   * @param entangled the routines that are joined with others other than as caller and function
   */
  private record Followed(List<Finding> inCode, List<Routine> entangled) {}

  private static final Set<String> CONVENTION =
      Set.of(WaitRule.CALLEE_ENTRY.label(), WaitRule.RETURN_IN_FLIGHT.label());

  private final Checks checks;
  private final Program program;
  private final List<Routine> routines;
  private final Map<Routine, List<Finding>> byRoutine = new LinkedHashMap<>();
  private final Set<Key> seen = new HashSet<>();

  CodeCheck(Checks checks, Program program) {
    this.checks = checks;
    this.program = program;
    routines = program.routines();
  }

  /** The findings, routine by routine in the order of their addresses. */
  List<Finding> run() {
    List<Own> owns = checkOwnCode();
    List<Group> singles = new ArrayList<>();
    Set<Routine> shared = new HashSet<>();
    for (int i = 0; i < owns.size(); i++) {
      Own own = owns.get(i);
      byRoutine.put(routines.get(i), new ArrayList<>(own.ofKernel));
      shared.addAll(own.reached);
      if (own.group != null) {
        singles.add(own.group);
      }
    }
    for (Own own : owns) {
      add(own.inCode);
    }
    Set<Routine> entangled = new HashSet<>();
    if (!singles.isEmpty()) {
      for (Followed followed : follow(Group.merge(singles, shared))) {
        add(followed.inCode);
        entangled.addAll(followed.entangled);
      }
    }
    if (checks.listsRedundant()) {
      advise(entangled, shared, singles);
    }
    List<Finding> all = new ArrayList<>();
    for (List<Finding> findings : byRoutine.values()) {
      if (findings.size() > 1) {
        findings.sort(Comparator.comparingInt(finding -> finding.place().offset()));
      }
      all.addAll(findings);
    }
    return all;
  }

  private List<Own> checkOwnCode() {
    return new RoutineJobs<Routine, Own>(program, routines) {
      @Override
      Own resultOf(Routine routine, Lifter lifter) {
        return ofOwnCode(lifter.lift(routine), lifter);
      }
    }.results();
  }

  private Own ofOwnCode(Lifted lifted, Lifter lifter) {
    List<Finding> ofKernel = new ArrayList<>(checks.ofKernel(lifted));
    if (!lifted.function().blocks().isEmpty()) {
      ofKernel.addAll(EntryCheck.run(lifted));
    }
    if (lifted.links().isEmpty()) {
      return new Own(ofKernel, checks.inCode(lifted, lifter), null, List.of());
    }
    List<Routine> reached = lifted.links().stream().map(Link::target).toList();
    return new Own(ofKernel, List.of(), lifted.group(), reached);
  }

  private List<Followed> follow(List<Group> groups) {
    return new RoutineJobs<Group, Followed>(program, groups) {
      @Override
      Followed resultOf(Group group, Lifter lifter) {
        Lifted lifted = lifter.lift(group);
        return new Followed(checks.inCode(lifted, lifter), entangledIn(lifted));
      }
    }.results();
  }

  private static List<Routine> entangledIn(Lifted lifted) {
    List<Routine> entangled = new ArrayList<>();
    for (Link link : lifted.links()) {
      if (link.kind() != Link.Kind.CALL || link.target().kind() != Routine.Kind.FUNCTION) {
        entangled.add(lifted.hostOf(link.from()));
        entangled.add(link.target());
      }
    }
    return entangled;
  }

  /** What could go is listed only where nothing is missing, and the convention parts the code. */
  private void advise(Set<Routine> entangled, Set<Routine> reached, List<Group> linked) {
    Set<Routine> excluded = new HashSet<>(entangled);
    boolean breaksConvention = false;
    for (Key key : seen) {
      breaksConvention |= CONVENTION.contains(key.finding.rule().name());
      if (key.finding.isError()) {
        excluded.add(key.finding.place().routine());
      }
    }
    if (breaksConvention) {
      // Then a wait anywhere in a caller or a callee may be for a load of another function.
      excluded.addAll(reached);
      linked.forEach(group -> excluded.addAll(group.routines()));
    }
    List<Routine> eligible = routines.stream().filter(each -> !excluded.contains(each)).toList();
    new RoutineJobs<Routine, List<Finding>>(program, eligible) {
      @Override
      List<Finding> resultOf(Routine routine, Lifter lifter) {
        return Redundancies.in(routine, reached.contains(routine), lifter);
      }
    }.results().forEach(this::add);
  }

  private void add(List<Finding> findings) {
    for (Finding finding : findings) {
      if (seen.add(new Key(finding))) {
        Objects.requireNonNull(byRoutine.get(finding.place().routine())).add(finding);
      }
    }
  }

  /** What makes two findings the same, where several routines or calls reach the same code. */
  private static final class Key {
    private final Finding finding;

    Key(Finding finding) {
      this.finding = finding;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key
          && key.finding.place().equals(finding.place())
          && key.finding.rule().name().equals(finding.rule().name())
          && key.finding.message().equals(finding.message());
    }

    @Override
    public int hashCode() {
      Place place = finding.place();
      return 31 * place.hashCode() + Objects.hashCode(place.routine());
    }
  }
}
