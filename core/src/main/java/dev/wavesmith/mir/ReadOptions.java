package dev.wavesmith.mir;

import dev.wavesmith.isa.Triple;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the command line says about the machine for which MIR is read.
 *
 * @param triple the triple, or null to take that of the embedded IR
 * @param cpu the GPU of functions that name none; may be empty
 * @param features the {@code -mattr} list, which is added to each function's own
 * @param functionAttributes further attributes for the functions that lack them
 */
public record ReadOptions(
    @Nullable Triple triple,
    String cpu,
    String features,
    Map<String, String> functionAttributes,
    Dialect dialect,
    Limits limits) {}
