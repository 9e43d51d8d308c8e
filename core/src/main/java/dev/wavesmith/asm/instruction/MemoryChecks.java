package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Exports;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.MemoryOffsets;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.RegisterNames;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;

/** The rules of the memory instructions that their slots do not state. */
final class MemoryChecks {
  /** LLVM takes this many bits of a buffer's offset, though the field has only 12. */
  private static final int WIDEST_UNSIGNED_OFFSET = 16;

  private MemoryChecks() {}

  static void check(BoundInstruction bound) {
    Form form = bound.form();
    Instruction instruction = bound.instruction;
    if (form.format == Format.EXP) {
      checkExport(bound);
      Exports.pack(instruction);
      return;
    } else if (form.has(Role.VADDR0)) {
      ImageChecks.check(bound);
    }
    if (instruction.get(Role.OFFSET) != 0) {
      checkOffset(bound, instruction.get(Role.OFFSET));
    }
    if (instruction.get(Role.CPOL) != 0 || form.is(Property.RETURNS)) {
      CachePolicyChecks.check(bound);
    }
    if (form.is(Property.LOOSE_REGISTERS)) {
      checkRegisters(bound);
    }
    if (form.format == Format.DS) {
      checkShare(bound);
    } else if (form.format == Format.SMEM) {
      checkScalarNumber(bound);
    } else if (form.is(Property.STORE_WITH_STATUS)) {
      throw bound.error(
          Role.TFE,
          "TFE modifier has no meaning for store instructions",
          "a store returns no status; leave tfe out");
    }
  }

  private static void checkOffset(BoundInstruction bound, long offset) {
    Form form = bound.form();
    Target target = bound.target;
    int bits = MemoryOffsets.bits(form);
    boolean hasSignBit = MemoryOffsets.hasSignBit(form, target);
    if (form.format == Format.FLAT && !target.has(Feature.FLAT_INST_OFFSETS)) {
      throw bound.error(
          Role.OFFSET,
          "flat offset modifier is not supported on this GPU",
          "add the offset to the address");
    } else if (form.format == Format.SMEM && target.has(Feature.SMRD_ENCODING)) {
      return; // The size of the offset chose the form.
    } else if (hasSignBit && !form.is(Property.THROUGH_BUFFER)) {
      long least = -1L << (bits - 1);
      if (offset < least || offset > ~least) {
        // For a prefetch without a base, LLVM points at the length.
        Role place = form.format == Format.SMEM && !form.has(Role.SBASE) ? Role.SDATA : Role.OFFSET;
        throw bound.error(
            place, "expected a " + bits + "-bit signed offset", rangeHint(least, ~least));
      }
      return;
    }
    int unsignedBits = hasSignBit || form.format == Format.FLAT ? bits - 1 : bits;
    if (offset >>> unsignedBits != 0) {
      rejectUnsignedOffset(bound, offset, unsignedBits);
    }
  }

  private static void rejectUnsignedOffset(BoundInstruction bound, long offset, int bits) {
    Form form = bound.form();
    long most = (1L << bits) - 1;
    boolean isBuffer = form.is(Property.THROUGH_BUFFER);
    boolean isShortField = isBuffer && bits < WIDEST_UNSIGNED_OFFSET;
    if (isShortField && offset >>> WIDEST_UNSIGNED_OFFSET == 0) {
      bound.parser.reportPitfall(
          bound.at(Role.OFFSET),
          "the offset does not fit its "
              + bits
              + "-bit field, and would be encoded as "
              + (offset & most),
          "use 0 to " + most + ", and put the rest into the scalar offset");
      return;
    }
    String kind =
        isBuffer && bound.target.has(Feature.SIGNED_VECTOR_OFFSETS) ? " for buffer ops" : "";
    int named = isShortField ? WIDEST_UNSIGNED_OFFSET : bits;
    throw bound.error(
        Role.OFFSET, "expected a " + named + "-bit unsigned offset" + kind, rangeHint(0, most));
  }

  private static String rangeHint(long least, long most) {
    return "use " + least + " to " + most + ", and add the rest to the address";
  }

  private static void checkRegisters(BoundInstruction bound) {
    Form form = bound.form();
    for (int i = 0; i < form.slotCount(); i++) {
      int register = bound.instruction.register(form.slot(i).role);
      if (Register.file(register) == Register.AGPR && !bound.target.has(Feature.GFX90A_INSTS)) {
        throw bound.parser.lexer.error(
            bound.start(),
            "invalid register class: agpr loads and stores not supported on this GPU",
            "move the data through a VGPR");
      } else if (!Slot.isAligned(register, bound.target)) {
        throw bound.parser.lexer.error(
            bound.start(),
            "invalid register class: vgpr tuples must be 64 bit aligned",
            RegisterNames.of(register)
                + " must start at an even register on "
                + bound.target.gpu().llvmName());
      }
    }
  }

  private static void checkShare(BoundInstruction bound) {
    Instruction instruction = bound.instruction;
    if (bound.form().is(Property.EVEN_DATA)
        && Register.index(instruction.register(Role.DATA0)) % 2 != 0) {
      throw bound.error(
          Role.DATA0,
          "vgpr must be even aligned",
          "a wave sync operation takes its data from an even register on this GPU");
    } else if (instruction.get(Role.GDS) != 0 && !bound.target.has(Feature.GDS)) {
      throw bound.error(
          Role.GDS,
          "gds modifier is not supported on this GPU",
          "this GPU has no global data share");
    }
  }

  private static void checkScalarNumber(BoundInstruction bound) {
    Slot slot = bound.form().slot(Role.SDATA);
    if (slot != null && slot.syntax == Syntax.SMEM_NUMBER) {
      long most = bound.form().encodedBits(Role.SDATA);
      if ((bound.instruction.get(Role.SDATA) & ~most) != 0) {
        bound.parser.reportPitfall(
            bound.at(Role.SDATA), "the value does not fit its field", "use 0 to " + most);
      }
    }
  }

  /** A compressed export encodes only the first source of each pair. */
  private static void checkExport(BoundInstruction bound) {
    Instruction instruction = bound.instruction;
    for (int i = 1; i < Exports.SOURCES && instruction.get(Role.COMPR) != 0; i += 2) {
      int register = instruction.register(Exports.source(i));
      if (register != Register.NONE && register != instruction.register(Exports.source(i - 1))) {
        bound.parser.reportPitfall(
            bound.at(Exports.source(i)),
            "a compressed export does not read this register",
            "name each register twice, as in 'v0, v0, v1, v1'");
      }
    }
  }
}
