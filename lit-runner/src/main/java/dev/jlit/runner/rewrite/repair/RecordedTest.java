package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.rewrite.record.CallSite;
import dev.jlit.runner.rewrite.record.Operand;
import dev.jlit.runner.rewrite.record.RecordedCheck;
import dev.jlit.runner.rewrite.record.RecordedDiff;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.config.TestCase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The recording of one test in one cell, with each comparison resolved to the file that an update
 * would change.
 */
final class RecordedTest {
  /** A FileCheck call. The reference is null if its checks are in no source file of the suite. */
  record CheckUse(RecordedTest subject, RecordedCheck call, @Nullable ExpectedText reference) {
    String place() {
      return subject.place(call.site());
    }

    boolean fails() throws IOException {
      return !call.unexplained().replay(call.checkFile().content()).passed();
    }
  }

  /** A diff whose expected side is known. */
  record GoldenUse(
      RecordedTest subject,
      RecordedDiff call,
      ExpectedText reference,
      Operand expected,
      Operand actual) {
    boolean asksForUpdate() {
      return subject.failed() && !call.passed();
    }

    String place() {
      return subject.place(call.site());
    }
  }

  private final Recording recording;
  private final boolean failed;
  private final BooleanSupplier interrupted;
  private final List<CheckUse> checks = new ArrayList<>();
  private final List<GoldenUse> goldens = new ArrayList<>();
  private final List<ExpectedText> diffInputs = new ArrayList<>();
  private @Nullable String unclearDiff;

  /** Only a test that {@code failed} in the run may ask for an edit. */
  RecordedTest(Recording recording, boolean failed, BooleanSupplier interrupted)
      throws IOException {
    this.interrupted = interrupted;
    this.recording = recording;
    this.failed = failed;
    ExpectedText.Tracer tracer = new ExpectedText.Tracer(recording);
    for (RecordedCheck call : recording.checks()) {
      if (!call.site().isExcused()) {
        checks.add(new CheckUse(this, call, tracer.find(call.checkFile())));
      }
    }
    for (RecordedDiff call : recording.diffs()) {
      if (!call.site().isExcused()) {
        addDiff(call, tracer.find(call.left()), tracer.find(call.right()));
      }
    }
  }

  /** As in lit, the expected file is the one that the test does not make, or the ".expected". */
  private void addDiff(
      RecordedDiff call, @Nullable ExpectedText left, @Nullable ExpectedText right) {
    int order = Integer.compare(claim(left), claim(right));
    if (left != null && order > 0) {
      goldens.add(new GoldenUse(this, call, left, call.left(), call.right()));
    } else if (left != null) {
      diffInputs.add(left);
    }
    if (right != null && order < 0) {
      goldens.add(new GoldenUse(this, call, right, call.right(), call.left()));
    } else if (right != null) {
      diffInputs.add(right);
    }
    if (call.passed() || unclearDiff != null) {
      return;
    }
    String diff = "the diff at " + place(call.site());
    if (!call.left().exists() || !call.right().exists()) {
      unclearDiff = diff + " does not compare two files that exist";
    } else if (order == 0) {
      unclearDiff =
          left == null
              ? "neither file of " + diff + " is a source file of the suite"
              : "either file of " + diff + " could be the expected one; name it *.expected";
    }
  }

  private static int claim(@Nullable ExpectedText side) {
    return side == null ? 0 : isNamedAsExpected(side) ? 2 : 1;
  }

  static boolean isNamedAsExpected(ExpectedText reference) {
    return reference.name().endsWith(".expected");
  }

  void refuseIfInterrupted() throws RefusedUpdateException {
    if (interrupted.getAsBoolean()) {
      throw new RefusedUpdateException("interrupted");
    }
  }

  Recording recording() {
    return recording;
  }

  TestCase test() {
    return recording.test();
  }

  boolean failed() {
    return failed;
  }

  List<CheckUse> checks() {
    return checks;
  }

  List<GoldenUse> goldens() {
    return goldens;
  }

  /** The suite's files that are compared with an expected one. */
  List<ExpectedText> diffInputs() {
    return diffInputs;
  }

  /** Why a failed diff has no expected side; null if each has one. */
  @Nullable String unclearDiff() {
    return unclearDiff;
  }

  String place(CallSite site) {
    return place(site.line().line());
  }

  /** Such as {@code a.test:3 [clang=clang-19]}. */
  String place(int line) {
    String cell = test().id().cell();
    return test().paths().fileName() + ":" + line + (cell.isEmpty() ? "" : " [" + cell + "]");
  }
}
