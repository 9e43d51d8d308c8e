package dev.wavesmith.lift;

import dev.wavesmith.asm.syntax.Provenance;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.metadata.Node;
import org.jspecify.annotations.Nullable;

/**
 * What an object says about one kernel, apart from its code.
 *
 * @param address where the descriptor is
 * @param metadata the kernel's entry in {@code amdhsa.kernels}, if it has one
 * @param source its {@code .amdhsa_kernel} block, if the input was assembly
 */
public record Kernel(
    String name,
    KernelDescriptor descriptor,
    long address,
    @Nullable Node metadata,
    Provenance.@Nullable Descriptor source) {}
