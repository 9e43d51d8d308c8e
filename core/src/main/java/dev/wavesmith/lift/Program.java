package dev.wavesmith.lift;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.Options;
import dev.wavesmith.asm.syntax.Provenance;
import dev.wavesmith.disasm.scalar.Image;
import dev.wavesmith.disasm.scalar.Location;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.ObjectSection;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfRelocation;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.object.elf.ElfSymbol;
import dev.wavesmith.object.elf.Note;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.object.metadata.MessagePackReader;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An object, read far enough to know its kernels and where execution can start. Immutable. */
public final class Program {
  /** The size of the {@code amd_kernel_code_t} before an older kernel's first instruction. */
  private static final int KERNEL_HEADER = 256;

  private final String name;
  private final ElfFile file;
  private final Target target;
  private final ProgramValues values;
  private final @Nullable Provenance provenance;
  private final Map<Integer, Code> codeBySection = new LinkedHashMap<>();
  private final Map<String, ElfSymbol> symbols = new LinkedHashMap<>();
  private final List<Kernel> kernels = new ArrayList<>();
  private final Map<String, Routine> routinesOfKernels = new HashMap<>();
  private final Set<String> emptyKernels = new HashSet<>();
  private final List<Node> metadataNotes = new ArrayList<>();
  private final List<Node> kernelMetadata = new ArrayList<>();
  private boolean isCompiled;
  private long codeBytes;
  private @Nullable CallGraph callGraph;

  private Program(
      String name, ElfFile file, Target target, @Nullable Provenance provenance, Limits limits) {
    this.name = name;
    this.file = file;
    this.target = target;
    this.provenance = provenance;
    values = new ProgramValues(file);
    readMetadata(limits);
  }

  /**
   * Reads an object or a code object.
   *
   * @param target the file's own target, or one that settles what the file leaves open
   * @throws InputError if it is corrupt
   */
  public static Program of(String name, ElfFile file, Target target, Limits limits) {
    Program program = new Program(name, file, target, null, limits);
    program.read(List.of());
    return program;
  }

  /** Assembles a source, or returns null after adding errors to {@code diagnostics}. */
  public static @Nullable Program assemble(
      Source source, Target target, Options options, Diagnostics diagnostics) {
    Provenance provenance = new Provenance();
    ObjectFile object = Assembly.toObject(source, target, options, diagnostics, provenance);
    if (object == null) {
      return null;
    }
    ElfFile file = ElfFile.read(object.toBytes());
    try {
      Program program = new Program(source.name(), file, target, provenance, options.limits());
      program.read(object.module().sections());
      return program;
    } catch (InputError error) {
      throw new InputError(source.name() + ": " + error.getMessage());
    }
  }

  public String name() {
    return name;
  }

  public ElfFile file() {
    return file;
  }

  public Target target() {
    return target;
  }

  /** The constants, arguments and addresses that its registers hold. */
  public ProgramValues values() {
    return values;
  }

  /** Where its parts stand in the source; null if the input was not assembly. */
  public @Nullable Provenance provenance() {
    return provenance;
  }

  /** The routines of all sections, in the order of their addresses. */
  public List<Routine> routines() {
    List<Routine> all = new ArrayList<>();
    for (Code code : codeBySection.values()) {
      all.addAll(code.routines.values());
    }
    return all;
  }

  /** The kernels that have a descriptor. */
  public List<Kernel> kernels() {
    return Collections.unmodifiableList(kernels);
  }

  /** The code that a descriptor leads to; null if there is none in this object. */
  public @Nullable Routine routineOf(Kernel kernel) {
    return routinesOfKernels.get(kernel.name());
  }

  /** Whether a compiler gave it no instruction, so that its address is that of what follows. */
  public boolean isEmpty(Kernel kernel) {
    return emptyKernels.contains(kernel.name());
  }

  /** The document of each note of metadata. */
  public List<Node> metadataNotes() {
    return Collections.unmodifiableList(metadataNotes);
  }

  public @Nullable ElfSymbol symbol(String symbolName) {
    return symbols.get(symbolName);
  }

  /** Whether the object defines a symbol of this name. */
  public boolean defines(String symbolName) {
    ElfSymbol symbol = symbols.get(symbolName);
    return symbol != null && symbol.isInSection();
  }

  /** Whether a compiler wrote it, which shows in the notes that it leaves about registers. */
  public boolean isCompiled() {
    return isCompiled;
  }

  long codeBytes() {
    return codeBytes;
  }

  synchronized CallGraph callGraph() {
    callGraph = callGraph != null ? callGraph : new CallGraph(this);
    return callGraph;
  }

  /** The code at an offset from the start of a section, which once linked may be in another. */
  @Nullable Address addressAt(Code from, long offset) {
    long address = from.section().address() + offset;
    Code code = file.isRelocatable() || Bytes.fits(offset, 1, from.size) ? from : codeAt(address);
    return code == null ? null : addressIn(code, address);
  }

