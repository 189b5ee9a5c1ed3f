package dev.jlit.runner.format.gtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.jlit.runner.result.ResultCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** GoogleTest's JSON report. The private records mirror its fields. */
final class JsonResults {
  /** One test that was not disabled. */
  record Entry(String suite, String name, ResultCode code, double seconds, String failures) {}

  private record Whole(@Nullable List<Suite> testsuites) {}

  private record Suite(@Nullable String name, @Nullable List<Test> testsuite) {}

  private record Test(
      @Nullable String name,
      @Nullable String status,
      @Nullable String result,
      @Nullable String time,
      @Nullable List<Failure> failures) {}

  private record Failure(@Nullable String failure) {}

  private JsonResults() {}

  /** The entries; none if the report is missing, empty or cut short. */
  static List<Entry> read(Path file) throws IOException {
    List<Entry> entries = new ArrayList<>();
    try {
      String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
      Whole whole = new Gson().fromJson(text, Whole.class);
      for (Suite suite : orEmpty(whole == null ? null : whole.testsuites())) {
        for (Test test : orEmpty(suite.testsuite())) {
          if (!"NOTRUN".equals(test.status())) {
            entries.add(entry(String.valueOf(suite.name()), test));
          }
        }
      }
    } catch (JsonParseException | NumberFormatException malformed) {
      return List.of();
    }
    return entries;
  }

  private static Entry entry(String suite, Test test) {
    StringBuilder failures = new StringBuilder();
    for (Failure failure : orEmpty(test.failures())) {
      failures.append(failure.failure()).append('\n');
    }
    // Releases before 1.10 give no result.
    ResultCode code =
        switch (test.result() == null ? "COMPLETED" : test.result()) {
          case "COMPLETED" -> ResultCode.PASS;
          case "SKIPPED" -> ResultCode.SKIPPED;
          default -> ResultCode.UNRESOLVED;
        };
    double seconds = test.time() == null ? 0 : Double.parseDouble(test.time().replace("s", ""));
    return new Entry(
        suite,
        String.valueOf(test.name()),
        failures.isEmpty() ? code : ResultCode.FAIL,
        seconds,
        failures.toString());
  }

  private static <T> List<T> orEmpty(@Nullable List<T> list) {
    return list == null ? List.of() : list;
  }
}
