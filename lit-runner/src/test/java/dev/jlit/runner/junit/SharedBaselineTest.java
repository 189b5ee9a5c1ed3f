package dev.jlit.runner.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.jlit.runner.Workspace;
import dev.jlit.runner.run.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Classes that run the same tests in different ways, and have one baseline file. */
class SharedBaselineTest {
  private static final String WRITE = "jlit.writeBaseline=known.json";
  private static final String GATE = "jlit.baseline=known.json";

  @TempDir Path root;
  private Workspace suite;

  @LitSuite("lit")
  private static class Plain {}

  @LitSuite("lit")
  private static class Twin {}

  @LitSuite(value = "lit", features = "fast")
  private static class WithFeature {}

  @LitSuite(value = "lit", params = "out=fast")
  private static class WithParam {}

  @LitSuite("lit")
  private static class WithSubstitution implements LitSetup {
    @Override
    public void configure(RunOptions options) {
      options.substitution("%{out}", "fast");
    }
  }

  @LitSuite("lit")
  private static class WithCommand implements LitSetup {
    @Override
    public void configure(RunOptions options) {
      options.command(
          "head",
          call -> {
            System.out.println("ret 0");
            return 0;
          });
    }
  }

  @ParameterizedClass
  @ValueSource(strings = {"plain", "fast"})
  record Factories(String out) {
    @TestFactory
    Stream<DynamicNode> first() {
      return tests(out);
    }

    @TestFactory
    Stream<DynamicNode> second() {
      return tests("fast");
    }
  }

  private static Stream<DynamicNode> tests(String out) {
    RunOptions options = LauncherContext.current().settings.newOptions();
    return LitTests.of(Path.of("lit"), options.substitution("%{out}", out));
  }

  record LazyStream() {
    @TestFactory
    Stream<DynamicNode> lit() {
      return Stream.of("plain", "fast").flatMap(out -> tests(out));
    }
  }

  record LazyContainers() {
    @TestFactory
    Stream<DynamicNode> lit() {
      return Stream.of("plain", "fast")
          .map(
              out ->
                  DynamicContainer.dynamicContainer(
                      out, Stream.of(out).flatMap(each -> tests(each))));
    }
  }

  @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  record OnOtherThreads() {
    @TestFactory
    Stream<DynamicNode> plain() {
      return tests("plain");
    }

    @TestFactory
    Stream<DynamicNode> fast() {
      return tests("fast");
    }
  }

  record Overloads() {
    @TestFactory
    Stream<DynamicNode> lit() {
      return tests("plain");
    }

    @TestFactory
    Stream<DynamicNode> lit(TestInfo unused) {
      return tests("fast");
    }
  }

  abstract static class Base {
    String out = "plain";

    @Nested
    class Inherited {
      @TestFactory
      Stream<DynamicNode> lit() {
        return tests(out);
      }
    }
  }

  static class PlainHeir extends Base {}

  static class FastHeir extends Base {
    FastHeir() {
      out = "fast";
    }
  }

  @BeforeEach
  void startSuite() {
    suite =
        new Workspace(root.resolve("lit"))
            .withToml("[params]\nout = 'plain'")
            .write(
                "fold.test",
                "RUN: head %S/%if fast %{fast%} %else %{%{out}%}.out | FileCheck %s",
                "CHECK: ret 42")
            .write("plain.out", "ret 42")
            .write("fast.out", "ret 0");
  }

  private Kit run(Class<?> type, String... settings) {
    return Kit.launch(root, List.of(selectClass(type)), settings);
  }

  private void assertExcused(Class<?> type) {
    assertThat(run(type, GATE).outcomes()).containsExactly("fold.test ABORTED");
  }

  private int jlit(String option) {
    return suite.jlit(option, "../known.json", ".").status();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {WithFeature.class, WithParam.class, WithSubstitution.class, WithCommand.class})
  void writingKeepsTheEntriesOfOtherClasses(Class<?> other) {
    run(Plain.class, WRITE);
    run(other, WRITE);
    run(Plain.class, WRITE);
    assertExcused(other);
    run(other, WRITE);
    suite.write("plain.out", "ret 0");
    assertThat(run(Plain.class, GATE).thrown("fold.test"))
        .hasMessageContaining("was PASS, is FAIL");
    assertThat(jlit("--baseline")).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {WithFeature.class, WithParam.class, WithSubstitution.class, WithCommand.class})
  void aClassWithoutEntriesIsNotExcusedByAnothers(Class<?> other) {
    run(other, WRITE);
    suite.write("plain.out", "ret 0");
    assertThat(run(Plain.class, GATE).outcomes()).containsExactly("fold.test FAILED");
    assertThat(run(Plain.class, GATE).thrown("fold.test"))
        .hasMessageContaining("known only for " + other.getName());
  }

