package dev.wavesmith.fix;

import dev.wavesmith.disasm.scalar.Image;
import dev.wavesmith.disasm.scalar.Location;
import dev.wavesmith.disasm.scalar.Reader;
import dev.wavesmith.fix.text.Site;
import dev.wavesmith.isa.Decoder;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.operand.BitField;
import dev.wavesmith.lift.Code;
import dev.wavesmith.lift.Place;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfSymbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The code of an assembled source, statement by statement, whether a path reaches it or not. */
final class Layout {
  /** The part of the operand of {@code s_clause} that is one less than its number of members. */
  static final BitField CLAUSE_LENGTH = new BitField(0, 6);

  private record Section(Code code, List<Item> items) {}

  final Program program;
  final Target target;
  private final List<Item> items = new ArrayList<>();
  private final Map<Integer, Section> sections = new HashMap<>();
  private final Map<Site, List<Item>> copies = new LinkedHashMap<>();
  private final Decoder decoder;
  private final Instruction decoded = new Instruction();
  private int decodedSize;
  private @Nullable Reader reader;

  Layout(Program program) {
    this.program = program;
    target = program.target();
    decoder = new Decoder(target);
    for (Routine routine : program.routines()) {
      Code code = routine.code();
      if (!sections.containsKey(code.section().index())) {
        sections.put(code.section().index(), new Section(code, read(code)));
      }
    }
  }

  private List<Item> read(Code code) {
    List<Item> own = new ArrayList<>();
    Item previous = null;
    for (int at = 0; at < code.section().size(); ) {
      SourceMap.Statement statement = code.statementAt(at);
      if (statement == null || statement.address() != at) {
        at++;
        continue;
      }
      Instruction instruction =
          statement.kind() == SourceMap.Kind.INSTRUCTION ? decode(code, at) : null;
      Form form = instruction == null ? null : instruction.form();
      Item item = new Item(code, statement, form == null ? extent(code, at) : decodedSize, form);
      item.previous = previous;
      if (previous != null) {
        previous.next = item;
      }
      if (!item.isPadding()) {
        copies.computeIfAbsent(item.site, site -> new ArrayList<>(1)).add(item);
      }
      own.add(item);
      previous = item;
      at = item.end();
    }
    own.forEach(this::markMembers);
    items.addAll(own);
    return own;
  }

  /** The size of the statement at an offset. Most are short, so the search starts near. */
  private static int extent(Code code, int offset) {
    int size = 1;
    for (int step = 1; step > 0; ) {
      long last = offset + size - 1L + step;
      if (last < code.section().size()
          && Objects.requireNonNull(code.statementAt((int) last)).address() == offset) {
        size += step;
        step *= 2;
      } else {
        step /= 2;
      }
    }
    return size;
  }

  private void markMembers(Item item) {
    Item member = item.next;
    int left = item.is("s_clause") ? CLAUSE_LENGTH.get(immediate(item)) + 1 : 0;
    for (; left > 0 && member != null; left--, member = member.next) {
      member.clause = item;
    }
  }

  /** The items of all sections, each section's in the order of their addresses. */
  List<Item> items() {
    return items;
  }

  /** For each statement but padding, the items of all its expansions. */
  Map<Site, List<Item>> copies() {
    return copies;
  }

  List<Item> copiesOf(Site site) {
    return copies.getOrDefault(site, List.of());
  }

  /** The code in the section with this index in the object, if that holds any. */
  @Nullable Code code(int sectionIndex) {
    Section section = sections.get(sectionIndex);
    return section == null ? null : section.code;
  }

  /** The item that holds the byte at an offset. */
  @Nullable Item at(Code code, long offset) {
    List<Item> own = section(code).items;
    for (int low = 0, high = own.size() - 1; low <= high; ) {
      int middle = (low + high) >>> 1;
      Item item = own.get(middle);
      if (offset < item.offset) {
        high = middle - 1;
      } else if (offset >= item.end()) {
        low = middle + 1;
      } else {
        return item;
      }
    }
    return null;
  }

  @Nullable Item at(Location place) {
    Code code = code(place.section());
    return code == null ? null : at(code, place.offset());
  }

  @Nullable Item at(Place place) {
    Code code = place.code();
    return code == null ? null : at(code, place.offset());
  }

  /** The instruction at an offset, or null if there is none. The next call overwrites it. */
  @Nullable Instruction decode(Code code, int offset) {
    int start = (int) code.section().offset();
    int end = start + (int) code.section().size();
    decodedSize =
        offset < 0 || offset >= end - start
            ? 0
            : decoder.decode(program.file().data(), start + offset, end, decoded);
    return decodedSize == 0 ? null : decoded;
  }

  /** The 16-bit operand of a wait, a no-op or their like. */
  long immediate(Item item) {
    return Objects.requireNonNull(decode(item.code, item.offset)).get(Role.SIMM16) & 0xffff;
  }

  Image image() {
    return program.values().image();
  }

  Reader reader() {
    reader = reader != null ? reader : new Reader(image(), target);
    return reader;
  }

  List<ElfSymbol> symbols() {
    return program.file().symbols(ElfFormat.SHT_SYMTAB);
  }

  private Section section(Code code) {
    return Objects.requireNonNull(sections.get(code.section().index()));
  }
}
