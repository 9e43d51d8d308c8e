package dev.wavesmith.object.link;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.LinkInfo;
import dev.wavesmith.object.elf.Note;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.object.metadata.MessagePackReader;
import dev.wavesmith.object.metadata.NoteMerge;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Links objects into a code object whose loaded sections, addresses and program headers are those
 * that {@code ld.lld -shared} gives.
 */
public final class Linker {
  /**
   * An empty section of this name asks for the layout of ld.lld before release 18, which has no
   * {@code .relro_padding}. The disassembler writes it, so that such files come back the same.
   */
  public static final String NO_RELRO_PADDING = ".note.wavesmith.no-relro-padding";

  private Linker() {}

  /** The code object, or null after reporting errors. */
  public static byte @Nullable [] link(
      List<ObjectFile> objects, Limits limits, Diagnostics diagnostics) {
    int errorsBefore = diagnostics.errorCount();
    try {
      checkTargets(objects);
      List<InputObject> inputs = new ArrayList<>();
      Set<String> groups = new HashSet<>();
      SymbolResolver symbols = new SymbolResolver(diagnostics);
      boolean hasLinkInfo = false;
      for (ObjectFile object : objects) {
        InputObject input = new InputObject(object, groups);
        symbols.add(input);
        inputs.add(input);
        hasLinkInfo |= input.section(LinkInfo.SECTION) != null;
      }
      checkMetadata(inputs, limits);
      if (hasLinkInfo) {
        CallTotals.check(inputs, symbols.all(), objects.get(0).identity().target(), diagnostics);
      }
      SectionCollector sections = new SectionCollector(inputs, symbols.allocateCommons(), limits);
      DynamicTables dynamic = new DynamicTables();
      symbols.defineBoundaries(sections, dynamic.dynamicSection());
      Relocator relocator = new Relocator(inputs, dynamic, diagnostics);
      relocator.scan(symbols.all());
      dynamic.addTo(sections, symbols.globals());
      Layout layout = new Layout(sections.inOutputOrder(), limits);
      dynamic.fill(sections);
      if (diagnostics.errorCount() > errorsBefore) {
        return null;
      }
      byte[] image = ImageWriter.write(objects.get(0).identity(), layout, symbols.all());
      relocator.apply(image);
      return diagnostics.errorCount() > errorsBefore ? null : image;
    } catch (InputError error) {
      diagnostics.add(error.diagnostic());
      return null;
    }
  }

  private static void checkTargets(List<ObjectFile> objects) {
    ObjectFile first = objects.get(0);
    for (ObjectFile object : objects) {
      if (object.identity().osAbi() != first.identity().osAbi()
          || object.identity().abiVersion() != first.identity().abiVersion()
          || object.identity().flags() != first.identity().flags()) {
        throw new InputError(
            Diagnostic.error("cannot link " + describe(object) + " with " + describe(first))
                .withHint("assemble every input for the same target and code object version"));
      }
    }
  }

  /** Refuses notes that the runtime cannot join. A single note is not even decoded. */
  private static void checkMetadata(List<InputObject> inputs, Limits limits) {
    List<Note> notes = new ArrayList<>();
    List<String> origins = new ArrayList<>();
    for (InputObject input : inputs) {
      int own = 0;
      for (Chunk chunk : input.chunks) {
        if (chunk == null || chunk.type != Elf.SHT_NOTE) {
          continue;
        }
        for (Note note : Note.readMetadata(chunk.bytes)) {
          notes.add(note);
          origins.add(++own == 1 ? input.name : "block " + own + " of " + input.name);
        }
      }
    }
    if (notes.size() < 2) {
      return;
    }
    NoteMerge merge = new NoteMerge();
    for (int i = 0; i < notes.size(); i++) {
      NoteMerge.Conflict conflict =
          merge.add(MessagePackReader.read(notes.get(i).contents(), limits), origins.get(i));
      if (conflict != null) {
        throw new InputError(Diagnostic.error(conflict.problem()).withHint(conflict.advice()));
      }
    }
  }

  private static String describe(ObjectFile object) {
    String version =
        object.identity().isHsa() ? ", version " + object.identity().codeObjectVersion() : "";
    return object.name() + " (" + object.identity().target().targetId() + version + ")";
  }
}
