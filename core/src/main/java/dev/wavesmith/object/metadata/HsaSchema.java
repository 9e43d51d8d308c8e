package dev.wavesmith.object.metadata;

import dev.wavesmith.object.metadata.Node.Kind;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What the HSA runtime expects of kernel metadata. Keys that it does not list are let through. */
public final class HsaSchema {
  /**
   * The form of a value.
   *
   * @param words the strings allowed, if only some are
   * @param length the length of a list, or -1 for any
   * @param parts a list's one item shape, or a map's keys
   */
  private record Shape(Kind kind, List<String> words, int length, List<Key> parts) {}

  private record Key(String name, boolean required, Shape shape) {}

  private static final Shape INTEGER = new Shape(Kind.UNSIGNED, List.of(), -1, List.of());
  private static final Shape BOOLEAN = new Shape(Kind.BOOLEAN, List.of(), -1, List.of());
  private static final Shape STRING = oneOf();
  private static final Shape ACCESS = oneOf("read_only", "write_only", "read_write");

  private static final Shape VALUE_KIND =
      oneOf(
          "by_value",
          "global_buffer",
          "dynamic_shared_pointer",
          "sampler",
          "image",
          "pipe",
          "queue",
          "hidden_block_count_x",
          "hidden_block_count_y",
          "hidden_block_count_z",
          "hidden_group_size_x",
          "hidden_group_size_y",
          "hidden_group_size_z",
          "hidden_remainder_x",
          "hidden_remainder_y",
          "hidden_remainder_z",
          "hidden_global_offset_x",
          "hidden_global_offset_y",
          "hidden_global_offset_z",
          "hidden_grid_dims",
          "hidden_none",
          "hidden_printf_buffer",
          "hidden_hostcall_buffer",
          "hidden_heap_v1",
          "hidden_default_queue",
          "hidden_completion_action",
          "hidden_multigrid_sync_arg",
          "hidden_dynamic_lds_size",
          "hidden_private_base",
          "hidden_shared_base",
          "hidden_queue_ptr");

  private static final Shape ARGUMENT =
      map(
          optional(".name", STRING),
          optional(".type_name", STRING),
          required(".size", INTEGER),
          required(".offset", INTEGER),
          required(".value_kind", VALUE_KIND),
          optional(".pointee_align", INTEGER),
          optional(
              ".address_space",
              oneOf("private", "global", "constant", "local", "generic", "region")),
          optional(".access", ACCESS),
          optional(".actual_access", ACCESS),
          optional(".is_const", BOOLEAN),
          optional(".is_restrict", BOOLEAN),
          optional(".is_volatile", BOOLEAN),
          optional(".is_pipe", BOOLEAN));

  private static final Shape KERNEL =
      map(
          required(".name", STRING),
          required(".symbol", STRING),
          optional(
              ".language", oneOf("OpenCL C", "OpenCL C++", "HCC", "HIP", "OpenMP", "Assembler")),
          optional(".language_version", list(2, INTEGER)),
          optional(".args", list(-1, ARGUMENT)),
          optional(".reqd_workgroup_size", list(3, INTEGER)),
          optional(".workgroup_size_hint", list(3, INTEGER)),
          optional(".cluster_dims", list(3, INTEGER)),
          optional(".vec_type_hint", STRING),
          optional(".device_enqueue_symbol", STRING),
          required(".kernarg_segment_size", INTEGER),
          required(".group_segment_fixed_size", INTEGER),
          required(".private_segment_fixed_size", INTEGER),
          optional(".uses_dynamic_stack", BOOLEAN),
          optional(".workgroup_processor_mode", INTEGER),
          required(".kernarg_segment_align", INTEGER),
          required(".wavefront_size", INTEGER),
          required(".sgpr_count", INTEGER),
          required(".vgpr_count", INTEGER),
          required(".max_flat_workgroup_size", INTEGER),
          optional(".sgpr_spill_count", INTEGER),
          optional(".vgpr_spill_count", INTEGER),
          optional(".uniform_work_group_size", INTEGER));

  private static final Shape DOCUMENT =
      map(
          required("amdhsa.version", list(2, INTEGER)),
          optional("amdhsa.printf", list(-1, STRING)),
          required("amdhsa.kernels", list(-1, KERNEL)));

  private HsaSchema() {}

