package dev.wavesmith.check.launch;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.lift.Kernel;
import dev.wavesmith.lift.Place;
import dev.wavesmith.lift.Program;
import dev.wavesmith.machine.Occupancy;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.metadata.HsaSchema;
import dev.wavesmith.object.metadata.MetadataError;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.object.metadata.NoteMerge;
import dev.wavesmith.source.Severity;
import dev.wavesmith.source.Sizes;
import dev.wavesmith.source.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Reads the metadata as HIP does, and reports what that refuses, passes over or misreads. */
final class MetadataCheck {
  static final String KERNARG_SIZE = ".kernarg_segment_size";
  static final String MOST_ITEMS = ".max_flat_workgroup_size";
  static final String REQUIRED_ITEMS = ".reqd_workgroup_size";

  private static final Set<String> VERSIONS = Set.of("1.0", "1.1", "1.2");
  private static final Set<String> KERNEL_KEYS = HsaSchema.kernelKeys();
  private static final Set<String> ARGUMENT_KEYS = HsaSchema.argumentKeys();

  private final Program program;
  private final List<Finding> findings = new ArrayList<>();

  MetadataCheck(Program program) {
    this.program = program;
  }

  List<Finding> run() {
    checkCoverage();
    List<MetadataMap> notes = MetadataMap.ofNotes(program);
    NoteMerge merge = new NoteMerge();
    for (int i = 0; i < notes.size(); i++) {
      MetadataMap note = notes.get(i);
      NoteMerge.Conflict conflict = merge.add(note.node(), "block " + (i + 1));
      if (conflict != null) {
        findings.add(
            LaunchRule.METADATA_VALUE
                .at(note.place(conflict.key()), conflict.problem())
                .withAdvice(conflict.advice()));
      }
      checkVersion(note);
      checkForm(note);
      note.list("amdhsa.kernels").forEach(this::checkEntry);
    }
    return findings;
  }

  private void checkCoverage() {
    for (Kernel kernel : program.kernels()) {
      Place descriptor = new Declarations(program, kernel).descriptor();
      if (program.metadataNotes().isEmpty()) {
        findings.add(
            LaunchRule.NO_METADATA
                .at(descriptor, "there is no metadata, so HIP and OpenCL find no kernel")
                .withAdvice("add an .amdgpu_metadata block, unless the host calls HSA itself"));
        return;
      } else if (kernel.metadata() == null) {
        findings.add(
            LaunchRule.METADATA_MISMATCH
                .at(descriptor, "the metadata has no entry for " + kernel.name())
                .milder(Severity.WARNING, "HIP and OpenCL cannot launch it")
                .withAdvice(
                    "add one with .symbol: " + kernel.name() + KernelDescriptor.SYMBOL_SUFFIX));
      }
    }
  }

  private void checkVersion(MetadataMap note) {
    String version = NoteMerge.versionOf(note.node());
    if (!VERSIONS.contains(version)) {
      findings.add(
          LaunchRule.METADATA_VALUE
              .at(note.place("amdhsa.version"), "HIP knows no metadata of version " + version)
              .withAdvice("write amdhsa.version: [1, 2], which version 6 of the file has too"));
    }
  }

  /** The assembler has seen to this in a source, but other tools write notes too. */
  private void checkForm(MetadataMap note) {
    if (note.written() != null) {
      return;
    }
    try {
      HsaSchema.verify(note.node().copy());
    } catch (MetadataError e) {
      findings.add(
          LaunchRule.METADATA_VALUE
              .at(note.place(""), String.valueOf(e.getMessage()))
              .milder(Severity.WARNING, "HIP goes on without the value, unless it is newer"));
    }
  }

  private void checkEntry(MetadataMap entry) {
    checkSymbols(entry);
    checkWorkgroupSize(entry);
    // Compilers keep adding keys for their own tools.
    if (!program.isCompiled()) {
      checkKeys(entry, KERNEL_KEYS);
    }
    List<MetadataMap> arguments = entry.list(".args");
    for (MetadataMap argument : arguments) {
      checkKeys(argument, ARGUMENT_KEYS);
      checkPointer(argument);
      checkHidden(argument);
    }
    checkLayout(entry, arguments);
  }

  private void checkSymbols(MetadataMap entry) {
    if (entry.node().text(".name").isEmpty()) {
      findings.add(
          LaunchRule.METADATA_VALUE.at(
              entry.place(".name"), "a kernel has no .name, by which HIP would find it"));
    }
    String symbol = entry.node().text(".symbol");
    if (!program.defines(symbol) || !symbol.endsWith(KernelDescriptor.SYMBOL_SUFFIX)) {
      Finding finding =
          LaunchRule.METADATA_MISMATCH
              .at(
                  entry.place(".symbol"),
                  "the metadata names " + symbol + ", but there is no such descriptor")
              .withAdvice("the descriptor of .amdhsa_kernel NAME is NAME.kd");
      boolean mayBeElsewhere =
          program.file().isRelocatable()
              && program.kernels().isEmpty()
              && program.routines().isEmpty();
      findings.add(
          mayBeElsewhere ? finding.milder(Severity.WARNING, "another file may have it") : finding);
    }
    String handle = entry.node().text(".device_enqueue_symbol");
    if (!handle.isEmpty() && !program.defines(handle)) {
      findings.add(
          LaunchRule.METADATA_VALUE.at(
              entry.place(".device_enqueue_symbol"),
              "the runtime refuses the file, since the variable " + handle + " is not defined"));
    }
  }

