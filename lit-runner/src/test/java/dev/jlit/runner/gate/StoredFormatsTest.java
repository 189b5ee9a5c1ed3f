package dev.jlit.runner.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jlit.runner.Workspace;
import dev.jlit.runner.result.RunResult;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixtures stand for files that users have kept. Never regenerate them; add new ones. */
class StoredFormatsTest {
  @TempDir Path folder;

  private static Path fixture(String name) throws URISyntaxException {
    return Path.of(Objects.requireNonNull(StoredFormatsTest.class.getResource(name)).toURI());
  }

  @Test
  void aBaselineOfFormatOneIsReadAndWrittenBackUnchanged() throws Exception {
    Path file = fixture("baseline-1.json");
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
