package dev.wavesmith.isa;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The forms of one family, in the binary index that the build writes: strings and lists of ints
 * that refer to one another by offset. A form becomes an object only when it is first asked for.
 *
 * <p>Threads share the forms without a lock. They are immutable, so a race costs at most a second
 * copy.
 */
public final class FormIndex {
  private static final @Nullable FormIndex[] LOADED = new FormIndex[Family.values().length];

  private static final Map<String, Role> ROLES = byName(Role.values());
  private static final Map<String, Syntax> SYNTAXES = byName(Syntax.values());
  private static final Map<String, Allowance> ALLOWANCES = byName(Allowance.values());
  private static final Map<String, ValueType> TYPES = byName(ValueType.values());
  private static final Map<String, Property> PROPERTIES = byName(Property.values());
  private static final Map<String, Format> FORMATS = byName(Format.values());
  private static final Map<String, Variant> VARIANTS = byName(Variant.values());

  private final Family family;
  private final byte[] data;
  private final int records;
  private final int mnemonics;
  private final int operations;
  private final int decoding;
  private final @Nullable Form[] forms;

  /** Forms have most of their slots in common. */
  private final Map<Integer, Slot> slotsRead = new HashMap<>();

  private FormIndex(Family family, byte[] data) {
    this.family = family;
    this.data = data;
    int root = intAt(data.length - 4);
    records = item(root, 0);
    mnemonics = item(root, 1);
    operations = item(root, 2);
    decoding = item(root, 3);
    forms = new Form[length(records)];
  }

  public static FormIndex of(Family family) {
    FormIndex index = LOADED[family.ordinal()];
    if (index == null) {
      index = new FormIndex(family, FormData.of(family));
      LOADED[family.ordinal()] = index;
    }
    return index;
  }

  /** The forms that a lower-case mnemonic without a suffix selects, in the order to try them. */
  public Form[] withMnemonic(String mnemonic) {
    return named(mnemonics, mnemonic);
  }

  /** The forms of a row of the tables. */
  public Form[] ofOperation(String name) {
    return named(operations, name);
  }

