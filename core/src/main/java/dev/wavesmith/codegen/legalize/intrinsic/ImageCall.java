package dev.wavesmith.codegen.legalize.intrinsic;

import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.machine.MachineInstruction;
import java.util.List;

/**
 * Where the operands of an image intrinsic are, which its name tells. In order, they are the data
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

  ImageCall(MachineInstruction call, String name) {
    List<String> words = List.of(name.split("\\.", -1));
    String kind = words.get(1);
    isStore = kind.equals("store");
    isAtomic = kind.equals("atomic");
    isCompareAndSwap = words.contains("cmpswap");
    isPacked = words.contains("pk");
    isGather = kind.equals("gather4") || (kind.equals("msaa") && !words.contains("x"));
    hasSampler = kind.equals("sample") || kind.equals("gather4") || kind.equals("getlod");
    maskAt = call.defCount() + (isStore ? 2 : 1);
    addressesAt = maskAt + (isCompareAndSwap ? 2 : 1);
    gradientsAt = addressesAt + count(words, "o") + count(words, "b") + count(words, "c");
    int axes = name.contains(".1d") ? 1 : words.contains("3d") ? 3 : 2;
    coordinatesAt = gradientsAt + 2 * axes * (count(words, "d") + count(words, "cd"));
    resourceAt = call.explicitOperandCount() - (hasSampler ? 5 : 3);
    Unsupported.unless(coordinatesAt < resourceAt);
    String results =
        isStore || words.contains("nortn") ? "=" : call.defCount() == 2 && !isAtomic ? "rw=" : "r=";
    String data = isStore ? "ri" : isCompareAndSwap ? "tt" : isAtomic ? "t" : "i";
    Signature.require(
        call,
        results + data + "a".repeat(resourceAt - addressesAt) + (hasSampler ? "rqiii" : "rii"));
  }

  private static int count(List<String> words, String word) {
    return words.contains(word) ? 1 : 0;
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
