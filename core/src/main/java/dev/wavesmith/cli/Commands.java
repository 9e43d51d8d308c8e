package dev.wavesmith.cli;

import dev.wavesmith.tool.Tool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list of commands. Only the class of the one that runs is loaded. */
final class Commands {
  static final List<String> NATIVE = List.of("asm", "disasm", "check", "fix", "info", "test");
  static final List<String> DROP_INS = List.of("llvm-mc", "llc", "llvm-objdump", "FileCheck");

  private Commands() {}

  static @Nullable Tool named(String name) {
    return switch (name) {
      case "asm" -> new AsmCommand();

      case "disasm" -> new DisasmCommand();

      case "test" -> new TestCommand();

      case "llvm-mc" -> new LlvmMcCommand();

      case "llc" -> new LlcCommand();

      case "llvm-objdump" -> new ObjdumpCommand();

      case "FileCheck" -> new FileCheckCommand();

      default -> null;
    };
  }
}
