package dev.wavesmith.object.link;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Function;
import dev.wavesmith.mc.ObjectSection;
import dev.wavesmith.mc.Relocation;
import dev.wavesmith.object.LinkInfo;
import dev.wavesmith.object.LinkInfo.Kind;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the {@code .amdgpu_info} blocks of all inputs along their calls, and refuses a kernel
 * whose descriptor gives less. A compiler that writes such blocks counts no callee in a descriptor.
 */
final class CallTotals {
  /** Where a function starts. Its chunk is null if it is not defined. */
  private record Start(@Nullable Chunk chunk, long offset) {}

  /** A function, or all the functions of one type that a pointer may lead to. */
  private static final class Needs {
    final List<Needs> callers = new ArrayList<>();
    int calleesLeft;
    long sgprs;
    long vgprs;
    long agprs;
    long flags;
    long frame;
    long calleeStack;

    void calls(Needs callee) {
      callee.callers.add(this);
      calleesLeft++;
    }

    /** Says whether that added anything. */
    boolean takeRegistersOf(Needs callee) {
      long before = sgprs + vgprs + agprs + flags;
      sgprs = Math.max(sgprs, callee.sgprs);
      vgprs = Math.max(vgprs, callee.vgprs);
      agprs = Math.max(agprs, callee.agprs);
      flags |= callee.flags;
      return sgprs + vgprs + agprs + flags > before;
    }
  }

  /** By a {@link Start}, or by the name of a type. */
  private final Map<Object, Needs> graph = new LinkedHashMap<>();

  private final Target target;
  private final Diagnostics diagnostics;

  private CallTotals(Target target, Diagnostics diagnostics) {
    this.target = target;
    this.diagnostics = diagnostics;
  }

  static void check(
      List<InputObject> inputs, List<LinkSymbol> symbols, Target target, Diagnostics diagnostics) {
    CallTotals totals = new CallTotals(target, diagnostics);
    for (InputObject input : inputs) {
      ObjectSection section = input.section(LinkInfo.SECTION);
      if (section != null) {
        totals.read(input, section);
      }
    }
    totals.addUpRegisters();
    totals.addUpStacks();
    totals.checkKernels(symbols);
  }

  private void read(InputObject input, ObjectSection section) {
    Map<Long, Start> named = new HashMap<>();
    for (Relocation each : section.relocations()) {
      if (each.symbol() >= 0) {
        LinkSymbol symbol = input.symbols.get(each.symbol());
        named.put(each.offset(), new Start(symbol.chunk, symbol.value + each.addend()));
      }
    }
    byte[] bytes = section.bytes();
    Needs function = new Needs();
    for (int at = 2; at - 2 < bytes.length; at += 2 + (bytes[at - 1] & 0xff)) {
      if (at > bytes.length || at + (bytes[at - 1] & 0xff) > bytes.length) {
        throw new InputError(input.name + ": an entry of " + LinkInfo.SECTION + " is cut short");
      }
      long number = bytes[at - 1] == Integer.BYTES ? Bytes.get(bytes, at, Integer.BYTES) : 0;
      Start start = named.get((long) at);
      Kind kind = Kind.withCode(bytes[at - 2]);
      // The format lets a reader pass over the kinds that it does not know.
      if (kind == Kind.INFO) {
        function = needsAt(start);
      } else if (kind == Kind.CALL) {
        function.calls(needsAt(start));
      } else if (kind != null) {
        add(function, kind, number, input);
      }
    }
  }

  private void add(Needs function, Kind kind, long number, InputObject input) {
    switch (kind) {
      case FLAGS -> function.flags |= number;
      case NUM_SGPR -> function.sgprs = Math.max(function.sgprs, number);
      case NUM_VGPR -> function.vgprs = Math.max(function.vgprs, number);
      case NUM_AGPR -> function.agprs = Math.max(function.agprs, number);
      case PRIVATE_SEGMENT_SIZE -> function.frame = Math.max(function.frame, number);
      case INDIRECT_CALL -> function.calls(needsOf(typeAt(number, input)));
      case TYPEID -> needsOf(typeAt(number, input)).calls(function);
      default -> {} // Code that refers to a variable in LDS is refused with its relocation.
    }
  }

