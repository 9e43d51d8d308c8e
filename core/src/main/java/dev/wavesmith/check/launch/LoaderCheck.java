package dev.wavesmith.check.launch;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.lift.Code;
import dev.wavesmith.lift.Kernel;
import dev.wavesmith.lift.Place;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.object.elf.ElfRelocation;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.object.elf.ElfSymbol;
import dev.wavesmith.source.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds symbols and relocations against what the loader of ROCm does with them. An object that is
 * not linked is judged by the code object that it would give.
 */
final class LoaderCheck {
  private static final int FIRST_VERSION_WITH_GENERIC_TARGETS = 6;

  private final Program program;
  private final ElfFile file;
  private final List<Finding> findings = new ArrayList<>();
  private final Set<String> judged = new HashSet<>();
  private final Map<Integer, Code> codeBySection = new HashMap<>();

  LoaderCheck(Program program) {
    this.program = program;
    file = program.file();
  }

  List<Finding> run() {
    checkFile();
    for (Kernel kernel : program.kernels()) {
      ElfSymbol symbol = program.symbol(kernel.name() + KernelDescriptor.SYMBOL_SUFFIX);
      if (symbol != null) {
        checkDescriptor(kernel, symbol);
      }
    }
    checkRelocations();
    return findings;
  }

  private void checkFile() {
    int version = file.identity().codeObjectVersion();
    if (program.target().has(Feature.REQUIRES_COV6)
        && version < FIRST_VERSION_WITH_GENERIC_TARGETS) {
      String gpu = program.target().gpu().llvmName();
      findings.add(
          LaunchRule.UNLOADABLE
              .at(wholeFile(), gpu + " does not exist in code objects of version " + version)
              .withAdvice("set .amdhsa_code_object_version to 6"));
    }
    if (version > ElfIdentity.NEWEST_VERSION) {
      findings.add(
          LaunchRule.UNLOADABLE
              .at(wholeFile(), "the loader knows no code objects of version " + version)
              .milder(Severity.WARNING, "a newer one may"));
    }
    for (String setting : file.identity().unsupportedSettings()) {
      findings.add(
          LaunchRule.UNLOADABLE.at(
              wholeFile(), "the header sets " + setting + ", so it names no GPU that exists"));
    }
    if (!program.kernels().isEmpty() && file.sectionOfType(ElfFormat.SHT_SYMTAB) == null) {
      findings.add(
          LaunchRule.DESCRIPTOR_SYMBOL
              .at(wholeFile(), "the file has no .symtab, in which the loader looks for kernels")
              .milder(Severity.WARNING, "LOADER_USE_DYNSYM=1 makes it look in .dynsym")
              .withAdvice("strip only the debug sections"));
    }
  }

  private void checkDescriptor(Kernel kernel, ElfSymbol symbol) {
    String flaw;
    String advice;
    if (symbol.binding() == Elf.STB_LOCAL) {
      flaw = "is local";
      advice = "put .globl " + kernel.name() + " before .amdhsa_kernel, and do not hide it";
    } else if (isHidden(symbol)) {
      flaw = "is hidden, and so local once it is linked";
      advice = "make " + kernel.name() + " .protected";
    } else if (symbol.type() != Elf.STT_OBJECT) {
      flaw = "is not typed as an object";
      advice = "add .type " + symbol.name() + ",@object";
    } else if ((file.section(symbol.section()).flags() & Elf.SHF_ALLOC) == 0) {
      flaw = "is in a section that is not loaded";
      advice = "put it in .rodata";
    } else {
      return;
    }
    Finding finding =
        LaunchRule.DESCRIPTOR_SYMBOL
            .at(
                new Declarations(program, kernel).descriptor(),
                "the loader does not find " + symbol.name() + ", which " + flaw)
            .withAdvice(advice);
    // HIP refuses the whole file if it misses a descriptor that the metadata names.
    findings.add(
        kernel.metadata() != null
            ? finding
            : finding.milder(Severity.WARNING, "no metadata asks for it"));
  }

  private static boolean isHidden(ElfSymbol symbol) {
    return symbol.visibility() != Elf.STV_DEFAULT && symbol.visibility() != Elf.STV_PROTECTED;
  }

