package dev.wavesmith.isa.operand;

import static dev.wavesmith.isa.Generation.GFX10;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;

/** The cache policy of a memory instruction, in the bits that MIR's {@code cpol} operand has. */
public final class CachePolicy {
  /** What an instruction does to memory, which decides the names of its policy. */
  public enum Access {
    LOAD("TH_LOAD_", 1 << 7),
    STORE("TH_STORE_", 1 << 8),
    ATOMIC("TH_ATOMIC_", 1 << 9);

    private final String prefix;
    private final int writtenBit;

    Access(String prefix, int writtenBit) {
      this.prefix = prefix;
      this.writtenBit = writtenBit;
    }

    public static Access of(Form form) {
      return form.is(Property.ATOMIC) ? ATOMIC : form.is(Property.STORES) ? STORE : LOAD;
    }

    /** Set in a parsed policy whose temporal hint was named for this access. Never encoded. */
    public int writtenBit() {
      return writtenBit;
    }
  }

  // Up to GFX11. From gfx940, GLC is called sc0, SLC nt and SCC sc1.
  public static final int GLC = 1;
  public static final int SLC = 2;
  public static final int DLC = 4;
  public static final int SCC = 16;

  // From GFX12.
  public static final int TEMPORAL_HINT = 7;
  public static final int SCOPE_SHIFT = 3;
  public static final int SCOPE = 3 << SCOPE_SHIFT;
  public static final int SCOPE_DEVICE = 2 << SCOPE_SHIFT;
  public static final int SCOPE_SYSTEM = 3 << SCOPE_SHIFT;
  public static final int NON_VOLATILE = 1 << 5;
  public static final int SCALE_OFFSET = 1 << 11;

  /** The bit that makes an atomic return the old value, in every generation. */
  public static final int ATOMIC_RETURN = 1;

  private static final int ATOMIC_CASCADE = 4;

  /** The hint that means bypass at system scope, and last use or write-back below it. */
  public static final int BYPASS = 3;

  /** Set in a parsed policy whose hint was written as BYPASS. Never encoded. */
  public static final int WRITTEN_AS_BYPASS = 1 << 10;

  /** The bits of a parsed policy that only record its spelling. */
  public static final int SPELLING_BITS = 0xf << 7;

  /** The flags that come before GFX12, in the order they print. */
  public static final NameTable FLAGS =
      new NameTable()
          .add("glc", GLC, Availability.ALL)
          .add("slc", SLC, Availability.ALL)
          .add("dlc", DLC, Availability.from(GFX10))
          .add("scc", SCC, Availability.ALL.with(Feature.GFX90A_INSTS));

  /** The flags of vector memory instructions from gfx940. */
  public static final NameTable GFX940_FLAGS =
      new NameTable()
          .add("sc0", GLC, Availability.ALL)
          .add("nt", SLC, Availability.ALL)
          .add("sc1", SCC, Availability.ALL);

  /** The flags that stand beside a temporal hint and a scope. */
  public static final NameTable GFX12_FLAGS =
      new NameTable()
          .add("scale_offset", SCALE_OFFSET, Availability.ALL)
          .add("nv", NON_VOLATILE, Availability.ALL);

  private CachePolicy() {}

  /** The temporal hints, each with the spelling bits of its name. A class apart, to load late. */
  public static final class Hints {
    public static final NameTable NAMES = new NameTable().add("TH_DEFAULT", 0, Availability.ALL);

    static {
      addInOrder(Access.LOAD, "RT", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT");
      addInOrder(Access.STORE, "RT", "NT", "HT", "WB", "NT_RT", "RT_NT", "NT_HT", "NT_WB");
      add(Access.LOAD, "BYPASS", BYPASS | WRITTEN_AS_BYPASS);
      add(Access.STORE, "BYPASS", BYPASS | WRITTEN_AS_BYPASS);
      addInOrder(Access.ATOMIC, "RT", "RETURN", "NT", "NT_RETURN", "CASCADE_RT");
      add(Access.ATOMIC, "CASCADE_NT", 6);
      add(Access.ATOMIC, "RT_RETURN", ATOMIC_RETURN);
    }

    private Hints() {}

    private static void addInOrder(Access access, String... names) {
      for (int hint = 0; hint < names.length; hint++) {
        add(access, names[hint], hint);
      }
    }

    private static void add(Access access, String name, int hint) {
      NAMES.add(access.prefix + name, hint | access.writtenBit, Availability.ALL);
    }
  }

  public static boolean hasTemporalHints(Target target) {
    return target.has(Feature.TEMPORAL_HINTS);
  }

  /** The names of the flags, which differ between scalar and vector memory on gfx940. */
  public static NameTable flags(boolean scalar, Target target) {
    return !scalar && target.has(Feature.GFX940_INSTS) ? GFX940_FLAGS : FLAGS;
  }

  public static void printModifier(
      long value, Access access, boolean scalar, Target target, TextBuffer out) {
    if (value == 0) {
      return;
    }
    if (!hasTemporalHints(target)) {
      printFlags(value, flags(scalar, target), target, out);
      if ((value & ~(GLC | SLC | DLC | SCC)) != 0) {
        out.append(" /* unexpected cache policy bit */");
      }
      return;
    }
    printFlags(value & SCALE_OFFSET, GFX12_FLAGS, target, out);
    int scope = (int) value & SCOPE;
    if ((value & TEMPORAL_HINT) != 0) {
      printHint((int) value & TEMPORAL_HINT, scope, access, target, out.append(" th:"));
    }
    NamedChoice.SCOPE.printModifier(scope >> SCOPE_SHIFT, target, out);
    printFlags(value & NON_VOLATILE, GFX12_FLAGS, target, out);
  }

  private static void printFlags(long value, NameTable flags, Target target, TextBuffer out) {
    for (int i = 0; i < flags.size(); i++) {
      NameTable.Entry flag = flags.entry(i);
      if ((value & flag.value()) != 0 && flag.availability().includes(target)) {
        out.append(' ').append(flag.name());
      }
    }
  }

  private static void printHint(int hint, int scope, Access access, Target target, TextBuffer out) {
    int spelled = hint | access.writtenBit;
    if (access == Access.ATOMIC && (hint & ATOMIC_CASCADE) != 0) {
      if (scope < SCOPE_DEVICE) {
        out.append(access.prefix).append("0x").hex(hint);
        return;
      }
      spelled &= ~ATOMIC_RETURN;
    } else if (access != Access.ATOMIC && hint == BYPASS && scope == SCOPE_SYSTEM) {
      spelled |= WRITTEN_AS_BYPASS;
    }
    String name = Hints.NAMES.nameOf(spelled, target);
    out.append(name != null ? name : "0x" + hint);
  }
}
