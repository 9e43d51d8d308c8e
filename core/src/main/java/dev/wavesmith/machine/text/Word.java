package dev.wavesmith.machine.text;

import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.Operand;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** One spelling that the lexer has met, with what it has been found to name. */
final class Word {
  final String text;
  final byte[] bytes;
  final int hash;
  @Nullable Word nextInBucket;
  @Nullable Opcode opcode;
  @Nullable PhysicalRegister register;
  @Nullable LowLevelType type;

  /** The {@link Operand} flags that the word stands for before a register, or 0. */
  final int registerFlags;

  Word(byte[] bytes, int hash) {
    this.bytes = bytes;
    this.hash = hash;
    text = new String(bytes, StandardCharsets.ISO_8859_1);
    registerFlags =
        switch (text) {
          case "implicit" -> Operand.IMPLICIT;
          case "implicit-def" -> Operand.IMPLICIT | Operand.DEF;
          case "def" -> Operand.DEF;
          case "dead" -> Operand.DEAD;
          case "killed" -> Operand.KILL;
          case "undef" -> Operand.UNDEF;
          case "internal" -> Operand.INTERNAL;
          case "early-clobber" -> Operand.EARLY_CLOBBER;
          case "debug-use" -> Operand.DEBUG;
          case "renamable" -> Operand.RENAMABLE;
          default -> 0;
        };
  }
}
