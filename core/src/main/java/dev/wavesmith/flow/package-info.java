/**
 * Control flow, whatever the blocks hold: orders, dominators, cycles and the fixed-point solver.
 * Each analysis describes a graph as it was when the analysis was made. None recurses, so a graph
 * may be of any depth.
 */
@NullMarked
package dev.wavesmith.flow;

import org.jspecify.annotations.NullMarked;
