package dev.wavesmith.api;

import java.util.List;
import java.util.Optional;

/**
 * What a {@link CodeObject} declares about a kernel, in its descriptor and its metadata.
 *
 * <pre>{@code
 * Kernel saxpy = codeObject.kernel("saxpy").orElseThrow();
 * ByteBuffer block = ByteBuffer.allocate((int) saxpy.resources().argumentBytes());
 * long offsetOfY = saxpy.arguments().get(1).offset();
 * }</pre>
 *
 * @param name the descriptor's symbol without its {@code .kd}
 * @param waveSize the lanes in each of its waves: 32 or 64
 * @param arguments all that the metadata lists, hidden ones included; none if it has no metadata
 * @param resources what it asks of the GPU
 * @param occupancy how many of its waves then fit on a SIMD
 */
public record Kernel(
    String name, int waveSize, List<Argument> arguments, Resources resources, Occupancy occupancy) {

  /** Copies the list. */
  public Kernel {
    arguments = List.copyOf(arguments);
  }

  /**
   * One argument of a kernel.
   *
   * @param name its name in the source
   * @param offset in bytes, from the start of the arguments
   * @param size in bytes
   * @param kind the metadata's {@code .value_kind}, such as {@code global_buffer} or {@code
   *     by_value}
   * @param addressSpace where a pointer points, such as {@code global}
   * @param type the name of its type in the source
   */
  public record Argument(
      Optional<String> name,
      long offset,
      long size,
      String kind,
      Optional<String> addressSpace,
      Optional<String> type) {
    /** Whether the runtime fills it in, and not the kernel's caller. */
    public boolean isHidden() {
      return kind.startsWith("hidden_");
    }
  }

  /**
   * What a kernel asks of the GPU.
   *
   * @param registers what the hardware allocates for a wave, with VCC and the other reserved SGPRs
   * @param ldsBytes the LDS of a workgroup, without what a launch adds
   * @param scratchBytes the private memory of a work-item
   * @param hasDynamicStack whether the stack may need more than that
   * @param argumentBytes the size of the arguments
   * @param minWorkgroupSize the fewest work-items that a workgroup may have
   * @param maxWorkgroupSize the most work-items that a workgroup may have
   */
  public record Resources(
      Registers registers,
      long ldsBytes,
      long scratchBytes,
      boolean hasDynamicStack,
      long argumentBytes,
      int minWorkgroupSize,
      int maxWorkgroupSize) {}

  /**
   * How many waves of a kernel fit on a SIMD.
   *
   * @param waves those that fit
   * @param slots those that the SIMD can hold at most
   * @param limitedBy what keeps more from fitting: {@code vgprs}, {@code sgprs}, {@code lds},
   *     {@code barriers} or {@code workgroup}
   */
  public record Occupancy(int waves, int slots, List<String> limitedBy) {
    /** Copies the list. */
    public Occupancy {
      limitedBy = List.copyOf(limitedBy);
    }
  }
}
