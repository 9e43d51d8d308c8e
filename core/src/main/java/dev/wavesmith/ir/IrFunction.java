package dev.wavesmith.ir;

import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function's signature, and the values and blocks of its body that machine code can name. */
public final class IrFunction extends GlobalValue {
  CallingConvention callingConvention = CallingConvention.C;
  IrType returnType = IrType.VOID;
  boolean defined;

  /** What follows the attributes in the header, such as the section. */
  final List<Span> trailers = new ArrayList<>();

  final List<LocalValue> arguments = new ArrayList<>();
  final List<LocalValue> body = new ArrayList<>();

  /** Those of the body that have metadata, as operands or attached. */
  final List<LocalValue> annotated = new ArrayList<>();

  final Map<String, LocalValue> named = new HashMap<>();
  final List<LocalValue> numbered = new ArrayList<>();

  IrFunction(String name) {
    super(name);
  }

  /** A {@code void} function with an empty entry block, for machine code that came without IR. */
  public static IrFunction placeholder(String name, CallingConvention convention) {
    IrFunction function = new IrFunction(name);
    function.callingConvention = convention;
    function.defined = true;
    LocalValue entry = new LocalValue();
    entry.kind = LocalValue.Kind.BLOCK;
    entry.name = "entry";
    function.named.put(entry.name, entry);
    function.body.add(entry);
    return function;
  }

  public CallingConvention callingConvention() {
    return callingConvention;
  }

  public IrType returnType() {
    return returnType;
  }

  public List<LocalValue> arguments() {
    return Collections.unmodifiableList(arguments);
  }

  /** Each block followed by its instructions, in the order of the text. */
  public List<LocalValue> body() {
    return Collections.unmodifiableList(body);
  }

  public @Nullable LocalValue value(String name) {
    return named.get(name);
  }

  public @Nullable LocalValue value(long slot) {
    return slot >= 0 && slot < numbered.size() ? numbered.get((int) slot) : null;
  }

  @Override
  public boolean isDeclaration() {
    return !defined;
  }
}
