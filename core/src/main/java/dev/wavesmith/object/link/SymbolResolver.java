package dev.wavesmith.object.link;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.ObjectSymbol;
import dev.wavesmith.object.link.LinkSymbol.Place;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides which definition each global name stands for, keeping the order of first mention. */
final class SymbolResolver {
  private final Map<String, LinkSymbol> globals = new LinkedHashMap<>();
  private final List<LinkSymbol> locals = new ArrayList<>();
  private final Diagnostics diagnostics;

  SymbolResolver(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  void add(InputObject input) {
    for (ObjectSymbol given : input.module.symbols()) {
      LinkSymbol symbol = given.binding() == Elf.STB_LOCAL ? null : globals.get(given.name());
      if (symbol == null) {
        symbol = new LinkSymbol(input.nameOf(given));
        symbol.visibility = given.visibility();
        adopt(symbol, given, input);
        if (given.binding() == Elf.STB_LOCAL) {
          locals.add(symbol);
        } else {
          globals.put(given.name(), symbol);
        }
      } else {
        resolve(symbol, given, input);
      }
      input.symbols.add(symbol);
    }
  }

  List<LinkSymbol> globals() {
    return new ArrayList<>(globals.values());
  }

  /** The global symbols, then the local ones. */
  List<LinkSymbol> all() {
    List<LinkSymbol> all = globals();
    all.addAll(locals);
    return all;
  }

  /** Gives each common symbol its own piece of {@code .bss}. */
  List<Chunk> allocateCommons() {
    List<Chunk> chunks = new ArrayList<>();
    for (LinkSymbol symbol : globals.values()) {
      if (symbol.place == Place.COMMON) {
        if (symbol.value <= 0 || Long.bitCount(symbol.value) != 1 || symbol.size < 0) {
          throw new InputError("the common symbol '" + symbol.name + "' has an invalid layout");
        }
        Chunk chunk =
            new Chunk(".bss", Elf.SHT_NOBITS, Elf.SHF_ALLOC | Elf.SHF_WRITE, symbol.value, 0);
        chunk.size = symbol.size;
        symbol.place = Place.CHUNK;
        symbol.chunk = chunk;
        symbol.value = 0;
        chunks.add(chunk);
      }
    }
    return chunks;
  }

  /** Defines the names that stand for the start or the end of a section, where they are used. */
  void defineBoundaries(SectionCollector sections, Chunk dynamic) {
    globals.putIfAbsent("_DYNAMIC", new LinkSymbol("_DYNAMIC"));
    define("_DYNAMIC", dynamic, Place.CHUNK, Elf.STV_HIDDEN);
    for (String array : List.of("preinit_array", "init_array", "fini_array")) {
      Chunk first = sections.firstChunkOf("." + array);
      // Where there is no such array, any one address serves as both ends.
      Chunk anchor = first == null ? dynamic : first;
      define("__" + array + "_start", anchor, Place.CHUNK, Elf.STV_HIDDEN);
      Place end = first == null ? Place.CHUNK : Place.SECTION_END;
      define("__" + array + "_end", anchor, end, Elf.STV_HIDDEN);
    }
    for (String name : globals.keySet()) {
      if (name.startsWith("__start_")) {
        Chunk first = sections.firstChunkOf(name.substring("__start_".length()));
        define(name, first, Place.CHUNK, Elf.STV_PROTECTED);
      } else if (name.startsWith("__stop_")) {
        Chunk first = sections.firstChunkOf(name.substring("__stop_".length()));
        define(name, first, Place.SECTION_END, Elf.STV_PROTECTED);
      }
    }
  }

  private void define(String name, @Nullable Chunk chunk, Place place, int visibility) {
    LinkSymbol symbol = globals.get(name);
    if (symbol != null && !symbol.isDefined() && chunk != null) {
      symbol.place = place;
      symbol.chunk = chunk;
      symbol.value = 0;
      symbol.binding = Elf.STB_GLOBAL;
      symbol.type = Elf.STT_NOTYPE;
      restrict(symbol, visibility);
    }
  }

  private void resolve(LinkSymbol symbol, ObjectSymbol given, InputObject input) {
    restrict(symbol, given.visibility());
    Place place = placeOf(given, input);
    boolean weak = given.binding() == Elf.STB_WEAK;
    if (place == Place.NOWHERE) {
      if (!symbol.isDefined() && !weak) {
        symbol.binding = given.binding();
      }
    } else if (place == Place.COMMON && symbol.place == Place.COMMON) {
      symbol.value = Math.max(symbol.value, given.value());
      symbol.size = Math.max(symbol.size, given.size());
    } else if (!symbol.isDefined()
        || (!weak && (symbol.binding == Elf.STB_WEAK || symbol.place == Place.COMMON))) {
      adopt(symbol, given, input);
    } else if (!weak && place != Place.COMMON && !isSameConstant(symbol, given, place)) {
      diagnostics.error(
          null,
          "duplicate symbol '"
              + symbol.name
              + "', defined in "
              + symbol.origin
              + " and in "
              + input.name);
    }
  }

  private static boolean isSameConstant(LinkSymbol symbol, ObjectSymbol given, Place place) {
    return place != Place.CHUNK && symbol.place == place && symbol.value == given.value();
  }

  /** The most restrictive visibility of any mention wins. */
  private static void restrict(LinkSymbol symbol, int visibility) {
    if (symbol.visibility == Elf.STV_DEFAULT) {
      symbol.visibility = visibility;
    } else if (visibility != Elf.STV_DEFAULT) {
      symbol.visibility = Math.min(symbol.visibility, visibility);
    }
  }

  private static void adopt(LinkSymbol symbol, ObjectSymbol given, InputObject input) {
    symbol.place = placeOf(given, input);
    symbol.chunk = symbol.place == Place.CHUNK ? input.chunks.get(given.section()) : null;
    symbol.value = given.value();
    symbol.size = given.size();
    symbol.binding = given.binding();
    symbol.type = given.type();
    symbol.origin = input.name;
  }

  private static Place placeOf(ObjectSymbol given, InputObject input) {
    return switch (given.section()) {
      case ObjectSymbol.UNDEFINED -> Place.NOWHERE;
      case ObjectSymbol.ABSOLUTE -> Place.ABSOLUTE;
      case ObjectSymbol.COMMON -> Place.COMMON;
      case ObjectSymbol.LDS -> Place.LDS;
      default -> input.chunks.get(given.section()) == null ? Place.NOWHERE : Place.CHUNK;
    };
  }
}
