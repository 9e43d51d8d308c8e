/** Each job of the product, put together once for the API and the commands. */
@NullMarked
package dev.wavesmith.job;

import org.jspecify.annotations.NullMarked;
