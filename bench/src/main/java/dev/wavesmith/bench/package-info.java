/** JMH benchmarks of the warm API. {@code bench/run} makes their input and times LLVM on it. */
@NullMarked
package dev.wavesmith.bench;

import org.jspecify.annotations.NullMarked;
