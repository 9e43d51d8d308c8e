package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Ledger.Escape;
import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All in a file that depends on where its instructions are: the steps, which an edit must correct,
 * and the losses, after which no edit is known to be safe.
 */
public final class Addresses {
  /** An instruction with which an address in a section of code is lost from sight. */
  public record Loss(Location instruction, int section) {}

  private final Reader reader;
  private final Image image;
  private final Map<Integer, BitSet> instructions;
  private Ledger ledger;

  private Addresses(Reader reader, Map<Integer, BitSet> instructions) {
    this.reader = reader;
    this.instructions = instructions;
    image = reader.image;
    ledger = new Ledger(image);
  }

  /**
   * Runs all the code of a file.
   *
   * @param instructions for each section of code, the offsets at which an instruction seems to
   *     start. Other words count as instructions only if a path leads to them
   */
  public static Addresses of(Reader reader, Map<Integer, BitSet> instructions) {
    Addresses addresses = new Addresses(reader, instructions);
    List<SectionRun> runs = addresses.run(null);
    Ledger first = addresses.ledger;
    if (first.sawTable || !first.escapes.isEmpty() || !first.loaded.isEmpty()) {
      // Now it matters which words are data, and only a run of every routine shows that.
      runTheRest(runs);
    }
    if (first.sawTable) {
      runTheRest(addresses.run(new Tables(addresses.image, first)));
    }
    addresses.judgeEscapes();
    addresses.loadArrays();
    addresses.dropBranchesInData();
    addresses.judgeRelativeLiterals();
    addresses.addPointers();
    return addresses;
  }

  /** Each comes after those that it builds on. */
  public Collection<Step> steps() {
    return Collections.unmodifiableSet(ledger.steps);
  }

  /** For each constant that is added to the high half of an address, the step of the low half. */
  public Map<Term, Step> upperHalves() {
    return Collections.unmodifiableMap(ledger.upperHalves);
  }

  /** Whether a number also serves as something other than a distance, and so must not change. */
  public boolean isShared(Term term) {
    return ledger.isShared(term);
  }

  /** The offsets in a section of code of the words that are loaded, and never run. */
  public BitSet data(int section) {
    BitSet data = new BitSet();
    for (Location word : ledger.loaded) {
      if (word.section() == section && isData(word)) {
        data.set((int) word.offset());
      }
    }
    return data;
  }

  private boolean isData(Location word) {
    return ledger.loaded.contains(word) && !ledger.isReached(word);
  }

  /** Nothing states the length of an array, so it runs up to the next thing that may be code. */
  private void loadArrays() {
    Set<Location> passedOn = new HashSet<>();
    for (Escape escape : ledger.escapes) {
      if (escape.address() instanceof Address address) {
        passedOn.add(address.location());
      }
    }
    Set<Integer> lost = new HashSet<>(ledger.losses.values());
    for (Location array : ledger.arrays) {
      Location word = array.word();
      Long symbol = image.boundaries(array.section()).higher(array.offset());
      while (!lost.contains(array.section())
          && image.holds(word, Integer.BYTES)
          && !ledger.isReached(word)
          && (symbol == null || word.offset() < symbol)) {
        ledger.load(word);
        word = word.plus(Integer.BYTES);
        if (passedOn.contains(word) || ledger.arrays.contains(word)) {
          break;
        }
      }
    }
  }

  private void dropBranchesInData() {
    if (!ledger.loaded.isEmpty()) {
      ledger.steps.removeIf(
          step -> !step.terms().get(0).isData() && isData(step.terms().get(0).holder()));
    }
  }

  /** The words of a section at which a path from an entry was found to start an instruction. */
  public BitSet firstWords(int section) {
    return (BitSet) ledger.startsIn(section).clone();
  }

  /** In the order of the code, so that a cause comes before what follows from it. */
  public List<Loss> losses() {
    List<Loss> losses = new ArrayList<>();
    for (Map.Entry<Location, Integer> loss : ledger.losses.entrySet()) {
      losses.add(new Loss(loss.getKey(), loss.getValue()));
    }
    if (losses.size() > 1) {
      losses.sort(Comparator.comparingLong(loss -> loss.instruction.offset()));
    }
    return losses;
  }

  /** Starts afresh, and runs the routines that may compute an address. */
  private List<SectionRun> run(@Nullable Tables tables) {
    ledger = new Ledger(image);
    Sums sums = new Sums(image, ledger, tables);
    Map<Integer, SectionRun> runs = new LinkedHashMap<>();
    for (Map.Entry<Integer, BitSet> code : instructions.entrySet()) {
      runs.put(code.getKey(), new SectionRun(reader, ledger, sums, code.getKey(), code.getValue()));
    }
    for (Map.Entry<Location, Image.Link> link : image.links().entrySet()) {
      SectionRun ofPlace = runs.get(link.getKey().section());
      if (ofPlace != null) {
        ofPlace.addRelocation(link.getKey());
      }
      Location target = link.getValue().target();
      SectionRun ofTarget = runs.get(target.section());
      if (ofTarget != null && !link.getValue().type().isPcRelative() && !image.isEntry(target)) {
        ofTarget.addLanding(target);
      }
    }
    for (SectionRun run : runs.values()) {
      run.runThoseWithAddresses();
    }
    return List.copyOf(runs.values());
  }

