/**
 * The memory model: what atomic, volatile and nontemporal accesses and fences need of the caches.
 */
@NullMarked
package dev.wavesmith.codegen.late.memory;

import org.jspecify.annotations.NullMarked;
