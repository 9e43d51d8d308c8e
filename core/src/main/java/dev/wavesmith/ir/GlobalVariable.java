package dev.wavesmith.ir;

import org.jspecify.annotations.Nullable;

/** A variable or constant in memory. */
public final class GlobalVariable extends GlobalValue {
  IrType valueType = IrType.VOID;
  @Nullable IrValue initializer;
  boolean constant;
  boolean externallyInitialized;

  GlobalVariable(String name) {
    super(name);
  }

  public IrType valueType() {
    return valueType;
  }

  public @Nullable IrValue initializer() {
    return initializer;
  }

  public boolean isConstant() {
    return constant;
  }

  public boolean isExternallyInitialized() {
    return externallyInitialized;
  }

  @Override
  public boolean isDeclaration() {
    return initializer == null;
  }
}
