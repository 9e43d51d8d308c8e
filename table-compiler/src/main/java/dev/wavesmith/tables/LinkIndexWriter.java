package dev.wavesmith.tables;

import dev.wavesmith.tables.Link.Place;
import dev.wavesmith.tables.Link.Way;
import dev.wavesmith.tables.mir.MirOpcode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Writes each family's links as {@code isa.opcode.Encodings} reads them, in 16-bit numbers.
 *
 * <p>First come the counts of links for emitting and for lifting. A link is the opcode's id, the
 * form's number, 1 + that of a second half, and the position of its places. Those for emitting are
 * sorted by opcode, and those for lifting by forms. A place is twice the index of its role in
 * {@code EncodingData.ROLES}, plus 1 in a second half. Equal lists of places are stored once.
 */
final class LinkIndexWriter {
  private static final int LINK_SIZE = 4;

  private final Links links;
  private final IdentityHashMap<MirOpcode, Integer> ids = new IdentityHashMap<>();
  private final Map<String, Integer> roles = new LinkedHashMap<>();

  private LinkIndexWriter(Links links, List<MirOpcode> opcodes) {
    this.links = links;
    opcodes.forEach(opcode -> ids.put(opcode, ids.size()));
  }

  static void write(Links links, List<MirOpcode> opcodes, Generated out) throws IOException {
    LinkIndexWriter writer = new LinkIndexWriter(links, opcodes);
    String name = "dev.wavesmith.isa.opcode.EncodingData";
    Map<Family, byte[]> indexes = new EnumMap<>(Family.class);
    for (Family family : Family.values()) {
      indexes.put(family, writer.index(family));
    }
    StringJoiner roles =
        new StringJoiner(", ", "  static final dev.wavesmith.isa.Role[] ROLES = {", "};\n");
    writer
        .roles
        .keySet()
        .forEach(role -> roles.add("dev.wavesmith.isa.Role." + role.toUpperCase(Locale.ROOT)));
    out.dataByFamily(name, indexes, roles.toString());
  }

  private byte[] index(Family family) {
    List<Link> emitted = new ArrayList<>(links.of(family, Way.EMIT));
    List<Link> lifted = new ArrayList<>(links.of(family, Way.LIFT));
    emitted.sort(Comparator.comparing(link -> ids.get(link.opcode())));
    lifted.sort(
        Comparator.comparing((Link link) -> link.form().number)
            .thenComparing(LinkIndexWriter::second));
    List<Integer> numbers = new ArrayList<>(List.of(emitted.size(), lifted.size()));
    int placesStart = numbers.size() + LINK_SIZE * (emitted.size() + lifted.size());
    List<Integer> places = new ArrayList<>();
    Map<List<Place>, Integer> positions = new HashMap<>();
    for (Link link : Stream.concat(emitted.stream(), lifted.stream()).toList()) {
      List<Place> list = links.placesOf(link);
      if (positions.putIfAbsent(list, placesStart + places.size()) == null) {
        list.forEach(place -> places.add(code(place)));
      }
      Collections.addAll(
          numbers, ids.get(link.opcode()), link.form().number, second(link), positions.get(list));
    }
    numbers.addAll(places);
    if (numbers.size() > Character.MAX_VALUE) {
      throw new TableException(
          "the links of " + family.columnName() + " have outgrown their 16-bit index");
    }
    ByteBuffer bytes = ByteBuffer.allocate(2 * numbers.size());
    numbers.forEach(number -> bytes.putShort(number.shortValue()));
    return bytes.array();
  }

  private static int second(Link link) {
    return link.second() == null ? 0 : link.second().number + 1;
  }

  private int code(Place place) {
    return 2 * roles.computeIfAbsent(place.role(), role -> roles.size())
        + (place.inSecond() ? 1 : 0);
  }
}
