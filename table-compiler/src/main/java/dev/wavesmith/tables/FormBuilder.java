package dev.wavesmith.tables;

import dev.wavesmith.tables.Layouts.Bit;
import dev.wavesmith.tables.Layouts.Layout;
import dev.wavesmith.tables.mir.MirOpcode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * One way to write and encode an operation in one family, as a format's rule puts it together. It
 * becomes an {@code isa.Form}. Names are those of the {@code isa} enums, in lower case.
 */
final class FormBuilder {
  record SlotSpec(String role, OperandSpec operand) {}

  private record Pin(long mask, long value) {}

  private static final int HIGH_HALF = 0x400;

  final Operation operation;
  final Layout layout;

  /** Its place among the forms of its family. */
  final int number;

  final List<SlotSpec> slots = new ArrayList<>();
  final Set<String> properties = new TreeSet<>();

  /** Features that it needs, and with a leading '!' those that rule it out. */
  final Set<String> needs = new TreeSet<>();

  /** The mnemonics that select it, without a suffix. */
  final Set<String> names = new LinkedHashSet<>();

  final List<Link> links = new ArrayList<>();

  String format;
  String variant = "plain";
  String suffix = "";

  /** Tells a reader which form of its operation it is, as in {@code t16_e64}. */
  String tag = "";

  private final Map<String, Long> usedBits = new HashMap<>();
  private final Map<String, Pin> pins = new HashMap<>();
  private final Map<String, Pin> fillers = new HashMap<>();
  private final BitSet ignored = new BitSet();

  FormBuilder(Operation operation, Layout layout, int number) {
    this.number = number;
    this.operation = operation;
    this.layout = layout;
    format = operation.format();
    names.add(operation.mnemonic());
    names.addAll(operation.list("alias"));
    if (operation.has("name") && !operation.has("no-old-name") && !hasMirOnlyName(operation)) {
      names.add(operation.name());
    }
    needs.addAll(operation.list("needs"));
    properties.addAll(operation.list("is"));
    if (operation.has("not-in-hardware")) {
      properties.add("not-in-hardware");
    }
    ignored.or(layout.ignored());
    pin("op", operation.opcode());
  }

  /** Such a suffix only keeps apart the MIR opcodes of two operations with one mnemonic. */
  private static boolean hasMirOnlyName(Operation operation) {
    return operation.name().matches(".*_(gfx\\d+|pseudo|op_?sel|inreg|imm|m0|w32|w64)");
  }

  /** Adds the next operand, in the order of the assembly text. */
  FormBuilder operand(String role, OperandSpec operand) {
    slots.add(new SlotSpec(role, operand));
    return use(
        role, operand.syntax().equals("operand") && !operand.allows("half") ? ~HIGH_HALF : -1);
  }

  FormBuilder operand(String role, String operand) {
    return operand(role, OperandSpec.parse(operand, operation.row()));
  }

  /** Adds a named operand whose syntax and role have the same name. */
  FormBuilder modifier(String name) {
    return operand(name, OperandSpec.ofSyntax(name));
  }

  /** Adds a word that must be written, and holds no value. */
  FormBuilder word(String syntax) {
    return operand("none", OperandSpec.ofSyntax(syntax));
  }

  /** Encodes these bits of a role, which need not have a slot. */
  FormBuilder use(String role, long bits) {
    usedBits.put(role, bits);
    return this;
  }

  /** Fixes a field's value, both when encoding and when decoding. */
  FormBuilder pin(String role, long value) {
    return pin(role, -1, value);
  }

  FormBuilder pin(String role, long mask, long value) {
    pins.put(role, new Pin(mask, value));
    return this;
  }

  /** Gives a value to the bits of a field that the form does not use; the decoder ignores them. */
  FormBuilder fill(String role, long value) {
    return fill(role, -1, value);
  }

  FormBuilder fill(String role, long mask, long value) {
    fillers.put(role, new Pin(mask, value));
    return this;
  }

  FormBuilder ignore(String bits) {
    Layouts.positions(bits, operation.row()).forEach(ignored::set);
    return this;
  }

  FormBuilder is(String property) {
    properties.add(property);
    return this;
  }

