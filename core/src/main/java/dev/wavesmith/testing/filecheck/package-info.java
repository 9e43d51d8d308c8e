/** FileCheck: reads the directives of a check file and matches them against a tool's output. */
@NullMarked
package dev.wavesmith.testing.filecheck;

import org.jspecify.annotations.NullMarked;
