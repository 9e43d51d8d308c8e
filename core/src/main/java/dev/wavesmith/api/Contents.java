package dev.wavesmith.api;

import dev.wavesmith.info.Argument;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfSymbol;
import dev.wavesmith.object.metadata.Node;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * What a {@link CodeObject} declares, as values of the API. No instruction is decoded for it.
 *
 * @param hasOlderKernels whether some kernel has a header in place of a descriptor
 */
record Contents(
    Target target,
    boolean isRelocatable,
    List<Kernel> kernels,
    boolean hasOlderKernels,
    List<Symbol> symbols) {

  static Contents of(Program program) {
    ElfFile file = program.file();
    List<Kernel> kernels = program.kernels().stream().map(own -> kernelOf(own, program)).toList();
    dev.wavesmith.isa.Target target = file.identity().target();
    long wide = kernels.stream().filter(kernel -> kernel.waveSize() == 64).count();
    if (target.isWave32() && 2 * wide > kernels.size()) {
      target = target.with(Feature.WAVEFRONTSIZE64, true);
    }
    boolean hasOlderKernels =
        program.routines().stream()
            .anyMatch(routine -> routine.kind() == Routine.Kind.KERNEL && routine.kernel() == null);
    return new Contents(
        new Target(target), file.isRelocatable(), kernels, hasOlderKernels, symbolsOf(file));
  }

  static Kernel kernelOf(dev.wavesmith.lift.Kernel kernel, Program program) {
    dev.wavesmith.isa.Target target = program.targetOf(kernel.descriptor());
    Node metadata = Objects.requireNonNullElse(kernel.metadata(), Node.map());
    dev.wavesmith.info.Resources own =
        new dev.wavesmith.info.Resources(target, kernel.descriptor(), metadata);
    return new Kernel(
        kernel.name(),
        target.waveSize(),
        Argument.listIn(metadata).stream().map(Contents::argumentOf).toList(),
        new Kernel.Resources(
            Registers.of(own.declared),
            own.ldsBytes,
            own.scratchBytes,
            own.hasDynamicStack,
            own.argumentBytes,
            own.workgroup.min(),
            own.workgroup.max()),
        new Kernel.Occupancy(own.occupancy(), own.waveSlots, own.limiters()));
  }

  private static Kernel.Argument argumentOf(Argument own) {
    return new Kernel.Argument(
        ifGiven(own.name()),
        own.offset(),
        own.size(),
        own.kind(),
        ifGiven(own.addressSpace()),
        ifGiven(own.type()));
  }

  private static Optional<String> ifGiven(String text) {
    return text.isEmpty() ? Optional.empty() : Optional.of(text);
  }

  private static List<Symbol> symbolsOf(ElfFile file) {
    return file.fullestSymbols().stream()
        .filter(own -> own.type() != Elf.STT_SECTION && own.type() != Elf.STT_FILE)
        .filter(own -> !own.name().isEmpty())
        .map(own -> symbolOf(own, file))
        .toList();
  }

  private static Symbol symbolOf(ElfSymbol own, ElfFile file) {
    Symbol.Kind kind =
        switch (own.type()) {
          case Elf.STT_FUNC, Elf.STT_AMDGPU_HSA_KERNEL -> Symbol.Kind.FUNCTION;
          case Elf.STT_OBJECT -> Symbol.Kind.OBJECT;
          default -> Symbol.Kind.OTHER;
        };
    Symbol.Binding binding =
        switch (own.binding()) {
          case Elf.STB_LOCAL -> Symbol.Binding.LOCAL;
          case Elf.STB_WEAK -> Symbol.Binding.WEAK;
          default -> Symbol.Binding.GLOBAL;
        };
    return new Symbol(
        own.name(),
        kind,
        binding,
        own.section() != ElfFormat.SHN_UNDEF,
        own.isInSection() ? Optional.of(file.section(own.section()).name()) : Optional.empty(),
        own.value(),
        own.size());
  }
}
