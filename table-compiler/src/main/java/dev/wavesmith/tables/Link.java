package dev.wavesmith.tables;

import dev.wavesmith.tables.mir.MirOpcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a rule says of a form and a MIR opcode: that the opcode is emitted as the form, or that the
 * form is lifted to the opcode.
 *
 * @param second the other half, if the opcode is a dual-issue pair
 */
record Link(Way way, MirOpcode opcode, FormBuilder form, @Nullable FormBuilder second) {
  enum Way {
    EMIT,
    LIFT
  }

  /** Where an operand of the opcode goes. The role is {@code none} if it is not encoded. */
  record Place(String role, boolean inSecond) {}

  /**
   * Operands that only a compiler reads, or that repeat another operand or the source modifiers.
   */
  private static final Set<String> NOT_ENCODED =
      Set.of(
          "old swz op_sel op_sel_hi neg_lo neg_hi addr_in sdst_in vdata_in vdst_in vdst1 src0_out src_tied_def ray_origin_out ray_dir_out"
              .split(" "));

  Family family() {
    return form.operation.family();
  }

  /** The place of each operand of the opcode. */
  List<Place> places() {
    List<String> names =
        opcode.operands().stream()
            .map(text -> text.substring(0, Math.max(0, text.indexOf('='))))
            .toList();
    List<Place> places = new ArrayList<>();
    for (String name : names) {
      if (second == null) {
        places.add(
            new Place(
                name.isEmpty() ? unnamed(places.size(), names.size()) : role(name, names), false));
      } else {
        boolean inSecond =
            name.contains("_y")
                || name.equals("bitop3")
                || (name.equals("imm") && second.has("imm"));
        places.add(new Place(name.replace("_x", "").replace("_y", ""), inSecond));
      }
    }
    return places;
  }

  /** Most operands have the name of their role. */
  private String role(String name, List<String> names) {
    return switch (name) {
      case "sdst" -> form.has("sdst") ? name : form.has("sdata") ? "sdata" : "vdst";
      case "vaddr" -> form.has("vaddr") ? name : "vaddr0";
      // A sparse product's third field holds its index; it adds to its result.
      case "idx" -> "src2";
      case "src2" -> names.contains("idx") ? "none" : name;
      case "attr", "attr_chan" -> "attribute";
      case "byte_sel" -> form.has("src_byte_sel") ? "src_byte_sel" : name;
      case "fi" -> "swap_fi";
      case "bound_ctrl" -> form.has("swap_bound_ctrl") ? "swap_bound_ctrl" : name;
      case "wait_vsrc" -> "wait_vm_vsrc";
      case "tgt" -> "target";
      case "en" -> "enable";
      default -> NOT_ENCODED.contains(name) ? "none" : name;
    };
  }

  /** The old interpolations, whose operands have no names, end in source, attribute and channel. */
  private static String unnamed(int index, int count) {
    int fromEnd = count - index;
    return index == 0 ? "vdst" : fromEnd <= 2 ? "attribute" : fromEnd == 3 ? "src0" : "none";
  }
}