  @Test
  void eachMethodInEachInvocationOfAClassHasItsOwnEntries() {
    run(Factories.class, WRITE);
    suite.write("plain.out", "ret 0");
    assertThat(run(Factories.class, GATE).outcomes())
        .map(outcome -> outcome.substring(outcome.lastIndexOf(' ') + 1))
        .containsExactlyInAnyOrder("FAILED", "ABORTED", "ABORTED", "ABORTED");
  }

  @Test
  void soHasEachRunHoweverItsFactoryIsWritten() throws IOException {
    for (List<Class<?>> types :
        List.<List<Class<?>>>of(
            List.of(LazyStream.class),
            List.of(LazyContainers.class),
            List.of(OnOtherThreads.class),
            List.of(Overloads.class),
            List.of(PlainHeir.class, FastHeir.class))) {
      Files.deleteIfExists(root.resolve("known.json"));
      suite.write("plain.out", "ret 42");
      types.forEach(type -> run(type, WRITE));
      suite.write("plain.out", "ret 0");
      assertThat(types.stream().flatMap(type -> run(type, GATE).outcomes().stream()))
          .as("%s", types)
          .map(outcome -> outcome.substring(outcome.lastIndexOf(' ') + 1))
          .containsExactlyInAnyOrder("FAILED", "ABORTED");
    }
  }

  @Test
  void aRunOfNoKnownMethodMayNotUseABaseline() {
    RunOptions options = new RunOptions();
    options.reporting().writeBaseline(Path.of("known.json"));
    assertThatThrownBy(() -> LitTests.of(Path.of("lit"), options))
        .hasMessageContaining("does not say whose tests these are");
  }

  @Test
  void aRenamedClassMustStillPassWhatPassed() {
    suite.write("other.test", "RUN: true");
    run(Plain.class, WRITE);
    suite.write("fold.test", "REQUIRES: absent", "RUN: true");
    assertThat(run(Twin.class, GATE).thrown("fold.test"))
        .hasMessageContaining("was PASS, is UNSUPPORTED");
  }

  @Test
  void oneClassAndTheCommandLineReadAndWriteTheSameEntries() {
    suite.write("plain.out", "ret 0");
    run(Plain.class, WRITE);
    assertThat(jlit("--baseline")).isZero();
    suite.write("plain.out", "ret 42");
    jlit("--write-baseline");
    suite.write("plain.out", "ret 0");
    assertThat(run(Plain.class, GATE).outcomes()).containsExactly("fold.test FAILED");
    run(Plain.class, WRITE);
    assertThat(jlit("--baseline")).isZero();
  }

  @Test
  void theCommandLineLeavesTheEntriesOfSeveralClassesAlone() {
    run(Plain.class, WRITE);
    run(WithFeature.class, WRITE);
    suite.write("plain.out", "ret 1");
    jlit("--write-baseline");
    assertThat(jlit("--baseline")).isZero();
    assertExcused(WithFeature.class);
    assertThat(run(Plain.class, GATE).outcomes()).containsExactly("fold.test FAILED");
  }

  @Test
  void entriesOfTheCommandLineServeEveryClassAlsoOnceTightened() {
    suite.write("plain.out", "ret 0");
    jlit("--write-baseline");
    assertThat(run(Plain.class, GATE, WRITE).outcomes()).containsExactly("fold.test ABORTED");
    assertExcused(Twin.class);
  }

  @Test
  void anOlderBaselineServesEveryClassAndIsUpgradedInPlace() throws IOException {
    suite.write("plain.out", "ret 0");
    Path file =
        Files.writeString(
            root.resolve("known.json"),
            """
            {"jlitBaseline": 1, "suites": [{"name": "s"}], "tests": [
              {"suite": "s", "path": "fold.test", "result": "FAIL", "passedLines": 0, "runLines": [
                {"result": "FAIL", "run": "%s"}]}]}
            """
                .formatted(suite.read("fold.test").lines().findFirst().orElseThrow().substring(5)));
    assertExcused(Plain.class);
    assertExcused(Twin.class);
    run(Plain.class, WRITE);
    assertThat(file).content().containsOnlyOnce("fold.test\",").doesNotContain(root.toString());
    assertExcused(Plain.class);
  }
}
