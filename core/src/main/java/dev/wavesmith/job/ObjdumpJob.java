package dev.wavesmith.job;

import dev.wavesmith.disasm.objdump.CodeListing;
import dev.wavesmith.disasm.objdump.Selection;
import dev.wavesmith.disasm.objdump.Tables;
import dev.wavesmith.object.bundle.Archive;
import dev.wavesmith.object.bundle.BundleEntry;
import dev.wavesmith.object.bundle.Container;
import dev.wavesmith.object.bundle.OffloadBundles;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;

/** What llvm-objdump shows of one ELF file. */
public final class ObjdumpJob {
  /** The tables that can be printed. */
  public enum Table {
    FILE_HEADER,
    SECTION_HEADERS,
    SYMBOLS,
    DYNAMIC_SYMBOLS,
    RELOCATIONS,
    DYNAMIC_RELOCATIONS,
    CONTENTS
  }

  private final ElfFile file;

  /** Opens a file. Of a file for the host, only the offload bundles can be shown. */
  public ObjdumpJob(Input input, boolean mayBeForHost) {
    if (!ElfFile.isElf(input.bytes())) {
      throw new InputError("The file was not recognized as a valid object file");
    }
    file = mayBeForHost ? ElfFile.read(input.bytes()) : ElfFile.readAmdgpu(input.bytes());
  }

  /** The members of an archive, or else the file itself. */
  public static List<Input> filesIn(Input input) {
    if (Container.of(input.bytes()) != Container.ARCHIVE) {
      return List.of(input);
    }
    List<Input> files = new ArrayList<>();
    for (Archive.Member member : Archive.members(input.bytes())) {
      // Extracted entries are named after the member, which must not choose the folder.
      String own = member.name().replace('/', '_').replace('\\', '_');
      files.add(Input.of(input.name() + "(" + own + ")", member.bytes()));
    }
    return files;
  }

  public ElfIdentity identity() {
    return file.identity();
  }

  /** The line that names the file, and then the wanted tables. */
  public TextBuffer tables(String name, List<Table> wanted, Selection selection) {
    TextBuffer out = new TextBuffer();
    out.append('\n').append(name).append(":\tfile format ").append(file.formatName()).append('\n');
    Tables tables = new Tables(file, selection, out);
    if (wanted.contains(Table.FILE_HEADER)) {
      out.append("architecture: amdgcn\nstart address: 0x");
      out.hex(file.entryAddress(), 16).append('\n');
    }
    if (wanted.contains(Table.SECTION_HEADERS)) {
      tables.sectionHeaders();
    }
    if (wanted.contains(Table.SYMBOLS)) {
      tables.symbols(false);
    }
    if (wanted.contains(Table.DYNAMIC_SYMBOLS)) {
      tables.symbols(true);
    }
    if (wanted.contains(Table.RELOCATIONS)) {
      tables.relocations();
    }
    if (wanted.contains(Table.DYNAMIC_RELOCATIONS)) {
      tables.dynamicRelocations();
    }
    if (wanted.contains(Table.CONTENTS)) {
      tables.contents();
    }
    return out;
  }

  /** The selected code, ready to print. */
  public CodeListing code(Selection selection) {
    return new CodeListing(file, selection);
  }

  /** The entries of the file's offload bundles, each named by how its own file's name ends. */
  public List<Input> bundleEntries(Limits limits) {
    List<Input> entries = new ArrayList<>();
    for (BundleEntry entry : OffloadBundles.read(file.data(), limits)) {
      // The id comes from the input, and must not choose the folder.
      String id = entry.id().replaceAll("[/\\\\\\x00]", "_");
      entries.add(Input.of("." + entry.bundle() + "." + id, entry.bytes()));
    }
    return entries;
  }

  /** Whether the file has at least one of the sections that are selected by name. */
  public boolean hasSectionOf(Selection selection) {
    for (String section : selection.sections()) {
      if (file.sectionNamed(section) != null) {
        return true;
      }
    }
    return false;
  }
}
