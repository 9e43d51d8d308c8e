package dev.wavesmith.check.launch;

import static dev.wavesmith.source.Severity.ERROR;
import static dev.wavesmith.source.Severity.WARNING;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.Rule;
import dev.wavesmith.lift.Place;
import dev.wavesmith.source.Severity;
import java.util.List;
import java.util.Locale;

/** The rules about loading a code object and starting its kernels. */
public enum LaunchRule {
  DESCRIPTOR_SYMBOL(ERROR, "The loader passes over a descriptor that is not a global object."),
  UNTYPED_SYMBOL(ERROR, "The loader must fill in the address of a symbol that has no type."),
  UNDEFINED_SYMBOL(WARNING, "The loader must fill in the address of a symbol that is not defined."),
  UNLOADABLE(ERROR, "The file has a header or a relocation that the loader does not take."),
  NO_METADATA(WARNING, "The file has kernels but no metadata, so HIP finds none of them."),
  METADATA_VALUE(ERROR, "The runtime refuses or misreads a value of the metadata."),
  METADATA_KEY(WARNING, "The runtime passes over a key of the metadata, which may be misspelt."),
  METADATA_MISMATCH(ERROR, "The metadata of a kernel disagrees with its descriptor or itself."),
  METADATA_COUNT(WARNING, "The metadata counts fewer registers than the code uses."),
  DESCRIPTOR_ALIGNMENT(ERROR, "A descriptor does not start at a multiple of 64 bytes."),
  DESCRIPTOR_VALUE(ERROR, "A descriptor asks for something that the GPU does not have."),
  KERNEL_ENTRY(ERROR, "A descriptor does not lead to code that starts at a multiple of 256 bytes."),
  PRELOAD_ENTRY(ERROR, "A kernel with preloaded arguments cannot be entered 256 bytes in."),
  WORKGROUP_SIZE(ERROR, "A workgroup of the size that the metadata gives cannot be launched."),
  REGISTER_COUNT(ERROR, "The code uses more registers than the descriptor declares."),
  LDS_SIZE(ERROR, "The code needs more LDS than the descriptor declares, or the GPU has."),
  SCRATCH_SIZE(ERROR, "The code needs more scratch than the descriptor declares, or the GPU has."),
  SCRATCH_SETUP(ERROR, "The code uses scratch, but nothing gives the wave its address."),
  WAVE_SIZE(ERROR, "The code is written for another wave size than the descriptor declares."),
  PAST_ARGUMENTS(ERROR, "A load reaches past the kernel's arguments."),
  INPUT_NOT_ENABLED(WARNING, "The code reads a value that the descriptor does not ask for."),
  UNWRITTEN_REGISTER(WARNING, "The code reads a register that no path has written.");

  @SuppressWarnings("ImmutableEnumChecker") // A rule is immutable.
  private final Rule rule;

  LaunchRule(Severity severity, String description) {
    rule = new Rule(name().toLowerCase(Locale.ROOT).replace('_', '-'), severity, description);
  }

  public Rule rule() {
    return rule;
  }

  /** A finding with the rule's own severity, and no cure. */
  Finding at(Place place, String message) {
    return new Finding(rule, rule.severity(), place, message, List.of(), null, List.of());
  }
}
