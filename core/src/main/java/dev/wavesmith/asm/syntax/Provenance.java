package dev.wavesmith.asm.syntax;

import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where the parts of an object came from. An assembly fills one in if it is given one. */
public final class Provenance {
  /** A value as a descriptor's block gives it, before it is rounded to the unit of its field. */
  public record Value(Span span, long number) {}

  /** An {@code .amdhsa_kernel} block, and those of its directives that have a plain value. */
  public record Descriptor(Span block, Map<Field, Value> values) {}

  /**
   * A part of an {@code .amdgpu_metadata} block.
   *
   * @param block the directive, from whose line the lines of the nodes count
   */
  public record Metadata(Span block, Node node) {}

  public final SourceMap code = new SourceMap();

  /** By the name of the kernel. */
  public final Map<String, Descriptor> descriptors = new HashMap<>();

  /** The document of each block. */
  public final List<Metadata> metadata = new ArrayList<>();

  /** The entries of {@code amdhsa.kernels}, by their {@code .symbol}. */
  public final Map<String, Metadata> kernelMetadata = new HashMap<>();
}
