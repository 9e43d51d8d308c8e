package dev.wavesmith.machine.text;

import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the intrinsic that a name stands for, which may carry type suffixes as it does in IR. */
final class IntrinsicNames {
  private static final String AMDGPU = "llvm.amdgcn.";
  private static final Set<String> AMDGPU_NAMES =
      new HashSet<>(
          List.of(new String(IntrinsicData.bytes(), StandardCharsets.US_ASCII).split(" ")));

  private IntrinsicNames() {}

  /** The name without type suffixes, or null if it is no intrinsic's. */
  static @Nullable String resolve(String written) {
    boolean isListed = written.startsWith(AMDGPU);
    String name = written;
    while (!isListed
        || !AMDGPU_NAMES.contains(name.substring(Math.min(name.length(), AMDGPU.length())))) {
      int dot = name.lastIndexOf('.');
      if (dot < 0 || !isTypeSuffix(name.substring(dot + 1))) {
        return !isListed && name.startsWith("llvm.") ? name : null;
      }
      name = name.substring(0, dot);
    }
    return name;
  }

  /** Whether a word is a mangled type, such as {@code i32}, {@code v4f16} or {@code sl_i32i1s}. */
  private static boolean isTypeSuffix(String word) {
    boolean startsAsType =
        word.length() > 1
            && "ifpva".indexOf(word.charAt(0)) >= 0
            && Character.isDigit(word.charAt(1));
    return startsAsType || word.equals("bf16") || word.startsWith("sl_");
  }
}
