package dev.wavesmith.rules.wait;

import static dev.wavesmith.rules.Reference.LLVM_22;
import static dev.wavesmith.rules.Reference.MESA_ACO;
import static dev.wavesmith.rules.Reference.llvmPullRequest;
import static dev.wavesmith.rules.Reference.manual;

import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;

/** The reasons to wait for a counter. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
public enum WaitRule {
  READ_IN_FLIGHT(
      "read-in-flight",
      Standing.NEEDED,
      "A register is read before the instruction that writes it has finished.",
      manual("CDNA3", "section 4.4"),
      manual("RDNA4", "section 5.7.1")),
  OVERWRITE_IN_FLIGHT(
      "overwrite-in-flight",
      Standing.NEEDED,
      "A register is written while an earlier result is on its way and may land on top of it.",
      manual("RDNA4", "section 5.7.1"),
      LLVM_22),
  OVERWRITE_IN_ORDER(
      "overwrite-in-order",
      Standing.CAUTIOUS,
      "A load writes a register that an earlier load is still to write. They return in order.",
      LLVM_22),
  OVERWRITE_SOURCE(
      "overwrite-source",
      Standing.NEEDED,
      "A register is written before an export, a GDS access or a store has read it.",
      manual("RDNA4", "section 5.7.1.5"),
      LLVM_22,
      llvmPullRequest(203292)),
  OVERWRITE_VALU_SOURCE(
      "overwrite-valu-source",
      Standing.MISSED_BY_LLVM,
      "In expert mode, a load writes a register that an earlier VALU has yet to read.",
      llvmPullRequest(201619)),
  SKIPPED_VALU_COUNT(
      "skipped-valu-count",
      Standing.REPORTED,
      "In expert mode, a wait counts on VALUs that are skipped if EXEC is zero.",
      manual("RDNA4", "section 3.2.2.1"),
      Reference.pullRequest("ROCm/rocm-libraries", 7844)),
  READ_BESIDE_PARAMETER_LOAD(
      "read-beside-parameter-load",
      Standing.CAUTIOUS,
      "A register that an export holds is read while a parameter load shares the counter.",
      LLVM_22),
  FLAT_MAY_BE_LDS(
      "flat-may-be-lds",
      Standing.DEPENDS_ON_ADDRESS,
      "The result of a flat load is touched with no wait for LDS, where its address may point.",
      manual("CDNA3", "section 10.2.2"),
      manual("RDNA4", "section 5.7.1.3")),
  PREFETCH_ADDRESS(
      "prefetch-address",
      Standing.DEPENDS_ON_ADDRESS,
      "A vector prefetch may read another address than was meant. It changes no data.",
      manual("CDNA5", "section 10.5"),
      LLVM_22),
  OVERWRITE_REPLAY_SOURCE(
      "overwrite-replay-source",
      Standing.NEEDED,
      "A source of a memory instruction is written while a page fault may still replay it.",
      LLVM_22,
      llvmPullRequest(198823)),
  ATOMIC_IN_REPLAY(
      "atomic-in-replay",
      Standing.NEEDED,
      "An atomic follows an access whose page fault would replay both, so it may happen twice.",
      llvmPullRequest(168852),
      llvmPullRequest(177620)),
  TRANSLATION_IN_FLIGHT(
      "translation-in-flight",
      Standing.MISSED_BY_LLVM,
      "A scalar prefetch or a sleep without end starts before all addresses are translated.",
      manual("CDNA5", "section 8.5.1"),
      manual("CDNA5", "table 15")),
  EXEC_BEFORE_EXPORT(
      "exec-before-export",
      Standing.NEEDED,
      "EXEC is written before an export or a GDS access, which reads it late, has finished.",
      manual("RDNA4", "section 5.7.1.5")),
  VCCZ_DURING_SCALAR_LOAD(
      "vccz-during-scalar-load",
      Standing.NEEDED,
      "A branch reads VCCZ while a scalar load, which corrupts it on GFX6 and GFX7, is in flight.",
      LLVM_22),
  WRITE_BACK_DURING_STORE(
      "write-back-during-store",
      Standing.MISSED_BY_LLVM,
      "The scalar cache is written back while a scalar store may still be on its way there.",
      MESA_ACO),
  LOAD_DURING_INVALIDATE(
      "load-during-invalidate",
      Standing.DEPENDS_ON_ADDRESS,
      "A scalar load may overtake the invalidation of its cache, and read an old value.",
      manual("RDNA2", "section 7.4"),
      manual("RDNA4", "section 8.2")),
  FREE_DURING_STORE(
      "free-during-store",
      Standing.MISSED_BY_LLVM,
      "A message gives the wave's scratch memory away while a store to it is in flight.",
      manual("RDNA4", "section 5.4"),
      llvmPullRequest(178401)),
  CALLEE_ENTRY(
      "callee-entry",
      Standing.NEEDED,
      "A function starts to work while its caller may still be loading the arguments.",
      LLVM_22),
  RETURN_IN_FLIGHT(
      "return-in-flight",
      Standing.NEEDED,
      "A function returns while a register is in flight, which its caller does not expect.",
      LLVM_22),
  RETURN_WHILE_BUSY(
      "return-while-busy",
      Standing.CAUTIOUS,
      "A function returns before an operation without a result has finished.",
      LLVM_22),
  LDS_IN_FLIGHT(
      "lds-in-flight",
      Standing.DEPENDS_ON_ADDRESS,
      "A transfer between memory and LDS overlaps with an access, likely to the same place.",
      manual("CDNA5", "section 10.8"),
      LLVM_22),
  LDS_AFTER_DMA(
      "lds-after-dma",
      Standing.CAUTIOUS,
      "LDS is accessed while a transfer to or from it, perhaps at the same place, is in flight.",
      LLVM_22),
  LDS_AFTER_UNSCOPED_DMA(
      "lds-after-unscoped-dma",
      Standing.MISSED_BY_LLVM,
      "An access with alias information follows a load into LDS that has none.",
      llvmPullRequest(170660)),
  LDS_WRITE_AT_BARRIER(
      "lds-write-at-barrier",
      Standing.DEPENDS_ON_ADDRESS,
      "A wave reaches a barrier while its write to LDS is in flight, so others may miss it.",
      manual("RDNA4", "section 5.7.1.4")),
  TRANSFER_AT_BARRIER(
      "transfer-at-barrier",
      Standing.CAUTIOUS,
      "A wave reaches a barrier when only the earlier ones of its loads into LDS have arrived.",
      LLVM_22),
  LDS_READ_AT_BARRIER(
      "lds-read-at-barrier",
      Standing.DEPENDS_ON_ADDRESS,
      "A wave reaches a barrier while its read of LDS is in flight, and LDS is written after it.",
      manual("RDNA4", "section 5.7.1.4")),
  BUSY_AT_BARRIER(
      "busy-at-barrier",
      Standing.CAUTIOUS,
      "A wave reaches a barrier with memory in flight, on a GPU that cannot take a fault there.",
      LLVM_22),
  INVALIDATE_DURING_LOAD(
      "invalidate-during-load",
      Standing.CAUTIOUS,
      "A cache is invalidated while a load may still fill it.",
      LLVM_22),
  GEOMETRY_DONE(
      "geometry-done",
      Standing.CAUTIOUS,
      "A geometry shader reports that it is done while its memory accesses are in flight.",
      LLVM_22),
  WAVE_SYNC_ALONE(
      "wave-sync-alone",
      Standing.NEEDED,
      "A wave sync or an ordered count follows a GDS access in flight, or has no wait after it.",
      manual("CDNA3", "section 11.4"),
      manual("RDNA3", "section 13.4.1")),
  GDS_ALONE(
      "gds-alone",
      Standing.CAUTIOUS,
      "An access to the GS registers overlaps with other work.",
      LLVM_22);

  private final String label;
  private final Standing standing;
  private final String sentence;
  private final List<Reference> sources;

  WaitRule(String label, Standing standing, String sentence, Reference... sources) {
    this.label = label;
    this.standing = standing;
    this.sentence = sentence;
    this.sources = List.of(sources);
  }

  /** The name that reports and suppressions use. */
  public String label() {
    return label;
  }

  public Standing standing() {
    return standing;
  }

  /** Whether the rule matters only when XNACK is on. */
  public boolean needsXnack() {
    return this == OVERWRITE_REPLAY_SOURCE
        || this == ATOMIC_IN_REPLAY
        || this == TRANSLATION_IN_FLIGHT;
  }

  /** Where the rule is stated. */
  public List<Reference> sources() {
    return sources;
  }

  /** What goes wrong, in a kernel author's words. */
  public String sentence() {
    return sentence;
  }
}