  private Needs needsAt(@Nullable Start start) {
    return start == null || start.chunk == null ? new Needs() : needsOf(start);
  }

  private Needs needsOf(Object key) {
    return graph.computeIfAbsent(key, unused -> new Needs());
  }

  private static String typeAt(long offset, InputObject input) {
    ObjectSection strings = input.section(LinkInfo.STRINGS);
    if (strings == null || offset >= strings.bytes().length) {
      return "";
    }
    int end = (int) offset;
    while (end < strings.bytes().length && strings.bytes()[end] != 0) {
      end++;
    }
    return new String(strings.bytes(), (int) offset, end - (int) offset, StandardCharsets.UTF_8);
  }

  private void addUpRegisters() {
    Deque<Needs> grown = new ArrayDeque<>(graph.values());
    while (!grown.isEmpty()) {
      Needs callee = grown.pop();
      for (Needs caller : callee.callers) {
        if (caller.takeRegistersOf(callee)) {
          grown.push(caller);
        }
      }
    }
  }

  /** Callees go before callers, so whatever leads into a recursion keeps some callees left. */
  private void addUpStacks() {
    Deque<Needs> ready = new ArrayDeque<>(graph.values());
    ready.removeIf(needs -> needs.calleesLeft > 0);
    while (!ready.isEmpty()) {
      Needs callee = ready.pop();
      for (Needs caller : callee.callers) {
        caller.calleeStack = Math.max(caller.calleeStack, callee.frame + callee.calleeStack);
        if (--caller.calleesLeft == 0) {
          ready.push(caller);
        }
      }
    }
  }

  private void checkKernels(List<LinkSymbol> symbols) {
    Map<String, LinkSymbol> byName = new HashMap<>();
    symbols.forEach(symbol -> byName.put(symbol.name, symbol));
    for (LinkSymbol code : symbols) {
      Needs needs = graph.get(new Start(code.chunk, code.value));
      LinkSymbol own = byName.get(code.name + KernelDescriptor.SYMBOL_SUFFIX);
      if (needs != null
          && own != null
          && own.chunk != null
          && Bytes.fits(own.value, KernelDescriptor.SIZE, own.chunk.bytes.length)) {
        check(code, needs, new KernelDescriptor(target, own.chunk.bytes, (int) own.value));
      }
    }
  }

  private void check(LinkSymbol kernel, Needs needs, KernelDescriptor descriptor) {
    long vgprs = Function.TOTAL_VGPRS.apply(target, needs.agprs, needs.vgprs);
    require(kernel, descriptor, Field.NEXT_FREE_VGPR, vgprs, "VGPRs");
    if (Field.ACCUM_OFFSET.existsOn(target)) {
      require(kernel, descriptor, Field.ACCUM_OFFSET, needs.vgprs, "VGPRs before the AGPRs");
    }
    if (!target.has(Feature.FIXED_SGPR_ALLOCATION)) {
      long reserved =
          Function.EXTRA_SGPRS.apply(
              target,
              needs.flags & LinkInfo.USES_VCC,
              needs.flags & LinkInfo.USES_FLAT_SCRATCH,
              ElfIdentity.mayBeOn(target.xnack()) ? 1 : 0);
      require(kernel, descriptor, Field.NEXT_FREE_SGPR, needs.sgprs + reserved, "SGPRs in all");
    }
    long stack = needs.frame + needs.calleeStack;
    require(kernel, descriptor, Field.PRIVATE_SEGMENT_FIXED_SIZE, stack, "bytes of scratch");
    if (needs.calleesLeft > 0 || (needs.flags & LinkInfo.HAS_DYNAMIC_STACK) != 0) {
      require(kernel, descriptor, Field.USES_DYNAMIC_STACK, 1, "stack of no fixed size");
    }
  }

  private void require(
      LinkSymbol kernel, KernelDescriptor descriptor, Field field, long needed, String what) {
    if (descriptor.value(field) < needed) {
      diagnostics.add(
          Diagnostic.error(
                  "%s: by .amdgpu_info, %s and its callees need %d %s, but its descriptor gives %d"
                      .formatted(kernel.origin, kernel.name, needed, what, descriptor.value(field)))
              .withHint("raise " + field.directive() + "; linking does not change a descriptor"));
    }
  }
}
