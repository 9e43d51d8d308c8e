package dev.wavesmith.disasm.lossless;

import dev.wavesmith.disasm.scalar.Addresses;
import dev.wavesmith.disasm.scalar.Image;
import dev.wavesmith.disasm.scalar.Reader;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.KernelOutput;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.object.link.Linker;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One object or code object, turned into assembly. The steps are in {@link #analyze}. */
public final class Disassembled {
  private final Program program;
  private final Limits limits;
  private final Descriptors descriptors;
  private final Target target;
  private final Code code;
  private final Rehearsal rehearsal;
  private final Reader reader;
  private final Assertions assertions;
  private final byte[] text;

  private Disassembled(ElfFile file, Limits limits, Reassembler assembler) {
    this.limits = limits;
    program = file.isRelocatable() ? ObjectLoader.load(file) : ImageLoader.load(file);
    descriptors = new Descriptors(program);
    Target named = file.identity().target();
    boolean wave64 = descriptors.count(named, false) > descriptors.count(named, true);
    target = wave64 && named.isWave32() ? named.with(Feature.WAVEFRONTSIZE64, true) : named;
    code = new Code(target);
    rehearsal = new Rehearsal(code, assembler);
    Image image = new Image(file);
    reader = new Reader(image, target);
    assertions = new Assertions(program, image, reader);
    analyze();
    text = write();
  }

  /**
   * Disassembles a file. The text is assembled again on the spot, and a warning names each loaded
   * section that did not come back the same.
   *
   * @throws InputError if the file is corrupt, or of a kind that the assembler cannot make
   */
  public static Disassembled of(
      ElfFile file, Limits limits, Reassembler assembler, Diagnostics diagnostics) {
    ElfIdentity identity = file.identity();
    int version = identity.codeObjectVersion();
    if (identity.isHsa()
        && (version < ElfIdentity.OLDEST_VERSION || version > ElfIdentity.NEWEST_VERSION)) {
      throw new InputError(
          "code object v" + version + " is not supported; llvm-objdump -d lists its code");
    }
    Disassembled result = new Disassembled(file, limits, assembler);
    result.assertions.warn(diagnostics);
    if (result.program.losesDebugInformation) {
      diagnostics.add(
          Diagnostic.warning(
              null, "the debug information is left out, since it would not follow an edit"));
    }
    RoundTrip.check(file, result.text, result.target, limits, assembler, diagnostics);
    return result;
  }

  /** The target that the text is for, with the wave size of its kernels. */
  public Target target() {
    return target;
  }

  public byte[] text() {
    return text;
  }

  /** What takes up several bytes is found first, because labels can only go between those. */
  private void analyze() {
    Addresses addresses = findCode();
    for (Area area : program.areas) {
      if (area.isCode()) {
        rehearsal.rehearse(area);
      } else if (area.type == Elf.SHT_NOTE) {
        Notes.convert(program, area, limits);
      }
    }
    descriptors.convert(target, limits);
    for (Area area : program.areas) {
      Pointers.reserve(area);
    }
    for (Area area : program.areas) {
      new Operands(program, code, area).labelBranches(rehearsal);
    }
    new Distances(program, code, rehearsal, reader, addresses, assertions).symbolize();
    for (Area area : program.areas) {
      new Operands(program, code, area).nameLiterals(rehearsal);
      Pointers.convert(program, area);
      if (area.name.equals(".eh_frame")) {
        new Frames(program, area, assertions).convert();
      }
    }
  }

  /** A first sweep may take data for instructions. Running the code tells them apart. */
  private Addresses findCode() {
    Map<Integer, BitSet> instructions = new TreeMap<>();
    for (Area area : program.areas) {
      if (area.isCode()) {
        code.find(area);
        instructions.put(area.section, area.instructions);
      }
    }
    Addresses addresses = Addresses.of(reader, instructions);
    for (Area area : program.areas) {
      if (area.isCode()) {
        code.findAgain(area, addresses);
      }
    }
    return addresses;
  }

  private byte[] write() {
    DebugSections debug = new DebugSections(program, assertions);
    TextBuffer out = new TextBuffer();
    writeHeader(out);
    Declarations declarations = new Declarations(program);
    out.append(declarations.beforeAreas());
    // The linker sorts sections by kind, so the code can come first and the notes last.
    List<Area> areas = new ArrayList<>(program.areas);
    if (program.linked) {
      areas.sort(
          Comparator.comparingInt(area -> area.isCode() ? 0 : area.type == Elf.SHT_NOTE ? 2 : 1));
    }
    for (Area area : areas) {
      AreaWriter writer = new AreaWriter(area, code, rehearsal, out);
      if (debug.contains(area)) {
        writer.open(); // This keeps its place among the sections.
      } else {
        writer.write();
      }
    }
    if (!program.unusedGotEntries.isEmpty()) {
      out.append("\n\t.section " + Program.GOT_KEEPER + ",\"\",@progbits\n");
      for (Name name : program.unusedGotEntries) {
        out.append("\t.long ").append(name.text()).append("@gotpcrel32@lo\n");
      }
    }
    if (program.lacksRelroPadding) {
      out.append("\n\t.section \"" + Linker.NO_RELRO_PADDING + "\",\"\",@progbits\n");
    }
    out.append(declarations.afterAreas());
    if (target.has(Feature.OFFSET_3F_BUG) && !(assertions.isEmpty() && debug.isEmpty())) {
      // The assembler may pad branches here, so it knows no distance until it is told to settle.
      out.append("\n\t" + KernelOutput.LAY_OUT + "\n");
    }
    Pins.writeCheck(areas, out);
    assertions.write(out);
    debug.write(code, rehearsal, out);
    return out.toBytes();
  }

  private void writeHeader(TextBuffer out) {
    if (!program.omittedSections.isEmpty()) {
      out.append("; Left out: ").append(Name.printable(String.join(", ", program.omittedSections)));
      out.append('\n');
    }
    if (target.has(Feature.WAVE32_SUPPORT) && !target.isWave32()) {
      out.append("\t" + KernelOutput.WAVE_SIZE + " 64\n");
    }
    if (descriptors.count(target, !target.isWave32()) > 0) {
      out.append("; Some kernels have another wave size; their lane masks are spelled as for ");
      out.decimal(target.waveSize()).append(" lanes.\n");
    }
    out.append("\t.amdgcn_target \"").append(target.targetId()).append("\"\n");
    if (program.identity.isHsa()) {
      out.append("\t.amdhsa_code_object_version ").decimal(program.identity.codeObjectVersion());
      out.append('\n');
    }
  }
}
