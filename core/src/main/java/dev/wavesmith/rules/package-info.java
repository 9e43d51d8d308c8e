/** What must wait for what. Rules only find; passes and tools decide whether to report or mend. */
@NullMarked
package dev.wavesmith.rules;

import org.jspecify.annotations.NullMarked;