  /** Where the jump or the call through registers at an offset of a routine leads, if known. */
  @Nullable Address jumpTarget(Routine routine, int offset) {
    return addressOf(values.of(routine).destination(offset));
  }

  /** Where the branch or the call at an offset leads, whose distance the linker fills in. */
  @Nullable Address branchTarget(Code code, int offset) {
    Image.Link link = values.image().links().get(new Location(code.section().index(), offset));
    return link == null ? null : addressOf(link.target());
  }

  private @Nullable Address addressOf(@Nullable Location location) {
    Code code = location == null ? null : codeBySection.get(location.section());
    return location == null || code == null
        ? null
        : addressIn(code, code.section().address() + location.offset());
  }

  private static @Nullable Address addressIn(Code code, long address) {
    long offset = address - code.section().address();
    return Bytes.fits(offset, Integer.BYTES, code.size) && offset % Integer.BYTES == 0
        ? new Address(code, (int) offset)
        : null;
  }

  private void readMetadata(Limits limits) {
    for (ElfSection section : file.sections()) {
      if (section.type() != Elf.SHT_NOTE) {
        continue;
      }
      for (Note note : Note.readMetadata(file.bytes(section))) {
        Node document = MessagePackReader.read(note.contents(), limits);
        metadataNotes.add(document);
        kernelMetadata.addAll(document.list("amdhsa.kernels"));
      }
    }
  }

  /** The sections of an assembled module are in the order of those in its file. */
  private void read(List<ObjectSection> assembled) {
    int indexInMap = -1;
    for (ElfSection section : file.sections()) {
      if (section.isCode()) {
        do {
          indexInMap++;
        } while (indexInMap < assembled.size()
            && (assembled.get(indexInMap).flags() & Elf.SHF_EXECINSTR) == 0);
        SourceMap map = provenance == null ? null : provenance.code;
        if (section.hasBytes()) {
          codeBySection.put(section.index(), new Code(file, section, map, indexInMap));
        }
      }
    }
    List<ElfSymbol> table = file.fullestSymbols();
    for (ElfSymbol symbol : table) {
      addSymbol(symbol);
    }
    isCompiled = file.sectionNamed(".AMDGPU.gpr_maximums") != null;
    for (Node entry : kernelMetadata) {
      isCompiled |= entry.get(".vgpr_spill_count") != null;
    }
    readKernels(table, readRelocations());
    for (Code code : codeBySection.values()) {
      findRoutines(code);
      codeBytes += code.size;
    }
  }

  private void addSymbol(ElfSymbol symbol) {
    if (symbol.name().isEmpty()) {
      return;
    }
    symbols.put(symbol.name(), symbol);
    Code code = codeBySection.get(symbol.section());
    long offset = code == null ? -1 : symbol.value() - code.section().address();
    if (code != null && offset >= 0 && offset < code.size) {
      ElfSymbol known = code.symbols.get((int) offset);
      if (known == null || weight(symbol) > weight(known)) {
        code.symbols.put((int) offset, symbol);
      }
    }
  }

  private static int weight(ElfSymbol symbol) {
    return 4 * symbol.type()
        + (symbol.size() > 0 ? 2 : 0)
        + (symbol.binding() == Elf.STB_LOCAL ? 0 : 1);
  }

  /** The relocations of an object that is not linked, by {@link #key}. */
  private Map<Long, ElfRelocation> readRelocations() {
    Map<Long, ElfRelocation> all = new HashMap<>();
    for (ElfSection section : file.isRelocatable() ? file.sections() : List.<ElfSection>of()) {
      Code code = codeBySection.get(section.info());
      for (ElfRelocation relocation : file.relocations(section)) {
        all.put(key(section.info(), relocation.offset()), relocation);
        if (code != null && Bytes.fits(relocation.offset(), 1, code.size)) {
          code.relocated.set((int) relocation.offset());
        }
      }
    }
    return all;
  }

  private static long key(int section, long offset) {
    return ((long) section << Integer.SIZE) + offset;
  }

