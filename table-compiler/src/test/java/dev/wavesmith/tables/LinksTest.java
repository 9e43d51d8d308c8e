package dev.wavesmith.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wavesmith.tables.Link.Place;
import dev.wavesmith.tables.Link.Way;
import dev.wavesmith.tables.mir.MirOpcode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds tables of one row. A form that a test adds to it is what a faulty rule would add. */
class LinksTest {
  private static final String ROW = "format SOP1\ns_mov_b32 s:b32 s*:b32 03 - 00 - - - - - - - -";
  private static final String BLAME = "rows.txt:2: error: on gfx6, the form ";

  @TempDir Path tables;

  private InstructionSet read(String exceptions) throws IOException {
    write("layouts/alu.txt", "layout SOP1 gfx6+ 32 31:23=0b101111101 sdst=22:16 op=15:8 src0=7:0");
    write("instructions/rows.txt", ROW);
    write("mir/exceptions.txt", exceptions);
    return InstructionSet.read(tables);
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(tables.resolve(name).getParent());
    Files.writeString(tables.resolve(name), text);
  }

  private static FormBuilder firstForm(InstructionSet table) {
    return table.of(Family.GFX6).get(0);
  }

  private static MirOpcode opcodeOf(FormBuilder form) {
    return form.links.get(0).opcode();
  }

  private static FormBuilder addSecondForm(InstructionSet table) {
    return table.add(firstForm(table).operation, "SOP1").tagged("other").operand("sdst", "s:b32");
  }

  @Test
  void aRowIsLinkedBothWaysInEachOfItsFamilies() throws IOException {
    Links links = read("").link();
    for (Way way : Way.values()) {
      assertThat(links.of(Family.GFX7, way)).isEmpty();
      for (Family family : List.of(Family.GFX6, Family.GFX8)) {
        assertThat(names(links.of(family, way))).containsExactly("S_MOV_B32");
        assertThat(links.placesOf(links.of(family, way).get(0)))
            .containsExactly(new Place("sdst", false), new Place("src0", false));
      }
    }
  }

  @Test
  void onlyACopyOfTheSameOperationIsEmittedAsItsOriginal() throws IOException {
    Links links = read("copy S_MOV_B32 S_MOV_B32_twin S_OTHER").link();
    assertThat(names(links.of(Family.GFX6, Way.EMIT)))
        .containsExactly("S_MOV_B32", "S_MOV_B32_twin");
    assertThat(names(links.of(Family.GFX6, Way.LIFT))).containsExactly("S_MOV_B32");
  }

  @Test
  void anOpcodeWithTwoFormsIsRefused() throws IOException {
    InstructionSet table = read("");
    addSecondForm(table).standsFor(opcodeOf(firstForm(table)));
    assertThatThrownBy(table::link)
        .hasMessageEndingWith(
            BLAME + "'s_mov_b32 other' encodes S_MOV_B32, and so does 's_mov_b32'");
  }

  @Test
  void aFormWithTwoOpcodesIsRefused() throws IOException {
    InstructionSet table = read("");
    FormBuilder form = firstForm(table);
    form.standsFor(table.define(opcodeOf(form).variant("_rival")));
    assertThatThrownBy(table::link)
        .hasMessageEndingWith(BLAME + "'s_mov_b32' lifts to both S_MOV_B32 and S_MOV_B32_rival");
  }

  @Test
  void aFormWithoutAnOpcodeIsRefused() throws IOException {
    InstructionSet table = read("");
    addSecondForm(table);
    assertThatThrownBy(table::link)
        .hasMessageEndingWith(BLAME + "'s_mov_b32 other' has no MIR opcode");
  }

  @Test
  void aFormThatLiftsToAnOpcodeOfAnotherFamilyIsRefused() throws IOException {
    InstructionSet table = read("");
    MirOpcode newer = table.define(opcodeOf(firstForm(table)).variant("_newer"));
    table.of(Family.GFX8).get(0).encodes(newer);
    addSecondForm(table).liftsTo(newer);
    assertThatThrownBy(table::link)
        .hasMessageEndingWith(
            BLAME + "'s_mov_b32 other' lifts to S_MOV_B32_newer, which has no form there");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "none S_MOV_B32 | needs the MIR opcode S_MOV_B32, which does not exist",
        ". .,-src0 S_MOV_B32 | has the register 'src0', which S_MOV_B32 lacks",
        ". .,+callee=imm S_MOV_B32 | has no role for the operand 'callee' of S_MOV_B32",
        ". .,+src0=s32 S_MOV_B32 | gets its 'src0' from two operands of S_MOV_B32"
      })
  void anExceptionCannotBreakALink(String exception, String fault) throws IOException {
    assertThatThrownBy(read(exception)::link).hasMessageEndingWith(BLAME + "'s_mov_b32' " + fault);
  }

  private static List<String> names(List<Link> links) {
    return links.stream().map(link -> link.opcode().name()).toList();
  }
}
