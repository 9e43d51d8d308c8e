package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.disasm.scalar.Value.Argument;
import dev.wavesmith.disasm.scalar.Value.Choice;
import dev.wavesmith.disasm.scalar.Value.Constant;
import dev.wavesmith.disasm.scalar.Value.Displacement;
import dev.wavesmith.disasm.scalar.Value.Element;
import dev.wavesmith.disasm.scalar.Value.Indexed;
import dev.wavesmith.disasm.scalar.Value.Opaque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds and subtracts values, and enters in the ledger what that does to addresses. */
final class Sums {
  /** A longer sum or chain of steps counts as unknown, so that a loop soon settles. */
  private static final int MOST_TERMS = 16;

  private final Image image;
  private final Ledger ledger;
  private final @Nullable Tables tables;

  /** Without {@code tables}, an entry of a table counts as an unknown amount. */
  Sums(Image image, Ledger ledger, @Nullable Tables tables) {
    this.image = image;
    this.ledger = ledger;
    this.tables = tables;
  }

  Values add(Location at, Values left, Values right) {
    Values sums = Values.NONE;
    for (Value first : withoutLeftovers(left)) {
      for (Value second : withoutLeftovers(right)) {
        sums =
            sums.with(
                rank(first) >= rank(second) ? add(at, first, second) : add(at, second, first));
      }
    }
    return sums;
  }

  Values subtract(Location at, Values left, Values right) {
    Values differences = Values.NONE;
    for (Value first : left) {
      for (Value second : right) {
        if (second instanceof Constant constant) {
          differences = differences.with(add(at, Values.of(first), Values.of(negated(constant))));
        } else if (first instanceof Address && second instanceof Address) {
          differences = differences.with(Opaque.COMPUTED); // It is right after any edit.
        } else {
          ledger.escape(at, second);
          differences = differences.with(add(at, Values.of(first), Values.UNKNOWN));
        }
      }
    }
    return differences;
  }

  /**
   * Compilers add nothing to a function's address, but one may be left in a register on a path that
   * is never taken. Beside a number it counts as unknown, as it would if it had been loaded.
   */
  private Values withoutLeftovers(Values values) {
    if (values.only() != null) {
      return values;
    }
    Values rest = Values.NONE;
    boolean hasNumber = false;
    for (Value value : values) {
      hasNumber |= Values.placeOf(value) == null;
      boolean isFunction = value instanceof Address address && image.isCallable(address.location());
      rest = rest.with(isFunction ? Opaque.UNKNOWN : value);
    }
    return hasNumber ? rest : values;
  }

  /** Of two values, the one with the higher rank is the base, and the other is added to it. */
  private static int rank(Value value) {
    if (value instanceof Constant) {
      return 0;
    }
    return value instanceof Address ? 3 : Values.placeOf(value) != null ? 2 : 1;
  }

  private Value add(Location at, Value base, Value amount) {
    if (base instanceof Address address) {
      return move(at, address, amount);
    } else if (amount instanceof Constant constant && !(base instanceof Argument)) {
      Value sum = plus(base, constant);
      if (sum != null) {
        return sum;
      }
    } else if (base instanceof Indexed entry
        && amount instanceof Element element
        && entry.base().equals(element.table())) {
      Value choice = choose(null, element);
      if (choice != null) {
        return choice;
      }
    }
    ledger.escape(at, base);
    ledger.escape(at, amount);
    Location place = Values.placeOf(base);
    if (place != null) {
      return new Indexed(place);
    } else if (base instanceof Argument argument && amount instanceof Constant constant) {
      return new Argument(argument.register(), argument.offset() + constant.number());
    }
    return Opaque.COMPUTED;
  }

  private @Nullable Value plus(Value base, Constant amount) {
    if (base instanceof Constant constant) {
      List<Term> terms = joined(constant.terms(), amount.terms());
      return terms == null ? null : new Constant(constant.number() + amount.number(), terms);
    } else if (base instanceof Displacement distance) {
      List<Term> terms = joined(distance.terms(), amount.terms());
      return terms == null
          ? null
          : new Displacement(distance.base(), distance.target().plus(amount.number()), terms);
    } else if (base instanceof Indexed indexed && amount.number() == 0) {
      return indexed;
    }
    return null;
  }

  /** Null if the lists are too long or have a term in common, as in a loop. */
  private static @Nullable List<Term> joined(List<Term> first, List<Term> second) {
    List<Term> all = new ArrayList<>(first);
    for (Term term : second) {
      if (all.contains(term)) {
        return null;
      }
      all.add(term);
    }
    return all.size() > MOST_TERMS ? null : all;
  }

  private Value move(Location at, Address from, Value amount) {
    Location to = destination(image, from.location(), amount);
    Step earlier = from.step();
    if (to != null && (earlier == null || earlier.depth() < MOST_TERMS)) {
      if (amount instanceof Constant constant && constant.number() == 0) {
        ledger.share(amount);
        return from;
      }
      return step(from, to, amount);
    }
    Value choice = amount instanceof Element element ? choose(from, element) : null;
    if (choice != null) {
      return choice;
    }
    ledger.escape(at, amount);
    ledger.escape(at, from.isCounter() ? from : new Indexed(from.location()));
    return new Indexed(from.location());
  }

  /** Where an amount leads from a place; null if it is not known. */
  static @Nullable Location destination(Image image, Location from, Value amount) {
    if (amount instanceof Constant constant) {
      return image.move(from, constant.number());
    }
    return amount instanceof Displacement distance && distance.base().section() == from.section()
        ? distance.target().plus(from.offset() - distance.base().offset())
        : null;
  }

  private Address step(Address from, Location to, Value amount) {
    if (!image.isInCode(from.location()) && !image.isInCode(to)) {
      ledger.share(amount);
      return Address.of(to);
    }
    Step step = new Step(from, to, termsOf(amount));
    ledger.steps.add(step);
    return new Address(to, false, step);
  }

  /** The addresses that a table leads to from a base, or else each from its own entry. */
  private @Nullable Value choose(@Nullable Address base, Element element) {
    Location table = element.table();
    Location from = base == null ? table : base.location();
    Location first =
        image.holds(table, Integer.BYTES)
            ? destination(image, from, image.valueOf(Term.ofData(table)))
            : null;
    ledger.sawTable |= first != null && image.isInCode(first);
    List<Step> steps = tables == null ? List.of() : tables.steps(base, element);
    List<Address> addresses = new ArrayList<>();
    for (Step step : steps) {
      ledger.steps.add(step);
      ledger.load(step.terms().get(0).holder());
      addresses.add(new Address(step.to(), false, step));
    }
    return addresses.isEmpty() ? null : new Choice(addresses);
  }

  static List<Term> termsOf(Value value) {
    if (value instanceof Constant constant) {
      return constant.terms();
    }
    return value instanceof Displacement distance ? distance.terms() : List.of();
  }

  static Constant negated(Constant constant) {
    List<Term> terms = new ArrayList<>();
    for (Term term : constant.terms()) {
      terms.add(term.negated());
    }
    return new Constant(-constant.number(), terms);
  }
}
