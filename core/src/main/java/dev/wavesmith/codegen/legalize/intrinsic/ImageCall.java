package dev.wavesmith.codegen.legalize.intrinsic;

import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.isa.opcode.Intrinsic;
import dev.wavesmith.isa.opcode.IntrinsicTrait;
import dev.wavesmith.machine.MachineInstruction;

/**
 * Where the operands of an image intrinsic are, which its traits tell. In order, they are the data
 * of a store or an atomic, the mask of components unless it is atomic, the addresses, the resource,
 * a sampler with its flag, and two immediates. The addresses are an offset, a bias and a depth to
 * compare with, then gradients, then coordinates.
 */
final class ImageCall {
  final boolean isStore;
  final boolean isAtomic;
  final boolean isCompareAndSwap;
  final boolean hasSampler;

  /** Whether it reads one component of four texels or samples, whatever the mask has. */
  final boolean isGather;

  /** Whether the data are pairs of halves that the hardware takes as they are. */
  final boolean isPacked;

  final int maskAt;
  final int addressesAt;
  final int gradientsAt;
  final int coordinatesAt;
  final int resourceAt;

  ImageCall(MachineInstruction call, Intrinsic callee) {
    isStore = callee.has(IntrinsicTrait.STORE);
    isAtomic = callee.has(IntrinsicTrait.ATOMIC);
    isCompareAndSwap = callee.has(IntrinsicTrait.COMPARE_AND_SWAP);
    isPacked = callee.has(IntrinsicTrait.PACKED);
    isGather = callee.has(IntrinsicTrait.GATHER);
    hasSampler = callee.has(IntrinsicTrait.SAMPLER);
    maskAt = call.defCount() + (isStore ? 2 : 1);
    addressesAt = maskAt + (isCompareAndSwap ? 2 : 1);
    gradientsAt =
        addressesAt
            + count(callee, IntrinsicTrait.TEXEL_OFFSET)
            + count(callee, IntrinsicTrait.BIAS)
            + count(callee, IntrinsicTrait.DEPTH_COMPARE);
    int axes =
        callee.has(IntrinsicTrait.ONE_AXIS) ? 1 : callee.has(IntrinsicTrait.THREE_AXES) ? 3 : 2;
    coordinatesAt = gradientsAt + 2 * axes * count(callee, IntrinsicTrait.GRADIENTS);
    resourceAt = call.explicitOperandCount() - (hasSampler ? 5 : 3);
    Unsupported.unless(coordinatesAt < resourceAt);
    String results =
        callee.has(IntrinsicTrait.NO_RESULT)
            ? "="
            : call.defCount() == 2 && !isAtomic ? "rw=" : "r=";
    String data = isStore ? "ri" : isCompareAndSwap ? "tt" : isAtomic ? "t" : "i";
    Signature.require(
        call,
        results + data + "a".repeat(resourceAt - addressesAt) + (hasSampler ? "rqiii" : "rii"));
  }

  private static int count(Intrinsic callee, IntrinsicTrait trait) {
    return callee.has(trait) ? 1 : 0;
  }

  boolean hasGradients() {
    return coordinatesAt > gradientsAt;
  }

  /** Whether an address ends the horizontal gradients, the vertical ones or the coordinates. */
  boolean endsGroup(int index) {
    return index + 1 == resourceAt
        || index + 1 == coordinatesAt
        || index + 1 == (gradientsAt + coordinatesAt) / 2;
  }
}
