package dev.wavesmith.cli;

import dev.wavesmith.disasm.objdump.CodeListing;
import dev.wavesmith.disasm.objdump.Selection;
import dev.wavesmith.isa.Gpu;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.job.Input;
import dev.wavesmith.job.ObjdumpJob;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.source.InputError;
import dev.wavesmith.tool.Invocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** The {@code llvm-objdump} drop-in. */
final class ObjdumpCommand extends Command {
  private static final List<String> DISASSEMBLING =
      List.of("disassemble", "disassemble-all", "disassemble-symbols");
  private static final Map<String, ObjdumpJob.Table> TABLES =
      Map.of(
          "file-headers", ObjdumpJob.Table.FILE_HEADER,
          "section-headers", ObjdumpJob.Table.SECTION_HEADERS,
          "syms", ObjdumpJob.Table.SYMBOLS,
          "dynamic-syms", ObjdumpJob.Table.DYNAMIC_SYMBOLS,
          "reloc", ObjdumpJob.Table.RELOCATIONS,
          "dynamic-reloc", ObjdumpJob.Table.DYNAMIC_RELOCATIONS,
          "full-contents", ObjdumpJob.Table.CONTENTS);

  ObjdumpCommand() {
    super(
        Kind.DROP_IN, "llvm-objdump", "FILE...", "Print the code and the tables of AMDGPU objects");
  }

  @Override
  void declare(Flags flags) {
    flags
        .groupLetters()
        .flag("disassemble", "Disassemble the sections of code")
        .alias("d", "disassemble")
        .flag("disassemble-all", "Disassemble all sections")
        .alias("D", "disassemble-all")
        .value("disassemble-symbols", "NAME,...", "Disassemble only these symbols")
        .flag("disassemble-zeroes", "Do not skip runs of zeros")
        .alias("z", "disassemble-zeroes")
        .flag("symbolize-operands", "Give branch targets labels")
        .flag("show-all-symbols", "Show every symbol of an address")
        .flag("no-leading-addr", "Leave the addresses out of headings")
        .alias("no-addresses", "no-leading-addr")
        .value("start-address", "N", "Start at this address")
        .value("stop-address", "N", "Stop at this address")
        .flag("file-headers", "Print the file header")
        .alias("f", "file-headers")
        .flag("section-headers", "Print the section headers")
        .alias("h", "section-headers")
        .alias("headers", "section-headers")
        .flag("syms", "Print the symbols")
        .alias("t", "syms")
        .flag("dynamic-syms", "Print the dynamic symbols")
        .alias("T", "dynamic-syms")
        .flag("reloc", "Print the relocations")
        .alias("r", "reloc")
        .flag("dynamic-reloc", "Print the dynamic relocations")
        .alias("R", "dynamic-reloc")
        .flag("full-contents", "Print the bytes of each section")
        .alias("s", "full-contents")
        .joinedValue("j", "NAME", "Show only this section")
        .alias("section", "j")
        .flag("offloading", "Extract the entries of offload bundles")
        .value("mcpu", "GPU", "The GPU, in place of the one that the file names")
        .value("mattr", "+A,-B", "Features to turn on or off")
        .value("triple", "TRIPLE", "The target triple")
        .value("arch-name", "NAME", "The architecture, which is amdgcn")
        .value("mllvm", "OPTION", "Takes --amdhsa-code-object-version=N")
        .ignored("no-show-raw-insn", "print-imm-hex", "no-print-imm-hex", "w", "wide");
  }

  @Override
  String examples() {
    return """
        llvm-objdump -d saxpy.hsaco
        llvm-objdump -h -t -r lib.o                           # sections, symbols and relocations
        """;
  }

  @Override
  int execute(Arguments arguments, Invocation invocation) throws IOException {
    if (!showsCodeOrTables(arguments) && !arguments.isOn("offloading")) {
      throw new UsageError("nothing to print; give a flag such as -d, or try --help");
    }
    for (String name : arguments.files().isEmpty() ? List.of("a.out") : arguments.files()) {
      byte[] data = invocation.read(name, arguments.limits());
      try {
        for (Input file : ObjdumpJob.filesIn(Input.of(name, data))) {
          dump(file, arguments, invocation);
        }
      } catch (InputError error) {
        throw new InputError("'" + Invocation.displayName(name) + "': " + error.getMessage());
      }
    }
    return SUCCESS;
  }

