package dev.wavesmith.machine.text;

import dev.wavesmith.ir.IrValue;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.Contents;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.FunctionTables;
import dev.wavesmith.machine.FunctionTables.DebugSubstitution;
import dev.wavesmith.machine.FunctionTables.EntryValue;
import dev.wavesmith.machine.FunctionTables.PooledConstant;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.List;

/** Fills a machine function from its YAML document, in the order that references need. */
final class FunctionReader {
  private final FunctionScope scope;
  private final MachineFunction function;
  private final YamlFields fields;

  FunctionReader(FunctionScope scope, YamlFields fields) {
    this.scope = scope;
    this.fields = fields;
    function = scope.function;
  }

  void read() {
    function.alignment = fields.alignment("alignment", true);
    registers();
    liveIns();
    constants();
    List<Span> nodes = new ArrayList<>();
    for (YamlNode node : fields.scalars("machineMetadataNodes")) {
      nodes.add(node.content);
    }
    scope.ir.define(nodes);
    YamlNode text = fields.scalar("body");
    BodyParser body = new BodyParser(scope, text == null ? fields.span() : text.content);
    body.readLabels();
    new FrameReader(scope).read(fields);
    jumpTables(fields.mapping("jumpTable"));
    body.readInstructions();
    new FunctionInfoReader(scope).read(fields.mapping("machineFunctionInfo"));
    scope.registers.requireAllDeclared();
    debugTables();
    properties();
    fields.refuse("callSites", "Call site info provided but not used");
    fields.refuse("calledGlobals", "calledGlobals is not supported");
    fields.refuse("prefetch-targets", "prefetch-targets is not supported");
    fields.finish();
    narrowImplicitVcc();
  }

  private void registers() {
    for (YamlFields entry : fields.mappings("registers")) {
      YamlNode id = entry.required("id");
      VirtualRegister register =
          scope.registers.declare(entry.number(id, false), id, entry.required("class"));
      YamlNode preferred = entry.filled("preferred-register");
      if (preferred != null) {
        if (register.registerClass() == null) {
          throw new InputError(
              preferred.span, "preferred register can only be set for normal vregs");
        }
        register.setHint(scope.register(preferred));
      }
      for (YamlNode flag : entry.scalars("flags")) {
        if (!flag.text().equals("WWM_REG")) {
          throw new InputError(flag.span, "use of undefined register flag '" + flag.text() + "'");
        }
        register.setWholeWave(true);
      }
      entry.finish();
    }
  }

  private void liveIns() {
    for (YamlFields entry : fields.mappings("liveins")) {
      PhysicalRegister register = scope.physical(entry.required("reg"));
      YamlNode copy = entry.filled("virtual-reg");
      VirtualRegister virtual = copy == null ? null : scope.register(copy).virtual();
      if (copy != null && virtual == null) {
        throw new InputError(copy.content, "expected a virtual register");
      }
      function.liveIns().add(new MachineFunction.LiveIn(register, virtual));
      entry.finish();
    }
    if (fields.has("calleeSavedRegisters")) {
      function.calleeSavedRegisters = scope.physical(fields.scalars("calleeSavedRegisters"));
    }
  }

  private void constants() {
    List<PooledConstant> pool = function.tables().constants;
    for (YamlFields entry : fields.mappings("constants")) {
      YamlNode id = entry.required("id");
      if (entry.flag("isTargetSpecific", false)) {
        throw new InputError(id.span, "Can't parse target-specific constant pool entries yet");
      }
      IrValue value = scope.ir.constant(entry.required("value").content);
      if (scope.constants.put(entry.number(id, false), pool.size()) != null) {
        throw new InputError(
            id.span, "redefinition of constant pool item '%const." + id.text() + "'");
      }
      pool.add(
          new PooledConstant(
              value,
              entry.has("alignment")
                  ? entry.alignment("alignment", true)
                  : value.type().alignment()));
      entry.finish();
    }
  }

