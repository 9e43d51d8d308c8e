package dev.wavesmith.tables;

import static dev.wavesmith.tables.Family.GFX10;
import static dev.wavesmith.tables.Family.GFX11;
import static dev.wavesmith.tables.Family.GFX1250;
import static dev.wavesmith.tables.Family.GFX940;

import dev.wavesmith.tables.MemoryRules.DataFile;
import java.util.ArrayList;
import java.util.List;

/** The forms of a flat, global or scratch operation: one for each way to give the address. */
final class FlatRules {
  /** The formats, in the order of their codes. */
  private static final List<String> SEGMENTS = List.of("FLAT", "SCRATCH", "GLOBAL");

  /** The code of exec_hi, which stands for no scalar base where null does not. */
  private static final int NO_BASE = 0x7f;

  private enum Address {
    VECTOR("", true, false),
    /** A scalar base and a 32-bit vector offset. */
    BASE_AND_OFFSET("saddr", true, true),
    SCRATCH_BASE("saddr", false, true),
    SCRATCH_BOTH("svs", true, true),
    SCRATCH_NEITHER("st", false, false);

    final String tag;
    final boolean hasVector;
    final boolean hasScalar;

    Address(String tag, boolean hasVector, boolean hasScalar) {
      this.tag = tag;
      this.hasVector = hasVector;
      this.hasScalar = hasScalar;
    }
  }

  private FlatRules() {}

  static void expand(Operation operation, FormTable table) {
    List<OperandSpec> sources = operation.sources();
    if (operation.results().isEmpty()
        && sources.stream().noneMatch(source -> source.allows("vgpr"))) {
      addControl(operation, table);
      return;
    }
    for (boolean returns : operation.has("atomic") ? List.of(false, true) : List.of(true)) {
      List<OperandSpec> operands = new ArrayList<>(returns ? operation.results() : List.of());
      operands.addAll(sources);
      if (returns && operation.has("never-returns")) {
        continue;
      }
      for (Address address : addresses(operation)) {
        for (DataFile file : DataFile.choices(operation, operands)) {
          FormBuilder form = start(operation, table);

          form.tagged(
              MemoryRules.tag(
                  address.tag, operation.has("atomic") && returns ? "rtn" : "", file.tag()));
          addRegisters(form, operands, address, file);
          addBase(form, address);
          addModifiers(form);
          MemoryRules.dropScc(form);
          if (operation.has("atomic")) {
            MemoryRules.atomic(form, returns);
          }
        }
      }
    }
  }

  private static FormBuilder start(Operation operation, FormTable table) {
    return table.add(operation, "FLAT").pin("segment", SEGMENTS.indexOf(operation.format()));
  }

  /** An operation with no vector operand: it works on the caches or the tensor unit. */
  private static void addControl(Operation operation, FormTable table) {
    FormBuilder form = start(operation, table);
    if (operation.sources().isEmpty()) {
      form.pin("saddr", MemoryRules.nullCode(operation));
    } else {
      form.operand("saddr", operation.sources().get(0)).operand("offset", "flat_offset");
    }
    form.modifier("cpol");
  }

  private static List<Address> addresses(Operation operation) {
    Family family = operation.family();
    if (!isScratch(operation)) {
      boolean hasBase = operation.format().equals("GLOBAL") || family == GFX1250;
      return hasBase ? List.of(Address.VECTOR, Address.BASE_AND_OFFSET) : List.of(Address.VECTOR);
    }
    List<Address> addresses = new ArrayList<>(List.of(Address.VECTOR, Address.SCRATCH_BASE));
    if (family.isAtLeast(GFX940)) {
      addresses.add(Address.SCRATCH_NEITHER);
    }
    if (family == GFX940 || family.isAtLeast(GFX11)) {
      addresses.add(Address.SCRATCH_BOTH);
    }
    return addresses;
  }

  private static void addRegisters(
      FormBuilder form, List<OperandSpec> operands, Address address, DataFile file) {
    for (OperandSpec operand : operands) {
      String role = operand.roleOr("vdst");
      if (!role.equals("vaddr")) {
        file.add(form, role, operand);
      } else if (address.hasVector) {
        form.operand(role, address.hasScalar ? operand.withDwords(1) : operand);
      } else {
        form.word("off");
      }
      if (role.equals("vdata") && !form.operation.has("atomic")) {
        form.is("stores");
      }
    }
    if (isScratch(form.operation)) {
      form.pin("has_vaddr", address.hasVector ? 1 : 0);
    }
  }

  private static void addBase(FormBuilder form, Address address) {
    Operation operation = form.operation;
    Family family = operation.family();
    if (address.hasScalar) {
      boolean anyBase =
          operation.flag("any-base", operation.format().equals("FLAT") && operation.has("atomic"));
      form.operand(
          "saddr", isScratch(operation) ? "s!exec_hi:b32" : anyBase ? "s:b64" : "s!exec!null:b64");
    } else if (operation.format().equals("FLAT")) {
      form.pin("saddr", family.isAtLeast(GFX10) ? MemoryRules.nullCode(operation) : 0);
    } else if (family == GFX10 && address == Address.SCRATCH_NEITHER) {
      form.word("off").pin("saddr", NO_BASE);
      if (!operation.has("to-lds")) {
        form.needs("gfx10-3-insts");
      }
    } else {
      form.word("off")
          .pin("saddr", family.isAtLeast(GFX10) ? MemoryRules.nullCode(operation) : NO_BASE);
    }
  }

  private static void addModifiers(FormBuilder form) {
    form.operand("offset", "flat_offset").modifier("cpol");
    // gfx940 gave these loads opcodes of their own.
    if (form.operation.has("to-lds") && form.operation.family() != GFX940) {
      form.word("lds").pin("lds", 1);
    }
  }

  private static boolean isScratch(Operation operation) {
    return operation.format().equals("SCRATCH");
  }
}
