package dev.jlit.runner.ci.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jlit.runner.Tools;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.ci.store.ResultFile;
import dev.jlit.runner.result.RunResult;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fixtures stand for files that users have kept. Never regenerate them; add new ones. */
class StoredFormatsTest {
  @TempDir Path folder;

  private static Path fixture(String name) throws URISyntaxException {
    return Path.of(Objects.requireNonNull(StoredFormatsTest.class.getResource(name)).toURI());
  }

  /** A copy of the suite from which 0.2.0 wrote its files. */
  private Workspace keptSuite() throws Exception {
    Workspace suite = copyOf("suite");
    assertThat(suite.path("Inputs/clang").toFile().setExecutable(true)).isTrue();
    return suite;
  }

  private Workspace copyOf(String name) throws Exception {
    Workspace suite = new Workspace(folder);
    assertThat(suite.launch(List.of("cp", "-R", fixture(name) + "/.", ".")).finish().err())
        .isEmpty();
    return suite;
  }

  @ParameterizedTest
  @ValueSource(strings = {"baseline-2-failures.json", "baseline-3-failures.json"})
  void everyKindOfFailureIsStillKnown(String name) throws Exception {
    Tools.require("bash");
    RunResult run = Runs.record(copyOf("failures"), ".", "bash");
    BaselineComparison gate = BaselineComparison.of(Baseline.read(fixture(name)), run);
    assertThat(gate.changes()).flatMap(change -> change.wasAndNow(10)).isEmpty();
    assertThat(gate.summary()).isEqualTo("Gate passed: 0 regressions, 3 known failures, 0 fixed");
  }

  @Test
  void resultsOfTheSecondReleaseCannotVouchForTodaysFacts() throws Exception {
    RunResult old = Runs.merge(List.of(fixture("results-2.json")));
    Baseline today =
        Runs.baseline(Runs.record(keptSuite(), o -> o.matrix("arch", List.of("sm_80", "sm_90"))));
    assertThat(Runs.regressions(today, old)).anyMatch(row -> row.contains("fails differently"));
    assertThat(Runs.regressions(Runs.baseline(old), old)).isEmpty();
  }

  @Test
  void factsOfANewerVersionAreRefused() throws Exception {
    String newer =
        Files.readString(fixture("baseline-3-failures.json"))
            .replace("\"version\": 1", "\"version\": 2");
    Path file = Files.writeString(folder.resolve("newer.json"), newer);
    assertThatThrownBy(() -> Baseline.read(file)).hasMessageContaining("use a newer jlit");
  }

  @Test
  void anUnchangedToolchainPassesABaselineOfFormatTwoAndAChangedOneDoesNot() throws Exception {
    Tools.require("python3");
    Workspace suite = keptSuite();
    String[] gate = {
      ".", "sized", "--matrix=arch=sm_80,sm_90", "--baseline=" + fixture("baseline-2.json")
    };
    assertThat(suite.jlit(gate).out())
        .contains("Gate passed: 0 regressions, 13 known failures, 0 fixed");
    suite.write("Inputs/clang", suite.read("Inputs/clang").replace("%tid.x", "%tid.z"));
    assertThat(suite.jlit(gate).out()).contains("Gate failed: 2 regressions");
  }

  @Test
  void anUnchangedToolchainMatchesASnapshotOfFormatOneAndAChangedOneDoesNot() throws Exception {
    Workspace suite = keptSuite();
    String snapshot = "--snapshot=" + fixture("snapshot-1.json");
    Workspace.Output same = suite.jlit("diff", ".", snapshot);
    assertThat(same.out()).contains("no change in 9 commands");
    assertThat(same.status()).isZero();
    assertThat(suite.jlit("diff", ".", snapshot, "-Darch=sm_90").out())
        .contains("changes in 6 of 9");
  }

  @Test
  void theTestsOfFormatOneThatARunLeavesOutStillMatchWhenTheRestIsWrittenAgain() throws Exception {
    Workspace suite = keptSuite();
    Files.copy(fixture("snapshot-1.json"), suite.path("s.json"));
    suite.jlit("diff", "error.test", "--write-snapshot=s.json");
    assertThat(suite.read("s.json")).contains("\"jlitSnapshot\": 2", "\"fromFormat1\": true");
    Workspace.Output same = suite.jlit("diff", ".", "--snapshot=s.json");
    assertThat(same.status()).as(same.out()).isZero();
    assertThat(same.err()).contains("write it again");
  }

  @Test
  void resultsOfFormatTwoAreReadWithoutLosingAField() throws Exception {
    Path file = fixture("results-2.json");
    RunResult run = ResultFile.read(file, Path.of("/tmp/suite"), ResultFile.newLogStore());
    assertThat(JsonParser.parseString(Runs.text(out -> ResultFile.write(run, out))))
        .isEqualTo(JsonParser.parseString(Files.readString(file)));
  }

  @Test
  void resultsOfFormatTwoStillMeetTheirBaseline() throws Exception {
    RunResult run = Runs.merge(List.of(fixture("results-2.json")));
    assertThat(BaselineComparison.of(Baseline.read(fixture("baseline-2.json")), run).summary())
        .isEqualTo("Gate passed: 0 regressions, 13 known failures, 0 fixed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"baseline-1.json", "baseline-2.json", "baseline-3-failures.json"})
  void aBaselineIsReadAndWrittenBackUnchanged(String name) throws Exception {
    Path file = fixture(name);
    assertThat(Runs.text(Baseline.read(file)::writeTo)).isEqualTo(Files.readString(file));
  }

  @Test
  void aByteOrderMarkAndCrLfChangeNothing() throws Exception {
    Path file = fixture("baseline-1.json");
    String text = "\uFEFF" + Files.readString(file).replace("\n", "\r\n");
    Path edited = Files.writeString(folder.resolve("edited.json"), text);
    assertThat(Baseline.read(edited)).isEqualTo(Baseline.read(file));
  }

  @Test
  void resultsOfFormatOneAreReadWithoutLosingAField() throws Exception {
    Path file = fixture("results-1.json");
    RunResult run = ResultFile.read(file);
    JsonObject old = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
    JsonObject now =
        JsonParser.parseString(Runs.text(out -> ResultFile.write(run, out))).getAsJsonObject();
    now.getAsJsonArray("tests").addAll(now.getAsJsonArray("unexecutedTests"));
    assertThat(now.getAsJsonArray("tests"))
        .containsExactlyInAnyOrderElementsOf(old.getAsJsonArray("tests"));
    old.getAsJsonObject("jlit").remove("format");
    assertThat(now.getAsJsonObject("jlit").asMap())
        .containsAllEntriesOf(old.getAsJsonObject("jlit").asMap());
  }

  @Test
  void resultsOfFormatOneStillMeetTheirBaseline() throws Exception {
    RunResult run = Runs.merge(List.of(fixture("results-1.json")));
    assertThat(BaselineComparison.of(Baseline.read(fixture("baseline-1.json")), run).summary())
        .isEqualTo("Gate passed: 0 regressions, 1 known failure, 0 fixed");
  }

  @Test
  void newerResultsAndLitsOwnAreRefused() throws Exception {
    String newer =
        Files.readString(fixture("results-1.json")).replace("\"format\": 1", "\"format\": 3");
    Workspace files = new Workspace(folder).write("new", newer).write("lit", "{\"tests\": []}");
    assertThatThrownBy(() -> ResultFile.read(files.path("new"))).hasMessageContaining("newer jlit");
    assertThatThrownBy(() -> ResultFile.read(files.path("lit")))
        .hasMessageContaining("is not a jlit result file");
  }
}
