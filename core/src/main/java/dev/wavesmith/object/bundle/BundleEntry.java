package dev.wavesmith.object.bundle;

/**
 * One file in an offload bundle.
 *
 * @param bundle which of the input's bundles holds it, counted from 0
 * @param id its name there, such as {@code hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-}
 */
@SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
public record BundleEntry(int bundle, String id, byte[] bytes) {}
