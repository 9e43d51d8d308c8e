package dev.wavesmith.tables;

import dev.wavesmith.tables.Link.Place;
import dev.wavesmith.tables.Link.Way;
import dev.wavesmith.tables.mir.MirOpcode;
import dev.wavesmith.tables.mir.MirOpcodes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The links of all forms, checked. In one family an opcode has at most one form, and a form lifts
 * to exactly one opcode, which that family can emit. Each operand of the opcode has a role of its
 * own, and each register of the form has an operand.
 */
final class Links {
  private final Map<Link, List<Place>> places = new LinkedHashMap<>();
  private final Map<List<Object>, Link> bySource = new HashMap<>();
  private final Set<String> roles = new TreeSet<>(Set.of("none"));
  private final Set<MirOpcode> defined;

  Links(List<FormBuilder> forms, MirOpcodes opcodes) {
    defined = new HashSet<>(opcodes.all());
    forms.forEach(form -> roles.addAll(form.roles()));
    for (FormBuilder form : forms) {
      for (Link link : form.links) {
        add(link);
        if (link.way() == Way.EMIT) {
          opcodes.twinsOf(link.opcode()).forEach(twin -> add(new Link(Way.EMIT, twin, form, null)));
        }
      }
      if (!form.isHalfOfPair() && form.links.stream().noneMatch(link -> link.way() == Way.LIFT)) {
        throw error(form, "has no MIR opcode");
      }
    }
    for (Link link : places.keySet()) {
      if (!bySource.containsKey(List.of(link.family(), link.opcode()))) {
        throw error(link.form(), "lifts to " + link.opcode().name() + ", which has no form there");
      }
    }
  }

  List<Link> of(Family family, Way way) {
    return places.keySet().stream()
        .filter(link -> link.family() == family && link.way() == way)
        .toList();
  }

  List<Place> placesOf(Link link) {
    return places.getOrDefault(link, List.of());
  }

  private void add(Link link) {
    FormBuilder form = link.form();
    String name = link.opcode().name();
    if (!defined.contains(link.opcode())) {
      throw error(form, "needs the MIR opcode " + name + ", which does not exist");
    }
    boolean emits = link.way() == Way.EMIT;
    List<Object> source =
        emits
            ? List.of(link.family(), link.opcode())
            : List.of(form, Optional.ofNullable(link.second()));
    Link rival = bySource.put(source, link);
    if (rival != null) {
      throw error(
          form,
          emits
              ? "encodes %s, and so does '%s'".formatted(name, rival.form())
              : "lifts to both %s and %s".formatted(rival.opcode().name(), name));
    }
    List<Place> found = link.places();
    List<String> operands = link.opcode().operands();
    Set<Place> taken = new HashSet<>();
    for (int i = 0; i < found.size(); i++) {
      Place place = found.get(i);
      if (!roles.contains(place.role())) {
        throw error(form, "has no role for the operand '%s' of %s".formatted(place.role(), name));
      }
      // A tied source is its result's register, and an attribute's number and channel share a role.
      boolean mayShare =
          operands.get(i).contains("@") || List.of("none", "attribute").contains(place.role());
      if (!mayShare && !taken.add(place)) {
        throw error(form, "gets its '%s' from two operands of %s".formatted(place.role(), name));
      }
    }
    requireRegisters(form, false, found, name);
    if (link.second() != null) {
      requireRegisters(link.second(), true, found, name);
    }
    places.put(link, found);
  }

  private static void requireRegisters(
      FormBuilder form, boolean isSecond, List<Place> places, String opcode) {
    for (FormBuilder.SlotSpec slot : form.slots) {
      // An operand that can only be M0 is an implicit one in MIR.
      boolean isExplicit =
          slot.operand().syntax().equals("operand") && !slot.operand().allows("only_m0");
      if (isExplicit && !places.contains(new Place(slot.role(), isSecond))) {
        throw error(form, "has the register '%s', which %s lacks".formatted(slot.role(), opcode));
      }
    }
  }

  private static TableException error(FormBuilder form, String fault) {
    return form.operation
        .row()
        .error(
            "on %s, the form '%s' %s".formatted(form.operation.family().columnName(), form, fault));
  }
}
