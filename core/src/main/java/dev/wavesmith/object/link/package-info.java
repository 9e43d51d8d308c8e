/** Links relocatable objects into a loadable code object. */
@NullMarked
package dev.wavesmith.object.link;

import org.jspecify.annotations.NullMarked;
