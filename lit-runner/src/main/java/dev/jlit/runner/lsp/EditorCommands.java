package dev.jlit.runner.lsp;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import dev.jlit.runner.support.JlitException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** The commands that lenses and fixes name, and the editor's word on trust and changed files. */
final class EditorCommands implements WorkspaceService {
  static final String RUN = "jlit.run";
  static final String STOP = "jlit.stop";
  static final String LIST = "jlit.list";
  static final String EXPLAIN = "jlit.explain";
  static final String APPLY = "jlit.apply";

  /**
   * The argument of {@link #RUN}.
   *
   * @param uris files or folders
   * @param line the last RUN line to run, counted from 1; 0 for all
   * @param quiet whether the editor shows results and errors itself
   */
  record RunRequest(List<String> uris, int line, boolean quiet) {}

  private final Project project;
  private final OpenFiles files;
  private final EditorRuns runs;
  private final EditorClient editor;
  private final ExecutorService lister = EditorServer.newThread("jlit-list");

  EditorCommands(Project project, OpenFiles files, EditorRuns runs, EditorClient editor) {
    this.project = project;
    this.files = files;
    this.runs = runs;
    this.editor = editor;
  }

  /** Takes {@code {"trusted": true}} or false. Anything else leaves the trust as it is. */
  void learnTrust(@Nullable Object settings) {
    if (settings instanceof JsonObject object
        && object.get("trusted") instanceof JsonPrimitive value
        && value.isBoolean()
        && value.getAsBoolean() != project.isTrusted()) {
      project.trust(value.getAsBoolean());
      runs.stop();
      files.reloadConfigs();
    }
  }

  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {
    if (params.getSettings() instanceof JsonObject settings) {
      learnTrust(settings.get("jlit"));
    }
  }

  @Override
  public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
    project.changeWorkspace(params.getEvent());
    runs.stop();
    files.reloadConfigs();
  }

  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    params.getChanges().forEach(change -> files.changedOnDisk(change.getUri()));
  }

  @Override
  public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
    try {
      return switch (params.getCommand()) {
        case RUN -> run(argument(params, RunRequest.class));
        case LIST -> list(path(argument(params, String.class)));
        case STOP -> done(runs::stop);
        case EXPLAIN -> done(() -> editor.show(MessageType.Info, argument(params, String.class)));
        case APPLY -> done(() -> apply(argument(params, TextDocumentEdit.class)));
        default -> throw new JlitException("there is no command " + params.getCommand());
      };
    } catch (JlitException | JsonParseException e) {
      return CompletableFuture.failedFuture(EditorServer.refusal(e));
    }
  }

  void close() {
    EditorServer.finish(lister);
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private CompletableFuture<Object> run(RunRequest request) {
    if (request.uris() == null || request.uris().isEmpty() || request.line() < 0) {
      throw new JlitException(RUN + " needs uris, and a line that is not negative");
    }
    CompletableFuture<String> run =
        runs.start(request.uris().stream().map(EditorCommands::path).toList(), request.line());
    CompletableFuture<Object> answer =
        run.handle(
            (tally, error) -> {
              if (error != null) {
                throw EditorServer.refusal(error);
              } else if (!request.quiet()) {
                editor.show(MessageType.Info, "jlit: " + tally);
              }
              return tally;
            });
    // A cancellation does not pass from a future to the one that it follows.
    answer.whenComplete((tally, error) -> run.cancel(false));
    return answer;
  }

  /** For an editor whose fixes can only be commands. */
  private void apply(TextDocumentEdit change) {
    VersionedTextDocumentIdentifier target = change.getTextDocument();
    OpenFile file = target == null ? null : files.test(String.valueOf(target.getUri()));
    if (target == null
        || file == null
        || !Objects.equals(target.getVersion(), file.document().version())) {
      throw new JlitException("the file has changed since this fix was offered");
    }
    editor.apply(file.document().edit(change.getEdits()));
  }

  private CompletableFuture<Object> list(Path folder) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return project.testsIn(folder).stream()
                .map(test -> test.source().toUri().toString())
                .distinct()
                .toList();
          } catch (JlitException e) {
            throw EditorServer.refusal(e);
          }
        },
        lister);
  }

  private static CompletableFuture<Object> done(Runnable action) {
    action.run();
    return CompletableFuture.completedFuture(null);
  }

  private static <T> T argument(ExecuteCommandParams params, Class<T> type) {
    List<Object> arguments = params.getArguments();
    if (arguments == null
        || arguments.size() != 1
        || !(arguments.get(0) instanceof JsonElement json)
        || json.isJsonNull()) {
      throw new JlitException(params.getCommand() + " takes one argument");
    }
    return new Gson().fromJson(json, type);
  }

  private static Path path(String uri) {
    Path path = Project.pathOf(String.valueOf(uri));
    if (path == null) {
      throw new JlitException(uri + " is not a file on this machine");
    }
    return path;
  }
}
