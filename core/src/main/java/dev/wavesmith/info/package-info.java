/** What a kernel takes and does, as a table, as JSON and as a page. */
@NullMarked
package dev.wavesmith.info;

import org.jspecify.annotations.NullMarked;
