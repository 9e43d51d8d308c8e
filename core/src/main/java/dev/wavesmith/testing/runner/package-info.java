/** Finds test files and runs their RUN lines, with our own tools inside this process. */
@NullMarked
package dev.wavesmith.testing.runner;

import org.jspecify.annotations.NullMarked;
