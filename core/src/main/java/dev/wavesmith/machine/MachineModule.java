package dev.wavesmith.machine;

import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.isa.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;

/** The machine functions of one input, with the IR that declares them. */
public final class MachineModule {
  private final String name;
  private final IrModule ir;
  private final Target target;
  private final List<MachineFunction> functions = new ArrayList<>();

  /** An empty module, named after its input. */
  public MachineModule(String name, IrModule ir, Target target) {
    this.name = name;
    this.ir = ir;
    this.target = target;
  }

  public String name() {
    return name;
  }

  public IrModule ir() {
    return ir;
  }

  /** The target of functions whose attributes say nothing else. */
  public Target target() {
    return target;
  }

  /** A read-only view of the functions. */
  public List<MachineFunction> functions() {
    return Collections.unmodifiableList(functions);
  }

  /** Puts the functions in the order of their definitions in the IR. */
  public void orderAsIr() {
    IdentityHashMap<GlobalValue, MachineFunction> byDeclaration = new IdentityHashMap<>();
    for (MachineFunction function : functions) {
      byDeclaration.put(function.ir(), function);
    }
    functions.clear();
    for (GlobalValue global : ir.globals()) {
      MachineFunction function = byDeclaration.get(global);
      if (function != null) {
        functions.add(function);
      }
    }
  }

  /** Adds a function without blocks. */
  public MachineFunction newFunction(IrFunction declaration, Target functionTarget) {
    MachineFunction function = new MachineFunction(this, declaration, functionTarget);
    functions.add(function);
    return function;
  }
}
