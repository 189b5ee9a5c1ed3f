package dev.jlit.runner.engine.explain;

import dev.jlit.runner.result.FailureFacts;
import dev.jlit.runner.result.Fingerprint;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Takes the {@link Fingerprint} of each failed RUN line of a test, or of one that has none. */
final class Fingerprinter {
  private final FactFinder facts;
  private final Format2Facts sentences;

  private Fingerprinter(FailureMask words, Map<Path, DirectivePlaces> checkFiles) {
    Function<Path, DirectivePlaces> places =
        file -> checkFiles.computeIfAbsent(file, DirectivePlaces::new);
    facts = new FactFinder(words, places);
    sentences = new Format2Facts(words, places);
  }

  /** By the number of each failed RUN line. The preamble's commands count as one line. */
  static Map<Integer, Fingerprint> of(TestResult test, FailureMask words) {
    List<RunLineResult> ran =
        test.runLines().stream()
            .filter(line -> line.status() != RunLineResult.Status.NOT_RUN)
            .toList();
    Map<Path, DirectivePlaces> checkFiles = new HashMap<>();
    Function<Integer, Fingerprinter> fresh = line -> new Fingerprinter(words, checkFiles);
    Map<Integer, Fingerprinter> failed = new HashMap<>();
    for (int i = 0; i < ran.size(); i++) {
      RunLineResult line = ran.get(i);
      if (line.status() == RunLineResult.Status.FAILED) {
        Fingerprinter own = failed.computeIfAbsent(line.line(), fresh);
        if (test.code() == ResultCode.TIMEOUT && i == ran.size() - 1) {
          own.addTimeout();
        } else {
          own.addLine(line, test.attempts().get(test.attempts().size() - 1).external());
        }
      }
    }
    if (failed.isEmpty()) {
      failed.computeIfAbsent(Fingerprint.WHOLE_TEST, fresh).addTest(test);
    }
    Map<Integer, Fingerprint> fingerprints = new HashMap<>();
    failed.forEach((line, gathered) -> fingerprints.put(line, gathered.finish()));
    return fingerprints;
  }

  private void addTimeout() {
    facts.addTimeout();
    sentences.addTimeout();
  }

  private void addLine(RunLineResult line, boolean external) {
    facts.addLine(line, external);
    sentences.addLine(line, external);
  }

  private void addTest(TestResult test) {
    if (test.code() == ResultCode.TIMEOUT) {
      addTimeout();
      return;
    }
    Fingerprint raw = test.diagnosis().fingerprints().get(Fingerprint.WHOLE_TEST);
    FailureFacts ofFormat = raw == null ? null : raw.failure();
    facts.addTest(test, ofFormat);
    sentences.addTest(test, ofFormat);
  }

  private Fingerprint finish() {
    return new Fingerprint(sentences.finish(), sentences.crashed(), facts.flaw(), facts.finish());
  }
}
