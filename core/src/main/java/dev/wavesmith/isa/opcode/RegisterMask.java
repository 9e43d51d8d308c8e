package dev.wavesmith.isa.opcode;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The registers that a call leaves as they were. */
public enum RegisterMask {
  AMDGPU_ALLAGPRS(Saved.AGPRS),
  AMDGPU_ALLALLOCATABLESREGS(Saved.SGPRS),
  AMDGPU_ALLVGPRS(Saved.VGPRS),
  AMDGPU_ALLVECTORREGS(Saved.VGPRS, Saved.AGPRS),
  CSR_AMDGPU(Saved.CALLEE_SGPRS, Saved.CALLEE_VGPRS),
  CSR_AMDGPU_AGPRS(Saved.CALLEE_AGPRS),
  CSR_AMDGPU_CS_CHAINPRESERVE(Saved.CHAIN_VGPRS),
  CSR_AMDGPU_GFX90AINSTS(Saved.CALLEE_SGPRS, Saved.CALLEE_VGPRS, Saved.CALLEE_AGPRS),
  CSR_AMDGPU_NOREGS(),
  CSR_AMDGPU_SGPRS(Saved.CALLEE_SGPRS),
  CSR_AMDGPU_SI_GFX(Saved.GRAPHICS_SGPRS, Saved.CALLEE_VGPRS),
  CSR_AMDGPU_SI_GFX_GFX90AINSTS(Saved.GRAPHICS_SGPRS, Saved.CALLEE_VGPRS, Saved.CALLEE_AGPRS),
  CSR_AMDGPU_SI_GFX_SGPRS(Saved.GRAPHICS_SGPRS),
  CSR_AMDGPU_VGPRS(Saved.CALLEE_VGPRS);

  private enum Saved {
    SGPRS,
    VGPRS,
    AGPRS,
    CALLEE_SGPRS,
    CALLEE_VGPRS,
    CALLEE_AGPRS,
    GRAPHICS_SGPRS,
    CHAIN_VGPRS;

    boolean holds(RegisterFile file, int index) {
      boolean sgpr = file == RegisterFile.SGPR;
      boolean vgpr = file == RegisterFile.VGPR && index < 256;
      return switch (this) {
        case SGPRS -> sgpr;
        case VGPRS -> vgpr;
        case AGPRS -> file == RegisterFile.AGPR;
        case CALLEE_SGPRS -> sgpr && index >= 30 && (index < 32 || index >= 96 || index % 16 < 8);
        case CALLEE_VGPRS -> vgpr && index >= 40 && index % 16 >= 8;
        case CALLEE_AGPRS -> file == RegisterFile.AGPR && index >= 32;
        case GRAPHICS_SGPRS -> sgpr && index >= 4 && (index < 32 || index >= 64);
        case CHAIN_VGPRS -> vgpr && index >= 8;
      };
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // Never changed or handed out.
  private final Saved[] saved;

  RegisterMask(Saved... saved) {
    this.saved = saved;
  }

  /** The mask with this MIR name, or null. */
  public static @Nullable RegisterMask named(String name) {
    for (RegisterMask mask : values()) {
      if (mask.mirName().equals(name)) {
        return mask;
      }
    }
    return null;
  }

  public String mirName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean preserves(PhysicalRegister register) {
    if (register.file() == RegisterFile.SPECIAL) {
      return register.isConstant()
          || (this == AMDGPU_ALLALLOCATABLESREGS && PhysicalRegister.VCC.contains(register));
    }
    for (int i = 0; i < register.dwords(); i++) {
      if (!preserves(register.file(), register.index() + i)) {
        return false;
      }
    }
    return true;
  }

  private boolean preserves(RegisterFile file, int index) {
    for (Saved part : saved) {
      if (part.holds(file, index)) {
        return true;
      }
    }
    return false;
  }
}
