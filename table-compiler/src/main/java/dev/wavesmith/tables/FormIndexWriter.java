package dev.wavesmith.tables;

import dev.wavesmith.tables.FormBuilder.SlotSpec;
import dev.wavesmith.tables.Layouts.Bit;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes one family's forms as {@code isa.FormIndex} reads them: strings and lists of ints that
 * refer to one another by offset, each stored once. The last int is the offset of the root list.
 */
final class FormIndexWriter {
  private final FeatureTable features;
  private final ByteBuffer out = ByteBuffer.allocate(1 << 22);
  private final Map<Object, Integer> offsets = new HashMap<>();

  FormIndexWriter(FeatureTable features) {
    this.features = features;
  }

  byte[] write(List<FormBuilder> forms) {
    Map<String, List<Integer>> byMnemonic = new TreeMap<>();
    Map<String, List<Integer>> byOperation = new TreeMap<>();
    List<Integer> records = new ArrayList<>();
    List<Integer> decodable = new ArrayList<>();
    for (FormBuilder form : forms) {
      int number = records.size();
      records.add(form(form));
      byOperation.computeIfAbsent(form.operation.name(), key -> new ArrayList<>()).add(number);
      if (!form.properties.contains("decode-only")) {
        form.names.forEach(
            name -> byMnemonic.computeIfAbsent(name, key -> new ArrayList<>()).add(number));
      }
      if (!form.properties.contains("assemble-only")) {
        decodable.add(number);
      }
    }
    out.putInt(
        list(
            List.of(
                list(records), names(byMnemonic), names(byOperation), decoding(forms, decodable))));
    return Arrays.copyOf(out.array(), out.position());
  }

  /** Sorted pairs of a name and its forms. */
  private int names(Map<String, List<Integer>> forms) {
    List<Integer> pairs = new ArrayList<>();
    forms.forEach((name, numbers) -> pairs.addAll(List.of(string(name), list(numbers))));
    return list(pairs);
  }

  /** Pairs of an opcode mask and a table of sorted pairs of the masked first word and its forms. */
  private int decoding(List<FormBuilder> forms, List<Integer> decodable) {
    // A longer or more exact encoding is a special case of a plainer one, so it is tried first.
    int[] exactness = forms.stream().mapToInt(form -> exactness(form)).toArray();
    decodable.sort(Comparator.comparing(number -> -exactness[number]));
    Map<Integer, Map<Integer, List<Integer>>> byMask =
        new TreeMap<>(
            Comparator.<Integer, Integer>comparing(mask -> -Integer.bitCount(mask))
                .thenComparing(mask -> mask));
    for (int number : decodable) {
      FormBuilder form = forms.get(number);
      int mask = form.opcodeMask();
      byMask
          .computeIfAbsent(mask, key -> new TreeMap<>())
          .computeIfAbsent(word(form.base(), 0) & mask, key -> new ArrayList<>())
          .add(number);
    }
    List<Integer> tables = new ArrayList<>();
    byMask.forEach(
        (mask, byKey) -> {
          List<Integer> pairs = new ArrayList<>();
          byKey.forEach((key, numbers) -> pairs.addAll(List.of(key, list(numbers))));
          tables.addAll(List.of(mask, list(pairs)));
        });
    return list(tables);
  }

  private static int exactness(FormBuilder form) {
    boolean extended = List.of("sdwa", "dpp", "e64_dpp").contains(form.variant);
    return (extended ? 1000 : 0)
        + (form.properties.contains("true16") ? 500 : 0)
        + form.mask().cardinality();
  }

  private int form(FormBuilder form) {
    List<Integer> needs = new ArrayList<>();
    for (String need : form.needs) {
      int ordinal = features.ordinal(features.require(need.replace("!", ""), form.operation.row()));
      needs.add(need.startsWith("!") ? ~ordinal : ordinal);
    }
    return list(
        List.of(
            string(form.printedName()),
            string(form.operation.name()),
            string(form.tag),
            constant(form.format),
            constant(form.variant),
            constants(form.properties),
            list(needs),
            list(form.slots.stream().map(slot -> slot(form, slot)).toList()),
            fields(form.fields()),
            words(form.base(), form.layout.size()),
            words(form.mask(), form.layout.size())));
  }

  private int slot(FormBuilder form, SlotSpec slot) {
    OperandSpec operand = slot.operand();
    return list(
        List.of(
            constant(slot.role()),
            constant(operand.syntax()),
            constants(operand.allows()),
            constant(operand.constantType()),
            (int) (operand.widths() >> 1),
            form.impliedCode(slot)));
  }

  /** Joins neighbouring bits into pairs of a role and {@code inverted, from, width, to} bytes. */
  private int fields(List<Bit> bits) {
    List<Integer> pairs = new ArrayList<>();
    for (int start = 0, end; start < bits.size(); start = end) {
      Bit first = bits.get(start);
      end = start + 1;
      while (end < bits.size() && continues(bits.get(end - 1), bits.get(end))) {
        end++;
      }
      pairs.add(constant(first.role()));
      pairs.add(
          (first.inverted() ? 1 << 24 : 0) | first.from() << 16 | (end - start) << 8 | first.to());
    }
    return list(pairs);
  }

  private static boolean continues(Bit last, Bit next) {
    return next.role().equals(last.role())
        && next.from() == last.from() + 1
        && next.to() == last.to() + 1
        && next.inverted() == last.inverted()
        && next.to() % 32 != 0;
  }

  private int words(BitSet bits, int size) {
    List<Integer> words = new ArrayList<>();
    for (int index = 0; index < size / 32; index++) {
      words.add(word(bits, index));
    }
    return list(words);
  }

  private static int word(BitSet bits, int index) {
    long[] word = bits.get(32 * index, 32 * index + 32).toLongArray();
    return word.length == 0 ? 0 : (int) word[0];
  }

  private int constants(Collection<String> names) {
    return list(names.stream().map(this::constant).toList());
  }

  private int constant(String name) {
    return string(name.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  private int string(String text) {
    return offsets.computeIfAbsent(
        text,
        key -> {
          int offset = out.position();
          out.put((byte) text.length()).put(text.getBytes(StandardCharsets.US_ASCII));
          return offset;
        });
  }

  private int list(List<Integer> items) {
    return offsets.computeIfAbsent(
        items,
        key -> {
          int offset = out.position();
          out.putInt(items.size());
          items.forEach(out::putInt);
          return offset;
        });
  }
}
