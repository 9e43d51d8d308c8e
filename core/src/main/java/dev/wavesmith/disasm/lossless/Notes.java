package dev.wavesmith.disasm.lossless;

import dev.wavesmith.isa.Triple;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.elf.Note;
import dev.wavesmith.object.metadata.HsaSchema;
import dev.wavesmith.object.metadata.MessagePackReader;
import dev.wavesmith.object.metadata.MessagePackWriter;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.object.metadata.PalMetadata;
import dev.wavesmith.object.metadata.YamlReader;
import dev.wavesmith.object.metadata.YamlWriter;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.TextBuffer;
import java.util.Arrays;

/** Turns metadata notes into YAML; one that would not come back the same gets it as a comment. */
final class Notes {
  private Notes() {}

  static void convert(Program program, Area area, Limits limits) {
    boolean hsa = program.identity.isHsa();
    // The directives always write to this section.
    boolean usualPlace =
        area.name.equals(".note")
            && area.flags == (hsa ? Elf.SHF_ALLOC : 0)
            && area.extraArguments.isEmpty();
    int offset = 0;
    for (Note note : Note.readAll(area.bytes)) {
      byte[] bytes = note.toBytes();
      int end = offset + bytes.length;
      if (!area.isFree(offset, bytes.length)
          || !Arrays.equals(bytes, 0, bytes.length, area.bytes, offset, end)) {
        return;
      }
      // PAL's is written when the file ends, so it must be the last.
      boolean pal = program.identity.triple().os() == Triple.Os.AMDPAL && end == area.size;
      if (note.isMetadata() && area.references.isEmpty()) {
        convert(
            area,
            offset,
            note,
            !usualPlace ? "" : hsa ? "amdgpu" : pal ? "amdgpu_pal" : "",
            limits);
      }
      offset = end;
    }
  }

  /** {@code kind} is the middle of the directive's name; empty if none can write the note. */
  private static void convert(Area area, int offset, Note note, String kind, Limits limits) {
    TextBuffer text = new TextBuffer();
    try {
      YamlWriter.write(
          MessagePackReader.read(note.contents(), limits), YamlWriter.Style.EXACT, text);
    } catch (InputError unreadable) {
      area.remark(offset, "; " + unreadable.getMessage() + "\n");
      return;
    }
    String yaml = text.toString();
    if (!kind.isEmpty() && comesBack(yaml, note, kind.equals("amdgpu"), limits)) {
      String block = "\t." + kind + "_metadata\n" + yaml + "\t.end_" + kind + "_metadata\n";
      area.setBlock(offset, note.toBytes().length, block);
    } else {
      area.remark(offset, "; These bytes are kept because their YAML would not give them back:\n");
      area.remark(offset, yaml.replaceAll("(?m)^", "; "));
    }
  }

  private static boolean comesBack(String yaml, Note note, boolean hsa, Limits limits) {
    try {
      Node document = YamlReader.read(yaml, limits);
      if (hsa) {
        HsaSchema.verify(document);
        return Arrays.equals(MessagePackWriter.write(document), note.contents());
      }
      PalMetadata pal = new PalMetadata();
      pal.merge(document);
      return Arrays.equals(pal.toNote().contents(), note.contents());
    } catch (InputError refused) {
      return false;
    }
  }
}
