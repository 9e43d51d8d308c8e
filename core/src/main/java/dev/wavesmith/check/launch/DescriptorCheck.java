package dev.wavesmith.check.launch;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Gpu;
import dev.wavesmith.isa.Target;
import dev.wavesmith.lift.Kernel;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.machine.Residency;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.descriptor.Word;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.source.Severity;
import dev.wavesmith.source.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Holds one descriptor against the GPU and against the metadata. */
final class DescriptorCheck {
  private static final int LAST_AXIS = 2;

  private final Program program;
  private final Kernel kernel;
  private final KernelDescriptor descriptor;
  private final Declarations declarations;
  private final Target target;
  private final Gpu gpu;
  private final List<Finding> findings = new ArrayList<>();

  DescriptorCheck(Program program, Kernel kernel) {
    this.program = program;
    this.kernel = kernel;
    descriptor = kernel.descriptor();
    declarations = new Declarations(program, kernel);
    Routine routine = program.routineOf(kernel);
    target = routine == null ? program.target() : routine.target();
    gpu = target.gpu();
  }

  List<Finding> run() {
    checkPlacement();
    checkLimits();
    checkUserSgprs();
    checkForeignFields();
    if (kernel.metadata() != null) {
      MetadataMap entry = MetadataMap.ofKernel(program, kernel.metadata());
      compare(entry);
      checkWorkgroupFits(entry);
    }
    return findings;
  }

  private void checkPlacement() {
    if (kernel.address() % KernelDescriptor.SIZE != 0) {
      findings.add(
          LaunchRule.DESCRIPTOR_ALIGNMENT
              .at(
                  declarations.descriptor(),
                  "the descriptor of " + kernel.name() + " is not aligned to 64 bytes")
              .withAdvice("put .p2align 6 before .amdhsa_kernel"));
    }
    if (program.isEmpty(kernel)) {
      findings.add(
          LaunchRule.KERNEL_ENTRY
              .at(declarations.descriptor(), kernel.name() + " has no code")
              .milder(Severity.NOTE, "compilers write that for a kernel that must never run"));
    } else if (program.routineOf(kernel) == null) {
      findings.add(
          LaunchRule.KERNEL_ENTRY
              .at(
                  declarations.descriptor(),
                  "the descriptor of " + kernel.name() + " leads to no code")
              .withAdvice("define the label " + kernel.name() + " before an instruction in .text"));
    }
  }

  private void checkLimits() {
    limit(LaunchRule.LDS_SIZE, Field.GROUP_SEGMENT_FIXED_SIZE, "bytes of LDS", gpu.ldsBytes());
    long waveScratch = (1L << gpu.waveScratchBits()) - gpu.scratchGranule();
    limit(
        LaunchRule.SCRATCH_SIZE,
        Field.PRIVATE_SEGMENT_FIXED_SIZE,
        "bytes of scratch for each item",
        waveScratch / target.waveSize());
    limit(LaunchRule.DESCRIPTOR_VALUE, Field.NEXT_FREE_VGPR, "VGPRs", gpu.addressableVgprs());
    limit(LaunchRule.DESCRIPTOR_VALUE, Field.USER_SGPR_COUNT, "user SGPRs", gpu.userSgprs());
    if (descriptor.value(Field.SYSTEM_VGPR_WORKITEM_ID) > LAST_AXIS) {
      report(Field.SYSTEM_VGPR_WORKITEM_ID, "work-items have no fourth axis: give 0, 1 or 2");
    }
    if (descriptor.valueOrZero(Field.ACCUM_OFFSET) > descriptor.value(Field.NEXT_FREE_VGPR)) {
      report(Field.ACCUM_OFFSET, "the AGPRs start past the end of the wave's registers");
    }
  }

  private void limit(LaunchRule rule, Field field, String what, long most) {
    if (descriptor.value(field) > most) {
      findings.add(
          rule.at(
              declarations.field(field),
              "the descriptor declares %d %s, but %s has %d"
                  .formatted(declarations.value(field), what, gpu.llvmName(), most)));
    }
  }

  private void report(Field field, String message) {
    findings.add(LaunchRule.DESCRIPTOR_VALUE.at(declarations.field(field), message));
  }

