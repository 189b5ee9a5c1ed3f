package dev.jlit.runner.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.ci.baseline.Judgement;
import dev.jlit.runner.ci.report.DiffTable;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.Message;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/** Prints what belongs to no one test. Build tools show the streams, but no report entries. */
final class BuildLog {
  private BuildLog() {}

  static void say(Message message) {
    System.err.println(message.labelled());
  }

  /** Bypasses {@code System.err}, which Gradle shows only while a test runs, and only if asked. */
  static void shout(String error) {
    new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8)
        .println("jlit: error: " + error);
  }

  static void print(TestCase test, Update update) {
    if (update instanceof Update.Applied applied) {
      System.out.println(
          "UPDATED: " + test.id().testName() + "; it counts as failed until the next run");
      applied.diff().forEach(System.out::println);
    } else if (update instanceof Update.Refused refused) {
      System.out.println("NOT UPDATED: " + test.id().testName());
      refused.reason().lines().forEach(line -> System.out.println("  " + line));
    }
  }

  static void printDiffs(RunResult result) {
    DiffTable.printSummaries(result, System.out);
  }

  static void print(Judgement judgement) {
    if (judgement.comparison() != null) {
      judgement
          .blockers()
          .forEach(
              change ->
                  System.out.println("Regression: " + change.name() + ": " + change.reason()));
      judgement.advice().forEach(System.out::println);
      if (!judgement.tools().isEmpty()) {
        System.out.println(judgement.tools());
      }
      System.out.println(judgement.headline());
    }
  }
}
