package dev.wavesmith.mc;

import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable expression whose value may have to wait for symbols, layout or the linker. */
public abstract sealed class Expr {
  /** The number of nodes on the longest path to a leaf, not counting down left operands. */
  private final int depth;

  private Expr(int depth) {
    this.depth = depth;
  }

  public static Expr of(long value) {
    return new Constant(value);
  }

  public static Expr of(Symbol symbol) {
    return new Reference(symbol, null);
  }

  public static Expr of(Symbol symbol, @Nullable Specifier specifier) {
    return new Reference(symbol, specifier);
  }

  /** {@code operator} is one of {@code - + ~ !}. */
  public static Expr unary(char operator, Expr operand) {
    return new Unary(operator, operand);
  }

  public static Expr binary(Expr left, Operator operator, Expr right) {
    return new Binary(left, operator, right);
  }

  public static Expr difference(Symbol to, Symbol from) {
    return binary(of(to), Operator.SUBTRACT, of(from));
  }

  public static Expr call(Function function, Target target, List<Expr> arguments) {
    return new Call(function, target, List.copyOf(arguments));
  }

  public int depth() {
    return depth;
  }

  /** The first symbol named here that has no definition yet. */
  public @Nullable Symbol firstUndefined() {
    List<Symbol> symbols = new ArrayList<>();
    collectSymbols(symbols);
    for (Symbol symbol : symbols) {
      if (!symbol.isDefined()) {
        return symbol;
      }
    }
    return null;
  }

  /** Whether any symbol in it has no specifier. */
  public boolean hasPlainSymbol() {
    return withSpecifier(Specifier.GOTPCREL) != this;
  }

  /** The expression with {@code specifier} on each plain symbol; this one if it has none. */
  public Expr withSpecifier(Specifier specifier) {
    if (this instanceof Reference reference && reference.specifier == null) {
      return of(reference.symbol, specifier);
    } else if (this instanceof Unary unary) {
      Expr operand = unary.operand.withSpecifier(specifier);
      return operand == unary.operand ? this : unary(unary.operator, operand);
    } else if (this instanceof Binary binary) {
      Binary[] chain = binary.chain();
      Expr left = chain[0].left.withSpecifier(specifier);
      for (Binary link : chain) {
        Expr right = link.right.withSpecifier(specifier);
        left = left == link.left && right == link.right ? link : binary(left, link.operator, right);
      }
      return left;
    }
    return this;
  }

  /** Appends the expression as LLVM prints it. */
  public abstract void print(TextBuffer out);

  /** Adds each symbol that the expression names to {@code symbols}, left to right. */
  abstract void collectSymbols(List<Symbol> symbols);

  /** Whether an instruction's literal with this value is taken relative to its own address. */
  abstract boolean isPcRelative();

  @Override
  public String toString() {
    TextBuffer text = new TextBuffer();
    print(text);
    return text.toString();
  }

  /** A number. */
  public static final class Constant extends Expr {
    public final long value;

    private Constant(long value) {
      super(1);
      this.value = value;
    }

    @Override
    public void print(TextBuffer out) {
      out.decimal(value);
    }

    @Override
    void collectSymbols(List<Symbol> symbols) {}

    @Override
    boolean isPcRelative() {
      return false;
    }
  }

  /** The value of a symbol. */
  public static final class Reference extends Expr {
    public final Symbol symbol;
    public final @Nullable Specifier specifier;

    private Reference(Symbol symbol, @Nullable Specifier specifier) {
      super(1);
      this.symbol = symbol;
      this.specifier = specifier;
      symbol.referenced = true;
    }

    @Override
    public void print(TextBuffer out) {
      symbol.print(out);
      if (specifier != null) {
        out.append('@').append(specifier.spelling());
      }
    }

    @Override
    void collectSymbols(List<Symbol> symbols) {
      symbols.add(symbol);
    }

    @Override
    boolean isPcRelative() {
      return specifier == null || !specifier.isAbsolute();
    }
  }