  private void checkWorkgroupSize(MetadataMap entry) {
    String name = entry.node().text(".name");
    long most = entry.node().number(MOST_ITEMS, 0);
    long required = Demands.requiredItems(entry.node());
    long possible = Math.min(most, Occupancy.MAX_WORKGROUP_SIZE);
    if (most <= 0) {
      findings.add(
          LaunchRule.WORKGROUP_SIZE
              .at(
                  entry.place(MOST_ITEMS),
                  "HIP refuses the file, since " + name + " allows no items")
              .withAdvice(
                  "set " + MOST_ITEMS + " to the largest workgroup that it is written for"));
    } else if (required > possible) {
      findings.add(
          LaunchRule.WORKGROUP_SIZE.at(
              entry.place(REQUIRED_ITEMS),
              "%s requires workgroups of %d items, but %s allows %d"
                  .formatted(name, required, most == possible ? MOST_ITEMS : "the GPU", possible)));
    } else if (most > possible) {
      findings.add(
          LaunchRule.WORKGROUP_SIZE
              .at(entry.place(MOST_ITEMS), name + " allows workgroups of " + most + " items")
              .milder(Severity.WARNING, "a launch with more than " + possible + " fails"));
    }
  }

  private void checkKeys(MetadataMap map, Set<String> known) {
    for (Node key : map.node().entries().keySet()) {
      if (!known.contains(key.text())) {
        String nearest = Spelling.nearest(key.text(), known);
        findings.add(
            LaunchRule.METADATA_KEY
                .at(map.place(key.text()), "HIP does not know the key " + key.text())
                .withAdvice(nearest == null ? "remove it" : "did you mean " + nearest + "?"));
      }
    }
  }

  private void checkPointer(MetadataMap argument) {
    long size = argument.node().number(".size", Long.BYTES);
    if (argument.node().text(".value_kind").equals("global_buffer")
        && argument.node().text(".address_space").equals("global")
        && size != Long.BYTES) {
      findings.add(
          LaunchRule.METADATA_VALUE
              .at(argument.place(".size"), "a pointer to global memory has 8 bytes, not " + size)
              .withAdvice("give the size of the pointer, or make the argument by_value"));
    }
  }

  private void checkHidden(MetadataMap argument) {
    String kind = argument.node().text(".value_kind");
    int written = HsaSchema.hiddenArgumentBytes(kind);
    long size = argument.node().number(".size", written);
    if (written > 0 && size != written) {
      findings.add(
          LaunchRule.METADATA_VALUE
              .at(argument.place(".size"), kind + " has " + written + " bytes, not " + size)
              .withAdvice("set .size to " + written));
    }
  }

  private void checkLayout(MetadataMap entry, List<MetadataMap> arguments) {
    arguments.sort(Comparator.comparingLong(argument -> argument.node().number(".offset", 0)));
    long end = 0;
    for (MetadataMap argument : arguments) {
      long offset = argument.node().number(".offset", 0);
      long size = argument.node().number(".size", 0);
      if (offset < end && size > 0) {
        findings.add(
            LaunchRule.METADATA_VALUE.at(
                argument.place(".offset"),
                "an argument of %s starts at byte %d, inside another that ends at %d"
                    .formatted(entry.node().text(".name"), offset, end)));
      }
      end = Math.max(end, offset + size);
    }
    long size = entry.node().number(KERNARG_SIZE, end);
    if (end > size) {
      Finding finding =
          LaunchRule.METADATA_MISMATCH
              .at(
                  entry.place(KERNARG_SIZE),
                  "the arguments end at byte " + end + ", but " + KERNARG_SIZE + " is " + size)
              .withAdvice("set it to " + end);
      findings.add(
          arguments.stream().allMatch(argument -> fitsOrPads(argument.node(), size))
              ? finding.milder(Severity.WARNING, "HIP cuts off the rest, which may be padding")
              : finding);
    }
  }

  /** Written kernels list the padding of the host's structure as values, which they never load. */
  private static boolean fitsOrPads(Node argument, long segmentSize) {
    long offset = argument.number(".offset", 0);
    long end = offset + argument.number(".size", 0);
    return end <= segmentSize
        || (offset >= segmentSize
            && end <= Sizes.alignUp(segmentSize, ArgumentCheck.ALIGNMENT)
            && argument.text(".value_kind").equals("by_value"));
  }
}
