/**
 * Runs passes over machine functions. {@link dev.wavesmith.driver.PassList} is the whole list, a
 * {@link dev.wavesmith.driver.Pipeline} is a choice from it, and {@link
 * dev.wavesmith.driver.PassDriver} runs that, verifying, dumping and timing.
 */
@NullMarked
package dev.wavesmith.driver;

import org.jspecify.annotations.NullMarked;
