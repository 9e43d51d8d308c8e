package dev.wavesmith.object.elf;

import dev.wavesmith.isa.Gpu;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of an ELF header that say which runtime and GPU the file is for. */
public record ElfIdentity(int osAbi, int abiVersion, int flags) {
  public static final int OLDEST_VERSION = 4;
  public static final int NEWEST_VERSION = 6;

  private static final int OS_HSA = 64;
  private static final int OS_PAL = 65;
  private static final int OS_MESA3D = 66;

  /** Code object version 2 is ABI version 0. */
  private static final int ABI_VERSION_BIAS = 2;

  private static final int MACHINE_MASK = 0xff;
  private static final int XNACK_SHIFT = 8;
  private static final int SRAMECC_SHIFT = 10;
  private static final int GENERIC_VERSION_SHIFT = 24;

  // Outside HSA, and before version 4, each setting is one bit.
  private static final int XNACK_BIT = 0x100;
  private static final int SRAMECC_BIT = 0x200;

  /** The identity of code for a target; the code object version matters only under HSA. */
  public static ElfIdentity of(Target target, int codeObjectVersion) {
    int flags = target.gpu().elfMachine();
    if (!target.triple().isHsa()) {
      flags |= mayBeOn(target.xnack()) ? XNACK_BIT : 0;
      flags |= mayBeOn(target.sramecc()) ? SRAMECC_BIT : 0;
      Triple.Os os = target.triple().os();
      int osAbi = os == Triple.Os.AMDPAL ? OS_PAL : os == Triple.Os.MESA3D ? OS_MESA3D : 0;
      return new ElfIdentity(osAbi, 0, flags);
    }
    if (codeObjectVersion < OLDEST_VERSION || codeObjectVersion > NEWEST_VERSION) {
      throw new InputError("Unsupported AMDHSA Code Object Version " + codeObjectVersion);
    }
    flags |= bits(target.xnack()) << XNACK_SHIFT | bits(target.sramecc()) << SRAMECC_SHIFT;
    if (codeObjectVersion >= 6 && target.gpu().llvmName().endsWith("-generic")) {
      flags |= 1 << GENERIC_VERSION_SHIFT;
    }
    return new ElfIdentity(OS_HSA, codeObjectVersion - ABI_VERSION_BIAS, flags);
  }

  public static boolean mayBeOn(Target.Setting setting) {
    return setting == Target.Setting.ON || setting == Target.Setting.ANY;
  }

  @SuppressWarnings("EnumOrdinal") // Setting lists its values in the order of the ELF flags.
  private static int bits(Target.Setting setting) {
    return setting.ordinal();
  }

  public boolean isHsa() {
    return osAbi == OS_HSA;
  }

  /** The code object version, which has a meaning only under HSA. */
  public int codeObjectVersion() {
    return abiVersion + ABI_VERSION_BIAS;
  }

  public @Nullable Gpu gpu() {
    return Target.gpuWithElfMachine(flags & MACHINE_MASK);
  }

  public Triple triple() {
    return switch (osAbi) {
      case OS_HSA -> Triple.AMDHSA;
      case OS_PAL -> Triple.parse("amdgcn-amd-amdpal");
      case OS_MESA3D -> Triple.parse("amdgcn-mesa-mesa3d");
      default -> Triple.parse("amdgcn--");
    };
  }

  /**
   * The target that the header names.
   *
   * @throws InputError if it names no GPU that is known
   */
  public Target target() {
    Gpu gpu = gpu();
    if (gpu == null) {
      throw new InputError(
          "the ELF header names an unknown GPU, 0x" + Integer.toHexString(flags & MACHINE_MASK));
    }
    Target plain = Target.of(gpu);
    String attributes =
        attribute("xnack", plain.xnack(), XNACK_SHIFT, XNACK_BIT)
            + attribute("sramecc", plain.sramecc(), SRAMECC_SHIFT, SRAMECC_BIT);
    return Target.of(triple(), gpu == Gpu.DEFAULT ? "" : gpu.llvmName(), attributes);
  }

  /** The settings that the header turns on or off although its GPU has no such choice. */
  public List<String> unsupportedSettings() {
    Gpu gpu = gpu();
    List<String> names = new ArrayList<>();
    if (gpu != null && isHsa() && codeObjectVersion() >= OLDEST_VERSION) {
      Target plain = Target.of(gpu);
      if (isUnsupported(plain.xnack(), XNACK_SHIFT)) {
        names.add("xnack");
      }
      if (isUnsupported(plain.sramecc(), SRAMECC_SHIFT)) {
        names.add("sramecc");
      }
    }
    return names;
  }

  private boolean isUnsupported(Target.Setting support, int shift) {
    int setting = flags >>> shift & 3;
    return support == Target.Setting.UNSUPPORTED
        && (setting == bits(Target.Setting.ON) || setting == bits(Target.Setting.OFF));
  }

  private String attribute(String name, Target.Setting support, int shift, int bit) {
    if (support == Target.Setting.UNSUPPORTED) {
      return "";
    }
    if (!isHsa() || codeObjectVersion() < OLDEST_VERSION) {
      return (flags & bit) == 0 ? "-" + name + "," : "";
    }
    int setting = flags >>> shift & 3;
    if (setting == bits(Target.Setting.ON)) {
      return "+" + name + ",";
    }
    return setting == bits(Target.Setting.OFF) ? "-" + name + "," : "";
  }
}
