/** The legalizer's rewriting of the {@code llvm.amdgcn} intrinsics. */
@NullMarked
package dev.wavesmith.codegen.legalize.intrinsic;

import org.jspecify.annotations.NullMarked;
