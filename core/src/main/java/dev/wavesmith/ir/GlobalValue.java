package dev.wavesmith.ir;

import dev.wavesmith.source.Span;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function, variable or alias of a module. */
public abstract sealed class GlobalValue extends IrValue
    permits IrFunction, GlobalVariable, GlobalAlias {
  /** How the linker treats a global; each constant is its IR keyword in upper case. */
  public enum Linkage {
    EXTERNAL,
    PRIVATE,
    INTERNAL,
    AVAILABLE_EXTERNALLY,
    LINKONCE,
    LINKONCE_ODR,
    WEAK,
    WEAK_ODR,
    COMMON,
    APPENDING,
    EXTERN_WEAK
  }

  /** Who can see a global's symbol. */
  public enum Visibility {
    DEFAULT,
    HIDDEN,
    PROTECTED
  }

  private final String name;
  int slot = -1;
  Linkage linkage = Linkage.EXTERNAL;
  Visibility visibility = Visibility.DEFAULT;
  boolean dsoLocal;
  boolean unnamedAddress;
  int addressSpace;
  long alignment;
  String section = "";
  String comdat = "";
  final Attributes attributes = new Attributes();
  final Map<String, Metadata> metadata = new LinkedHashMap<>();

  /** The text of a variable, or of a function up to its attributes; null for a placeholder. */
  @Nullable Span text;

  GlobalValue(String name) {
    this.name = name;
  }

  /** The name, which is empty for a numbered global. */
  public final String name() {
    return name;
  }

  /** Whether the definition is in another module. */
  public abstract boolean isDeclaration();

  @Override
  public final IrType type() {
    return IrType.pointer(addressSpace);
  }

  public final Linkage linkage() {
    return linkage;
  }

  public final boolean hasLocalLinkage() {
    return linkage == Linkage.PRIVATE || linkage == Linkage.INTERNAL;
  }

  public final Visibility visibility() {
    return visibility;
  }

  /** Whether references are known to resolve inside the linked image. */
  public final boolean isDsoLocal() {
    return dsoLocal
        || hasLocalLinkage()
        || (visibility != Visibility.DEFAULT && linkage != Linkage.EXTERN_WEAK);
  }

  /** Whether the global is {@code unnamed_addr}, so that equal ones may be merged. */
  public final boolean hasUnnamedAddress() {
    return unnamedAddress;
  }

  public final int addressSpace() {
    return addressSpace;
  }

  /** The stated alignment in bytes, or 0. */
  public final long alignment() {
    return alignment;
  }

  /** The stated section, or the empty string. */
  public final String section() {
    return section;
  }

  /** The name of the global's COMDAT group, or the empty string. */
  public final String comdat() {
    return comdat;
  }

  public final Attributes attributes() {
    return attributes;
  }

  /** The node attached as {@code !kind}. */
  public final @Nullable Metadata metadata(String kind) {
    return metadata.get(kind);
  }

  /** The name with its {@code @}. */
  @Override
  public final String toString() {
    return "@" + (name.isEmpty() ? Integer.toString(slot) : IrNames.quote(name));
  }
}
