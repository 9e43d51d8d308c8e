package dev.wavesmith.api;

/** An AMDGPU ELF file in memory. */
public final class CodeObject {
  final byte[] bytes;

  CodeObject(byte[] bytes) {
    this.bytes = bytes;
  }

  /** A copy of the file's bytes. */
  public byte[] toBytes() {
    return bytes.clone();
  }
}
