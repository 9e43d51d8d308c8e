package dev.wavesmith.info;

import dev.wavesmith.object.metadata.Node;
import java.util.List;

/** A kernel's argument, as its metadata describes it. A text that is not given is empty. */
public record Argument(
    long offset, long size, String kind, String addressSpace, String type, String name) {

  public static List<Argument> listIn(Node kernel) {
    return kernel.list(".args").stream().map(Argument::of).toList();
  }

  private static Argument of(Node node) {
    return new Argument(
        node.number(".offset", 0),
        node.number(".size", 0),
        node.text(".value_kind"),
        node.text(".address_space"),
        node.text(".type_name"),
        node.text(".name"));
  }
}
