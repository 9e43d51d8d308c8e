package dev.wavesmith.cli;

import dev.wavesmith.disasm.objdump.CodeListing;
import dev.wavesmith.disasm.objdump.Selection;
import dev.wavesmith.disasm.objdump.Tables;
import dev.wavesmith.isa.Gpu;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.object.bundle.Archive;
import dev.wavesmith.object.bundle.BundleEntry;
import dev.wavesmith.object.bundle.Container;
import dev.wavesmith.object.bundle.OffloadBundles;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.TextBuffer;
import dev.wavesmith.tool.Invocation;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** The {@code llvm-objdump} drop-in. */
final class ObjdumpCommand extends Command {
  private static final List<String> DISASSEMBLING =
      List.of("disassemble", "disassemble-all", "disassemble-symbols");
  private static final List<String> TABLES =
      List.of(
          "file-headers",
          "section-headers",
          "syms",
          "dynamic-syms",
          "reloc",
          "dynamic-reloc",
          "full-contents");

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
    if (!anyOf(arguments, DISASSEMBLING)
        && !anyOf(arguments, TABLES)
        && !arguments.isOn("offloading")) {
      throw new UsageError("nothing to print; give a flag such as -d, or try --help");
    }
    for (String name : arguments.files().isEmpty() ? List.of("a.out") : arguments.files()) {
      byte[] data = invocation.read(name, arguments.limits());
      try {
        if (Container.of(data) == Container.ARCHIVE) {
          dumpMembers(name, data, arguments, invocation);
        } else {
          dump(name, data, arguments, invocation);
        }
      } catch (InputError error) {
        throw new InputError("'" + Invocation.displayName(name) + "': " + error.getMessage());
      }
    }
    return SUCCESS;
  }

  private static void dumpMembers(
      String name, byte[] data, Arguments arguments, Invocation invocation) throws IOException {
    for (Archive.Member member : Archive.members(data)) {
      // Extracted entries are named after the member, which must not choose the folder.
      String own = member.name().replace('/', '_').replace('\\', '_');
      dump(name + "(" + own + ")", member.bytes(), arguments, invocation);
    }
  }

  private static void dump(String name, byte[] data, Arguments arguments, Invocation invocation)
      throws IOException {
    if (!ElfFile.isElf(data)) {
      throw new InputError("The file was not recognized as a valid object file");
    }
    boolean disassemble = anyOf(arguments, DISASSEMBLING);
    ElfFile file =
        disassemble || anyOf(arguments, TABLES) ? ElfFile.readAmdgpu(data) : ElfFile.read(data);
    Selection selection = selection(arguments);
    TextBuffer out = new TextBuffer();
    out.append('\n').append(Invocation.displayName(name)).append(":\tfile format ");
    out.append(file.formatName()).append('\n');
    printTables(file, selection, arguments, out);
    out.flushTo(invocation.out());
    if (disassemble) {
      CodeListing listing = new CodeListing(file, selection);
      Target target = target(file.identity(), arguments, invocation);
      listing.print(
          target, version(file.identity(), arguments), arguments.dialect(), invocation.out());
      for (String symbol : listing.missingSymbols()) {
        warn(
            invocation,
            "'"
                + Invocation.displayName(name)
                + "': failed to disassemble missing symbol "
                + symbol);
      }
    }
    if (arguments.isOn("offloading")) {
      extract(name, data, arguments, invocation);
    }
    warnIfNoSectionMatches(file, selection, invocation);
  }

  private static void warnIfNoSectionMatches(
      ElfFile file, Selection selection, Invocation invocation) {
    for (String section : selection.sections()) {
      if (file.sectionNamed(section) != null) {
        return;
      }
    }
    for (String section : selection.sections()) {
      warn(
          invocation,
          "section '"
              + section
              + "' mentioned in a -j/--section option, but not found in any input file");
    }
  }

  private static void printTables(
      ElfFile file, Selection selection, Arguments arguments, TextBuffer out) {
    Tables tables = new Tables(file, selection, out);
    if (arguments.isOn("file-headers")) {
      out.append("architecture: amdgcn\nstart address: 0x")
          .hex(file.entryAddress(), 16)
          .append('\n');
    }
    if (arguments.isOn("section-headers")) {
      tables.sectionHeaders();
    }
    if (arguments.isOn("syms")) {
      tables.symbols(false);
    }
    if (arguments.isOn("dynamic-syms")) {
      tables.symbols(true);
    }
    if (arguments.isOn("reloc") && !anyOf(arguments, DISASSEMBLING)) {
      tables.relocations();
    }
    if (arguments.isOn("dynamic-reloc")) {
      tables.dynamicRelocations();
    }
    if (arguments.isOn("full-contents")) {
      tables.contents();
    }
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

  private static void extract(
      String name, byte[] data, Arguments arguments, Invocation invocation) {
    for (BundleEntry entry : OffloadBundles.read(data, arguments.limits())) {
      // The id comes from the input, and must not choose the folder.
      String file = name + "." + entry.bundle() + "." + entry.id().replaceAll("[/\\\\\\x00]", "_");
      invocation.print("Extracting offload bundle: " + file + "\n");
      invocation.write(file, entry.bytes());
    }
  }

  private static boolean anyOf(Arguments arguments, List<String> flags) {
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
