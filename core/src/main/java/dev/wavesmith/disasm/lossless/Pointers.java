package dev.wavesmith.disasm.lossless;

import dev.wavesmith.mc.RelocationType;
import java.util.List;
import java.util.Map;

/** Turns the references that no instruction or descriptor has taken into directives. */
final class Pointers {
  private static final List<RelocationType> AS_DATA =
      List.of(
          RelocationType.ABS32, RelocationType.ABS64, RelocationType.REL32, RelocationType.REL64);

  private Pointers() {}

  /** Reserves the bytes of each pointer, so that no label lands inside one. */
  static void reserve(Area area) {
    for (long offset : area.references.keySet()) {
      Reference reference = area.referenceAt(offset);
      if (reference != null
          && AS_DATA.contains(reference.type())
          && (reference.name() != null || reference.area() != null)
          && area.isFree(offset, reference.type().size())) {
        area.setBlock(offset, reference.type().size(), "");
      }
    }
  }

  static void convert(Program program, Area area) {
    for (Map.Entry<Long, List<Reference>> entry : area.references.entrySet()) {
      long offset = entry.getKey();
      for (Reference reference : entry.getValue()) {
        RelocationType type = reference.type();
        String value = program.expression(reference, "");
        if ("".equals(area.blocks.get(offset))) {
          String directive = type.size() == Long.BYTES ? "\t.quad " : "\t.long ";
          area.blocks.put(offset, directive + value + (type.isPcRelative() ? "-.\n" : "\n"));
        } else {
          long start = area.boundary(offset);
          String place = Program.plus(".", offset - start);
          area.remark(start, "\t.reloc " + place + ", " + type.elfName() + ", " + value + "\n");
        }
      }
    }
  }
}
