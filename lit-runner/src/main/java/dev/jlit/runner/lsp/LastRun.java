package dev.jlit.runner.lsp;

import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.rewrite.record.RecordedCheck;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The latest run of an open file, with what its FileCheck calls received.
 *
 * @param document the text that was run
 * @param lastLine the RUN line after which it stopped, or 0 if it was the whole test
 * @param results the real ones, for each cell
 * @param recordings of a recording run after that; their inputs are in {@code folder}
 */
record LastRun(
    DocumentVersion document,
    int lastLine,
    List<TestResult> results,
    List<Recording> recordings,
    List<OwnCall> ownCalls,
    TemporaryFolder folder) {

  /**
   * A call that reads the file's own checks, and that any text can be tried against.
   *
   * @param failed whether the text that was run fails against it
   */
  record OwnCall(TestCase test, RecordedCheck call, boolean failed) {
    int line() {
      return call.site().line().line();
    }
  }

  /** Copies the inputs, so that the run's session, with the tools that it holds, can close. */
  static LastRun of(
      DocumentVersion document,
      int lastLine,
      List<TestResult> results,
      List<Recording> recordings,
      TemporaryFolder folder)
      throws IOException {
    List<Recording> kept = new ArrayList<>();
    List<OwnCall> ownCalls = new ArrayList<>();
    for (Recording recording : recordings) {
      List<RecordedCheck> calls = new ArrayList<>();
      for (RecordedCheck original : recording.checks()) {
        Path input = Files.copy(original.input(), folder.newPath());
        RecordedCheck call =
            new RecordedCheck(original.site(), original.options(), original.checkFile(), input);
        calls.add(call);
        if (isOwn(call, recording.test())) {
          boolean failed = !call.replay(document.parsed().content()).passed();
          ownCalls.add(new OwnCall(recording.test(), call, failed));
        }
      }
      kept.add(new Recording(recording.test(), recording.result(), calls, recording.diffs()));
    }
    return new LastRun(document, lastLine, results, kept, List.copyOf(ownCalls), folder);
  }

  /** What a tool that failed has printed is nothing to check against. */
  private static boolean isOwn(RecordedCheck call, TestCase test) {
    return FileTrees.realPath(call.checkFile().path()).equals(FileTrees.realPath(test.source()))
        && !call.site().isExcused()
        && call.site().producers().stream().allMatch(producer -> producer.status() == 0);
  }

  /** Whether replays show the cause again. They do not if the rehearsal got other output. */
  boolean replays(Cause cause, TestResult result) {
    Set<Integer> lines = new HashSet<>();
    for (OwnCall call : ownCalls) {
      if (call.failed() && call.test().id().equals(result.id())) {
        lines.add(call.line());
      }
    }
    for (RunLineResult line : result.runLines()) {
      if (line.culprits().stream().anyMatch(culprit -> culprit.check() == null)) {
        lines.remove(line.line());
      }
    }
    return !cause.runLines().isEmpty()
        && cause.file().equals(result.source())
        && lines.containsAll(cause.runLines());
  }

  boolean isOf(DocumentVersion now) {
    return document.text().text().equals(now.text().text());
  }

  /** Whether more than checks has changed, so that the tools might print something else now. */
  boolean isStaleFor(DocumentVersion now) {
    return !isOf(now) && !document.code().equals(now.code());
  }

  /** Where a line of the script is now, since checks may have come or gone above it. From 1. */
  int moved(int line, DocumentVersion now) {
    int index = document.stepLines().indexOf(line - 1);
    return index < 0 ? 1 : now.stepLines().get(index) + 1;
  }

  /** Such as {@code RUN at line 3 [clang=clang-19]}. */
  String describe(OwnCall call, DocumentVersion now) {
    return Cause.placeOf(List.of(moved(call.line(), now))) + cellOf(call.test().id());
  }

  static String cellOf(TestId id) {
    return id.cell().isEmpty() ? "" : " [" + id.cell() + "]";
  }

  void discard(Consumer<Message> log) {
    folder.delete(log);
  }
}
