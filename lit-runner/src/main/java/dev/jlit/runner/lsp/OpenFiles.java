package dev.jlit.runner.lsp;

import dev.jlit.runner.suite.lint.Linter;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.jspecify.annotations.Nullable;

/** Follows the editor's buffers, and keeps their diagnostics up to date. */
final class OpenFiles {
  private final Project project;
  private final EditorClient editor;
  private final Map<String, OpenFile> files = new ConcurrentHashMap<>();
  private final Set<OpenFile> due = ConcurrentHashMap.newKeySet();
  private final ExecutorService loader = EditorServer.newThread("jlit-configs");
  private final ExecutorService reviewer = EditorServer.newThread("jlit-review");

  // Only the reviewer's thread touches these.
  private final Map<OpenFile, DocumentDiagnostics> reviews = new HashMap<>();
  private Linter linter = new Linter();

  OpenFiles(Project project, EditorClient editor) {
    this.project = project;
    this.editor = editor;
  }

  Collection<OpenFile> all() {
    return files.values();
  }

  /** Null unless it is open and is a test. */
  @Nullable OpenFile test(String uri) {
    OpenFile file = files.get(uri);
    return file != null && file.document().isTest() ? file : null;
  }

  void opened(String uri, int version, String text) {
    closed(uri);
    Path path = Project.pathOf(uri);
    if (path != null) {
      DocumentVersion first =
          new DocumentVersion(uri, version, new BufferText(text), project.blankConfig(path));
      OpenFile file = new OpenFile(path, first);
      files.put(uri, file);
      update(file);
    }
  }

  void changed(String uri, int version, List<TextDocumentContentChangeEvent> changes) {
    OpenFile file = files.get(uri);
    if (file != null) {
      for (TextDocumentContentChangeEvent change : changes) {
        file.change(document -> document.with(version, document.text().apply(change)));
      }
      update(file);
    }
  }

  void changedOnDisk(String uri) {
    Path path = Project.pathOf(uri);
    OpenFile file = files.get(uri);
    reviewer.execute(() -> linter = new Linter());
    if (path != null && project.isConfig(path)) {
      reloadConfigs();
    } else if (file != null) {
      // Its first save may have made it a test of its suite.
      if (file.document().config().basis() != FileConfig.Basis.SUITE) {
        file.forgetConfig();
      }
      update(file);
    }
  }

  void closed(String uri) {
    OpenFile file = files.remove(uri);
    if (file != null) {
      discard(file.close());
      reviewer.execute(
          () -> {
            if (reviews.remove(file) != null) {
              editor.publish(new PublishDiagnosticsParams(uri, List.of()));
            }
          });
    }
  }

  void reloadConfigs() {
    for (OpenFile file : all()) {
      file.forgetConfig();
      update(file);
    }
  }

  /** Null forgets the last run. */
  void ran(OpenFile file, @Nullable LastRun run) {
    discard(file.replaceRun(run));
    review(file);
  }

  /** Answers from the file's review, once the edits so far have had theirs. */
  <T> CompletableFuture<T> ask(OpenFile file, Function<DocumentDiagnostics, @Nullable T> question) {
    return CompletableFuture.supplyAsync(
        () -> {
          DocumentDiagnostics review = reviews.get(file);
          return review == null ? null : question.apply(review);
        },
        reviewer);
  }

  /** The project's trust must have been taken back, so that no config holds this up. */
  void close() {
    EditorServer.finish(loader);
    List.copyOf(files.keySet()).forEach(this::closed);
    EditorServer.finish(reviewer);
  }

  private void update(OpenFile file) {
    review(file);
    if (file.claimConfig()) {
      loader.execute(() -> load(file));
    }
  }

  private void load(OpenFile file) {
    if (!file.isClosed()) {
      FileConfig config = project.configOf(file.path());
      file.change(document -> document.with(config));
      review(file);
      editor.refreshColours();
      editor.refreshLenses();
    }
  }

  /** Edits that come while one is reviewed share the next review. */
  private void review(OpenFile file) {
    if (due.add(file)) {
      reviewer.execute(() -> reviewNow(file));
    }
  }

  private void reviewNow(OpenFile file) {
    due.remove(file);
    DocumentVersion document = file.document();
    if (file.isClosed()) {
      return;
    }
    if (document.isTest()) {
      DocumentDiagnostics review =
          new DocumentDiagnostics(document, file.lastRunFor(document), linter);
      reviews.put(file, review);
      editor.publish(
          new PublishDiagnosticsParams(document.uri(), review.diagnostics(), document.version()));
    } else if (reviews.remove(file) != null) {
      editor.publish(new PublishDiagnosticsParams(document.uri(), List.of(), document.version()));
    }
  }

  /** It waits its turn, since a review may be reading the run's files. */
  private void discard(@Nullable LastRun run) {
    if (run != null) {
      reviewer.execute(() -> run.discard(editor::log));
    }
  }
}
