package dev.wavesmith.codegen.emit;

import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.InstructionExtras;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.TargetFlag;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Operator;
import dev.wavesmith.mc.Specifier;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.mc.Symbols;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The assembler's symbols for a module's globals and blocks, and the expressions that use them. */
final class SymbolNames {
  private final Symbols symbols;
  private final Map<MachineFunction, Integer> functionNumbers = new HashMap<>();
  private final IdentityHashMap<GlobalValue, Integer> unnamed = new IdentityHashMap<>();

  SymbolNames(MachineModule module, Symbols symbols) {
    this.symbols = symbols;
    // Labels number the functions in the order of the input, which lists callees first.
    List<MachineFunction> functions = new ArrayList<>(module.functions());
    functions.sort((first, second) -> Integer.compare(startOf(first), startOf(second)));
    for (MachineFunction function : functions) {
      functionNumbers.put(function, functionNumbers.size());
    }
  }

  private static int startOf(MachineFunction function) {
    return function.span == null ? 0 : function.span.start();
  }

  int number(MachineFunction function) {
    return Objects.requireNonNull(functionNumbers.get(function));
  }

  Symbol of(MachineBlock block) {
    return symbols.get(".LBB" + number(block.function()) + "_" + block.number());
  }

  Symbol of(GlobalValue global) {
    String name = global.name();
    if (name.isEmpty()) {
      unnamed.putIfAbsent(global, unnamed.size() + 1);
      name = "__unnamed_" + unnamed.get(global);
    }
    // A leading 1 asks for the name exactly as it stands.
    if (name.charAt(0) == 1) {
      return symbols.get(name.substring(1));
    }
    return symbols.get(global.linkage() == GlobalValue.Linkage.PRIVATE ? ".L" + name : name);
  }

  Expr expression(Operand operand) {
    Symbol symbol =
        switch (operand.kind()) {
          case BLOCK -> of(operand.block());
          case GLOBAL -> of(operand.global());
          case EXTERNAL_SYMBOL, SYMBOL -> symbols.get(operand.name());
          default -> throw unsupported(operand, operand.kind().name());
        };
    if (operand.isBlock()) {
      return operand.targetFlag() == TargetFlag.FAR_BRANCH_OFFSET
          ? halfOfDistance(symbol, operand)
          : Expr.of(symbol);
    }
    Expr address = Expr.of(symbol, specifier(operand));
    return operand.offset() == 0
        ? address
        : Expr.binary(address, Operator.ADD, Expr.of(operand.offset()));
  }

  /** What a long branch adds to one half of the program counter that it has just read. */
  private Expr halfOfDistance(Symbol target, Operand operand) {
    for (MachineInstruction at = operand.instruction(); at != null; at = at.previous()) {
      InstructionExtras extras = at.extras();
      if (at.is(Op.S_GETPC_B64) && extras != null && extras.postSymbol != null) {
        Expr distance = Expr.difference(target, symbols.get(extras.postSymbol));
        return operand.instruction().is(Op.S_ADD_U32)
            ? Expr.binary(distance, Operator.AND, Expr.of(0xffff_ffffL))
            : Expr.binary(distance, Operator.SHIFT_RIGHT, Expr.of(Integer.SIZE));
      }
    }
    throw unsupported(operand, "long branch offset");
  }

  private static @Nullable Specifier specifier(Operand operand) {
    return switch (operand.targetFlag()) {
      case NONE -> null;
      case GOTPCREL, GOTPCREL64 -> Specifier.GOTPCREL;
      case GOTPCREL32_LO -> Specifier.GOTPCREL32_LO;
      case GOTPCREL32_HI -> Specifier.GOTPCREL32_HI;
      case REL32_LO -> Specifier.REL32_LO;
      case REL32_HI -> Specifier.REL32_HI;
      case REL64 -> Specifier.REL64;
      case ABS32_LO -> Specifier.ABS32_LO;
      case ABS32_HI -> Specifier.ABS32_HI;
      case ABS64 -> Specifier.ABS64;
      // MIR names the distance of a long branch, but does not record its value.
      case FAR_BRANCH_OFFSET -> throw unsupported(operand, "long branch offset");
    };
  }

  private static InputError unsupported(Operand operand, String kind) {
    String words = kind.toLowerCase(Locale.ROOT).replace('_', ' ');
    return new InputError(operand.instruction().span(), "cannot emit a " + words + " operand");
  }
}
