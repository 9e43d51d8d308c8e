package dev.wavesmith.codegen.legalize.pointer;

import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.isa.opcode.Op.COPY;
import static dev.wavesmith.isa.opcode.Op.G_DEBUGTRAP;
import static dev.wavesmith.isa.opcode.Op.G_GET_FPENV;
import static dev.wavesmith.isa.opcode.Op.G_READCYCLECOUNTER;
import static dev.wavesmith.isa.opcode.Op.G_READSTEADYCOUNTER;
import static dev.wavesmith.isa.opcode.Op.G_READ_REGISTER;
import static dev.wavesmith.isa.opcode.Op.G_RESET_FPENV;
import static dev.wavesmith.isa.opcode.Op.G_RESET_FPMODE;
import static dev.wavesmith.isa.opcode.Op.G_SET_FPENV;
import static dev.wavesmith.isa.opcode.Op.G_TRAP;
import static dev.wavesmith.isa.opcode.Op.G_UBSANTRAP;
import static dev.wavesmith.isa.opcode.Op.G_WRITE_REGISTER;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.List;
import java.util.Set;

/** The rules for traps, clocks, named registers and the floating-point environment. */
public final class WaveState {
  private static final Set<String> NAMED_REGISTERS =
      Set.of(
          "m0", "exec", "exec_lo", "exec_hi", "flat_scratch", "flat_scratch_lo", "flat_scratch_hi");

  public static final List<RuleSet> RULES =
      List.of(
          RuleSet.of(G_TRAP).inOrder(lower(Traps::trap)),
          RuleSet.of(G_DEBUGTRAP).inOrder(lower(Traps::debugTrap)),
          RuleSet.of(G_UBSANTRAP, G_RESET_FPENV, G_RESET_FPMODE).inOrder(legal()),
          RuleSet.of(G_READCYCLECOUNTER, G_READSTEADYCOUNTER).inOrder(legal(S64)),
          RuleSet.of(G_GET_FPENV).inOrder(lower(WaveState::getEnvironment).on(S64)),
          RuleSet.of(G_SET_FPENV).inOrder(lower(WaveState::setEnvironment).on(S64)),
          RuleSet.of(G_READ_REGISTER)
              .inOrder(
                  lower(
                      (b, mi) ->
                          b.selected(
                              COPY,
                              Registers.def(mi.reg(0)),
                              Operand.register(named(b, mi, 1), 0)))),
          RuleSet.of(G_WRITE_REGISTER)
              .inOrder(
                  lower(
                      (b, mi) ->
                          b.selected(
                              COPY, Registers.def(named(b, mi, 0)), Builder.use(mi.reg(1))))));

  private WaveState() {}

  private static void getEnvironment(Builder b, MachineInstruction mi) {
    b.merge(mi.reg(0), get(b, modeField()), get(b, exceptionsField()));
  }

  private static VirtualRegister get(Builder b, int field) {
    return b.intrinsic(Amdgcn.S_GETREG, List.of(S32)).add(Operand.immediate(field)).reg(0);
  }

  private static void setEnvironment(Builder b, MachineInstruction mi) {
    List<VirtualRegister> halves = b.unmerge(S32, mi.reg(0));
    set(b, modeField(), halves.get(0));
    set(b, exceptionsField(), halves.get(1));
  }

  private static void set(Builder b, int field, VirtualRegister value) {
    b.intrinsic(Amdgcn.S_SETREG, List.of())
        .add(Operand.immediate((short) field))
        .add(Builder.use(value));
  }

  /** The register that a metadata operand names, which must be as wide as the other operand. */
  private static PhysicalRegister named(Builder b, MachineInstruction mi, int index) {
    Unsupported.unless(mi.operand(index).kind() == Operand.Kind.METADATA);
    List<Metadata> parts = mi.operand(index).metadata().operands();
    String name = parts.isEmpty() ? "" : parts.get(0).text();
    Unsupported.unless(
        NAMED_REGISTERS.contains(name)
            && (!name.startsWith("flat") || b.has(Feature.FLAT_ADDRESS_SPACE)));
    PhysicalRegister register = Registers.named(name.replace("scratch", "scr"));
    Unsupported.unless(register.bits() == mi.type(1 - index).bits());
    return register;
  }

  /** The low half of the environment, as s_getreg names it. */
  private static int modeField() {
    return HardwareRegister.pack(HardwareRegister.MODE, 0, 23);
  }

  /** Its high half. */
  private static int exceptionsField() {
    return HardwareRegister.pack(HardwareRegister.TRAP_STATUS, 0, 5);
  }
}
