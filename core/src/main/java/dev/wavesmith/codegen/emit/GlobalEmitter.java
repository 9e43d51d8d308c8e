package dev.wavesmith.codegen.emit;

import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrConstant;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Section;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.mc.SymbolAttribute;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.source.InputError;

/** Writes a module's variables and aliases, and gives each global its section and binding. */
final class GlobalEmitter {
  private static final int LARGE_ALIGNMENT = 16;

  private final Output output;
  private final SymbolNames names;
  private final ConstantWriter constants;

  GlobalEmitter(Output output, SymbolNames names) {
    this.output = output;
    this.names = names;
    constants = new ConstantWriter(output, names);
  }

  void emitAll(IrModule module) {
    for (GlobalValue global : module.globals()) {
      if (global instanceof GlobalVariable variable && !variable.name().startsWith("llvm.")) {
        emit(variable);
      } else if (global.name().equals("llvm.global_ctors")
          || global.name().equals("llvm.global_dtors")) {
        throw new InputError("@" + global.name() + " is not supported");
      }
    }
    for (GlobalValue global : module.globals()) {
      if (global instanceof GlobalAlias alias) {
        emit(alias);
      } else if (global instanceof IrFunction && global.isDeclaration()) {
        setVisibility(global);
      }
      if (global.linkage() == GlobalValue.Linkage.EXTERN_WEAK) {
        setBinding(global);
      }
    }
  }

  void setVisibility(GlobalValue global) {
    switch (global.visibility()) {
      case HIDDEN -> output.attribute(names.of(global), SymbolAttribute.HIDDEN);
      case PROTECTED -> output.attribute(names.of(global), SymbolAttribute.PROTECTED);
      case DEFAULT -> {}
    }
  }

  void setBinding(GlobalValue global) {
    if (!global.hasLocalLinkage()) {
      boolean isStrong = global.linkage() == GlobalValue.Linkage.EXTERNAL;
      output.attribute(names.of(global), isStrong ? SymbolAttribute.GLOBAL : SymbolAttribute.WEAK);
    }
  }

  /** The section that the global names, or else the usual one; one of its own for a comdat. */
  Section section(GlobalValue global, String usual, long flags, long entrySize) {
    boolean isGrouped = !global.comdat().isEmpty();
    String name = global.section();
    if (name.isEmpty()) {
      name = isGrouped ? usual + "." + names.of(global).name() : usual;
    }
    return output.section(
        new Section.Header(
            name,
            name.startsWith(".bss") ? Elf.SHT_NOBITS : Elf.SHT_PROGBITS,
            Elf.SHF_ALLOC | flags | (isGrouped ? Elf.SHF_GROUP : 0),
            entrySize,
            isGrouped ? output.symbols().get(global.comdat()) : null,
            isGrouped,
            null,
            Section.NOT_UNIQUE));
  }

  private void emit(GlobalAlias alias) {
    Symbol symbol = names.of(alias);
    setBinding(alias);
    if (alias.underlyingObject() instanceof IrFunction) {
      output.attribute(symbol, SymbolAttribute.FUNCTION);
    }
    setVisibility(alias);
    output.assign(symbol, constants.expression(alias.aliasee()), false, null);
  }

  private void emit(GlobalVariable variable) {
    if (variable.addressSpace() == AddressSpace.LOCAL) {
      emitLds(variable);
      return;
    }
    setVisibility(variable);
    IrValue value = variable.initializer();
    if (value == null || variable.linkage() == GlobalValue.Linkage.AVAILABLE_EXTERNALLY) {
      return;
    }
    Symbol symbol = names.of(variable);
    long size = variable.valueType().allocationSize();
    long alignment = alignment(variable);
    if (output instanceof TextOutput text) {
      text.comment("@" + variable.name());
    }
    output.attribute(symbol, SymbolAttribute.OBJECT);
    boolean isBlank =
        ConstantWriter.isZero(value) && !variable.isConstant() && variable.section().isEmpty();
    if (variable.linkage() == GlobalValue.Linkage.COMMON
        || (isBlank && variable.hasLocalLinkage() && variable.comdat().isEmpty())) {
      if (variable.hasLocalLinkage()) {
        output.attribute(symbol, SymbolAttribute.LOCAL);
      }
      output.common(symbol, Math.max(1, size), alignment, null);
      return;
    }
    output.switchSection(
        isBlank ? section(variable, ".bss", Elf.SHF_WRITE, 0) : dataSection(variable, value));
    setBinding(variable);
    if (alignment > 1) {
      output.align(alignment, 0, 1, 0, null);
    }
    output.label(symbol, null);
    constants.write(value, variable.valueType());
    output.size(symbol, Expr.of(size), null);
  }

  /** With HSA and PAL the compiler has placed all LDS itself; Mesa's loader places it. */
  private void emitLds(GlobalVariable variable) {
    if (variable.initializer() instanceof IrConstant value
        && value.kind() != IrConstant.Kind.UNDEF
        && value.kind() != IrConstant.Kind.POISON) {
      throw new InputError(variable.name() + ": unsupported initializer for address space");
    }
    Triple.Os os = output.target().triple().os();
    if (os != Triple.Os.AMDHSA && os != Triple.Os.AMDPAL) {
      setVisibility(variable);
      setBinding(variable);
      long alignment = variable.alignment() > 0 ? variable.alignment() : Integer.BYTES;
      output.lds(names.of(variable), variable.valueType().allocationSize(), alignment, null);
    }
  }

  private Section dataSection(GlobalVariable variable, IrValue value) {
    if (!variable.isConstant()) {
      return section(variable, ".data", Elf.SHF_WRITE, 0);
    } else if (ConstantWriter.holdsAddress(value)) {
      return section(variable, ".data.rel.ro", Elf.SHF_WRITE, 0);
    }
    // The linker may merge constants whose addresses do not matter.
    long size = variable.valueType().allocationSize();
    if (variable.hasUnnamedAddress() && variable.section().isEmpty()) {
      if (value instanceof IrConstant text
          && text.kind() == IrConstant.Kind.STRING
          && text.text().indexOf(0) == size - 1) {
        return section(
            variable, ".rodata.str1." + alignment(variable), Elf.SHF_MERGE | Elf.SHF_STRINGS, 1);
      } else if (size >= 4 && size <= 32 && Long.bitCount(size) == 1) {
        return section(variable, ".rodata.cst" + size, Elf.SHF_MERGE, size);
      }
    }
    return section(variable, ".rodata", 0, 0);
  }

  private static long alignment(GlobalVariable variable) {
    IrType type = variable.valueType();
    long given = variable.alignment();
    if (given > 0) {
      return variable.section().isEmpty() ? Math.max(given, type.alignment()) : given;
    }
    IrType element = type;
    while (element.kind() == IrType.Kind.ARRAY) {
      element = element.element();
    }
    long preferred =
        Math.max(type.alignment(), element.kind() == IrType.Kind.STRUCT ? Long.BYTES : 1);
    return type.allocationSize() > LARGE_ALIGNMENT
        ? Math.max(preferred, LARGE_ALIGNMENT)
        : preferred;
  }
}
