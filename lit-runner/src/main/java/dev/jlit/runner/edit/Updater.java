package dev.jlit.runner.edit;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.filecheck.update.RefusedUpdateException;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.result.Cause;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.schedule.Session;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import dev.jlit.runner.util.Mentions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Updates the failed tests of a finished run, one at a time, since they may share files.
 *
 * <p>A test is rehearsed and repaired until it passes on drafts, and so do the other discovered
 * tests that read the same files. Then the drafts are written, and all of those run once more for
 * real. If that fails or is interrupted, the files are put back.
 */
public final class Updater {
  private static final int MAX_DIFF_LINES = 200;

  private final Session run;
  private final Path folder;

  /** Files under {@code folder} are named by their paths from there. */
  public Updater(Session run, Path folder) {
    this.run = run;
    this.folder = folder.toAbsolutePath();
  }

  /** Tries each failed test, once for all its cells, until the run is cancelled. */
  public void updateAll(RunResult result, BiConsumer<TestCase, Update> listener) {
    Set<TestId> failed = new HashSet<>();
    for (TestResult test : result.with(ResultCode.FAIL)) {
      failed.add(test.id());
    }
    Set<Path> tried = new HashSet<>();
    for (TestCase test : run.discovered()) {
      if (!run.isCancelled() && failed.contains(test.id()) && tried.add(test.source())) {
        listener.accept(test, update(test));
      }
    }
  }

  private Update update(TestCase test) {
    if (test.config().script() == null || test.config().externalShell()) {
      return new Update.Refused("only tests that run in the internal shell can be updated");
    }
    try (Drafts drafts = new Drafts()) {
      List<TestCase> concerned = rehearse(test, drafts);
      if (drafts.files().isEmpty()) {
        return new Update.Refused("it passes when run again");
      }
      List<String> diff = diff(drafts);
      commit(drafts, concerned);
      return new Update.Applied(diff);
    } catch (RefusedUpdateException | JlitException e) {
      return refused(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      return refused(IoErrors.describe(e));
    }
  }

  private Update refused(String reason) {
    return new Update.Refused(
        run.isCancelled() ? "interrupted" : Terminal.fit(Terminal.harmless(reason), 400));
  }

  /** Returns the tests that pass on the drafts. Each repair takes a new place, so this ends. */
  private List<TestCase> rehearse(TestCase test, Drafts drafts)
      throws IOException, RefusedUpdateException {
    Repairs repairs = new Repairs(drafts);
    List<TestCase> concerned = List.of(test);
    int next = 0;
    while (next < concerned.size()) {
      TestCase current = concerned.get(next++);
      Rehearsal rehearsal = new Rehearsal(drafts);
      TestResult result = run.rehearse(current, rehearsal.commands());
      RunLineResult line = result.code() == ResultCode.FAIL ? failedLine(result) : null;
      if (line != null) {
        repairs.repair(current, line, rehearsal);
        concerned = readersOf(drafts.files(), test);
        next = 0;
      } else {
        requireSuccess(result, next == 1);
      }
    }
    return concerned;
  }

  private static @Nullable RunLineResult failedLine(TestResult result) {
    for (RunLineResult line : result.runLines()) {
      if (line.status() == RunLineResult.Status.FAILED) {
        return line;
      }
    }
    return null;
  }

  /** The test first, then its other cells, and the tests that mention one of the files by name. */
  private List<TestCase> readersOf(Set<Path> files, TestCase test) throws IOException {
    Path source = test.source();
    List<TestCase> readers = new ArrayList<>(List.of(test));
    for (TestCase other : run.discovered()) {
      Path otherSource = other.source();
      boolean reads = otherSource.equals(source);
      for (Path file : files) {
        reads = reads || mentions(otherSource, file, source);
      }
      if (reads && !other.id().equals(test.id())) {
        readers.add(other);
      }
    }
    return readers;
  }

  /** Only neighbours are searched for the name of a test, which spares reading a whole suite. */
  private static boolean mentions(Path reader, Path file, Path test) throws IOException {
    boolean nearby = Objects.equals(reader.getParent(), test.getParent());
    return (nearby || !Files.isSameFile(file, test)) && Mentions.of(reader, file);
  }

  private void commit(Drafts drafts, List<TestCase> concerned)
      throws IOException, RefusedUpdateException {
    boolean kept = false;
    try {
      drafts.commit();
      for (int i = 0; i < concerned.size(); i++) {
        requireSuccess(run.rehearse(concerned.get(i), Map.of()), i == 0);
      }
      kept = true;
    } finally {
      if (!kept) {
        drafts.rollBack();
      }
    }
  }

  /** The test that is being updated must pass; another must just not fail. */
  private void requireSuccess(TestResult result, boolean mustPass) throws RefusedUpdateException {
    ResultCode code = result.code();
    boolean passed = code == ResultCode.PASS || code == ResultCode.FLAKYPASS;
    if (code.isFailure() || code == ResultCode.SKIPPED || (mustPass && !passed)) {
      List<Cause> causes = result.diagnosis().causes();
      String why = causes.isEmpty() ? "" : ": " + causes.get(0).summary();
      throw new RefusedUpdateException(result.id().fullName() + " would end as " + code + why);
    }
  }

  private List<String> diff(Drafts drafts) throws IOException {
    List<String> diff = new ArrayList<>();
    for (Path file : drafts.files()) {
      Path base = folder.toRealPath();
      String name =
          Terminal.harmless((file.startsWith(base) ? base.relativize(file) : file).toString());
      List<String> hunks = drafts.hunks(file);
      diff.addAll(List.of("--- " + name, "+++ " + name));
      for (String line : hunks.subList(0, Math.min(MAX_DIFF_LINES, hunks.size()))) {
        diff.add(Terminal.fit(Terminal.harmless(line.replace('\t', ' ')), 1000));
      }
      if (hunks.size() > MAX_DIFF_LINES) {
        diff.add("(" + (hunks.size() - MAX_DIFF_LINES) + " more lines)");
      }
    }
    return diff;
  }
}
