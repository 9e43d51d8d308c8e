package dev.wavesmith.object.descriptor;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.object.elf.Bytes;
import java.util.Arrays;

/** Reads the fields of an encoded kernel descriptor. */
public final class KernelDescriptor {
  public static final int SIZE = 64;

  /** What a descriptor's symbol adds to the name of its kernel. */
  public static final String SYMBOL_SUFFIX = ".kd";

  /** Where the 64-bit distance from the descriptor to the kernel's first instruction is. */
  public static final int ENTRY_OFFSET = 16;

  /** A kernel's code starts at a multiple of this. */
  public static final int ENTRY_ALIGNMENT = 256;

  /** Firmware that preloads arguments skips this many bytes, which load them for older firmware. */
  public static final int PRELOAD_PROLOGUE = 256;

  /** GPUs with the SGPR initialisation bug must always allocate this many. */
  public static final int SGPRS_WITH_INIT_BUG = 96;

  /** The unit of the AGPR offset. */
  static final int ACCUM_GRANULE = 4;

  private final Target target;
  private final byte[] bytes;

  /** The descriptor in the {@link #SIZE} bytes from {@code offset}. */
  public KernelDescriptor(Target target, byte[] section, int offset) {
    this.target = target;
    this.bytes = Arrays.copyOfRange(section, offset, offset + SIZE);
  }

  public Target target() {
    return target;
  }

  /** The unsigned integer of {@code size} bytes at {@code offset}. */
  public long integerAt(int offset, int size) {
    return Bytes.get(bytes, offset, size);
  }

  /** The distance from the descriptor to the code; zero in an object that is not linked. */
  public long entryDistance() {
    return integerAt(ENTRY_OFFSET, 8);
  }

  /** A field's bits, as they are stored. */
  public long bits(Field field) {
    Word word = field.word();
    return integerAt(word.offset(), word.size()) >>> field.shift() & field.limit(target);
  }

  /**
   * A field's value in the units of its directive. Register counts are the sizes of the whole
   * allocation, so that of the SGPRs includes the reserved ones.
   */
  public long value(Field field) {
    long bits = bits(field);
    return switch (field) {
      case NEXT_FREE_VGPR -> (bits + 1) * vgprGranule(target, isWave32());
      case NEXT_FREE_SGPR -> (bits + 1) * Target.SGPR_ENCODING_GRANULE;
      case ACCUM_OFFSET -> (bits + 1) * ACCUM_GRANULE;

      default -> bits;
    };
  }

  /** As {@link #value}, but zero where the GPU has no such field. */
  public long valueOrZero(Field field) {
    return field.existsOn(target) ? value(field) : 0;
  }

  /** The user SGPRs that the enabled values take. The count in the descriptor may add more. */
  public int impliedUserSgprs() {
    long count = 0;
    for (Field field : Field.values()) {
      count += field.userSgprs() * valueOrZero(field);
    }
    return (int) count;
  }

  /** Whether a launch may start {@link #PRELOAD_PROLOGUE} bytes into the kernel. */
  public boolean hasPreloadEntry() {
    return valueOrZero(Field.USER_SGPR_KERNARG_PRELOAD_LENGTH) != 0
        && !target.has(Feature.GFX1250_INSTS);
  }

  public boolean isWave32() {
    return Field.WAVEFRONT_SIZE32.existsOn(target) && bits(Field.WAVEFRONT_SIZE32) != 0;
  }

  static int vgprGranule(Target target, boolean wave32) {
    return target.gpu().wave64VgprEncodingGranule() * (wave32 ? 2 : 1);
  }
}
