/** What a command sees of its surroundings, so that many can run at once in one process. */
@NullMarked
package dev.wavesmith.tool;

import org.jspecify.annotations.NullMarked;
