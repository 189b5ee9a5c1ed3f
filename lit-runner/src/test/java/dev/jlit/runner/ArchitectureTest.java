package dev.jlit.runner;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.jlit.runner.ci.baseline.Baselines;
import dev.jlit.runner.ci.report.HtmlReport;
import dev.jlit.runner.ci.store.ResultFile;
import dev.jlit.runner.rewrite.repair.Updater;
import dev.jlit.runner.workflow.Setting;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.jlit");

  /** Each holds top-level packages of the runner, with their subpackages. */
  private static final List<String> LAYERS =
      List.of(
          "util support",
          "run result command",
          "os",
          "toolchain",
          "shell",
          "suite",
          "engine",
          "rewrite",
          "ci",
          "workflow",
          "cli junit lsp");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.jlit.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void eachLayerUsesOnlyThoseBeforeIt() {
    for (int layer = 0; layer + 1 < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(packagesOf(LAYERS.subList(layer, layer + 1)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packagesOf(LAYERS.subList(layer + 1, LAYERS.size())))
          .check(PRODUCT);
    }
  }

  @Test
  void everyClassOfTheRunnerIsInALayer() {
    classes()
        .that()
        .resideInAPackage("dev.jlit.runner..")
        .should()
        .resideInAnyPackage(packagesOf(LAYERS))
        .check(PRODUCT);
  }

  @Test
  void frontEndsLeaveTheGateAndUpdatesToTheWorkflow() {
    noClasses()
        .that()
        .resideInAnyPackage(packagesOf(List.of("cli junit lsp")))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Baselines.class, Updater.class, HtmlReport.class, ResultFile.class)
        .check(PRODUCT);
  }

  @Test
  void everySettingIsReadSomewhere() {
    assertThat(PRODUCT.get(Setting.class).getFields())
        .filteredOn(field -> field.getRawType().isEquivalentTo(Setting.class))
        .allMatch(
            field ->
                field.getAccessesToSelf().stream()
                    .anyMatch(access -> !access.getOriginOwner().isEquivalentTo(Setting.class)));
  }

  private static String[] packagesOf(List<String> layers) {
    return layers.stream()
        .flatMap(layer -> Stream.of(layer.split(" ")))
        .map(name -> "dev.jlit.runner." + name + "..")
        .toArray(String[]::new);
  }

  @Test
  void staticFieldsAreFinal() {
    fields().that().areStatic().should().beFinal().allowEmptyShould(true).check(PRODUCT);
  }

  @Test
  void onlyTheCommandLinesOwnTheProcess() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..cli..", "..guest..")
        .and()
        .doNotHaveSimpleName("BuildLog")
        .should()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .check(PRODUCT);
  }

  @Test
  void libraryUsersNeedNeitherPicocliNorJansi() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.jlit.runner.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("picocli..", "org.fusesource..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheLanguageServerNeedsLsp4j() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.jlit.runner.lsp")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.eclipse.lsp4j..")
        .check(PRODUCT);
  }

  @Test
  void commonsExecStaysWithTheLaunchers() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.jlit.runner.os.process", "dev.jlit.runner.os.warm")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.commons.exec..")
        .check(PRODUCT);
  }
}
