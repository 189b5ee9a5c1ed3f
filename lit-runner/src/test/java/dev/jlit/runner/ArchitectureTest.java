package dev.jlit.runner;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.jlit");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.jlit.(**)").should().beFreeOfCycles().check(PRODUCT);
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
        .resideOutsideOfPackages("dev.jlit.runner.process", "dev.jlit.runner.warm")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.commons.exec..")
        .check(PRODUCT);
  }
}
