package dev.wavesmith.isa.opcode;

import dev.wavesmith.isa.Family;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.FormIndex;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Target;
import org.jspecify.annotations.Nullable;

/**
 * The links between MIR opcodes and forms on one target, both ways. The rule that makes a form
 * names its opcodes, and the build refuses an ambiguous or missing link, so nothing is chosen here.
 * The table compiler's {@code LinkIndexWriter} describes the index, of which a run loads only its
 * own family's.
 */
public final class Encodings {
  // The columns of a link, and where the links start.
  private static final int OPCODE = 0;
  private static final int FORM = 1;
  private static final int SECOND = 2;
  private static final int PLACES = 3;
  private static final int COLUMNS = 4;
  private static final int HEADER = 2;

  private static final byte[] @Nullable [] LOADED = new byte[Family.values().length][];

  private final Target target;
  private final FormIndex forms;
  private final byte[] data;
  private final int emitted;
  private final int lifted;

  public Encodings(Target target) {
    // MIR says for itself whether it holds 16-bit values in halves of registers.
    this.target = target.withHalves();
    forms = FormIndex.of(Family.of(target));
    data = load(Family.of(target));
    emitted = number(0);
    lifted = number(1);
  }

  private static synchronized byte[] load(Family family) {
    byte[] data = LOADED[family.ordinal()];
    if (data == null) {
      data = EncodingData.of(family);
      LOADED[family.ordinal()] = data;
    }
    return data;
  }

  /** How to emit an opcode, or null if the target lacks it. */
  public @Nullable Encoding of(Opcode opcode) {
    Encoding found = find(0, emitted, OPCODE, OPCODE, key(opcode.id(), opcode.id()));
    if (found == null || !found.form().isAvailableOn(target)) {
      return null;
    }
    return found.second() == null || found.second().isAvailableOn(target) ? found : null;
  }

  /** What a form of the target's family lifts to, or null if it is half of a pair. */
  public @Nullable Encoding of(Form form) {
    return find(emitted, lifted, FORM, SECOND, key(form.number(), 0));
  }

  /** What a dual-issue pair lifts to, or null if the halves cannot go together. */
  public @Nullable Encoding of(Form first, Form second) {
    return find(emitted, lifted, FORM, SECOND, key(first.number(), second.number() + 1));
  }

  /** Searches a run of links that is sorted by two columns. */
  private @Nullable Encoding find(int first, int count, int major, int minor, long wanted) {
    for (int low = first, high = first + count - 1; low <= high; ) {
      int middle = (low + high) >>> 1;
      long key = key(cell(middle, major), cell(middle, minor));
      if (key == wanted) {
        return read(middle);
      }
      low = key < wanted ? middle + 1 : low;
      high = key > wanted ? middle - 1 : high;
    }
    return null;
  }

  private static long key(int major, int minor) {
    return (long) major << Short.SIZE | minor;
  }

  private Encoding read(int link) {
    Opcode opcode = Opcode.of(cell(link, OPCODE));
    Role[] roles = new Role[opcode.operandCount()];
    int inSecond = 0;
    for (int i = 0; i < roles.length; i++) {
      int place = number(cell(link, PLACES) + i);
      roles[i] = EncodingData.ROLES[place >> 1];
      inSecond |= (place & 1) << i;
    }
    Form second = cell(link, SECOND) == 0 ? null : forms.form(cell(link, SECOND) - 1);
    return new Encoding(opcode, forms.form(cell(link, FORM)), second, roles, inSecond);
  }

  private int cell(int link, int column) {
    return number(HEADER + COLUMNS * link + column);
  }

  private int number(int index) {
    return (data[2 * index] & 0xff) << 8 | (data[2 * index + 1] & 0xff);
  }
}
