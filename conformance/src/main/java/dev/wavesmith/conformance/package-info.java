/** Programs that compare the product with LLVM 22. {@code conformance/program} runs one. */
@NullMarked
package dev.wavesmith.conformance;

import org.jspecify.annotations.NullMarked;
