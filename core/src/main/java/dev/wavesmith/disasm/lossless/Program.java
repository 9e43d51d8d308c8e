package dev.wavesmith.disasm.lossless;

import dev.wavesmith.disasm.scalar.Location;
import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.object.elf.ElfSymbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An object or a code object as its author would see it: areas, and names for places in them. */
final class Program {
  /** The section, which is not loaded, whose references keep unused GOT entries in place. */
  static final String GOT_KEEPER = ".wavesmith.got";

  final ElfIdentity identity;
  final boolean linked;
  final List<Area> areas = new ArrayList<>();
  final List<Name> names = new ArrayList<>();

  /** The names that are not local, in the order that gives the linker's tables back. */
  final Set<Name> declarations = new LinkedHashSet<>();

  /** The name that each entry of the global offset table is for, by the entry's address. */
  final Map<Long, Name> gotEntries = new HashMap<>();

  /** The names with an entry that no instruction was found to use. */
  final Set<Name> unusedGotEntries = new LinkedHashSet<>();

  /** The private names for places inside an instruction, with their values. */
  final Map<String, String> aliases = new LinkedHashMap<>();

  final List<String> omittedSections = new ArrayList<>();
  boolean lacksRelroPadding;
  boolean losesDebugInformation;

  private final ElfFile file;
  private final Map<Integer, Area> bySection = new HashMap<>();
  private final NavigableMap<Long, Area> loadedByAddress = new TreeMap<>();
  private final Map<String, Name> byName = new HashMap<>();
  private final Map<String, Integer> uses = new HashMap<>();

  Program(ElfFile file) {
    this.file = file;
    identity = file.identity();
    linked = !file.isRelocatable();
  }

  void add(Area area) {
    areas.add(area);
    bySection.put(area.section, area);
    if (area.isLoaded() && area.size > 0) {
      loadedByAddress.putIfAbsent(area.address, area);
    }
  }

  Name add(ElfSymbol symbol, @Nullable Area area, long offset) {
    Name name = new Name(symbol, unique(symbol.name()), area, offset);
    names.add(name);
    byName.put(name.name, name);
    if (area != null && offset >= 0 && offset <= area.size) {
      area.spot(offset).names.add(name);
    }
    return name;
  }

  @Nullable Name named(String name) {
    return byName.get(name);
  }

  /** The area for a section of the file; null if the text leaves that out. */
  @Nullable Area area(int section) {
    return bySection.get(section);
  }

  long addressOf(Location place) {
    return file.section(place.section()).address() + place.offset();
  }

  /** The loaded area that holds an address of a linked file, or else the nearest one. */
  @Nullable Area areaAt(long address) {
    Map.Entry<Long, Area> below = loadedByAddress.floorEntry(address);
    if (below != null
        && Long.compareUnsigned(address - below.getKey(), below.getValue().size) < 0) {
      return below.getValue();
    }
    Area best = null;
    long bestDistance = Long.MAX_VALUE;
    for (Area area : areas) {
      long offset = address - area.address;
      long distance = offset < 0 ? 1 - offset : Math.max(0, offset - area.size + 1);
      if (area.isLoaded() && distance >= 0 && distance < bestDistance) {
        best = area;
        bestDistance = distance;
      }
    }
    return best;
  }

  /** An expression for a place, by a private label. */
  String label(Area area, long offset) {
    long boundary = area.boundary(offset);
    Area.Spot spot = area.spot(boundary);
    if (spot.label == null) {
      spot.label = unique(".L_" + Long.toHexString(area.address + boundary));
    }
    return plus(spot.label, offset - boundary);
  }

  /** An expression for a place in a difference, which the assembler works out for any symbol. */
  String place(Area area, long offset) {
    Area.Spot spot = area.spots.get(offset);
    return spot == null || spot.names.isEmpty() ? label(area, offset) : spot.names.get(0).text();
  }

  /** An expression for where a step starts. A program counter counts from its own instruction. */
  String origin(Area area, Address from) {
    long offset = from.location().offset();
    long reader = from.isCounter() ? area.boundary(offset - 1) : offset;
    if (!from.isCounter() || !area.instructions.get((int) reader)) {
      return place(area, offset);
    }
    boolean isPinned = area.pinnable.get((int) reader);
    String label =
        (isPinned ? area.pinnedLabels : area.attachedLabels)
            .computeIfAbsent(
                reader, unused -> unique(".Lpc_" + Long.toHexString(area.address + reader)));
    return isPinned ? label : plus(label, offset - reader);
  }

  /** A label for the start of an area, before which nothing can be inserted. */
  String startOf(Area area) {
    if (area.startLabel == null) {
      area.startLabel = unique(".Lstart_" + area.section);
    }
    return area.startLabel;
  }

  /** A bare name for a place that the assembler can resolve by itself, as a branch needs. */
  String localName(Area area, long offset) {
    Area.Spot spot = area.spots.get(offset);
    for (Name name : spot == null ? List.<Name>of() : spot.names) {
      if (name.binding == Elf.STB_LOCAL) {
        return name.text();
      }
    }
    if (area.boundary(offset) == offset) {
      return label(area, offset);
    }
    String alias = unique(".L_" + Long.toHexString(area.address + offset));
    aliases.put(alias, label(area, offset));
    return alias;
  }

  /**
   * An expression for a place that the linker can resolve, with a suffix such as {@code @rel64}.
   */
  String address(Area area, long offset, String specifier) {
    Area.Spot spot = area.spots.get(offset);
    for (Name name : spot == null ? List.<Name>of() : spot.names) {
      // In an object, a global name might come to mean another definition.
      if (linked ? !name.isPreemptible() : name.binding == Elf.STB_LOCAL) {
        return name.text() + specifier;
      }
    }
    long boundary = area.boundary(offset);
    return plus(label(area, boundary) + specifier, offset - boundary);
  }

  String expression(Reference reference, String specifier) {
    Name name = reference.name();
    if (name != null) {
      Area home = name.area;
      long target = name.offset + reference.addend();
      if (home != null
          && home.isCode()
          && reference.addend() != 0
          && target >= 0
          && target <= home.size) {
        // The addend spans instructions, so it is a distance too.
        return name.text() + specifier + "+(" + place(home, target) + "-" + name.text() + ")";
      }
      return plus(name.text() + specifier, reference.addend());
    }
    return reference.area() == null
        ? Long.toString(reference.addend())
        : address(reference.area(), reference.addend(), specifier);
  }

  static String plus(String expression, long addend) {
    return addend == 0 ? expression : expression + (addend > 0 ? "+" : "") + addend;
  }

  /** An expression in a form that can be subtracted. */
  static String grouped(String expression) {
    return expression.contains("+") || expression.contains("-")
        ? "(" + expression + ")"
        : expression;
  }

  /** A name that nothing else in the text has. */
  String unique(String wanted) {
    String name = wanted;
    while (uses.putIfAbsent(name, 1) != null) {
      name = wanted + "." + uses.merge(wanted, 1, Integer::sum);
    }
    return name;
  }
}
