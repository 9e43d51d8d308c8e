package dev.wavesmith.rules;

import org.jspecify.annotations.Nullable;

/**
 * A place where a rule is stated, so that a reader can look it up.
 *
 * @param link where it is on the web; null for a manual, since AMD moves those
 */
public record Reference(String title, @Nullable String link) {
  private static final String LLVM_PROJECT = "https://github.com/llvm/llvm-project/";

  /** What {@code llc} 22 does. */
  public static final Reference LLVM_22 =
      new Reference("LLVM 22", LLVM_PROJECT + "tree/release/22.x/llvm/lib/Target/AMDGPU");

  /** The list of hardware bugs of Mesa's shader compiler, and what that compiler does. */
  public static final Reference MESA_ACO =
      new Reference(
          "Mesa ACO", "https://gitlab.freedesktop.org/mesa/mesa/-/tree/main/src/amd/compiler");

  /** A part of one of AMD's instruction set manuals, such as {@code CDNA3} and {@code table 11}. */
  public static Reference manual(String architecture, String part) {
    return new Reference(architecture + " manual, " + part, null);
  }

  public static Reference llvmPullRequest(int number) {
    return new Reference("LLVM pull request " + number, LLVM_PROJECT + "pull/" + number);
  }

  public static Reference llvmIssue(int number) {
    return new Reference("LLVM issue " + number, LLVM_PROJECT + "issues/" + number);
  }

  /** A pull request of another project on GitHub. */
  public static Reference pullRequest(String repository, int number) {
    return new Reference(
        repository + " pull request " + number,
        "https://github.com/" + repository + "/pull/" + number);
  }

  /** An issue of another project on GitHub, such as {@code ROCm/aiter}. */
  public static Reference issue(String repository, int number) {
    return new Reference(
        repository + " issue " + number, "https://github.com/" + repository + "/issues/" + number);
  }
}