  FormBuilder needs(String feature) {
    needs.add(feature);
    return this;
  }

  FormBuilder tagged(String tag) {
    this.tag = tag;
    return this;
  }

  /** The form lifts to this opcode, and encodes it. */
  FormBuilder standsFor(MirOpcode opcode) {
    return liftsTo(opcode).encodes(opcode);
  }

  /**
   * The form encodes all these opcodes, which only a compiler tells apart, and lifts to the first.
   */
  FormBuilder standsFor(List<MirOpcode> opcodes) {
    opcodes.forEach(this::encodes);
    return opcodes.isEmpty() ? this : liftsTo(opcodes.get(0));
  }

  FormBuilder encodes(MirOpcode opcode) {
    links.add(new Link(Link.Way.EMIT, opcode, this, null));
    return this;
  }

  FormBuilder liftsTo(MirOpcode opcode) {
    links.add(new Link(Link.Way.LIFT, opcode, this, null));
    return this;
  }

  /** The roles that have an operand or bits. */
  Set<String> roles() {
    return usedBits.keySet();
  }

  boolean isHalfOfPair() {
    return operation.format().equals("VOPD");
  }

  boolean has(String role) {
    return slot(role).isPresent();
  }

  @Override
  public String toString() {
    return (operation.name() + " " + tag).strip();
  }

  /** The operand that has this role, if there is one. */
  Optional<OperandSpec> slot(String role) {
    return slots.stream().filter(slot -> slot.role.equals(role)).map(SlotSpec::operand).findAny();
  }

  String printedName() {
    return operation.mnemonic() + suffix;
  }

  /** The bits that come from operands. */
  List<Bit> fields() {
    return layout.bits().stream().filter(this::isUsed).toList();
  }

  private boolean isUsed(Bit bit) {
    return (usedBits.getOrDefault(bit.role(), 0L) >> bit.from() & 1) != 0;
  }

  private boolean isPinned(Bit bit) {
    return covers(pins, bit);
  }

  private static boolean covers(Map<String, Pin> values, Bit bit) {
    Pin pin = values.get(bit.role());
    return pin != null && (pin.mask >> bit.from() & 1) != 0;
  }

  /** The bits that are set before any operand is added. */
  BitSet base() {
    BitSet base = (BitSet) layout.ones().clone();
    for (Bit bit : layout.bits()) {
      Pin pin = (isPinned(bit) ? pins : fillers).get(bit.role());
      if (pin != null && (isPinned(bit) || (!isUsed(bit) && covers(fillers, bit)))) {
        set(base, bit, pin.value);
      }
    }
    return base;
  }

  private static void set(BitSet word, Bit bit, long value) {
    if (((value >> bit.from() & 1) != 0) != bit.inverted()) {
      word.set(bit.to());
    }
  }

  /** The bits in which a word must equal {@link #base} to be this form. */
  BitSet mask() {
    BitSet mask = new BitSet();
    mask.set(0, layout.size());
    mask.andNot(ignored);
    for (Bit bit : layout.bits()) {
      if (isUsed(bit) || bit.optional() || covers(fillers, bit)) {
        mask.clear(bit.to());
      }
    }
    layout.bits().stream().filter(this::isPinned).forEach(bit -> mask.set(bit.to()));
    return mask;
  }

  /** The bits of the first word that every form of this layout has in its mask. */
  int opcodeMask() {
    BitSet mask = (BitSet) layout.fixed().clone();
    layout.bits().stream()
        .filter(bit -> bit.role().endsWith("op"))
        .forEach(bit -> mask.set(bit.to()));
    return (int) mask.toLongArray()[0] & ~0x1ff;
  }

  /**
   * The bits of a register's code that go without saying, because its field has no room for them.
   */
  int impliedCode(SlotSpec slot) {
    boolean vgpr = slot.operand.allows("vgpr");
    boolean agpr = slot.operand.allows("agpr");
    return ((vgpr || agpr) && !layout.places(slot.role, 8) ? 0x100 : 0)
        | (agpr && !vgpr && !layout.places(slot.role, 9) ? 0x200 : 0);
  }
}