  private static void runTheRest(List<SectionRun> runs) {
    for (SectionRun run : runs) {
      run.runTheRest();
    }
  }

  /** A literal that counts from its own place was added to an address, even if none was seen. */
  private void judgeRelativeLiterals() {
    Set<Location> added = new HashSet<>();
    for (Step step : image.links().isEmpty() ? List.<Step>of() : ledger.steps) {
      for (Term term : step.terms()) {
        added.add(term.holder());
      }
    }
    for (Map.Entry<Location, Image.Link> entry : image.links().entrySet()) {
      Location place = entry.getKey();
      RelocationType type = entry.getValue().type();
      if (!type.isPcRelative() || type.isHighHalf() || !ledger.isReached(place)) {
        continue;
      }
      int word = (int) place.offset() / Integer.BYTES;
      int first = ledger.startsIn(place.section()).previousSetBit(word);
      Location instruction = new Location(place.section(), (long) first * Integer.BYTES);
      if (first >= 0 && first < word && !added.contains(instruction)) {
        ledger.lose(instruction, place.section());
      }
    }
  }

  /** The relocations that lead into the code, and that no instruction was seen to add up. */
  private void addPointers() {
    Set<Location> explained = new HashSet<>();
    for (Step step : image.links().isEmpty() ? List.<Step>of() : ledger.steps) {
      for (Term term : step.terms()) {
        explained.add(term.isData() ? term.holder() : term.holder().plus(Integer.BYTES));
      }
    }
    for (Map.Entry<Location, Image.Link> entry : image.links().entrySet()) {
      Location place = entry.getKey();
      RelocationType type = entry.getValue().type();
      Location target = entry.getValue().target();
      if (!image.isInCode(target)
          || !image.holds(place, Integer.BYTES)
          || !image.file.isRelocatable()) {
        continue;
      }
      List<Term> terms = List.of(Term.ofData(place));
      if (!type.isPcRelative() && !type.isHighHalf()) {
        ledger.steps.add(new Step(null, target, terms));
      } else if (type == RelocationType.REL16) {
        ledger.steps.add(new Step(Address.of(place), target, terms));
      } else if ((type == RelocationType.REL32 || type == RelocationType.REL64)
          && !explained.contains(place)
          && !ledger.isReached(place)
          && !isDescriptorOrFrame(place, target)) {
        ledger.steps.add(new Step(Address.of(place), target, terms));
        if (!image.isEntry(target) && image.links().containsKey(place.plus(-type.size()))) {
          ledger.lose(place, target.section()); // It may count from itself, or from its table.
        }
      }
    }
  }

  private boolean isDescriptorOrFrame(Location place, Location target) {
    return image.file.section(place.section()).name().equals(".eh_frame")
        || (image.isEntry(target.plus(-KernelDescriptor.ENTRY_OFFSET))
            && image
                .boundaries(place.section())
                .contains(place.offset() - KernelDescriptor.ENTRY_OFFSET));
  }

  /** Whether an index was added to the address of what may be code, and is never read as data. */
  private boolean mayBeComputedJump(Value value) {
    if (!(value instanceof Value.Indexed indexed) || !image.holds(indexed.base(), 1)) {
      return false;
    }
    BitSet starts = instructions.get(indexed.base().section());
    return starts != null
        && starts.get((int) indexed.base().offset())
        && !ledger.arrays.contains(indexed.base())
        && !ledger.loaded.contains(indexed.base());
  }

  /** Data may be indexed and passed around, since nothing is inserted into it. Code may not. */
  private void judgeEscapes() {
    for (Escape escape : ledger.escapes) {
      Location place = Objects.requireNonNull(Values.placeOf(escape.address()));
      boolean isCounter = escape.address() instanceof Address address && address.isCounter();
      if (isCounter || ledger.isReached(place) || mayBeComputedJump(escape.address())) {
        ledger.lose(escape.instruction(), place.section());
      }
    }
    // A program counter that has served for a sum is just left behind. Any other is a result.
    Set<Address> used = new HashSet<>();
    for (Step step : ledger.handedOver.isEmpty() ? List.<Step>of() : ledger.steps) {
      used.add(step.from());
    }
    for (Escape escape : ledger.handedOver) {
      if (!used.contains(escape.address())) {
        ledger.lose(escape.instruction(), escape.instruction().section());
      }
    }
  }
}
