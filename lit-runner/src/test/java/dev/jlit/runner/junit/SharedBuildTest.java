package dev.jlit.runner.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.command.ToolCommand;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several classes in one build, of which some are not ours. */
class SharedBuildTest {
  @TempDir Path root;
  private Workspace suite;

  @LitSuite(value = "lit", params = "opt=O0")
  private static class Plain {}

  @LitSuite(value = "lit", params = "opt=O2")
  private static class Optimised {}

  @BeforeEach
  void startSuite() {
    suite =
        new Workspace(root.resolve("lit"))
            .withToml("[params]\nopt = 'O0'")
            .write("fold.test", "RUN: cat %S/%{opt}.out | FileCheck %s", "CHECK: ret i32 42")
            .write("O0.out", "ret i32 42")
            .write("O2.out", "ret i32 0");
  }

  private Kit run(Class<?> type, String... settings) {
    return Kit.launch(root, List.of(selectClass(type)), settings);
  }

  @Test
  void oneClassesKnownFailureDoesNotExcuseAnothersRegression() {
    run(Plain.class, "jlit.writeBaseline=known.json");
    run(Optimised.class, "jlit.writeBaseline=known.json");
    suite.write("O0.out", "ret i32 0");
    assertThat(run(Optimised.class, "jlit.baseline=known.json").outcomes())
        .containsExactly("fold.test ABORTED");
    assertThat(run(Plain.class, "jlit.baseline=known.json").thrown("fold.test"))
        .hasMessageContaining("was PASS, is FAIL");
    assertThat(suite.jlit("--baseline", "../known.json", "-Dopt=O2", ".").status()).isZero();
    assertThat(suite.jlit("--baseline", "../known.json", "-Dopt=O0", ".").status()).isOne();
  }

  @Test
  void aReportThatAnEarlierJvmWroteIsReplacedOnlyByItsOwnClass() {
    Path first = root.resolve("lit.json");
    run(Optimised.class, "jlit.json=lit.json");
    assertThat(first.toFile().setLastModified(0)).isTrue();
    run(Plain.class, "jlit.json=lit.json");
    assertThat(first).content().contains("\"FAIL\"");
    assertThat(root.resolve("lit-" + Plain.class.getName() + ".json")).exists();
    run(Optimised.class, "jlit.json=lit.json");
    assertThat(first.toFile().lastModified()).isPositive();
  }

  @Test
  void aRerunDoesNotPassWhatItsBuildHasJustUpdated() {
    assertThat(run(Optimised.class, "jlit.update=true").outcomes())
        .containsExactly("fold.test FAILED");
    assertThat(suite.read("fold.test")).contains("ret i32 0");
    Kit rerun = run(Optimised.class, "jlit.update=true");
    assertThat(rerun.outcomes()).noneMatch(outcome -> outcome.endsWith("SUCCESSFUL"));
    assertThat(rerun.thrown("Optimised")).hasMessageContaining("fold.test was just updated");
  }

  @Test
  void aNestedClassThatCannotBeLoadedBreaksNothingAndHidesNoSuite() throws Exception {
    compile(
        "class Absent {}",
        "class Broken extends Absent {}",
        "class Other { static class Adapter extends Absent {}",
        "  @dev.jlit.runner.junit.LitSuite(\"lit\") static class Suite {} }");
    Files.delete(root.resolve("Absent.class"));
    try (URLClassLoader loader = new URLClassLoader(new URL[] {root.toUri().toURL()})) {
      Kit kit =
          new Kit(
              Kit.jlit("files", selectClass(loader, "Other"), selectClass(loader, "Broken"))
                  .configurationParameter("jlit.folder", root.toString()));
      assertThat(kit.outcomes()).containsExactly("fold.test SUCCESSFUL");
    }
  }

  private void compile(String... lines) throws IOException {
    Path source = Files.write(root.resolve("Other.java"), List.of(lines));
    assertThat(
            ToolCommand.find("javac").run(System.out, System.err, "-proc:none", source.toString()))
        .isZero();
  }
}
