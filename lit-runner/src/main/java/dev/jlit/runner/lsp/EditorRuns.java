package dev.jlit.runner.lsp;

import dev.jlit.runner.engine.schedule.Session;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunResult;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.record.RecordingRun;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.FileTrees;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** Runs tests for the editor, one request at a time: a new one stops the one before it. */
final class EditorRuns {
  /** After another verdict, a recording run would only hang again, or show expected mismatches. */
  private static final Set<ResultCode> RECORDED =
      Set.of(ResultCode.PASS, ResultCode.FLAKYPASS, ResultCode.FAIL);

  private final Project project;
  private final OpenFiles files;
  private final EditorClient editor;
  private final ExecutorService runner = EditorServer.newThread("jlit-run");
  private volatile @Nullable Launched current;

  /** {@code editions} has the open files among the paths, each with the text that is run. */
  private record Launched(
      List<Path> paths,
      int lastLine,
      Map<OpenFile, DocumentVersion> documents,
      ProcessScope scope) {}

  EditorRuns(Project project, OpenFiles files, EditorClient editor) {
    this.project = project;
    this.files = files;
    this.editor = editor;
  }

  /**
   * Cancelling the future stops the run.
   *
   * @throws JlitException without trust, or if the editor shows other text than would be run
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  CompletableFuture<String> start(List<Path> paths, int lastLine) {
    paths.forEach(project::requireTrust);
    Launched launched = new Launched(paths, lastLine, savedEditions(paths), new ProcessScope());
    if (lastLine > 0
        && !launched.documents().values().stream().allMatch(open -> open.text().hasLinesOfARun())) {
      throw new JlitException(
          "a carriage return alone ends no line of a test; save the file with LF or CRLF");
    }
    stop();
    synchronized (this) {
      current = launched;
    }
    editor.refreshLenses();
    CompletableFuture<String> done = new CompletableFuture<>();
    done.whenComplete(
        (tally, error) -> {
          if (done.isCancelled()) {
            launched.scope().cancellation().cancel("the editor stopped the run");
          }
        });
    runner.execute(() -> complete(done, launched));
    return done;
  }

  boolean isRunning(OpenFile file) {
    Launched launched = current;
    return launched != null && launched.documents().containsKey(file);
  }

  void stop() {
    Launched launched = current;
    if (launched != null) {
      launched.scope().cancellation().cancel("the editor stopped the run");
    }
  }

  void close() {
    stop();
    EditorServer.finish(runner);
  }

  /** Such as {@code PASS}, or {@code 1 FAIL, 2 PASS}. */
  static String tally(List<TestResult> results) {
    Map<String, Integer> counts = new TreeMap<>();
    results.forEach(result -> counts.merge(result.codeName(), 1, Integer::sum));
    StringJoiner text = new StringJoiner(", ");
    counts.forEach((code, count) -> text.add(results.size() == 1 ? code : count + " " + code));
    return text.toString();
  }

  private Map<OpenFile, DocumentVersion> savedEditions(List<Path> paths) {
    List<Path> real = paths.stream().map(FileTrees::realPath).toList();
    Map<OpenFile, DocumentVersion> documents = new LinkedHashMap<>();
    for (OpenFile file : files.all()) {
      DocumentVersion document = file.document();
      if (document.isTest()
          && real.stream().anyMatch(FileTrees.realPath(file.path())::startsWith)) {
        if (!isSaved(file, document)) {
          throw new JlitException(
              "save "
                  + file.path().getFileName()
                  + " first, as UTF-8: tools read it from the disk");
        }
        documents.put(file, document);
      }
    }
    return documents;
  }

  private static boolean isSaved(OpenFile file, DocumentVersion document) {
    try {
      return document.text().isSavedAs(Files.readAllBytes(file.path()));
    } catch (IOException e) {
      return false;
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void complete(CompletableFuture<String> done, Launched launched) {
    Runnable answer;
    try {
      String tally = run(launched);
      answer = () -> done.complete(tally);
    } catch (IOException e) {
      answer = () -> done.completeExceptionally(new JlitException(IoErrors.describe(e), e));
    } catch (RuntimeException | Error e) {
      answer = () -> done.completeExceptionally(e);
    }
    synchronized (this) {
      current = current == launched ? null : current;
    }
    editor.refreshLenses();
    answer.run();
  }

  private String run(Launched launched) throws IOException {
    launched.documents().keySet().forEach(file -> files.ran(file, null));
    if (launched.scope().isCancelled()) {
      return "stopped";
    }
    try (Session session = project.open(launched.paths(), launched.lastLine(), launched.scope())) {

      RunResult result =
          session.run(session.selected(), (test, ended) -> editor.report(ShownResult.of(ended)));
      for (Map.Entry<OpenFile, DocumentVersion> open : launched.documents().entrySet()) {
        if (open.getValue().text().hasLinesOfARun()) {
          remember(session, result, open.getKey(), open.getValue(), launched.lastLine());
        }
      }
      return session.isCancelled() ? "stopped" : tally(result.tests());
    }
  }

  /** A recording run gives no verdict, so it comes on top of the real run. */
  private void remember(
      Session session, RunResult run, OpenFile file, DocumentVersion document, int lastLine)
      throws IOException {
    Path source = FileTrees.realPath(file.path());
    Map<TestId, TestResult> results = new LinkedHashMap<>();
    for (TestResult result : run.tests()) {
      if (FileTrees.realPath(Path.of(result.source())).equals(source)) {
        results.put(result.id(), result);
      }
    }
    List<TestCase> cells = new ArrayList<>();
    for (TestCase test : session.selected()) {
      TestResult result = results.get(test.id());
      if (result != null && RECORDED.contains(result.code()) && canBeRecorded(test, document)) {
        cells.add(test);
      }
    }
    List<Recording> recordings = cells.isEmpty() ? List.of() : RecordingRun.record(session, cells);
    // If it was saved meanwhile, nobody knows which text the tools have read.
    if (!results.isEmpty() && !session.isCancelled() && isSaved(file, document)) {
      TemporaryFolder folder = project.newTemporaryFolder();
      files.ran(
          file, LastRun.of(document, lastLine, List.copyOf(results.values()), recordings, folder));
    }
  }

  private static boolean canBeRecorded(TestCase test, DocumentVersion document) {
    return test.config().script() != null
        && !test.config().externalShell()
        && !document
            .with(
                new FileConfig(
                    FileConfig.Basis.SUITE, test.config(), test.paths(), Optional.empty()))
            .parsed()
            .ownCalls()
            .isEmpty();
  }
}
