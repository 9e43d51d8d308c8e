/** Kernel and pipeline metadata, as YAML in assembly and as MessagePack in notes. */
@NullMarked
package dev.wavesmith.object.metadata;

import org.jspecify.annotations.NullMarked;
