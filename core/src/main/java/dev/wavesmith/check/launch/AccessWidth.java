package dev.wavesmith.check.launch;

import dev.wavesmith.machine.MachineInstruction;

/** Reads the width of a load or a store from the name of its operation. */
final class AccessWidth {
  private AccessWidth() {}

  /** The bytes of one element, as in S_LOAD_DWORDX4, SCRATCH_LOAD_UBYTE or DS_READ2_B64. */
  static int of(MachineInstruction access) {
    for (String word : access.opcode().operation().split("_", -1)) {
      if (word.startsWith("DWORDX")) {
        return Integer.BYTES * Integer.parseInt(word.substring("DWORDX".length()));
      } else if (word.endsWith("BYTE")) {
        return Byte.BYTES;
      } else if (word.endsWith("SHORT")) {
        return Short.BYTES;
      } else if (word.length() > 1
          && "BUIF".indexOf(word.charAt(0)) >= 0
          && word.chars().skip(1).allMatch(Character::isDigit)) {
        return Math.max(1, Integer.parseInt(word.substring(1)) / Byte.SIZE);
      }
    }
    return Integer.BYTES;
  }
}