  private void checkRelocations() {
    List<ElfSymbol> symbols = null;
    for (ElfSection table : file.sections()) {
      if (table.type() != ElfFormat.SHT_RELA || !reachesLoader(table)) {
        continue;
      }
      if (symbols == null) {
        symbols = file.symbols(file.isRelocatable() ? ElfFormat.SHT_SYMTAB : ElfFormat.SHT_DYNSYM);
      }
      for (ElfRelocation relocation : file.relocations(table)) {
        ElfSymbol symbol =
            relocation.symbol() > 0 && relocation.symbol() < symbols.size()
                ? symbols.get(relocation.symbol())
                : null;
        checkRelocation(table, relocation, symbol);
      }
    }
  }

  /** A linked file may keep the relocations that the linker has applied, which name a section. */
  private boolean reachesLoader(ElfSection table) {
    return file.isRelocatable()
        ? (file.section(table.info()).flags() & Elf.SHF_ALLOC) != 0
        : table.info() == 0;
  }

  private void checkRelocation(
      ElfSection table, ElfRelocation relocation, @Nullable ElfSymbol symbol) {
    RelocationType type = RelocationType.withNumber(relocation.type());
    if (!file.isRelocatable() && !isAppliedByLoader(type)) {
      String name = type == null ? "of type " + relocation.type() : type.elfName();
      if (judged.add(name)) {
        findings.add(
            LaunchRule.UNLOADABLE.at(
                place(table, relocation), "the loader does not apply relocations " + name));
      }
    } else if (symbol != null
        && (!file.isRelocatable() || isLeftToLoader(type, symbol))
        && judged.add(symbol.name())) {
      checkSymbol(symbol, table, relocation);
    }
  }

  private static boolean isAppliedByLoader(@Nullable RelocationType type) {
    return type != null && type != RelocationType.NONE && !type.isPcRelative();
  }

  private static boolean isLeftToLoader(@Nullable RelocationType type, ElfSymbol symbol) {
    return type != null
        && (type.usesGot() || type == RelocationType.ABS64)
        && symbol.binding() != Elf.STB_LOCAL
        && symbol.visibility() == Elf.STV_DEFAULT;
  }

  /** The loader looks for a symbol with no type among those of the host, and for no other. */
  private void checkSymbol(ElfSymbol symbol, ElfSection table, ElfRelocation relocation) {
    String name = symbol.name();
    boolean isTyped = symbol.type() != Elf.STT_NOTYPE;
    if (symbol.section() == ElfFormat.SHN_UNDEF) {
      String outcome =
          isTyped
              ? ", and since it has a type the loader silently takes the address 0 of the file"
              : ", so loading fails unless the host defines it, which HIP does not";
      findings.add(
          LaunchRule.UNDEFINED_SYMBOL
              .at(place(table, relocation), name + " is not defined" + outcome)
              .withAdvice("define it, or link a file that does"));
    } else if (!isTyped && symbol.section() != ElfFormat.SHN_COMMON) {
      boolean isCode = symbol.isInSection() && file.section(symbol.section()).isCode();
      findings.add(
          LaunchRule.UNTYPED_SYMBOL
              .at(
                  place(table, relocation),
                  name + " has no type, so the loader takes it for a symbol of the host")
              .withAdvice(
                  symbol.isInSection()
                      ? "add .type " + name + (isCode ? ",@function" : ",@object")
                      : "add .protected " + name));
    }
  }

  private Place place(ElfSection table, ElfRelocation relocation) {
    String at = "0x" + Long.toHexString(relocation.offset());
    if (!file.isRelocatable()) {
      return Place.of(program.name(), null, at);
    }
    if (codeBySection.isEmpty()) {
      for (Routine routine : program.routines()) {
        codeBySection.put(routine.code().section().index(), routine.code());
      }
    }
    Code code = codeBySection.get(table.info());
    SourceMap.Statement statement =
        code == null ? null : code.statementAt((int) relocation.offset());
    return Place.of(
        program.name(),
        statement == null ? null : statement.source().at(statement.start()),
        file.section(table.info()).name() + "+" + at);
  }

  private Place wholeFile() {
    return Place.of(program.name(), null, "");
  }
}
