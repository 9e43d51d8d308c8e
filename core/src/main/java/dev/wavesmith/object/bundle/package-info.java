/** Finds the code objects in offload bundles. */
@NullMarked
package dev.wavesmith.object.bundle;

import org.jspecify.annotations.NullMarked;