  public List<String> mnemonics() {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < length(mnemonics); i += 2) {
      names.add(string(item(mnemonics, i)));
    }
    return names;
  }

  public int formCount() {
    return forms.length;
  }

  public Form form(int number) {
    Form form = forms[number];
    if (form == null) {
      form = readForm(number);
      forms[number] = form;
    }
    return form;
  }

  /** The forms whose opcode is in this first word, the most exact first. */
  Form[] withOpcodeOf(int word) {
    List<Form> found = new ArrayList<>();
    for (int i = 0; i < length(decoding); i += 2) {
      int key = word & item(decoding, i);
      int table = item(decoding, i + 1);
      for (int low = 0, high = length(table) / 2 - 1; low <= high; ) {
        int middle = (low + high) >>> 1;
        int order = Integer.compare(item(table, 2 * middle), key);
        if (order == 0) {
          found.addAll(List.of(forms(item(table, 2 * middle + 1))));
          break;
        }
        low = order < 0 ? middle + 1 : low;
        high = order > 0 ? middle - 1 : high;
      }
    }
    return found.toArray(new Form[0]);
  }

  /** For each value of a first word's top nine bits, the bits that can hold its opcode. */
  int[] opcodeMasks() {
    int[] masks = new int[512];
    for (int i = 0; i < length(decoding); i += 2) {
      int mask = item(decoding, i);
      int table = item(decoding, i + 1);
      int free = ~mask >>> 23;
      for (int k = 0; k < length(table); k += 2) {
        int prefix = item(table, k) >>> 23;
        for (int extra = free; extra > 0; extra = (extra - 1) & free) {
          masks[prefix | extra] |= mask;
        }
        masks[prefix] |= mask;
      }
    }
    return masks;
  }

  private Form[] named(int table, String name) {
    for (int low = 0, high = length(table) / 2 - 1; low <= high; ) {
      int middle = (low + high) >>> 1;
      int order = compare(item(table, 2 * middle), name);
      if (order == 0) {
        return forms(item(table, 2 * middle + 1));
      }
      low = order < 0 ? middle + 1 : low;
      high = order > 0 ? middle - 1 : high;
    }
    return new Form[0];
  }

  /** Orders a string of the index and another, as {@link String#compareTo} does. */
  private int compare(int string, String other) {
    int length = data[string];
    for (int i = 0; i < length && i < other.length(); i++) {
      if (data[string + 1 + i] != other.charAt(i)) {
        return data[string + 1 + i] - other.charAt(i);
      }
    }
    return length - other.length();
  }

  private Form[] forms(int list) {
    Form[] found = new Form[length(list)];
    for (int i = 0; i < found.length; i++) {
      found[i] = form(item(list, i));
    }
    return found;
  }

  private Form readForm(int number) {
    int record = item(records, number);
    Slot[] slots = new Slot[length(item(record, 7))];
    for (int i = 0; i < slots.length; i++) {
      slots[i] = slot(item(item(record, 7), i));
    }
    int pairs = item(record, 8);
    Role[] roles = new Role[length(pairs) / 2];
    int[] fields = new int[roles.length];
    for (int i = 0; i < roles.length; i++) {
      roles[i] = constant(ROLES, item(pairs, 2 * i));
      fields[i] = item(pairs, 2 * i + 1);
    }
    return new Form(
        new Form.Names(
            family,
            number,
            string(item(record, 0)),
            string(item(record, 1)),
            string(item(record, 2))),
        constant(FORMATS, item(record, 3)),
        constant(VARIANTS, item(record, 4)),
        mask(PROPERTIES, item(record, 5)),
        ints(item(record, 6)),
        slots,
        new Form.Bits(roles, fields, ints(item(record, 9)), ints(item(record, 10))));
  }

  private synchronized Slot slot(int record) {
    Slot slot = slotsRead.get(record);
    if (slot == null) {
      slot = readSlot(record);
      slotsRead.put(record, slot);
    }
    return slot;
  }

  private Slot readSlot(int record) {
    return new Slot(
        constant(ROLES, item(record, 0)),
        constant(SYNTAXES, item(record, 1)),
        (int) mask(ALLOWANCES, item(record, 2)),
        constant(TYPES, item(record, 3)),
        item(record, 4),
        item(record, 5));
  }

  // Enum.valueOf would do, but its reflection costs milliseconds at start-up.
  private static <E extends Enum<E>> Map<String, E> byName(E[] constants) {
    Map<String, E> map = new HashMap<>(2 * constants.length);
    for (E constant : constants) {
      map.put(constant.name(), constant);
    }
    return map;
  }

  private <E> E constant(Map<String, E> constants, int string) {
    String name = string(string);
    return Objects.requireNonNull(constants.get(name), name);
  }

  private <E extends Enum<E>> long mask(Map<String, E> constants, int list) {
    long mask = 0;
    for (int i = 0; i < length(list); i++) {
      mask |= 1L << constant(constants, item(list, i)).ordinal();
    }
    return mask;
  }

  private int[] ints(int list) {
    int[] items = new int[length(list)];
    for (int i = 0; i < items.length; i++) {
      items[i] = item(list, i);
    }
    return items;
  }

  private String string(int offset) {
    return new String(data, offset + 1, data[offset], StandardCharsets.ISO_8859_1);
  }

  private int length(int list) {
    return intAt(list);
  }

  private int item(int list, int index) {
    return intAt(list + 4 + 4 * index);
  }

  private int intAt(int at) {
    return data[at] << 24
        | (data[at + 1] & 0xff) << 16
        | (data[at + 2] & 0xff) << 8
        | (data[at + 3] & 0xff);
  }
}
