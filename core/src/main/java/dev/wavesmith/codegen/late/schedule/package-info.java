/** The order of allocated code: clauses, list scheduling and dual issue. */
@NullMarked
package dev.wavesmith.codegen.late.schedule;

import org.jspecify.annotations.NullMarked;
