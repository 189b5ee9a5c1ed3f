package dev.jlit.runner.ci.store;

import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.suite.script.ScriptException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** The tests' files as they were before the run: their RUN lines as written, and a checksum. */
final class Sources {
  private record Source(List<String> runs, List<String> definitions, long checksum) {}

  private static final Source UNREAD = new Source(List.of(), List.of(), 0);

  private final Map<Path, Source> files = new HashMap<>();

  Sources(List<TestCase> tests) {
    for (TestCase test : tests) {
      if (test.config().script() != null) {
        files.computeIfAbsent(test.source(), file -> read(test));
      }
    }
  }

  /** Whether a RUN line or a definition in any of the files holds this text. */
  boolean mention(String text) {
    return files.values().stream()
        .flatMap(file -> Stream.concat(file.runs().stream(), file.definitions().stream()))
        .anyMatch(line -> line.contains(text));
  }

  long checksum(Path file) {
    return files.getOrDefault(file, UNREAD).checksum();
  }

  private static Source read(TestCase test) {
    try {
      ParsedTest parsed = ParsedTest.read(test);
      List<String> runs = new ArrayList<>();
      List<String> definitions = new ArrayList<>();
      for (Script.Step step : parsed.validScript().steps()) {
        if (step instanceof Script.Definition definition) {
          definitions.add(definition.value());
        } else if (step instanceof Script.Run run) {
          runs.add(run.command());
        }
      }
      CRC32C checksum = new CRC32C();
      checksum.update(parsed.content());
      return new Source(runs, definitions, checksum.getValue());
    } catch (ScriptException e) {
      // The run meets the same fault, and reports it as the test's verdict.
      return UNREAD;
    }
  }
}
