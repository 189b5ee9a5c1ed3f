package dev.jlit.runner.lsp;

import dev.jlit.runner.suite.format.FileChooser;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A file that the editor has open: its latest edition, and its last run. Thread-safe. */
final class OpenFile {
  private final Path path;
  private DocumentVersion document;
  private @Nullable LastRun lastRun;
  private boolean wantsConfig = true;
  private boolean closed;

  OpenFile(Path path, DocumentVersion document) {
    this.path = path;
    this.document = document;
  }

  Path path() {
    return path;
  }

  synchronized DocumentVersion document() {
    return document;
  }

  synchronized void change(UnaryOperator<DocumentVersion> change) {
    document = change.apply(document);
  }

  /** The last run, unless the RUN lines have changed since. */
  @Nullable LastRun lastRunFor(DocumentVersion now) {
    LastRun run;
    synchronized (this) {
      run = lastRun;
    }
    return run != null && run.document().steps().equals(now.steps()) ? run : null;
  }

  /** Takes the run over, and gives the one that the caller should now discard. */
  synchronized @Nullable LastRun replaceRun(@Nullable LastRun run) {
    if (closed) {
      return run;
    }
    LastRun previous = lastRun;
    lastRun = run;
    return previous;
  }

  /** Whether its config should be evaluated now. It says so once, when the file is a test. */
  synchronized boolean claimConfig() {
    boolean due =
        wantsConfig
            && FileChooser.holdsTest(String.valueOf(path.getFileName()), document.text().text());
    wantsConfig &= !due;
    return due;
  }

  synchronized void forgetConfig() {
    wantsConfig = true;
  }

  synchronized boolean isClosed() {
    return closed;
  }

  /** Gives the run to discard. */
  synchronized @Nullable LastRun close() {
    LastRun last = replaceRun(null);
    closed = true;
    return last;
  }
}
