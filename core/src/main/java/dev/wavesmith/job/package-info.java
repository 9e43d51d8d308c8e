/**
 * Each job of the product, put together once for the API and the commands. A job works on bytes in
 * memory, and serves one run on one thread.
 *
 * <p>A job adds what it has to say to the run's diagnostics. When it cannot go on with an input at
 * all, it throws {@link dev.wavesmith.source.InputError}: a command prints that, and the API makes
 * it a result.
 */
@NullMarked
package dev.wavesmith.job;

import org.jspecify.annotations.NullMarked;
