package dev.wavesmith.codegen.emit;

import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Function;
import dev.wavesmith.mc.Operator;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What each function of a module needs together with its callees, as numbers and as symbols.
 *
 * <p>A need is the function's own combined with those of its callees. A call that would close a
 * cycle, taking the functions in order, is left out of that; it brings only the largest register
 * counts that the functions so far reach through it. An unknown callee may be any callable
 * function.
 */
final class ResourceUsage {
  private static final class Node {
    final MachineFunction function;
    final OwnUsage own;
    final List<Node> callees = new ArrayList<>();
    final long[] fromCycles = new long[Resource.values().length];
    final long[] totals = new long[Resource.values().length];
    boolean isLinked;
    boolean isCalledEarlier;
    int unfinishedCallees;
    final List<Node> callers = new ArrayList<>();

    Node(MachineFunction function, OwnUsage own) {
      this.function = function;
      this.own = own;
    }

    /** Whether its total of the resource takes in its callees'. */
    boolean inherits(Resource resource) {
      return resource == Resource.STACK_BYTES || own.of(Resource.INDIRECT_CALL) == 0;
    }
  }

  private final Map<IrFunction, Node> nodes = new LinkedHashMap<>();
  private final long[] moduleMost = new long[Resource.values().length];
  private final SymbolNames names;
  private final Output output;

  ResourceUsage(
      List<MachineFunction> functions,
      int codeObjectVersion,
      Dialect dialect,
      SymbolNames names,
      Output output) {
    this.names = names;
    this.output = output;
    for (MachineFunction function : functions) {
      OwnUsage own = new OwnUsage(function, codeObjectVersion, dialect);
      nodes.put(function.ir(), new Node(function, own));
      for (Resource resource : Resource.values()) {
        long amount = function.ir().callingConvention().isEntry() ? 0 : own.of(resource);
        moduleMost[resource.ordinal()] = Math.max(moduleMost[resource.ordinal()], amount);
      }
    }
    for (Node node : nodes.values()) {
      link(node);
    }
    sumCalleesFirst();
  }

  private void link(Node caller) {
    for (IrFunction function : caller.own.callees) {
      Node callee = nodes.get(function);
      if (callee == null) {
        throw new InputError(
            caller.function.span, "the callee " + function.name() + " has no machine code");
      }
      // Only a function that an earlier one calls can close a cycle.
      Set<Node> reached =
          caller.isCalledEarlier && callee.isLinked ? reachedFrom(callee) : Set.of();
      if (reached.contains(caller)) {
        for (Node node : reached) {
          for (int i = 0; i <= Resource.NAMED_BARRIERS.ordinal() && node != caller; i++) {
            caller.fromCycles[i] =
                Math.max(caller.fromCycles[i], node.own.of(Resource.values()[i]));
          }
        }
      } else {
        caller.callees.add(callee);
        callee.callers.add(caller);
        callee.isCalledEarlier = true;
      }
    }
    caller.isLinked = true;
  }

  private static Set<Node> reachedFrom(Node start) {
    Set<Node> reached = new HashSet<>();
    Deque<Node> work = new ArrayDeque<>(List.of(start));
    while (!work.isEmpty()) {
      Node node = work.pop();
      if (reached.add(node)) {
        work.addAll(node.callees);
      }
    }
    return reached;
  }

  private void sumCalleesFirst() {
    Deque<Node> ready = new ArrayDeque<>();
    for (Node node : nodes.values()) {
      node.unfinishedCallees = node.callees.size();
      if (node.callees.isEmpty()) {
        ready.add(node);
      }
    }
    while (!ready.isEmpty()) {
      Node node = ready.pop();
      for (Resource resource : Resource.values()) {
        node.totals[resource.ordinal()] = sum(node, resource);
      }
      for (Node caller : node.callers) {
        if (--caller.unfinishedCallees == 0) {
          ready.add(caller);
        }
      }
    }
  }

  private long sum(Node node, Resource resource) {
    int index = resource.ordinal();
    long own = node.own.of(resource);
    if (!node.inherits(resource)) {
      return resource.isCount() ? Math.max(own, moduleMost[index]) : own;
    }
    long most = resource == Resource.STACK_BYTES ? node.own.unknownStack : node.fromCycles[index];
    for (Node callee : node.callees) {
      most = Math.max(most, callee.totals[index]);
    }
    return resource == Resource.STACK_BYTES ? own + most : Math.max(own, most);
  }

  long total(MachineFunction function, Resource resource) {
    return node(function).totals[resource.ordinal()];
  }

  private Node node(MachineFunction function) {
    return Objects.requireNonNull(nodes.get(function.ir()));
  }

  /** Defines the function's symbols in terms of its callees', for tools that read them. */
  void printSymbols(MachineFunction function, TextOutput text) {
    Node node = node(function);
    for (Resource resource : Resource.values()) {
      print(symbol(node, resource), expression(node, resource), text);
    }
  }

  /** An object keeps only the symbols on which a kernel's descriptor or header depends. */
  void defineKernelSymbols(MachineFunction kernel) {
    Target target = kernel.target();
    for (Resource resource : Resource.values()) {
      boolean matters =
          switch (resource) {
            case SGPRS, VCC, FLAT_SCRATCH ->
                !target.has(Feature.SGPR_INIT_BUG)
                    && (!target.has(Feature.FIXED_SGPR_ALLOCATION) || !target.triple().isHsa());
            case NAMED_BARRIERS -> Field.NAMED_BARRIER_COUNT.existsOn(target);
            default -> resource != Resource.INDIRECT_CALL;
          };
      if (matters && !(output instanceof TextOutput)) {
        output.assign(symbol(node(kernel), resource), total(kernel, resource), false);
      }
    }
  }

  void printModuleSymbols(TextOutput text) {
    for (Resource resource : Resource.values()) {
      if (resource.isCount()) {
        Symbol symbol = output.symbols().get(resource.moduleSymbol());
        print(symbol, Expr.of(moduleMost[resource.ordinal()]), text);
      }
    }
  }

  private static void print(Symbol symbol, Expr value, TextOutput text) {
    text.buffer().append('\t');
    text.assign(symbol, value, false, null);
  }

  private Expr expression(Node node, Resource resource) {
    Expr own = Expr.of(node.own.of(resource));
    boolean isStack = resource == Resource.STACK_BYTES;
    List<Expr> terms = new ArrayList<>(isStack ? List.of() : List.of(own));
    long extra = isStack ? node.own.unknownStack : node.fromCycles[resource.ordinal()];
    if (node.inherits(resource)) {
      if (extra != 0) {
        terms.add(Expr.of(extra));
      }
      for (Node callee : node.callees) {
        terms.add(Expr.of(symbol(callee, resource)));
      }
    } else if (resource.isCount()) {
      terms.add(Expr.of(output.symbols().get(resource.moduleSymbol())));
    }
    if (terms.size() == (isStack ? 0 : 1)) {
      return own;
    }
    Expr combined =
        Expr.call(
            isStack || resource.isCount() ? Function.MAX : Function.OR, output.target(), terms);
    return isStack ? Expr.binary(own, Operator.ADD, combined) : combined;
  }

  private Symbol symbol(Node node, Resource resource) {
    IrFunction function = node.function.ir();
    String prefix = function.hasLocalLinkage() ? ".L" : "";
    return output.symbols().get(prefix + names.of(function).name() + "." + resource.suffix);
  }
}