  private void jumpTables(YamlFields table) {
    FunctionTables tables = function.tables();
    tables.jumpTableKind =
        table.choice(
            "kind",
            "block-address",
            "gp-rel64-block-address",
            "gp-rel32-block-address",
            "label-difference32",
            "label-difference64",
            "inline",
            "custom32");
    for (YamlFields entry : table.mappings("entries")) {
      YamlNode id = entry.required("id");
      if (scope.jumpTables.put(entry.number(id, false), tables.jumpTables.size()) != null) {
        throw new InputError(
            id.span, "redefinition of jump table entry '%jump-table." + id.text() + "'");
      }
      List<MachineBlock> targets = new ArrayList<>();
      for (YamlNode block : entry.scalars("blocks")) {
        targets.add(scope.block(block));
      }
      tables.jumpTables.add(targets);
      entry.finish();
    }
    table.finish();
  }

  private void debugTables() {
    for (YamlFields entry : fields.mappings("debugValueSubstitutions")) {
      function
          .tables()
          .debugSubstitutions
          .add(
              new DebugSubstitution(
                  entry.unsigned("srcinst", 0),
                  entry.unsigned("srcop", 0),
                  entry.unsigned("dstinst", 0),
                  entry.unsigned("dstop", 0),
                  entry.unsigned("subreg", 0)));
      entry.finish();
    }
    for (YamlFields entry : fields.mappings("entry_values")) {
      function
          .tables()
          .entryValues
          .add(
              new EntryValue(
                  scope.physical(entry.required("entry-value-register")),
                  scope.metadata(entry.required("debug-info-variable")),
                  scope.metadata(entry.required("debug-info-expression")),
                  scope.metadata(entry.required("debug-info-location"))));
      entry.finish();
    }
  }

  private void properties() {
    // Nothing has been removed yet, so the contents are exact.
    Contents contents = function.contents();
    boolean hasPhi = contents.mayHave(Op.PHI) || contents.mayHave(Op.G_PHI);
    boolean hasFakeUse = contents.mayHave(Op.FAKE_USE);
    for (FunctionProperty property : FunctionProperty.values()) {
      String key = property.mirName();
      function.set(
          property,
          switch (property) {
            case NO_PHIS -> claim(key, !hasPhi, "NoPhi, but contains at least one PHI");
            case SSA -> claim(key, isSsa(), "IsSSA, but is not valid SSA");
            case NO_VIRTUAL_REGISTERS ->
                claim(
                    key,
                    function.virtualRegisters().isEmpty(),
                    "NoVRegs, but contains virtual registers");
            case HAS_FAKE_USES -> fields.flag(key, hasFakeUse);
            default -> fields.flag(key, false);
          });
    }
    if (hasFakeUse && !function.has(FunctionProperty.HAS_FAKE_USES)) {
      throw falseClaim("hasFakeUses=false, but contains fake uses");
    }
  }

  /** A property that the text may give up, but may claim only if it holds. */
  private boolean claim(String key, boolean holds, String contradiction) {
    boolean claimed = fields.flag(key, holds);
    if (claimed && !holds) {
      throw falseClaim(contradiction);
    }
    return claimed;
  }

  private InputError falseClaim(String contradiction) {
    return new InputError(
        function.span, function.name() + " has explicit property " + contradiction);
  }

  private boolean isSsa() {
    for (VirtualRegister register : function.virtualRegisters()) {
      Operand def = register.uniqueDef();
      if (def == null ? register.isDefined() : def.subregister() != null) {
        return false;
      }
    }
    return true;
  }

  /** Wave32 code may say {@code implicit $vcc} for the half that it uses, except in bundles. */
  private void narrowImplicitVcc() {
    if (!function.target().isWave32()) {
      return;
    }
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.nextOutsideBundle()) {
        for (int i = at.explicitOperandCount(); i < at.operandCount(); i++) {
          if (at.operand(i).physical() == PhysicalRegister.VCC && !at.isInlineAssembly()) {
            at.operand(i).setRegister(PhysicalRegister.VCC_LO);
          }
        }
      }
    }
  }
}
