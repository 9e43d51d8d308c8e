package dev.wavesmith.api;

import dev.wavesmith.job.Input;
import dev.wavesmith.lift.Programs;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An AMDGPU ELF file in memory: a code object that a GPU runtime can load, or a relocatable object.
 *
 * <pre>{@code
 * for (Kernel kernel : codeObject.kernels()) {
 *   System.out.println(kernel.name() + " takes " + kernel.arguments().size() + " arguments");
 * }
 * Files.write(Path.of("saxpy.hsaco"), codeObject.toBytes());
 * }</pre>
 *
 * <p>It comes from a {@link CodeObjectReader} or in an {@link Assembly}. The reader refuses a
 * corrupt file at once. What was assembled is not read back until it is asked about, so if a source
 * spells out a malformed note byte by byte, each method but {@link #name} and {@link #toBytes}
 * throws an {@link IllegalStateException} that names the fault.
 */
public final class CodeObject {
  final byte[] bytes;
  private final String name;
  private final Limits limits;

  /** Threads that race to set it compute equal values, whose fields are all final. */
  private @Nullable Contents contents;

  CodeObject(String name, byte[] bytes, Limits limits, @Nullable Contents contents) {
    this.name = name;
    this.bytes = bytes;
    this.limits = limits;
    this.contents = contents;
  }

  /**
   * What messages call it: the name of its file or its first source. In a file that holds several
   * code objects, the target follows, as in {@code libkernels.so(gfx942)}.
   */
  public String name() {
    return name;
  }

  /** The GPU and the modes that its header names, with the wave size that most kernels have. */
  public Target target() {
    return contents().target();
  }

  /** Whether it has to go through a {@link Linker} before it can be loaded. */
  public boolean isRelocatable() {
    return contents().isRelocatable();
  }

  /**
   * Its kernels, in the order of the symbol table.
   *
   * @throws UnsupportedOperationException if a kernel has the {@code amd_kernel_code_t} header of
   *     code object version 2 in place of a descriptor
   */
  public List<Kernel> kernels() {
    if (contents().hasOlderKernels()) {
      throw new UnsupportedOperationException(
          name + ": kernels with an amd_kernel_code_t header are not supported");
    }
    return contents().kernels();
  }

  /** The one of its {@link #kernels} that has this name. */
  public Optional<Kernel> kernel(String kernelName) {
    return kernels().stream().filter(kernel -> kernel.name().equals(kernelName)).findFirst();
  }

  /**
   * Its symbols, without those that stand for a section or a file. A stripped file has only its
   * dynamic symbols.
   */
  public List<Symbol> symbols() {
    return contents().symbols();
  }

  /** A copy of the file's bytes. */
  public byte[] toBytes() {
    return bytes.clone();
  }

  @Override
  public String toString() {
    return name + " (" + bytes.length + " bytes)";
  }

  Input asInput() {
    return new Input(name, bytes, true);
  }

  private Contents contents() {
    Contents known = contents;
    if (known == null) {
      try {
        known = Contents.of(Programs.in(name, bytes, null, limits).get(0));
      } catch (InputError error) {
        throw new IllegalStateException(error.getMessage());
      }
      contents = known;
    }
    return known;
  }
}
