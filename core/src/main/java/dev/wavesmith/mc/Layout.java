package dev.wavesmith.mc;

import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Sizes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sizes the gaps of all sections, which places every fragment, and joins each section's bytes. */
final class Layout {
  /** Gaps that still change after this many rounds depend on their own size. */
  private static final int MAX_ROUNDS = 1000;

  /** A large program gets fewer rounds: as many as measure this many fragments, or the minimum. */
  private static final int MAX_MEASUREMENTS = 5_000_000;

  private static final int MIN_ROUNDS = 30;

  private final List<Section> sections;
  private final Evaluator evaluator;
  private final Limits limits;
  private long measurements;

  Layout(List<Section> sections, Evaluator evaluator, Limits limits) {
    this.sections = sections;
    this.evaluator = evaluator;
    this.limits = limits;
  }

  /** Places everything, and reports each gap that has no size in the end. */
  void settle(Diagnostics diagnostics) {
    List<Diagnostic> errors = new ArrayList<>();
    place();
    for (int round = 0; ; round++) {
      errors.clear();
      Gap changed = measure(errors);
      if (!place() && changed == null) {
        break;
      }
      if (round == MAX_ROUNDS || (round >= MIN_ROUNDS && measurements > MAX_MEASUREMENTS)) {
        errors.add(
            Diagnostic.error(
                changed == null ? null : changed.span, "the size of this depends on itself"));
        break;
      }
    }
    diagnostics.addAll(errors);
  }

  /** Measures each gap against the last placement, and returns one whose size changed. */
  private @Nullable Gap measure(List<Diagnostic> errors) {
    Gap changed = null;
    for (Section section : sections) {
      for (Fragment fragment : fragmentsOf(section)) {
        Gap gap = fragment.gap;
        if (gap != null) {
          measurements++;
          long before = gap.size;
          try {
            gap.size = sizeOf(gap, fragment);
          } catch (InputError error) {
            errors.add(error.diagnostic());
            gap.size = 0;
          }
          changed = gap.size == before ? changed : gap;
        }
      }
    }
    return changed;
  }

  private long sizeOf(Gap gap, Fragment fragment) {
    long address = fragment.address + fragment.size;
    long size = gap.measure(address, evaluator);
    if (size > limits.maxArrayBytes() - address) {
      throw limits.tooLarge(gap.span, "section " + fragment.section.name());
    }
    return size;
  }

  /** Gives each fragment its address, and says whether one moved. Alignments follow at once. */
  private boolean place() {
    boolean moved = false;
    for (Section section : sections) {
      long address = 0;
      for (Fragment fragment : fragmentsOf(section)) {
        moved |= fragment.address != address;
        fragment.address = address;
        fragment.placed = true;
        Gap gap = fragment.gap;
        if (gap instanceof Gap.Alignment || gap instanceof Gap.Origin) {
          try {
            gap.size = sizeOf(gap, fragment);
          } catch (InputError error) {
            gap.size = 0; // The next measurement reports it if it stays.
          }
        } else if (gap instanceof Gap.SizeAlignment sized) {
          gap.size = sized.paddingAt(address + fragment.size);
        }
        address += fragment.size + (gap == null ? 0 : gap.size);
      }
      section.size = address;
    }
    return moved;
  }

  private static List<Fragment> fragmentsOf(Section section) {
    List<Fragment> fragments = new ArrayList<>();
    for (Fragment first : section.subsections.values()) {
      for (Fragment fragment = first; fragment != null; fragment = fragment.next) {
        fragments.add(fragment);
      }
    }
    return fragments;
  }

  /** The contents of each placed section. The fragments give up their bytes. */
  List<byte[]> join() {
    long fileSize = 0;
    for (Section section : sections) {
      if (section.size > limits.maxArrayBytes()) {
        throw limits.tooLarge(null, "section " + section.name());
      }
      fileSize = Sizes.alignUp(fileSize + 1, section.alignment);
      fileSize += section.isZeroFilled() ? 0 : section.size;
    }
    limits.requireOutputFits(fileSize, null);
    List<byte[]> contents = new ArrayList<>();
    for (Section section : sections) {
      contents.add(join(section));
    }
    return contents;
  }

  private static byte[] join(Section section) {
    byte[] bytes = new byte[section.isZeroFilled() ? 0 : (int) section.size];
    if (bytes.length > 0) {
      for (Fragment fragment : fragmentsOf(section)) {
        System.arraycopy(fragment.bytes, 0, bytes, (int) fragment.address, fragment.size);
        fragment.bytes = Fragment.EMPTY;
        if (fragment.gap != null) {
          fragment.gap.write(bytes, (int) fragment.address + fragment.size);
        }
      }
    }
    return bytes;
  }
}
