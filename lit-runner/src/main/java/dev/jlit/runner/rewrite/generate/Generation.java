package dev.jlit.runner.rewrite.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Result;
import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.rewrite.Proposal;
import dev.jlit.runner.rewrite.Rewriter;
import dev.jlit.runner.rewrite.Update;
import dev.jlit.runner.rewrite.record.RecordedCheck;
import dev.jlit.runner.rewrite.record.RecordedDiff;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.repair.GenerationGuard;
import dev.jlit.runner.rewrite.text.PendingEdits;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code jlit generate}. The tests are rehearsed, and their new checks are tried in another folder.
 * Those that pass there are written, and kept if they pass in their own place too.
 */
public final class Generation {
  /**
   * New checks move lines, and an output may show line numbers. That settles in a further round.
   */
  private static final int ROUNDS = 3;

  /** One test file, in all the cells in which it runs. */
  private static final class Candidate {
    final List<TestCase> cells = new ArrayList<>();

    Map<Path, byte[]> expectedFiles = Map.of();
    byte[] before = {};
    byte[] after = {};
    @Nullable Check unstable;

    Path source() {
      return cells.get(0).source();
    }

    Proposal proposal() throws IOException, RefusedUpdateException {
      PendingEdits drafts = new PendingEdits();
      drafts.edit(source(), before, after);
      expectedFiles.forEach(drafts::create);
      return new Proposal(drafts, cells, List.of());
    }
  }

  private final Session session;
  private final Rewriter rewriter;
  private final Set<Path> created = new HashSet<>();
  private final Set<String> notes = new HashSet<>();
  private final Consumer<Message> messages;
  private boolean addPrefixes;
  private boolean split;

  /** Files under {@code folder} are named by their paths from there. */
  public Generation(Session session, Path folder, Consumer<Message> messages) {
    this.messages = messages;
    this.session = session;
    rewriter = new Rewriter(session, folder);
  }

  /** Whether each FileCheck call gets a prefix of its own, if it has none. */
  public Generation addPrefixes(boolean value) {
    addPrefixes = value;
    return this;
  }

  /** Whether cells of a matrix that need different checks get a prefix for each version. */
  public Generation split(boolean value) {
    split = value;
    return this;
  }

  /** Tells the listener of each test once. The diff is empty if its checks were right already. */
  public void generateAll(BiConsumer<TestCase, Update> listener) throws IOException {
    Map<Path, Candidate> bySource = new LinkedHashMap<>();
    for (TestCase test : session.discovered()) {
      bySource
          .computeIfAbsent(test.source().toRealPath(), key -> new Candidate())
          .cells
          .add(test.whole());
    }
    List<Candidate> tests = List.copyOf(bySource.values());
    Map<TestCase, Recording> recordings =
        rewriter.record(tests.stream().flatMap(t -> t.cells.stream()).toList());
    SuiteCopy copy = new SuiteCopy(session.temporaryFolder().newPath());
    for (Candidate test : tests) {
      List<Recording> cells = test.cells.stream().map(recordings::get).toList();
      rewriter.attempt(
          test.cells,
          () -> {
            draft(test, cells);
            for (Recording cell : cells) {
              copy.copyInputsOf(cell);
            }
          });
    }
    tryElsewhere(tests, copy);
    for (Candidate test : tests) {
      if (!rewriter.isRefused(test.cells.get(0))) {
        rewriter.attempt(test.cells, () -> rewriter.propose(test.proposal()));
      }
    }
    rewriter.verify();
    tests.forEach(
        test -> listener.accept(test.cells.get(0), rewriter.outcomeOf(test.cells.get(0))));
  }

  private void note(String text) {
    if (notes.add(text)) {
      messages.accept(Message.note(text));
    }
  }

  private void draft(Candidate test, List<Recording> all)
      throws IOException, RefusedUpdateException {
    List<Recording> cells = thoseThatRan(all);
    GenerationGuard.requireSound(cells);
    test.cells.clear();
    cells.forEach(cell -> test.cells.add(cell.test()));
    test.before = Files.readAllBytes(test.source());
    CheckStyle.requireWritable(new String(test.before, UTF_8));
    test.expectedFiles = GenerationGuard.missingFiles(cells);
    for (Path file : test.expectedFiles.keySet()) {
      if (!created.add(file)) {
        throw new RefusedUpdateException("another test creates " + file + "; run this again");
      }
    }
    if (cells.stream().allMatch(cell -> cell.diffs().isEmpty())
        && new Outputs(cells, test.before).all().isEmpty()) {
      throw new RefusedUpdateException(
          "no RUN line gives its output to diff, or to a FileCheck that reads this file");
    }
    test.after = addPrefixes ? OwnPrefixes.add(test.before, cells) : test.before;
    // With new prefixes, only the next rehearsal shows what each one receives.
    if (Arrays.equals(test.after, test.before)) {
      test.after = Generator.checked(test.before, cells, Purpose.GENERATE, split, this::note);
    }
  }

