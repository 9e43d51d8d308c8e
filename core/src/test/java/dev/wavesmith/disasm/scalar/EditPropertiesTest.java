package dev.wavesmith.disasm.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.Options;
import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.disasm.lossless.Disassembled;
import dev.wavesmith.disasm.scalar.RandomAddresses.Level;
import dev.wavesmith.fix.Mended;
import dev.wavesmith.fix.Mender;
import dev.wavesmith.fix.Scope;
import dev.wavesmith.isa.Target;
import dev.wavesmith.job.StrictAssembler;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.object.link.Linker;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * An edit either leaves a program doing what it did, or does not come about. Running it decides.
 */
class EditPropertiesTest {
  private static final StrictAssembler ASSEMBLER =
      new StrictAssembler(Dialect.DEFAULT, Limits.DEFAULT);
  private static final Pattern INSTRUCTION =
      Pattern.compile("(?m)^(\\S+:)?\\s?(s_|ds_|v_mov_b32\\S* v2, v1|v_\\w+lane|v_add).*\n");
  private static final Host NO_FILES =
      new Host() {
        @Override
        public @Nullable File find(String name, String includer) {
          return null;
        }

        @Override
        public void print(String line) {}
      };
  private static final Options OPTIONS =
      new Options(Dialect.DEFAULT, Limits.DEFAULT, Strictness.STRICT, 6, Map.of(), NO_FILES, false);

  /** A random program, and what it does. */
  record Sample(Target target, Level level, long seed, String text, List<String> events) {}

  @Provide
  Arbitrary<String> gpus() {
    return Arbitraries.of("gfx900", "gfx1010", "gfx1100", "gfx1200", "gfx1250");
  }

  @Property(tries = 200, seed = "13", shrinking = ShrinkingMode.OFF)
  void anEditedDisassemblyRunsTheSameOrDoesNotAssemble(
      @ForAll("gpus") String gpu, @ForAll Level level, @ForAll boolean links, @ForAll long seed) {
    Sample sample = sample(gpu, level, seed);
    ObjectFile object = assemble(sample.text, sample.target);
    Diagnostics warnings = new Diagnostics();
    ElfFile file = ElfFile.read(links ? link(object) : object.toBytes());
    String text =
        new String(Disassembled.of(file, Limits.DEFAULT, ASSEMBLER, warnings).text(), UTF_8);
    assertThat(warnings.all())
        .as(text)
        .allMatch(each -> each.message().matches(".* will not follow an edit|the same holds .*"));
    assertThat(eventsOf(text, sample.target)).as(text).isEqualTo(sample.events);
    if (level == Level.PLAIN) {
      assertThat(warnings.all()).as(text).isEmpty();
    }

    String edited = withInsertions(text, seed);
    Diagnostics errors = new Diagnostics();
    ObjectFile result = ASSEMBLER.assemble(Source.of("k.s", edited), sample.target, errors);
    Statistics.collect(result != null);
    Statistics.coverage(made -> made.check(true).percentage(share -> share > 40 && share < 90));
    Assume.that(!hasFaultyBranch(errors));
    if (result == null) {
      assertThat(warnings.all()).as(edited + errors.all()).isNotEmpty();
      assertThat(errors.all())
          .as(edited)
          .allMatch(each -> each.message().startsWith("an edit has"));
    } else {
      assertThat(Executor.eventsOf(link(result), sample.target))
          .as(edited)
          .isEqualTo(sample.events);
    }
  }

  @Property(tries = 120, seed = "13", shrinking = ShrinkingMode.OFF)
  void aMendedSourceRunsTheSame(
      @ForAll("gpus") String gpu, @ForAll Level level, @ForAll long seed) {
    Sample sample = sample(gpu, level, seed);
    Host.File file = new Host.File("k.s", sample.text.getBytes(UTF_8));
    Mended mended = Mender.mend(file, sample.target, OPTIONS, Scope.USUAL);
    String text = new String(mended.changes().get(0).after(), UTF_8);
    List<Diagnostic> refusals =
        mended.diagnostics().stream()
            .filter(
                each ->
                    each.render().contains("not mended")
                        && !each.message().contains("[broken-add-pc]"))
            .toList();
    Statistics.collect(mended.added() > 0);
    Statistics.coverage(grew -> grew.check(true).percentage(share -> share > 60));

    assertThat(eventsOf(text, sample.target))
        .as(sample.text + "\nbecame\n" + text)
        .isEqualTo(sample.events);
    if (level == Level.PLAIN) {
      assertThat(refusals).as(text).isEmpty();
    }
  }

  /** The same insertions with no correction must show, or the other properties prove nothing. */
  @Property(tries = 40, seed = "13", shrinking = ShrinkingMode.OFF)
  void runningShowsAnEditThatWasNotFollowed(@ForAll("gpus") String gpu, @ForAll long seed) {
    Sample sample = sample(gpu, Level.NUMBERS, seed);
    String edited = INSTRUCTION.matcher(sample.text).replaceAll("$0s_nop 1\n");
    Statistics.collect(eventsOf(edited, sample.target).equals(sample.events));
    Statistics.coverage(same -> same.check(false).percentage(share -> share > 90));
  }

  /** A number can change the size of its instruction, so they are worked out until none changes. */
  private static Sample sample(String gpu, Level level, long seed) {
    Target target = Target.parse(gpu);
    RandomAddresses program = new RandomAddresses(gpu, level, seed);
    String text = "";
    Map<String, Long> labels = new HashMap<>();
    for (int round = 0; !text.equals(program.text(labels)); round++) {
      Assume.that(round < 10);
      text = program.text(labels);
      ElfFile.read(assemble(text, target).toBytes())
          .symbols(ElfFormat.SHT_SYMTAB)
          .forEach(symbol -> labels.put(symbol.name(), symbol.value()));
    }
    text = text.replaceAll("\\bL_", ".L_");
    List<String> events = eventsOf(text, target);
    assertThat(events).as(text).doesNotContain("crashed", "hung");
    return new Sample(target, level, seed, text, events);
  }

  private static String withInsertions(String text, long seed) {
    Random random = new Random(~seed);
    int rarity = 2 + random.nextInt(40);
    return INSTRUCTION
        .matcher(text)
        .replaceAll(
            line -> {
              String added = "\ts_nop 1\n".repeat(1 + random.nextInt(3));
              return random.nextInt(rarity) > 0
                  ? "$0"
                  : random.nextBoolean() ? added + "$0" : "$0" + added;
            });
  }

  private static List<String> eventsOf(String text, Target target) {
    return Executor.eventsOf(link(assemble(text, target)), target);
  }

  private static ObjectFile assemble(String text, Target target) {
    Diagnostics errors = new Diagnostics();
    ObjectFile object = ASSEMBLER.assemble(Source.of("k.s", text), target, errors);
    Assume.that(!hasFaultyBranch(errors));
    assertThat(object).as(() -> text + errors.all()).isNotNull();
    return Objects.requireNonNull(object);
  }

  /** On gfx10.1 a branch can happen to get the one distance that the assembler must refuse. */
  private static boolean hasFaultyBranch(Diagnostics errors) {
    return errors.all().stream()
        .anyMatch(each -> each.isError() && each.message().startsWith("a branch by 0x3f words"));
  }

  private static byte[] link(ObjectFile object) {
    return Objects.requireNonNull(Linker.link(List.of(object), Limits.DEFAULT, new Diagnostics()));
  }
}