  private static void dump(Input input, Arguments arguments, Invocation invocation)
      throws IOException {
    String name = Invocation.displayName(input.name());
    ObjdumpJob job = new ObjdumpJob(input, !showsCodeOrTables(arguments));
    Selection selection = selection(arguments);
    job.tables(name, tables(arguments), selection).flushTo(invocation.out());
    if (anyOf(arguments, DISASSEMBLING)) {
      CodeListing listing = job.code(selection);
      Target target = target(job.identity(), arguments, invocation);
      listing.print(
          target, version(job.identity(), arguments), arguments.dialect(), invocation.out());
      for (String symbol : listing.missingSymbols()) {
        warn(invocation, "'" + name + "': failed to disassemble missing symbol " + symbol);
      }
    }
    if (arguments.isOn("offloading")) {
      for (Input entry : job.bundleEntries(arguments.limits())) {
        String file = input.name() + entry.name();
        invocation.print("Extracting offload bundle: " + file + "\n");
        invocation.write(file, entry.bytes());
      }
    }
    if (!job.hasSectionOf(selection)) {
      for (String section : selection.sections()) {
        warn(
            invocation,
            "section '"
                + section
                + "' mentioned in a -j/--section option, but not found in any input file");
      }
    }
  }

  private static List<ObjdumpJob.Table> tables(Arguments arguments) {
    List<ObjdumpJob.Table> tables = new ArrayList<>();
    for (Map.Entry<String, ObjdumpJob.Table> table : TABLES.entrySet()) {
      if (arguments.isOn(table.getKey())) {
        tables.add(table.getValue());
      }
    }
    if (anyOf(arguments, DISASSEMBLING)) {
      // The listing shows them beside the code.
      tables.remove(ObjdumpJob.Table.RELOCATIONS);
    }
    return tables;
  }

  private static Selection selection(Arguments arguments) {
    return new Selection(
        new LinkedHashSet<>(arguments.values("j")),
        new LinkedHashSet<>(arguments.commaSeparated("disassemble-symbols")),
        arguments.number("start-address", 0),
        arguments.number("stop-address", -1),
        arguments.isOn("disassemble-all"),
        arguments.isOn("reloc"),
        arguments.isOn("disassemble-zeroes"),
        arguments.isOn("symbolize-operands"),
        arguments.isOn("show-all-symbols"),
        !arguments.isOn("no-leading-addr"));
  }

  /** As in LLVM, the file gives only the GPU: its xnack and sramecc settings are not taken over. */
  private static Target target(ElfIdentity identity, Arguments arguments, Invocation invocation) {
    arguments.choice("arch-name", "amdgcn", "amdgpu");
    Triple triple = AssemblerFlags.triple(arguments.value("triple", identity.triple().toString()));
    Gpu gpu = identity.target().gpu();
    String cpu = arguments.value("mcpu", "");
    if (cpu.isEmpty() && gpu != Gpu.DEFAULT && triple.covers(gpu)) {
      cpu = gpu.llvmName();
    }
    return AssemblerFlags.dropInTarget(triple, cpu, arguments, invocation);
  }

  private static int version(ElfIdentity identity, Arguments arguments) {
    Flags flags = new Flags().value("amdhsa-code-object-version", "N", "");
    int assumed =
        flags
            .parse(arguments.values("mllvm"), Map.of())
            .count("amdhsa-code-object-version", ElfIdentity.NEWEST_VERSION);
    int version = identity.codeObjectVersion();
    return version >= ElfIdentity.OLDEST_VERSION ? version : assumed;
  }

  private static boolean showsCodeOrTables(Arguments arguments) {
    return anyOf(arguments, DISASSEMBLING) || anyOf(arguments, TABLES.keySet());
  }

  private static boolean anyOf(Arguments arguments, Iterable<String> flags) {
    for (String flag : flags) {
      if (arguments.isGiven(flag)) {
        return true;
      }
    }
    return false;
  }

  private static void warn(Invocation invocation, String message) {
    invocation.printError("llvm-objdump: warning: " + message + "\n");
  }
}
