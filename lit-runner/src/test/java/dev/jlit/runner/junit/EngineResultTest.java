package dev.jlit.runner.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectFile;

import dev.jlit.runner.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.reporting.ReportEntry;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.testkit.engine.Event;
import org.junit.platform.testkit.engine.EventType;
import org.opentest4j.AssertionFailedError;

class EngineResultTest {
  @TempDir Path root;
  private Workspace workspace;

  @BeforeEach
  void startSuite() {
    workspace = new Workspace(root).withToml("[features]\ngpu = false");
  }

  private DiscoverySelector test(String... lines) {
    return selectFile(workspace.write("a.test", lines).path("a.test").toString());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          PASS       # RUN: echo;RUN: echo                    # SUCCESSFUL # SUCCESSFUL SUCCESSFUL
          FAIL       # RUN: echo;RUN: not echo;RUN: echo      # FAILED     # SUCCESSFUL FAILED SKIPPED
          XFAIL      # RUN: not echo;RUN: echo;XFAIL: *       # SUCCESSFUL # SUCCESSFUL SKIPPED
          XPASS      # RUN: echo;RUN: echo;XFAIL: *           # FAILED     # SUCCESSFUL FAILED
          FLAKYPASS  # RUN: cat %t || not echo > %t;ALLOW_RETRIES: 1 # SUCCESSFUL # SUCCESSFUL
          UNSUPPORTED # RUN: echo;REQUIRES: gpu               # SKIPPED    # SKIPPED
          UNRESOLVED, no RUN line   # nothing                 # FAILED     # FAILED
          UNRESOLVED, missing tool  # RUN: no-such-tool;XFAIL: *  # FAILED # FAILED
          UNRESOLVED, before a line # RUN: echo;RUN: echo %if gpu %{ # FAILED # SKIPPED FAILED
          """)
  void eachResultCodeHasItsOutcome(String code, String script, String ofFile, String ofLines) {
    DiscoverySelector file = test(script.split(";", -1));
    assertThat(Kit.files(file).outcomes()).as(code).containsExactly("a.test " + ofFile);
    assertThat(Kit.runLines(file).outcomes())
        .map(outcome -> outcome.substring(outcome.lastIndexOf(' ') + 1))
        .containsExactly(ofLines.split(" ", -1));
  }

  @Test
  void unsupportedIsSkippedWithItsReason() {
    assertThat(Kit.files(test("REQUIRES: gpu", "RUN: echo")).skipReason("a.test"))
        .isEqualTo("Test requires the following unavailable features: gpu");
  }

  @Test
  void aMismatchHasBothTextsAndPointsAtTheCheckLine() {
    DiscoverySelector file = test("RUN: echo add r1 | FileCheck %s", "", "CHECK: add r2");
    for (Throwable thrown :
        List.of(Kit.files(file).thrown("a.test"), Kit.runLines(file).thrown("line 1"))) {
      AssertionFailedError failure = (AssertionFailedError) thrown;
      assertThat(failure.getExpected().getValue()).isEqualTo("add r2");
      assertThat(failure.getActual().getValue()).isEqualTo("add r1");
      assertThat(failure).hasMessageContaining("a.test:3: FAIL: expected `r2`, found `r1`");
      assertThat(failure.getSuppressed()[0]).hasMessageContaining("executed command: echo add r1");
      assertThat(frames(failure)).containsExactly("CHECK a.test:3", "RUN a.test:1");
    }
  }

  @Test
  void theTopFrameIsInTheCheckFileEvenIfThatIsNotTheTest() {
    workspace.write("Inputs/checks", "CHECK: a", "CHECK-NOT: b");
    Kit kit = Kit.files(test("RUN: echo a b | FileCheck Inputs/checks"));
    assertThat(frames(kit.thrown("a.test"))).containsExactly("CHECK-NOT checks:2", "RUN a.test:1");
  }

  @Test
  void aCheckThatWasMeantToFailIsNotBlamed() {
    Kit kit = Kit.files(test("RUN: echo a | not FileCheck %s && not echo", "CHECK: b"));
    assertThat(frames(kit.thrown("a.test"))).containsExactly("RUN a.test:1");
  }

  @Test
  void aCheckIsNotBlamedForTheCommandThatFedIt() {
    Kit kit = Kit.files(test("RUN: not echo a | FileCheck %s", "CHECK: b"));
    assertThat(frames(kit.thrown("a.test"))).containsExactly("RUN a.test:1");
  }

  @Test
  void anImplicitCheckHasBothTextsAndPointsAtItsRunLine() {
    Kit kit = Kit.files(test("CHECK: a", "RUN: echo a b | FileCheck %s --implicit-check-not=b"));
    assertThat(((AssertionFailedError) kit.thrown("a.test")).getActual().getValue())
        .isEqualTo("a b");
    assertThat(frames(kit.thrown("a.test"))).containsExactly("RUN a.test:2");
  }

  @Test
  void anUnexpectedPassPointsAtItsXfailLine() {
    Throwable thrown = Kit.files(test("RUN: echo", "XFAIL: *")).thrown("a.test");
    assertThat(thrown).isInstanceOf(AssertionFailedError.class).hasMessageContaining("XPASS");
    assertThat(frames(thrown)).containsExactly("XPASS a.test:2");
  }

  @Test
  void aFileThatIsALeafPublishesItsRunLines() {
    List<Event> events = Kit.files(test("RUN: echo a", "RUN: not echo", "RUN: echo c")).events();
    assertThat(events.stream().filter(e -> e.getType() == EventType.REPORTING_ENTRY_PUBLISHED))
        .map(event -> event.getRequiredPayload(ReportEntry.class).getKeyValuePairs())
        .containsExactly(
            Map.of("RUN: at line 1", "PASSED: echo a"),
            Map.of("RUN: at line 2", "FAILED: not echo"),
            Map.of("RUN: at line 3", "NOT_RUN: echo c"));
  }

  @Test
  void aFailureSurvivesAFilterThatDropsItsLine() {
    PostDiscoveryFilter onlyFirst =
        node -> FilterResult.includedIf(!node.getDisplayName().contains(":2 RUN"));
    Kit kit = new Kit(Kit.jlit("run-lines", test("RUN: echo", "RUN: not echo")).filters(onlyFirst));
    assertThat(kit.outcomes()).containsExactly("line 1 SUCCESSFUL", "a.test FAILED");
  }

  @Test
  void aRunLineLastsAsLongAsItsCommands() {
    Kit kit = Kit.runLines(test("RUN: echo", "RUN: sleep 0.2", "RUN: echo"));
    List<Instant> times =
        kit.events().stream()
            .filter(event -> event.getTestDescriptor().equals(kit.node("line 2")))
            .map(Event::getTimestamp)
            .toList();
    assertThat(Duration.between(times.get(0), times.get(1))).isGreaterThan(Duration.ofMillis(190));
  }

  private static List<String> frames(Throwable thrown) {
    return Stream.of(thrown.getStackTrace())
        .map(
            f ->
                f.getMethodName()
                    + " "
                    + Path.of(f.getFileName()).getFileName()
                    + ":"
                    + f.getLineNumber())
        .toList();
  }
}
