package dev.jlit.runner.lsp;

import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.Daemons;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CodeLensOptions;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;

/** One conversation with an editor, from its first message until it exits or hangs up. */
public final class EditorServer implements AutoCloseable {
  private static final int GRACE_SECONDS = 10;

  /** It warns whenever an editor cancels a request that has just been answered. */
  private static final Logger ENDPOINT_LOG = Logger.getLogger(RemoteEndpoint.class.getName());

  private final EditorClient editor = new EditorClient();
  private final Project project;
  private final OpenFiles files;
  private final EditorRuns runs;
  private final EditorCommands commands;
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** {@code sites} leads from a folder of tests to that of its site config. */
  public EditorServer(RunOptions options, Map<Path, Path> sites) {
    project = new Project(options, sites, editor::log);
    files = new OpenFiles(project, editor);
    runs = new EditorRuns(project, files, editor);
    commands = new EditorCommands(project, files, runs, editor);
  }

  /** Returns whether the editor asked for a shutdown before it left. */
  public boolean serve(InputStream in, OutputStream out) {
    ENDPOINT_LOG.setLevel(Level.SEVERE);
    Lifecycle lifecycle = new Lifecycle();
    ExecutorService reader = newThread("jlit-protocol");
    Launcher<EditorClient.Client> launcher =
        new Launcher.Builder<EditorClient.Client>()
            .setLocalService(lifecycle)
            .setRemoteInterface(EditorClient.Client.class)
            .setInput(in)
            .setOutput(out)
            .setExecutorService(reader)
            .wrapMessages(new LifeCycleGuard()::wrap)
            .create();
    editor.connect(launcher.getRemoteProxy());
    Future<Void> listening = launcher.startListening();
    // This waits behind the listener, and so runs when the input ends.
    reader.execute(lifecycle::exit);
    boolean orderly = ended.join();
    listening.cancel(false);
    reader.shutdown();
    return orderly;
  }

  /** Hangs up once the process has ended. A server in a container may not see it at all. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void endWith(long processId) {
    ProcessHandle.of(processId)
        .filter(process -> !process.equals(ProcessHandle.current()))
        .ifPresent(process -> process.onExit().thenRun(this::hangUp));
  }

  /** Makes {@link #serve} return. */
  public void hangUp() {
    ended.complete(false);
  }

  /** Ends every program that it started, and deletes the outputs that it kept. */
  @Override
  public void close() {
    editor.disconnect();
    project.trust(false);
    runs.close();
    commands.close();
    files.close();
  }

  static ExecutorService newThread(String name) {
    return Executors.newSingleThreadExecutor(work -> Daemons.create(name, work));
  }

  static void finish(ExecutorService thread) {
    thread.shutdown();
    try {
      thread.awaitTermination(GRACE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** An answer whose message the editor shows to the user. */
  static ResponseErrorException refusal(Throwable cause) {
    String message = cause instanceof JlitException ? cause.getMessage() : cause.toString();
    return new ResponseErrorException(
        new ResponseError(ResponseErrorCode.RequestFailed, message, null));
  }

  private static ServerCapabilities capabilities(Abilities editor) {
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);
    ServerCapabilities can = new ServerCapabilities();
    can.setTextDocumentSync(sync);
    can.setSemanticTokensProvider(
        new SemanticTokensWithRegistrationOptions(SemanticTokenizer.legend(), true, true));
    can.setCompletionProvider(new CompletionOptions(false, Completions.TRIGGERS));
    can.setHoverProvider(true);
    can.setDefinitionProvider(true);
    can.setReferencesProvider(true);
    can.setRenameProvider(
        editor.preparesRenames() ? Either.forRight(new RenameOptions(true)) : Either.forLeft(true));
    can.setCodeActionProvider(
        editor.readsActionLiterals()
            ? Either.forRight(new CodeActionOptions(List.of(CodeActionKind.QuickFix)))
            : Either.forLeft(true));
    can.setCodeLensProvider(new CodeLensOptions(false));
    can.setExecuteCommandProvider(
        new ExecuteCommandOptions(
            List.of(
                EditorCommands.RUN,
                EditorCommands.STOP,
                EditorCommands.LIST,
                EditorCommands.APPLY,
                EditorCommands.EXPLAIN)));
    WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
    folders.setSupported(true);
    folders.setChangeNotifications(true);
    can.setWorkspace(new WorkspaceServerCapabilities(folders));
    return can;
  }

  private final class Lifecycle implements LanguageServer {
    private final TextRequests text = new TextRequests(files, runs, editor);
    private boolean shutDown;

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
      editor.learn(params.getCapabilities());
      if (params.getProcessId() != null) {
        endWith(params.getProcessId());
      }
      project.learnWorkspace(params);
      commands.learnTrust(params.getInitializationOptions());
      return CompletableFuture.completedFuture(
          new InitializeResult(capabilities(editor.abilities()), new ServerInfo("jlit")));
    }

    @Override
    public void setTrace(SetTraceParams params) {
      // There is no trace to set, and LSP4J's own answer is an exception.
    }

    @Override
    public CompletableFuture<Object> shutdown() {
      shutDown = true;
      editor.disconnect();
      runs.stop();
      return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
      ended.complete(shutDown);
    }

    @Override
    public TextDocumentService getTextDocumentService() {
      return text;
    }

    @Override
    public WorkspaceService getWorkspaceService() {
      return commands;
    }
  }
}
