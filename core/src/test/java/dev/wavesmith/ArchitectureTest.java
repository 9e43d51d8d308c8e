package dev.wavesmith;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.wavesmith.cli.Main;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Keeps the product to the structure that docs/architecture.md describes. */
class ArchitectureTest {
  private static final String BASE = "dev.wavesmith.";

  /** From the top down. A package may use the layers below its own, but not its neighbours. */
  private static final List<Set<String>> LAYERS =
      List.of(
          Set.of("cli"),
          Set.of("testing"),
          Set.of("api", "tool"),
          Set.of("driver"),
          Set.of("check", "emit", "passes"),
          Set.of("rules", "verify"),
          Set.of("asm", "disasm", "mir"),
          Set.of("machine", "object"),
          Set.of("ir", "mc"),
          Set.of("isa", "flow"),
          Set.of("source"));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void packagesUseOnlyTheLayersBelowThem() {
    Set<String> violations = new TreeSet<>();
    for (JavaClass user : PRODUCT) {
      for (Dependency dependency : user.getDirectDependenciesFromSelf()) {
        JavaClass used = dependency.getTargetClass().getBaseComponentType();
        if (used.getName().startsWith(BASE)
            && !partOf(used).equals(partOf(user))
            && depthOf(used) <= depthOf(user)) {
          violations.add(user.getName() + " uses " + used.getName());
        }
      }
    }
    assertThat(PRODUCT.contain(Main.class)).isTrue();
    assertThat(violations).isEmpty();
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

  private static String partOf(JavaClass type) {
    String name = type.getName();
    return name.substring(BASE.length(), name.indexOf('.', BASE.length()));
  }

  private static int depthOf(JavaClass type) {
    for (int depth = 0; depth < LAYERS.size(); depth++) {
      if (LAYERS.get(depth).contains(partOf(type))) {
        return depth;
      }
    }
    throw new AssertionError(type.getPackageName() + " belongs to no layer");
  }
}
