package dev.wavesmith.ir;

import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The IR that goes with a file of machine code: its globals and metadata. */
public final class IrModule {
  private final Set<String> syncScopes = new LinkedHashSet<>();
  String sourceFileName = "";
  String triple = "";
  String moduleAssembly = "";
  final Map<Long, Attributes> attributeGroups = new HashMap<>();

  /** Type definitions, COMDATs and module assembly, which are printed as they were read. */
  final List<Span> preamble = new ArrayList<>();

  final List<GlobalValue> globals = new ArrayList<>();
  final Map<String, GlobalValue> namedGlobals = new HashMap<>();
  final List<GlobalValue> numberedGlobals = new ArrayList<>();
  final Map<String, IrType> structs = new HashMap<>();
  final Map<String, List<Metadata>> namedMetadata = new LinkedHashMap<>();
  final Map<Long, Metadata> numberedMetadata = new HashMap<>();
  private @Nullable MetadataSlots slots;

  /** The text after {@code target triple}, or the empty string. */
  public String triple() {
    return triple;
  }

  /** The {@code syncscope} names in the order of their first use, a set that readers add to. */
  public Set<String> syncScopes() {
    return syncScopes;
  }

  /** The lines of {@code module asm}. */
  public String moduleAssembly() {
    return moduleAssembly;
  }

  /** Variables, aliases and functions in the order of the text. */
  public List<GlobalValue> globals() {
    return Collections.unmodifiableList(globals);
  }

  public @Nullable GlobalValue global(String name) {
    return namedGlobals.get(name);
  }

  public @Nullable GlobalValue global(long slot) {
    return slot >= 0 && slot < numberedGlobals.size() ? numberedGlobals.get((int) slot) : null;
  }

  public @Nullable IrFunction function(String name) {
    return namedGlobals.get(name) instanceof IrFunction function ? function : null;
  }

  public void add(GlobalValue global) {
    globals.add(global);
    if (global.name().isEmpty()) {
      global.slot = numberedGlobals.size();
      numberedGlobals.add(global);
    } else {
      namedGlobals.put(global.name(), global);
    }
  }

  /** The nodes of {@code !name = !{...}}; none if there is no such line. */
  public List<Metadata> namedMetadata(String name) {
    return namedMetadata.getOrDefault(name, List.of());
  }

  /** The node that the input calls {@code !number}. */
  public @Nullable Metadata metadata(long number) {
    return numberedMetadata.get(number);
  }

  /** A numbering of metadata that has the module's nodes, and takes one function's after them. */
  public MetadataSlots newMetadataSlots() {
    return new MetadataSlots(slots());
  }

  /** The numbers of the module's own nodes, which only printing needs. */
  synchronized MetadataSlots slots() {
    if (slots == null) {
      slots = ModuleNumbering.of(this);
    }
    return slots;
  }

  /** The value of an integer flag in {@code !llvm.module.flags}, or the fallback. */
  public long moduleFlag(String key, long fallback) {
    for (Metadata flag : namedMetadata("llvm.module.flags")) {
      List<Metadata> parts = flag.operands();
      if (parts.size() == 3 && parts.get(1).text().equals(key)) {
        return parts.get(2).integer(fallback);
      }
    }
    return fallback;
  }
}
