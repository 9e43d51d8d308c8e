package dev.wavesmith.object.link;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.Relocation;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import java.util.ArrayList;
import java.util.List;

/** Decides who resolves each relocation, the linker or the loader, and applies the linker's. */
final class Relocator {
  private record Site(InputObject object, Chunk chunk, Relocation relocation, LinkSymbol symbol) {}

  private final List<InputObject> inputs;
  private final DynamicTables dynamic;
  private final Diagnostics diagnostics;
  private final List<Site> resolved = new ArrayList<>();

  Relocator(List<InputObject> inputs, DynamicTables dynamic, Diagnostics diagnostics) {
    this.inputs = inputs;
    this.dynamic = dynamic;
    this.diagnostics = diagnostics;
  }

  /** Asks for the GOT entries, in the order of {@code symbols}, and the loader's relocations. */
  void scan(List<LinkSymbol> symbols) {
    LinkSymbol zero = new LinkSymbol("");
    zero.place = LinkSymbol.Place.ABSOLUTE;
    for (InputObject object : inputs) {
      for (Chunk chunk : object.chunks) {
        if (chunk == null) {
          continue;
        }
        for (Relocation each : chunk.relocations) {
          LinkSymbol symbol = each.symbol() < 0 ? zero : object.symbols.get(each.symbol());
          classify(new Site(object, chunk, each, symbol));
        }
      }
    }
    for (LinkSymbol symbol : symbols) {
      if (symbol.needsGotEntry) {
        dynamic.addGotEntry(symbol);
      }
    }
  }

  private void classify(Site site) {
    RelocationType type = site.relocation().type();
    LinkSymbol symbol = site.symbol();
    if (type == RelocationType.NONE) {
      return;
    }
    if (site.chunk().isSplit() && !symbol.isDefined() && symbol.binding == Elf.STB_LOCAL) {
      // A frame entry for discarded code, which was dropped with it.
      return;
    }
    if (type == RelocationType.RELATIVE64) {
      error(site, "is only for the loader", "use R_AMDGPU_ABS64");
    } else if (!site.chunk().has(Elf.SHF_ALLOC) && !type.usesGot()) {
      resolved.add(site);
    } else if (symbol.place == LinkSymbol.Place.LDS) {
      error(
          site,
          "needs an LDS address, which a code object cannot assign",
          "give the variable a fixed offset with .set, or stop at an object with -c");
    } else if (!symbol.isDefined() && !symbol.isPreemptible() && symbol.binding != Elf.STB_WEAK) {
      error(site, "cannot be resolved: the symbol is undefined", "define it in one of the inputs");
    } else if (type.usesGot() && site.relocation().symbol() >= 0) {
      symbol.needsGotEntry = true;
      resolved.add(site);
    } else if (type.isPcRelative()) {
      classifyDistance(site);
    } else {
      classifyAddress(site);
    }
  }

  private void classifyDistance(Site site) {
    LinkSymbol symbol = site.symbol();
    if (site.relocation().type().usesGot()) {
      error(site, "needs a symbol", "name the variable whose address is wanted");
    } else if (symbol.isPreemptible() && symbol.isDefined()) {
      error(
          site,
          "cannot be resolved: the loader may replace the symbol",
          "declare it .protected or .hidden, or reach it through @gotpcrel32");
    } else if (symbol.isPreemptible()) {
      error(
          site,
          "cannot be resolved: the symbol is undefined",
          "define it in one of the inputs, or reach it through @gotpcrel32");
    } else if (symbol.place == LinkSymbol.Place.ABSOLUTE && site.relocation().symbol() >= 0) {
      error(site, "measures the distance to a constant", "define the constant before its use");
    } else {
      resolved.add(site);
    }
  }

  private void classifyAddress(Site site) {
    LinkSymbol symbol = site.symbol();
    if (symbol.isAbsolute() && !symbol.isPreemptible()) {
      resolved.add(site);
    } else if (site.relocation().type() != RelocationType.ABS64) {
      error(
          site,
          "needs an address that is known only after loading",
          "use s_getpc_b64 with @rel32 or @gotpcrel32");
    } else if (!site.chunk().has(Elf.SHF_WRITE)) {
      error(
          site,
          "asks the loader to write to a read-only section",
          "move the pointer to .data or .data.rel.ro");
    } else {
      Relocation relocation = site.relocation();
      dynamic.addPointer(site.chunk(), relocation.offset(), symbol, relocation.addend());
    }
  }

  void apply(byte[] image) {
    for (Site site : resolved) {
      long place = site.chunk().addressOf(site.relocation().offset());
      if (place == Chunk.DROPPED) {
        continue;
      }
      OutputSection section = site.chunk().output();
      long inSection = place - section.address;
      int size = site.relocation().type().size();
      if (section.hasBytes() && Bytes.fits(inSection, size, section.size)) {
        Bytes.put(image, (int) (section.fileOffset + inSection), size, value(site, place));
      } else {
        error(site, "lies outside the contents of its section", "give the section room for it");
      }
    }
  }

  private long value(Site site, long place) {
    RelocationType type = site.relocation().type();
    long addend = site.relocation().addend();
    LinkSymbol symbol = site.symbol();
    if (!symbol.isDefined() && site.chunk().name.startsWith(".debug_")) {
      // Debug entries for discarded code get a mark; in two tables zero would end the list.
      return List.of(".debug_loc", ".debug_ranges").contains(site.chunk().name) ? 1 : 0;
    }
    long value = type.usesGot() ? dynamic.gotAddress(symbol) + addend : symbol.address(addend);
    value -= type.isPcRelative() ? place : 0;
    if (type == RelocationType.REL16) {
      value = (value - 4) / 4;
      if (value != (short) value) {
        error(site, "is out of a branch's range", "jump with s_setpc_b64");
      }
    }
    return type.isHighHalf() ? value >> Integer.SIZE : value;
  }

  private void error(Site site, String problem, String hint) {
    String where =
        site.object().name
            + ":("
            + site.chunk().name
            + "+0x"
            + Long.toHexString(site.relocation().offset())
            + "): ";
    String what = site.relocation().type().elfName() + " against '" + site.symbol().name + "' ";
    diagnostics.add(Diagnostic.error(where + "relocation " + what + problem).withHint(hint));
  }
}