  /**
   * Checks a document. A string where a number or a boolean belongs is converted, if it spells one.
   *
   * @throws MetadataError at the first value that does not fit
   */
  public static void verify(Node document) {
    conform(document, DOCUMENT, "the metadata");
  }

  /** The keys of a kernel that LLVM's documents name. It does not check them all. */
  public static Set<String> kernelKeys() {
    return keysOf(
        KERNEL,
        ".agpr_count",
        ".kind",
        ".max_num_workgroups_x",
        ".max_num_workgroups_y",
        ".max_num_workgroups_z");
  }

  /** Likewise for an argument. Its {@code .value_type} is no longer read, but often written. */
  public static Set<String> argumentKeys() {
    return keysOf(ARGUMENT, ".value_type");
  }

  /** The bytes that the runtime writes for a kind of argument; zero if it writes none itself. */
  public static int hiddenArgumentBytes(String kind) {
    if (!VALUE_KIND.words().contains(kind) || !kind.startsWith("hidden_")) {
      return 0;
    }
    boolean hasAxis = kind.charAt(kind.length() - 2) == '_';
    return switch (kind.substring("hidden_".length(), kind.length() - (hasAxis ? 2 : 0))) {
      case "none" -> 0;
      case "group_size", "remainder", "grid_dims" -> Short.BYTES;
      case "block_count", "dynamic_lds_size", "private_base", "shared_base" -> Integer.BYTES;
      default -> Long.BYTES;
    };
  }

  private static Set<String> keysOf(Shape map, String... unchecked) {
    Set<String> keys = new TreeSet<>(List.of(unchecked));
    map.parts().forEach(key -> keys.add(key.name()));
    return keys;
  }

  private static Node conform(Node given, Shape shape, String name) {
    boolean convert = given.kind() == Kind.STRING && shape.kind() != Kind.STRING;
    Node node = convert ? Scalars.infer(given.text()) : given;
    if ((node.isInteger() ? Kind.UNSIGNED : node.kind()) != shape.kind()) {
      boolean needsTag = shape.kind() == Kind.STRING && node.isScalar();
      String advice = needsTag ? "; write !str before a value that reads as another type" : "";
      throw new MetadataError(given.line(), name + " must be " + describe(shape.kind()) + advice);
    }
    if (!shape.words().isEmpty() && !shape.words().contains(node.text())) {
      throw new MetadataError(
          node.line(), name + " must be one of: " + String.join(", ", shape.words()));
    }
    if (shape.kind() == Kind.LIST) {
      conformItems(node, shape, name);
    } else if (shape.kind() == Kind.MAP) {
      conformEntries(node, shape, name);
    }
    return node;
  }

  private static void conformItems(Node list, Shape shape, String name) {
    List<Node> items = list.items();
    if (shape.length() >= 0 && items.size() != shape.length()) {
      throw new MetadataError(list.line(), name + " must have " + shape.length() + " items");
    }
    String itemName = "an item of " + name;
    for (int index = 0; index < items.size(); index++) {
      items.set(index, conform(items.get(index), shape.parts().get(0).shape(), itemName));
    }
  }

  private static void conformEntries(Node map, Shape shape, String name) {
    for (Key key : shape.parts()) {
      Node value = map.get(key.name());
      if (value != null) {
        Node conforming = conform(value, key.shape(), key.name());
        if (conforming.kind() != value.kind()) {
          map.put(key.name(), conforming);
        }
      } else if (key.required()) {
        throw new MetadataError(map.line(), name + " lacks the key " + key.name());
      }
    }
  }

  private static String describe(Kind kind) {
    return switch (kind) {
      case BOOLEAN -> "true or false";
      case STRING -> "a string";
      case LIST -> "a list";
      case MAP -> "a map";
      default -> "an integer";
    };
  }

  private static Shape oneOf(String... words) {
    return new Shape(Kind.STRING, List.of(words), -1, List.of());
  }

  private static Shape list(int length, Shape item) {
    return new Shape(Kind.LIST, List.of(), length, List.of(required("", item)));
  }

  private static Shape map(Key... keys) {
    return new Shape(Kind.MAP, List.of(), -1, List.of(keys));
  }

  private static Key required(String name, Shape shape) {
    return new Key(name, true, shape);
  }

  private static Key optional(String name, Shape shape) {
    return new Key(name, false, shape);
  }
}
