/** Finds the code objects in offload bundles, archives and the files of a host. */
@NullMarked
package dev.wavesmith.object.bundle;

import org.jspecify.annotations.NullMarked;
