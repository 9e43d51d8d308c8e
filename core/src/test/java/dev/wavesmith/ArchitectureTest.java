package dev.wavesmith;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.wavesmith.cli.Main;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Keeps the product to the structure that docs/internals/architecture.md describes. */
class ArchitectureTest {
  private static final String BASE = "dev.wavesmith.";

  /**
   * Each line orders the parts of one package, from the top down. A part may use the layers below
   * its own, but not its neighbours. A dot stands for the classes of the package itself.
   */
  private static final String LAYERS =
      """
      : cli > testing > api tool > job > fix info > check codegen > lift > rules > asm disasm \
          > machine object > ir mc > isa flow > source
      asm: . > amdgpu directive instruction macro > symbolic > syntax
      check: report > . > launch > finding
      codegen: . > emit late legalize select > pass
      codegen.late: delay layout peephole schedule waits > memory > .
      codegen.legalize: . > artifact integer intrinsic kinds shape > floating \
          > memory pointer > rule > build
      disasm: lossless objdump > scalar > .
      fix: . > text
      isa: opcode print > operand > .
      machine: build verify > analysis text > .
      mc: dwarf > .
      object: bundle link > . > descriptor metadata > elf
      rules: hazard wait > .
      testing: filecheck runner > regex
      """;

  /** The packages, with those inside them, that a command may use freely. */
  private static final Set<String> OPEN_TO_COMMANDS =
      Set.of("cli", "testing", "tool", "job", "isa", "source");

  /** What else it may name: the options that its flags become, and the results that it prints. */
  private static final Set<String> OPTIONS_AND_RESULTS =
      Set.of(
          """
          asm.CauseHints asm.DeclaredTarget asm.Options asm.syntax.Host asm.syntax.Lexer
          asm.syntax.Token check.AllRules check.TextReport check.finding.Finding
          check.finding.ProgramRule check.finding.Rule check.report.JsonReport
          check.report.SarifReport codegen.DriverOptions codegen.PassDriver$Outcome codegen.PassList
          codegen.Pipeline codegen.Rehearsal codegen.pass.PassFlag codegen.pass.PassInfo
          codegen.pass.PassOptions disasm.lossless.Disassembled disasm.objdump.CodeListing
          disasm.objdump.Selection fix.Mended fix.Scope fix.text.Change machine.text.ReadOptions
          mc.Strictness mc.TextOutput object.elf.ElfIdentity
          """
              .split("\\s+"));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void packagesUseOnlyTheLayersBelowThem() {
    Set<String> violations = new TreeSet<>();
    for (JavaClass user : PRODUCT) {
      for (Dependency dependency : user.getDirectDependenciesFromSelf()) {
        JavaClass used = dependency.getTargetClass().getBaseComponentType();
        if (used.getName().startsWith(BASE) && !mayUse(user, used)) {
          violations.add(user.getName() + " uses " + used.getName());
        }
      }
    }
    assertThat(PRODUCT.contain(Main.class)).isTrue();
    assertThat(violations).isEmpty();
  }

  @Test
  void commandsLeaveTheWorkToJobs() {
    Set<String> violations = new TreeSet<>();
    for (JavaClass user : PRODUCT.getPackage(BASE + "cli").getClasses()) {
      for (Dependency dependency : user.getDirectDependenciesFromSelf()) {
        JavaClass used = dependency.getTargetClass().getBaseComponentType();
        if (used.getName().startsWith(BASE) && !isOpenToCommands(used)) {
          violations.add(user.getName() + " uses " + used.getName());
        }
      }
    }
    assertThat(violations).isEmpty();
  }

  @Test
  void theApiShowsNoInternalType() {
    List<String> signatures = new ArrayList<>();
    for (JavaClass each : PRODUCT.getPackage(BASE + "api").getClasses()) {
      Class<?> type = each.reflect();
      if (Modifier.isPublic(type.getModifiers())) {
        signatures.add(type.getGenericSuperclass() + Arrays.toString(type.getGenericInterfaces()));
        Stream.of(type.getConstructors()).forEach(own -> signatures.add(own.toGenericString()));
        Stream.of(type.getMethods()).forEach(own -> signatures.add(own.toGenericString()));
        Stream.of(type.getFields()).forEach(own -> signatures.add(own.toGenericString()));
      }
    }
    assertThat(signatures)
        .isNotEmpty()
        .noneMatch(signature -> signature.replace(BASE + "api.", "").contains(BASE));
  }

  @Test
  void onlyMainTouchesTheProcess() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Main.class)
        .should()
        .accessField(System.class, "in")
        .orShould()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .check(PRODUCT);
  }

  @Test
  void everyPackageIsNullMarked() {
    Set<String> unmarked = new TreeSet<>();
    for (JavaClass type : PRODUCT) {
      if (!type.getPackage().isAnnotatedWith(NullMarked.class)) {
        unmarked.add(type.getPackageName());
      }
    }
    assertThat(unmarked).isEmpty();
  }

  private static boolean isOpenToCommands(JavaClass type) {
    return OPEN_TO_COMMANDS.contains(pathOf(type).get(0))
        || OPTIONS_AND_RESULTS.contains(type.getName().substring(BASE.length()))
        || type.getEnclosingClass().filter(ArchitectureTest::isOpenToCommands).isPresent();
  }

  /** Compares the two where their packages part. */
  private static boolean mayUse(JavaClass user, JavaClass used) {
    List<String> from = pathOf(user);
    List<String> to = pathOf(used);
    for (int i = 0; i < from.size(); i++) {
      if (!from.get(i).equals(to.get(i))) {
        String parent = String.join(".", from.subList(0, i));
        return depthOf(parent, from.get(i)) < depthOf(parent, to.get(i));
      }
    }
    return true;
  }

  private static List<String> pathOf(JavaClass type) {
    List<String> path =
        new ArrayList<>(List.of(type.getPackageName().substring(BASE.length()).split("\\.")));
    path.add(".");
    return path;
  }

  private static int depthOf(String parent, String part) {
    String line = LAYERS.lines().filter(each -> each.startsWith(parent + ":")).findAny().orElse("");
    List<String> words = List.of(line.split(" +"));
    if (!words.contains(part)) {
      throw new AssertionError(part + " in " + BASE + parent + " belongs to no layer");
    }
    return Collections.frequency(words.subList(0, words.indexOf(part)), ">");
  }
}
