package dev.wavesmith.isa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.mc.Strictness;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * No bit of a modifier or an immediate is dropped in silence: two lines that differ in one get
 * different bytes, or one of them is refused.
 */
class LostBitsTest {
  private static final Pattern REGISTER = Pattern.compile("\\bv(\\d+(\\.[lh])?|\\[[\\d:]+])");
  private static final Pattern LANE_CONTROL = Pattern.compile(" (quad_perm|dpp8|row_)|$");

  /** These are read after the operands, in whatever field holds them. */
  private static final Set<Syntax> NUMBERS =
      Set.of(
          Syntax.IMM16,
          Syntax.HEX16,
          Syntax.UNSIGNED16,
          Syntax.SMRD_OFFSET,
          Syntax.SMRD_LITERAL,
          Syntax.SMEM_OFFSET,
          Syntax.SMEM_NUMBER,
          Syntax.CPOL,
          Syntax.SCALAR_CPOL,
          Syntax.OMOD,
          Syntax.BLGP);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gfx600", "gfx700", "gfx803", "gfx908", "gfx90a", "gfx950", "gfx1030", "gfx1150", "gfx1170",
        "gfx1200", "gfx1251"
      })
  void everyAcceptedChangeShowsInTheBytes(String gpu) {
    assertThat(collisions(gpu, Strictness.DROP_IN)).isEmpty();
  }

  @Test
  void theSearchFindsWhatLlvmDrops() {
    assertThat(collisions("gfx900", Strictness.SILENT))
        .anyMatch(line -> line.contains("offset:4096"));
  }

  private static Set<String> collisions(String gpu, Strictness strictness) {
    InstructionTools tools = new InstructionTools(Target.parse(gpu), strictness);
    FormIndex index = FormIndex.of(Family.of(tools.target));
    Set<String> collisions = new TreeSet<>();
    Set<List<Object>> shapes = new HashSet<>();
    for (int number = 0; number < index.formCount(); number++) {
      Form form = index.form(number);
      Instruction seed = form.isAvailableOn(tools.target) ? seed(form, tools) : null;
      if (seed == null || shapes.contains(shapeOf(form))) {
        continue;
      }
      String text = tools.print(seed);
      byte[] code = tools.assemble(text);
      if (code == null) {
        continue;
      }
      shapes.add(shapeOf(form));
      Map<String, String> byCode = new HashMap<>(Map.of(Arrays.toString(code), text));
      for (String variant : variants(seed, tools)) {
        code = tools.assemble(variant);
        String earlier = code == null ? null : byCode.putIfAbsent(Arrays.toString(code), variant);
        if (earlier != null && !earlier.equals(variant)) {
          collisions.add(variant + " is " + earlier);
        }
      }
    }
    assertThat(shapes).hasSizeGreaterThan(100);
    return collisions;
  }

  private static List<Object> shapeOf(Form form) {
    List<Object> shape = new ArrayList<>(List.of(Arrays.toString(form.bits.fields())));
    for (int i = 0; i < form.slotCount(); i++) {
      shape.add(form.slot(i));
    }
    return shape;
  }

  /** The form with a vector register wherever one can stand, and every other field zero. */
  private static @Nullable Instruction seed(Form form, InstructionTools tools) {
    Instruction seed = new Instruction();
    seed.reset(form);
    for (int i = 0; i < form.slotCount(); i++) {
      Slot slot = form.slot(i);
      if (slot.syntax == Syntax.OPERAND) {
        int file =
            slot.allows(Allowance.VGPR)
                ? Register.VGPR
                : slot.allows(Allowance.AGPR) ? Register.AGPR : Register.SGPR;
        seed.setRegister(slot.role, Register.of(file, file == Register.SGPR ? 0 : 32 * (i % 4), 1));
      }
    }
    seed.set(Role.DMASK, 1);
    return seed.isPair() ? null : tools.decode(tools.encode(seed));
  }

  private static List<String> variants(Instruction seed, InstructionTools tools) {
    List<String> variants = new ArrayList<>();
    String text = tools.print(seed);
    for (int i = 0; i < seed.form().slotCount(); i++) {
      Slot slot = seed.form().slot(i);
      Syntax.Style style = slot.syntax.style;
      if (style == Syntax.Style.LIST && slot.syntax != Syntax.OP_SEL_HI) {
        for (String list : List.of("1,0,0,0", "0,1,0,0", "0,0,1,0", "0,0,0,1")) {
          String modifier = " " + slot.syntax.spelling + ":[" + list + "]";
          variants.add(LANE_CONTROL.matcher(text).replaceFirst(modifier + "$0"));
        }
      } else if (style == Syntax.Style.FLAG
          || style == Syntax.Style.NUMBER
          || NUMBERS.contains(slot.syntax)) {
        long value = seed.get(slot.role);
        for (int bit = 0; bit < 34; bit++) {
          seed.set(slot.role, value ^ 1L << bit);
          variants.add(tools.print(seed).replaceAll(" /\\*.*?\\*/| neg:\\[0,0,0]", ""));
        }
        seed.set(slot.role, value);
      }
    }
    for (Matcher register = REGISTER.matcher(text); register.find(); ) {
      for (String around : List.of("neg", "abs", "sext")) {
        variants.add(
            text.substring(0, register.start())
                + (around + "(" + register.group() + ")")
                + text.substring(register.end()));
      }
    }
    return variants;
  }
}
