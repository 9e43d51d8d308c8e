package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.disasm.scalar.Value.Constant;
import dev.wavesmith.disasm.scalar.Value.Displacement;
import dev.wavesmith.disasm.scalar.Value.Opaque;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfRelocation;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.object.elf.ElfSymbol;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An object or a code object as its code sees it in memory. Immutable. */
public final class Image {
  /**
   * A relocation.
   *
   * @param target its symbol or that symbol's entry in the global offset table, plus its addend
   */
  public record Link(RelocationType type, Location target) {}

  /** The size of the {@code amd_kernel_code_t} before an older kernel's first instruction. */
  private static final int KERNEL_HEADER = 256;

  final ElfFile file;
  private final List<ElfSymbol> symbols;
  private final TreeMap<Long, ElfSection> byAddress = new TreeMap<>();
  private final Map<Location, Link> links = new LinkedHashMap<>();

  /** What the entries of the global offset table will hold, in a file that is not linked yet. */
  private final Map<Location, Location> futureEntries = new HashMap<>();

  private final Map<Integer, NavigableSet<Long>> entries = new HashMap<>();
  private final Set<Location> callable = new HashSet<>();
  private final Map<Integer, NavigableSet<Long>> boundaries = new HashMap<>();

  public Image(ElfFile file) {
    this.file = file;
    List<ElfSymbol> all = file.symbols(ElfFormat.SHT_SYMTAB);
    List<ElfSymbol> exported = file.symbols(ElfFormat.SHT_DYNSYM);
    symbols = file.isRelocatable() ? all : exported;
    for (ElfSection section : file.sections()) {
      if (section.isLoaded() && section.size() > 0 && !file.isRelocatable()) {
        byAddress.putIfAbsent(section.address(), section);
      }
    }
    readSymbols(all.isEmpty() ? exported : all);
    for (ElfSection table : file.sections()) {
      if (file.isRelocatable() ? isLoaded(table.info()) : table.isLoaded()) {
        for (ElfRelocation relocation : file.relocations(table)) {
          readLink(table, relocation);
        }
      }
    }
  }

  private void readSymbols(List<ElfSymbol> table) {
    Set<String> names = new HashSet<>();
    for (ElfSymbol symbol : table) {
      names.add(symbol.name());
    }
    for (ElfSymbol symbol : table) {
      if (!symbol.isInSection() || symbol.name().isEmpty()) {
        continue;
      }
      Location place = locationOf(symbol);
      setOf(boundaries, place.section()).add(place.offset());
      setOf(boundaries, place.section()).add(place.offset() + symbol.size());
      boolean isKernel = names.contains(symbol.name() + KernelDescriptor.SYMBOL_SUFFIX);
      if (symbol.type() == Elf.STT_AMDGPU_HSA_KERNEL) {
        setOf(entries, place.section()).add(place.offset() + KERNEL_HEADER);
      } else if (isKernel || symbol.type() == Elf.STT_FUNC) {
        setOf(entries, place.section()).add(place.offset());
        if (!isKernel) {
          callable.add(place);
        }
      }
    }
  }

  private static NavigableSet<Long> setOf(Map<Integer, NavigableSet<Long>> sets, int section) {
    NavigableSet<Long> set = sets.get(section);
    if (set == null) {
      set = new TreeSet<>();
      sets.put(section, set);
    }
    return set;
  }

  private void readLink(ElfSection table, ElfRelocation relocation) {
    RelocationType type = RelocationType.withNumber(relocation.type());
    Location place =
        file.isRelocatable()
            ? new Location(table.info(), relocation.offset())
            : locate(relocation.offset());
    if (type == null || place == null || relocation.symbol() >= Math.max(1, symbols.size())) {
      return;
    }
    boolean isInPlace = table.type() == ElfFormat.SHT_REL && holds(place, Integer.BYTES);
    long addend = isInPlace ? word(place) : relocation.addend();
    ElfSymbol symbol = symbols.isEmpty() ? null : symbols.get(relocation.symbol());
    Location target = type == RelocationType.RELATIVE64 ? locate(addend) : null;
    if (target == null) {
      int outside = -1 - 2 * relocation.symbol();
      Location base =
          symbol != null && symbol.isInSection() ? locationOf(symbol) : new Location(outside, 0);
      if (type.usesGot()) {
        futureEntries.put(new Location(outside - 1, 0), base);
        base = new Location(outside - 1, 0);
      }
      target = base.plus(addend);
    }
    links.put(place, new Link(type, target));
  }

  private Location locationOf(ElfSymbol symbol) {
    long start = file.isRelocatable() ? 0 : file.section(symbol.section()).address();
    return new Location(symbol.section(), symbol.value() - start);
  }