  private void readKernels(List<ElfSymbol> table, Map<Long, ElfRelocation> relocations) {
    Map<String, Node> entries = new HashMap<>();
    for (Node entry : kernelMetadata) {
      Node symbol = entry.get(".symbol");
      entries.putIfAbsent(symbol == null ? "" : symbol.text(), entry);
    }
    for (ElfSymbol symbol : symbols.values()) {
      if (!symbol.name().endsWith(KernelDescriptor.SYMBOL_SUFFIX) || !symbol.isInSection()) {
        continue;
      }
      ElfSection section = file.section(symbol.section());
      long offset = symbol.value() - section.address();
      if (!section.hasBytes() || !Bytes.fits(offset, KernelDescriptor.SIZE, section.size())) {
        continue;
      }
      String own = symbol.name().substring(0, symbol.name().lastIndexOf('.'));
      Kernel kernel =
          new Kernel(
              own,
              new KernelDescriptor(target, file.data(), (int) (section.offset() + offset)),
              symbol.value(),
              entries.get(symbol.name()),
              provenance == null ? null : provenance.descriptors.get(own));
      kernels.add(kernel);
      ElfRelocation entry =
          relocations.get(key(symbol.section(), offset + KernelDescriptor.ENTRY_OFFSET));
      if (entry != null && entry.symbol() < table.size()) {
        ElfSymbol base = table.get(entry.symbol());
        long address = base.value() + entry.addend() - KernelDescriptor.ENTRY_OFFSET;
        addKernel(kernel, codeBySection.get(base.section()), address);
      } else {
        long address = symbol.value() + kernel.descriptor().entryDistance();
        Code home = file.isRelocatable() ? codeBySection.get(symbol.section()) : codeAt(address);
        addKernel(kernel, home, address);
      }
    }
  }

  /** The code that holds an address, or else ends there. */
  private @Nullable Code codeAt(long address) {
    Code endingThere = null;
    for (Code code : codeBySection.values()) {
      if (Bytes.fits(address - code.section().address(), 1, code.size)) {
        return code;
      } else if (address == code.section().address() + code.size) {
        endingThere = code;
      }
    }
    return endingThere;
  }

  private void addKernel(Kernel kernel, @Nullable Code code, long address) {
    if (code == null || !Bytes.fits(address - code.section().address(), 0, code.size)) {
      return;
    }
    int entry = (int) (address - code.section().address());
    boolean isAtEnd = entry == code.size;
    if (declaresNoCode(kernel) && (isAtEnd || sizeOf(code.symbols.get(entry), code) > 0)) {
      emptyKernels.add(kernel.name());
      return;
    } else if (isAtEnd) {
      return;
    }
    Routine routine =
        new Routine(
            kernel.name(),
            Routine.Kind.KERNEL,
            code,
            entry,
            sizeOf(code.symbols.get(entry), code),
            targetOf(kernel.descriptor()),
            kernel);
    routinesOfKernels.put(kernel.name(), routine);
    code.routines.putIfAbsent(entry, routine);
  }

  private boolean declaresNoCode(Kernel kernel) {
    ElfSymbol own = symbols.get(kernel.name());
    Node entry = kernel.metadata();
    return isCompiled
        && own != null
        && own.size() == 0
        && entry != null
        && entry.number(".vgpr_count", -1) == 0;
  }

  private static int sizeOf(@Nullable ElfSymbol symbol, Code code) {
    return symbol == null || !Bytes.fits(0, symbol.size(), code.size) ? 0 : (int) symbol.size();
  }

  /** The target with the wave size and the modes of a descriptor. */
  public Target targetOf(KernelDescriptor descriptor) {
    Target own = target;
    if (Field.WAVEFRONT_SIZE32.existsOn(target) && descriptor.isWave32() != target.isWave32()) {
      own =
          own.with(descriptor.isWave32() ? Feature.WAVEFRONTSIZE32 : Feature.WAVEFRONTSIZE64, true);
    }
    boolean splits = Field.TG_SPLIT.existsOn(target) && descriptor.bits(Field.TG_SPLIT) != 0;
    return splits ? own.with(Feature.TGSPLIT, true) : own;
  }

  private void findRoutines(Code code) {
    // A function has the wave size of the kernels that call it.
    Target shared = kernels.isEmpty() ? target : targetOf(kernels.get(0).descriptor());
    for (Map.Entry<Integer, ElfSymbol> named : code.symbols.entrySet()) {
      ElfSymbol symbol = named.getValue();
      boolean hasHeader = symbol.type() == Elf.STT_AMDGPU_HSA_KERNEL;
      int entry = named.getKey() + (hasHeader ? KERNEL_HEADER : 0);
      if ((hasHeader || symbol.type() == Elf.STT_FUNC) && entry < code.size) {
        Routine.Kind kind = hasHeader ? Routine.Kind.KERNEL : Routine.Kind.FUNCTION;
        int size = hasHeader ? 0 : sizeOf(symbol, code);
        code.routines.putIfAbsent(
            entry, new Routine(symbol.name(), kind, code, entry, size, shared, null));
      }
    }
    if (code.size > 0 && !code.routines.containsKey(0)) {
      ElfSymbol first = code.symbols.get(0);
      String own = first == null ? "" : first.name();
      code.routines.put(0, new Routine(own, Routine.Kind.FRAGMENT, code, 0, 0, shared, null));
    }
  }
}
