package dev.wavesmith.info;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;

/** The ids on the page of one function's parts. They hold no text of the user's. */
record Anchors(int function) {
  String ofFunction() {
    return "f" + function;
  }

  String of(MachineBlock block) {
    return ofFunction() + "b" + block.number();
  }

  String of(MachineInstruction instruction) {
    return ofFunction() + "i" + instruction.id();
  }

  static String nameOf(MachineBlock block) {
    return "B" + block.number();
  }
}