  private static List<Recording> thoseThatRan(List<Recording> all) throws RefusedUpdateException {
    List<Recording> cells = new ArrayList<>(all);
    cells.removeIf(cell -> cell.result().code() == ResultCode.UNSUPPORTED);
    if (cells.isEmpty()) {
      throw new RefusedUpdateException("it is unsupported here: " + all.get(0).result().reason());
    }
    for (Recording cell : cells) {
      ResultCode code = cell.result().code();
      if (code == ResultCode.XFAIL || code == ResultCode.XPASS) {
        throw new RefusedUpdateException("it is expected to fail");
      }
    }
    return cells;
  }

  private void tryElsewhere(List<Candidate> tests, SuiteCopy copy) throws IOException {
    List<Candidate> open = new ArrayList<>(tests);
    for (int round = 0; round < ROUNDS; round++) {
      open.removeIf(test -> rewriter.isRefused(test.cells.get(0)));
      Map<Candidate, List<TestCase>> moved = new LinkedHashMap<>();
      for (Candidate test : open) {
        copy.put(test.source(), test.after);
        for (Map.Entry<Path, byte[]> file : test.expectedFiles.entrySet()) {
          copy.put(file.getKey(), file.getValue());
        }
        moved.put(test, test.cells.stream().map(copy::moved).toList());
      }
      Map<TestCase, Recording> recordings =
          rewriter.record(moved.values().stream().flatMap(List::stream).toList());
      open.clear();
      moved.forEach(
          (test, cells) ->
              rewriter.attempt(
                  test.cells,
                  () -> {
                    List<Recording> there = cells.stream().map(recordings::get).toList();
                    if (runsElsewhere(test, there) && !passesElsewhere(test, there)) {
                      test.after =
                          Generator.checked(test.after, there, Purpose.GENERATE, false, this::note);
                      open.add(test);
                    }
                  }));
    }
    open.forEach(
        test ->
            rewriter.refuse(
                test.cells,
                "its output differs from run to run"
                    + (test.unstable == null ? "" : ", at `" + test.unstable.text() + "`")));
  }

  /** The test ran in its own place, so a command that fails here lacks a file, or the place. */
  private boolean runsElsewhere(Candidate test, List<Recording> cells) throws IOException {
    String obstacle = "a diff lacks a file";
    try {
      GenerationGuard.requireSound(cells);
      if (cells.stream()
          .flatMap(cell -> cell.diffs().stream())
          .allMatch(
              diff -> diff.site().isExcused() || (diff.left().exists() && diff.right().exists()))) {
        return true;
      }
    } catch (RefusedUpdateException e) {
      obstacle = String.valueOf(e.getMessage());
    }
    note(
        "%s is tried only in its own place, since in a copy of its files %s"
            .formatted(test.cells.get(0).id().testName(), Update.Refused.of(obstacle).reason()));
    return false;
  }

  /** False if only its own checks fail. */
  private static boolean passesElsewhere(Candidate test, List<Recording> cells)
      throws IOException, RefusedUpdateException {
    boolean passes = true;
    for (Recording cell : cells) {
      for (RecordedDiff diff : cell.diffs()) {
        if (!diff.passed() && !diff.site().isExcused()) {
          throw new RefusedUpdateException(
              "the diff at line %d fails; --update-tests rewrites an expected file that exists"
                  .formatted(diff.site().line().line()));
        }
      }
      for (RecordedCheck check : cell.checks()) {
        boolean own = check.checkFile().path().equals(cell.test().source());
        Result result =
            own && !check.site().isExcused() ? check.unexplained().replay(test.after) : null;
        if (result != null && !result.passed()) {
          passes = false;
          result.failures().stream()
              .findFirst()
              .ifPresent(failure -> test.unstable = failure.check());
        }
      }
    }
    return passes;
  }
}