  /** A sign, a complement or a logical negation. */
  public static final class Unary extends Expr {
    public final char operator;
    public final Expr operand;

    private Unary(char operator, Expr operand) {
      super(operand.depth() + 1);
      this.operator = operator;
      this.operand = operand;
    }

    public static long apply(char operator, long value) {
      return switch (operator) {
        case '-' -> -value;
        case '~' -> ~value;
        case '!' -> value == 0 ? 1 : 0;
        default -> value;
      };
    }

    @Override
    public void print(TextBuffer out) {
      printOperand(operand, out.append(operator));
    }

    @Override
    void collectSymbols(List<Symbol> symbols) {
      operand.collectSymbols(symbols);
    }

    @Override
    boolean isPcRelative() {
      return operand.isPcRelative();
    }
  }

  /** Two operands and an operator. */
  public static final class Binary extends Expr {
    public final Expr left;
    public final Operator operator;
    public final Expr right;

    private Binary(Expr left, Operator operator, Expr right) {
      super(Math.max(left.depth() + (left instanceof Binary ? 0 : 1), right.depth() + 1));
      this.left = left;
      this.operator = operator;
      this.right = right;
    }

    /**
     * The operations of {@code a + b - c ...}, first one first: a long chain needs no recursion.
     */
    Binary[] chain() {
      int length = 0;
      for (Expr node = this; node instanceof Binary link; node = link.left) {
        length++;
      }
      Binary[] chain = new Binary[length];
      for (Expr node = this; node instanceof Binary link; node = link.left) {
        chain[--length] = link;
      }
      return chain;
    }

    private boolean parenthesizesLeft() {
      return left instanceof Binary inner
          && !(operator.isAdditive() && inner.operator.isAdditive());
    }

    @Override
    public void print(TextBuffer out) {
      Binary[] chain = chain();
      for (Binary link : chain) {
        out.append(link.parenthesizesLeft() ? "(" : "");
      }
      chain[0].left.print(out);
      for (Binary link : chain) {
        out.append(link.parenthesizesLeft() ? ")" : "");
        if (link.operator != Operator.ADD || !(link.right instanceof Constant c) || c.value >= 0) {
          out.append(link.operator.spelling());
        }
        printOperand(link.right, out);
      }
    }

    @Override
    void collectSymbols(List<Symbol> symbols) {
      Binary[] chain = chain();
      chain[0].left.collectSymbols(symbols);
      for (Binary link : chain) {
        link.right.collectSymbols(symbols);
      }
    }

    @Override
    boolean isPcRelative() {
      Expr node = this;
      for (; node instanceof Binary link; node = link.left) {
        if (link.operator == Operator.SUBTRACT) {
          return false;
        }
        if (link.right.isPcRelative()) {
          return true;
        }
      }
      return node.isPcRelative();
    }
  }

  /** A call of one of the AMDGPU functions. */
  public static final class Call extends Expr {
    public final Function function;
    public final Target target;
    public final List<Expr> arguments;

    private Call(Function function, Target target, List<Expr> arguments) {
      super(deepest(arguments) + 1);
      this.function = function;
      this.target = target;
      this.arguments = arguments;
    }

    private static int deepest(List<Expr> arguments) {
      int deepest = 0;
      for (Expr argument : arguments) {
        deepest = Math.max(deepest, argument.depth());
      }
      return deepest;
    }

    @Override
    public void print(TextBuffer out) {
      out.append(function.spelling()).append('(');
      for (int index = 0; index < arguments.size(); index++) {
        arguments.get(index).print(out.append(index == 0 ? "" : ", "));
      }
      out.append(')');
    }

    @Override
    void collectSymbols(List<Symbol> symbols) {
      for (Expr argument : arguments) {
        argument.collectSymbols(symbols);
      }
    }

    @Override
    boolean isPcRelative() {
      return false;
    }
  }

  private static void printOperand(Expr operand, TextBuffer out) {
    if (operand instanceof Binary) {
      operand.print(out.append('('));
      out.append(')');
    } else {
      operand.print(out);
    }
  }
}
