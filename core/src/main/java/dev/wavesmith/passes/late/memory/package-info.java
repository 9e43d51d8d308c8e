/**
 * The memory model: what atomic, volatile and nontemporal accesses and fences need of the caches.
 */
@NullMarked
package dev.wavesmith.passes.late.memory;

import org.jspecify.annotations.NullMarked;