  private @Nullable Location locate(long address) {
    Map.Entry<Long, ElfSection> below = byAddress.floorEntry(address);
    return below == null ? null : new Location(below.getValue().index(), address - below.getKey());
  }

  /** The place some bytes further on, which in a linked file can be in another section. */
  Location move(Location from, long bytes) {
    Location near = from.plus(bytes);
    if (from.section() < 0 || file.isRelocatable() || isWithin(near)) {
      return near;
    }
    Location far = locate(file.section(from.section()).address() + near.offset());
    return far != null && isWithin(far) ? far : near;
  }

  private boolean isWithin(Location place) {
    return Bytes.fits(place.offset(), 1, file.section(place.section()).size());
  }

  private boolean isLoaded(int section) {
    return section > 0 && section < file.sections().size() && file.section(section).isLoaded();
  }

  /** Whether a place counts from a section of code. */
  public boolean isInCode(Location place) {
    return place.section() > 0
        && file.section(place.section()).isCode()
        && file.section(place.section()).hasBytes();
  }

  /** Whether the file has so many bytes at a place. */
  boolean holds(Location place, int size) {
    return place.section() > 0
        && file.section(place.section()).hasBytes()
        && Bytes.fits(place.offset(), size, file.section(place.section()).size());
  }

  int word(Location place) {
    return Bytes.word(file.data(), (int) (file.section(place.section()).offset() + place.offset()));
  }

  /** The relocations of the loaded sections, by the places that they fill in. */
  public Map<Location, Link> links() {
    return Collections.unmodifiableMap(links);
  }

  /** Where the kernels and functions of a section start. */
  public NavigableSet<Long> entries(int section) {
    return Collections.unmodifiableNavigableSet(entries.getOrDefault(section, new TreeSet<>()));
  }

  boolean isEntry(Location place) {
    NavigableSet<Long> own = entries.get(place.section());
    return own != null && own.contains(place.offset());
  }

  /** Whether a function that is no kernel starts at a place. */
  boolean isCallable(Location place) {
    return callable.contains(place);
  }

  /** The offsets in a section at which a symbol starts or ends. */
  NavigableSet<Long> boundaries(int section) {
    return boundaries.getOrDefault(section, Collections.emptyNavigableSet());
  }

  /** What a load of the word at a place may give. */
  Values load(Location place) {
    Location future = futureEntries.get(place);
    if (future != null) {
      return Values.of(Address.of(future));
    } else if (!holds(place, Integer.BYTES)) {
      return Values.UNKNOWN;
    }
    ElfSection section = file.section(place.section());
    Value first = valueOf(Term.ofData(place));
    if ((section.flags() & Elf.SHF_WRITE) == 0 || section.name().equals(".got")) {
      return Values.of(first);
    }
    return first instanceof Constant ? Values.UNKNOWN : Values.of(first).with(Opaque.UNKNOWN);
  }

  /** What a word of data adds to a sum. */
  public Value valueOf(Term word) {
    return linked(word.holder(), word(word.holder()), word);
  }

  /** What an operand that is no register adds to a sum, given its decoded instruction. */
  public Value valueOf(Term operand, Instruction instruction) {
    Role role = operand.role();
    if (role == Role.SIMM16 || role == Role.OFFSET) {
      long bits = instruction.get(role);
      int number = role == Role.SIMM16 ? (short) bits : (int) bits;
      return new Constant(number * operand.scale(), List.of(operand));
    }
    // Where there is a relocation, the operand is the literal unless it was decoded as inline.
    byte kind = instruction.kind(role);
    int number = (int) instruction.get(role);
    if (links.isEmpty() || (kind == Instruction.CONSTANT && number >= -16 && number <= 64)) {
      return new Constant(number * operand.scale(), List.of(operand));
    }
    Location literal = operand.holder().plus(instruction.form().size());
    return holds(literal, Integer.BYTES) && word(literal) == number
        ? linked(literal, number, operand)
        : new Constant(number * operand.scale(), List.of(operand));
  }

  /** The term for the immediate offset of an access to memory. */
  static Term offsetOf(Location access, Instruction instruction, Target target) {
    boolean inWords = instruction.form().format == Format.SMEM && target.has(Feature.SMRD_ENCODING);
    return new Term(access, Role.OFFSET, inWords ? Integer.BYTES : 1);
  }

  private Value linked(Location place, int number, Term term) {
    Link link = links.get(place);
    if (link == null) {
      return new Constant(number * term.scale(), List.of(term));
    } else if (link.type().isPcRelative()) {
      return new Displacement(place, link.target(), List.of(term));
    } else if (link.type().isHighHalf()) {
      return Opaque.UNKNOWN;
    }
    boolean moves = isInCode(link.target()) && file.isRelocatable();
    Step step = moves ? new Step(null, link.target(), List.of(term)) : null;
    return new Address(link.target(), false, step);
  }
}