  /** Only bytes can say this. In other words of a descriptor, GPUs give a bit several meanings. */
  private void checkForeignFields() {
    for (Field field : Field.values()) {
      if ((field.word() == Word.PROPERTIES || field.word() == Word.KERNARG_PRELOAD)
          && !field.existsOn(target)
          && descriptor.bits(field) != 0) {
        report(
            field,
            "the descriptor sets %s, which %s does not have"
                .formatted(field.directive(), gpu.llvmName()));
      }
    }
  }

  private void checkUserSgprs() {
    long user = descriptor.value(Field.USER_SGPR_COUNT);
    if (user < descriptor.impliedUserSgprs()) {
      report(
          Field.USER_SGPR_COUNT,
          "the enabled values take %d user SGPRs, but the descriptor counts %d"
              .formatted(descriptor.impliedUserSgprs(), user));
    }
  }

  private void compare(MetadataMap entry) {
    for (Field field : List.of(Field.GROUP_SEGMENT_FIXED_SIZE, Field.PRIVATE_SEGMENT_FIXED_SIZE)) {
      compare(entry, "." + field.name().toLowerCase(Locale.ROOT), descriptor.value(field), field);
    }
    // A size of zero says nothing.
    long argumentBytes = descriptor.value(Field.KERNARG_SIZE);
    if (argumentBytes != 0) {
      compare(entry, MetadataCheck.KERNARG_SIZE, argumentBytes, Field.KERNARG_SIZE);
    }
    int waveSize = descriptor.isWave32() || target.has(Feature.GFX1250_INSTS) ? 32 : 64;
    compare(entry, ".wavefront_size", waveSize, Field.WAVEFRONT_SIZE32);
    long vgprs = entry.node().number(".vgpr_count", 0);
    long allocated = descriptor.value(Field.NEXT_FREE_VGPR);
    if (vgprs > allocated) {
      findings.add(
          mismatch(entry, ".vgpr_count", vgprs, allocated, Field.NEXT_FREE_VGPR)
              .milder(Severity.WARNING, "the GPU goes by the descriptor"));
    }
    // Before version 5 a compiler reserves a large stack in place of setting the bit.
    Node hasStack = entry.node().get(".uses_dynamic_stack");
    if (hasStack != null
        && hasStack.number() > descriptor.value(Field.USES_DYNAMIC_STACK)
        && program.file().identity().codeObjectVersion() >= 5) {
      findings.add(mismatch(entry, ".uses_dynamic_stack", true, 0, Field.USES_DYNAMIC_STACK));
    }
  }

  private void compare(MetadataMap entry, String key, long held, Field field) {
    long given = entry.node().number(key, held);
    if (given != held) {
      findings.add(mismatch(entry, key, given, held, field));
    }
  }

  private Finding mismatch(MetadataMap entry, String key, Object given, long held, Field field) {
    return LaunchRule.METADATA_MISMATCH
        .at(
            entry.place(key),
            "the metadata has " + key + " " + given + ", but the descriptor has " + held)
        .withAdvice("give both the same value")
        .withRelated(declarations.field(field), "the descriptor's value is here");
  }

  /** All waves of a workgroup are resident at once, so the registers must hold them all. */
  private void checkWorkgroupFits(MetadataMap entry) {
    Residency residency = Demands.residency(target, descriptor);
    int items = Demands.workgroupSizes(entry.node()).max();
    int fitting = residency.largestWorkgroup();
    if (items <= fitting || target.has(Feature.TGSPLIT)) {
      return;
    }
    boolean isRequired = Demands.requiredItems(entry.node()) == items;
    int waves = Sizes.divideUp(items, target.waveSize() * target.simdsPerWorkgroup());
    Finding finding =
        LaunchRule.WORKGROUP_SIZE
            .at(
                entry.place(isRequired ? MetadataCheck.REQUIRED_ITEMS : MetadataCheck.MOST_ITEMS),
                "a workgroup of %d items needs %d waves on a SIMD, but the registers of %s allow %d"
                    .formatted(items, waves, kernel.name(), residency.wavesByRegisters()))
            .withAdvice("use fewer registers, or workgroups of at most " + fitting + " items")
            .withRelated(declarations.field(Field.NEXT_FREE_VGPR), "the VGPRs are declared here");
    findings.add(
        isRequired ? finding : finding.milder(Severity.WARNING, "smaller workgroups still run"));
  }
}
