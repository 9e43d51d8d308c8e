/** The kernel descriptor, and the older kernel code header. */
@NullMarked
package dev.wavesmith.object.descriptor;

import org.jspecify.annotations.NullMarked;
