package dev.wavesmith.machine.text;

import dev.wavesmith.ir.MetadataSlots;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.FunctionTables.DebugSubstitution;
import dev.wavesmith.machine.FunctionTables.EntryValue;
import dev.wavesmith.machine.FunctionTables.PooledConstant;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Prints the fields of a function's document, up to the key of its body. */
final class HeaderPrinter {
  private final MachineFunction function;
  private final MetadataSlots slots;
  private final YamlWriter yaml;

  HeaderPrinter(MachineFunction function, MetadataSlots slots, YamlWriter yaml) {
    this.function = function;
    this.slots = slots;
    this.yaml = yaml;
  }

  /** Prints up to the virtual registers, for which the body need not be known. */
  void printStart() {
    yaml.string("name", function.name());
    yaml.number("alignment", function.alignment);
    for (FunctionProperty property : FunctionProperty.values()) {
      boolean holds = function.has(property);
      boolean hasNoDefault =
          switch (property) {
            case NO_PHIS, SSA, NO_VIRTUAL_REGISTERS, HAS_FAKE_USES -> true;
            default -> false;
          };
      yaml.flag(property.mirName(), holds, hasNoDefault && !holds);
    }
    registers();
  }

  /** Prints the rest, once the body has found the metadata that it must define. */
  void printRest() {
    liveIns();
    new FramePrinter(function.frame(), slots, yaml).print();
    debugTables();
    constants();
    new FunctionInfoPrinter(function, yaml).print();
    jumpTables();
    yaml.blockSequence("machineMetadataNodes", slots.definitions());
    yaml.raw("body", " |");
  }

  static String spell(@Nullable PhysicalRegister register) {
    return register == null ? "" : "$" + register.name();
  }

  static List<String> spell(List<PhysicalRegister> registers) {
    List<String> names = new ArrayList<>();
    for (PhysicalRegister register : registers) {
      names.add(spell(register));
    }
    return names;
  }

  private void registers() {
    yaml.begin("registers");
    // Most entries differ from the one before only in their id, and copy the rest from it.
    String repeatableClass = null;
    int idWidth = 0;
    int restStart = 0;
    int restEnd = 0;
    for (VirtualRegister register : function.virtualRegisters()) {
      if (register.name().isEmpty()) {
        int start = yaml.position();
        yaml.beginFlowItem();
        yaml.number("id", register.number());
        String classOrBank = OperandPrinter.classOrBank(register, function.spellings());
        boolean isPlain = register.hint() == null && !register.isWholeWave();
        if (isPlain && classOrBank.equals(repeatableClass) && yaml.position() - start == idWidth) {
          yaml.endFlowAs(restStart, restEnd);
          continue;
        }
        repeatableClass = isPlain ? classOrBank : null;
        restStart = yaml.position();
        idWidth = restStart - start;
        finishRegister(register, classOrBank);
        restEnd = yaml.position();
      }
    }
    yaml.end("[]");
  }

  private void finishRegister(VirtualRegister register, String classOrBank) {
    Operand hint = register.hint();
    yaml.raw("class", classOrBank);
    yaml.string(
        "preferred-register",
        hint == null ? "" : hint.virtual() != null ? hint.toString() : spell(hint.physical()),
        "");
    if (register.isWholeWave() || !yaml.omitsDefaults()) {
      yaml.flowSequence("flags", register.isWholeWave() ? List.of("WWM_REG") : List.of());
    }
    yaml.endFlow();
  }

  private void liveIns() {
    yaml.begin("liveins");
    for (MachineFunction.LiveIn liveIn : function.liveIns()) {
      yaml.beginFlowItem();
      yaml.string("reg", spell(liveIn.register()));
      yaml.string("virtual-reg", Objects.toString(liveIn.copy(), ""), "");
      yaml.endFlow();
    }
    yaml.end("[]");
    if (function.calleeSavedRegisters != null) {
      yaml.flowSequence("calleeSavedRegisters", spell(function.calleeSavedRegisters));
    }
  }

  private void debugTables() {
    yaml.begin("entry_values");
    for (EntryValue value : function.tables().entryValues) {
      yaml.beginFlowItem();
      yaml.string("entry-value-register", spell(value.register()));
      yaml.string("debug-info-variable", slots.reference(value.variable()));
      yaml.string("debug-info-expression", slots.reference(value.expression()));
      yaml.string("debug-info-location", slots.reference(value.location()));
      yaml.endFlow();
    }
    yaml.end("[]");
    yaml.begin("callSites");
    yaml.end("[]");
    yaml.begin("debugValueSubstitutions");
    for (DebugSubstitution substitution : function.tables().debugSubstitutions) {
      yaml.beginFlowItem();
      yaml.number("srcinst", substitution.fromInstruction());
      yaml.number("srcop", substitution.fromOperand());
      yaml.number("dstinst", substitution.toInstruction());
      yaml.number("dstop", substitution.toOperand());
      yaml.number("subreg", substitution.subregister());
      yaml.endFlow();
    }
    yaml.end("[]");
  }

  private void constants() {
    yaml.begin("constants");
    int id = 0;
    for (PooledConstant constant : function.tables().constants) {
      yaml.beginItem();
      yaml.number("id", id++);
      yaml.string("value", constant.value().type() + " " + constant.value());
      yaml.number("alignment", constant.alignment());
      yaml.flag("isTargetSpecific", false, false);
      yaml.endItem();
    }
    yaml.end("[]");
  }

  private void jumpTables() {
    if (function.tables().jumpTables.isEmpty()) {
      return;
    }
    yaml.begin("jumpTable");
    yaml.raw("kind", function.tables().jumpTableKind);
    yaml.begin("entries");
    int id = 0;
    for (List<MachineBlock> targets : function.tables().jumpTables) {
      List<String> names = new ArrayList<>();
      for (MachineBlock target : targets) {
        names.add(target.toString());
      }
      yaml.beginItem();
      yaml.number("id", id++);
      yaml.flowSequence("blocks", names);
      yaml.endItem();
    }
    yaml.end("[]");
    yaml.end("");
  }
}
