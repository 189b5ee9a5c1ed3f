package dev.jlit.runner.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jlit.runner.Workspace;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;

/** An editor that talks to a server in this JVM, through the real protocol. */
final class ScriptedEditor implements EditorClient.Client, AutoCloseable {
  private static final String ABILITIES =
      """
      {workspace: {workspaceEdit: {documentChanges: true}},
       textDocument: {
         hover: {contentFormat: [markdown]},
         codeAction: {codeActionLiteralSupport: {codeActionKind: {valueSet: [quickfix]}}},
         publishDiagnostics: {versionSupport: true}}}
      """;

  final List<ShownResult> results = new CopyOnWriteArrayList<>();

  private final Workspace workspace;
  private final Map<String, PublishDiagnosticsParams> published = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Pipe requests = Pipe.open();
  private final Pipe answers = Pipe.open();
  private final Future<Boolean> served;
  private final LanguageServer server;
  private String name = "";
  private BufferText text = new BufferText("");
  private int version;

  ScriptedEditor(Workspace workspace, boolean trusted) throws Exception {
    this(workspace, trusted, Map.of());
  }

  ScriptedEditor(Workspace workspace, boolean trusted, Map<Path, Path> sites) throws Exception {
    this(workspace, trusted, sites, new InitializeParams());
  }

  ScriptedEditor(
      Workspace workspace, boolean trusted, Map<Path, Path> sites, InitializeParams hello)
      throws Exception {
    this.workspace = workspace;
    served =
        threads.submit(
            () -> {
              try (EditorServer own = new EditorServer(workspace.options(), sites)) {
                return own.serve(
                    Channels.newInputStream(requests.source()),
                    Channels.newOutputStream(answers.sink()));
              }
            });
    Launcher<LanguageServer> launcher =
        new Launcher.Builder<LanguageServer>()
            .setLocalService(this)
            .setRemoteInterface(LanguageServer.class)
            .setInput(Channels.newInputStream(answers.source()))
            .setOutput(Channels.newOutputStream(requests.sink()))
            .setExecutorService(threads)
            .create();
    assertThat(launcher.startListening()).isNotDone();
    server = launcher.getRemoteProxy();
    hello.setCapabilities(
        new MessageJsonHandler(Map.of()).getGson().fromJson(ABILITIES, ClientCapabilities.class));
    hello.setInitializationOptions(trusted ? Map.of("trusted", true) : null);
    await(server.initialize(hello));
  }

  static <T> T await(Future<T> answer) throws Exception {
    return answer.get(1, TimeUnit.MINUTES);
  }

  TextDocumentService documents() {
    return server.getTextDocumentService();
  }

  void addToWorkspace(WorkspaceFolder folder) {
    server
        .getWorkspaceService()
        .didChangeWorkspaceFolders(
            new DidChangeWorkspaceFoldersParams(
                new WorkspaceFoldersChangeEvent(List.of(folder), List.of())));
  }

  String uri() {
    return workspace.path(name).toUri().toString();
  }

  TextDocumentIdentifier file() {
    return new TextDocumentIdentifier(uri());
  }

  String text() {
    return text.text();
  }

  void open(String file) {
    open(file, workspace.read(file));
  }

  void open(String file, String content) {
    name = file;
    text = new BufferText(content);
    documents()
        .didOpen(
            new DidOpenTextDocumentParams(new TextDocumentItem(uri(), "", ++version, content)));
  }

  void trust() {
    Object settings = Map.of("jlit", Map.of("trusted", true));
    server.getWorkspaceService().didChangeConfiguration(new DidChangeConfigurationParams(settings));
  }

  void changedOnDisk(String file) {
    FileEvent event =
        new FileEvent(workspace.path(file).toUri().toString(), FileChangeType.Changed);
    server
        .getWorkspaceService()
        .didChangeWatchedFiles(new DidChangeWatchedFilesParams(List.of(event)));
  }

  /** Where the last occurrence of some text starts. */
  Position at(String wanted) {
    int index = text().lastIndexOf(wanted);
    assertThat(index).as("the place of " + wanted).isNotNegative();
    String before = text().substring(0, index);
    int line = (int) before.chars().filter(c -> c == '\n').count();
    return new Position(line, index - before.lastIndexOf('\n') - 1);
  }

  String textOf(Range range) {
    return text.before(range.getEnd()).substring(range.getStart().getCharacter());
  }

  void replace(String old, String now) {
    Position start = at(old);
    int end = start.getCharacter() + old.length();
    type(new TextEdit(new Range(start, new Position(start.getLine(), end)), now));
  }

  void apply(WorkspaceEdit edit) {
    TextDocumentEdit change = edit.getDocumentChanges().get(0).getLeft();
    assertThat(change.getTextDocument().getVersion()).isEqualTo(version);
    for (int i = change.getEdits().size() - 1; i >= 0; i--) {
      type(change.getEdits().get(i));
    }
  }

  private void type(TextEdit edit) {
    text = text.apply(List.of(edit));
    documents()
        .didChange(
            new DidChangeTextDocumentParams(
                new VersionedTextDocumentIdentifier(uri(), ++version),
                List.of(new TextDocumentContentChangeEvent(edit.getRange(), edit.getNewText()))));
  }

  void save() {
    workspace.write(name, text.bytes());
    documents().didSave(new DidSaveTextDocumentParams(file()));
  }

  /** The request for fixes is answered only after the reviews that are due. */
  List<Diagnostic> diagnostics() throws Exception {
    fixesAt(new Position(0, 0));
    PublishDiagnosticsParams latest = published.get(uri());
    return latest == null ? List.of() : latest.getDiagnostics();
  }

  List<CodeAction> fixesAt(Position at) throws Exception {
    CodeActionParams params =
        new CodeActionParams(file(), new Range(at, at), new CodeActionContext(List.of()));
    return await(documents().codeAction(params)).stream().map(Either::getRight).toList();
  }

  String hover(String wanted) throws Exception {
    Hover hover = await(documents().hover(new HoverParams(file(), at(wanted))));
    return hover == null ? "" : hover.getContents().getRight().getValue();
  }

  /** Configs are evaluated in the background. */
  void awaitHover(String wanted, String expected) throws Exception {
    for (int tries = 0; tries < 3000 && !hover(wanted).contains(expected); tries++) {
      Thread.sleep(20);
    }
    assertThat(hover(wanted)).contains(expected);
  }

  List<Command> lenses() throws Exception {
    return await(documents().codeLens(new CodeLensParams(file()))).stream()
        .map(CodeLens::getCommand)
        .toList();
  }

  CompletableFuture<Object> execute(Command command) {
    ExecuteCommandParams params =
        new ExecuteCommandParams(command.getCommand(), command.getArguments());
    return server.getWorkspaceService().executeCommand(params);
  }

  Object click(int lens) throws Exception {
    return await(execute(lenses().get(lens)));
  }

  @Override
  public void close() throws IOException, ExecutionException {
    try {
      server.shutdown().get();
      server.exit();
      assertThat(served.get()).isTrue();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    } finally {
      requests.sink().close();
      answers.sink().close();
      threads.shutdown();
    }
  }

  @Override
  public void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
    published.put(diagnostics.getUri(), diagnostics);
  }

  @Override
  public void result(ShownResult result) {
    results.add(result);
  }

  @Override
  public void showMessage(MessageParams message) {}

  @Override
  public void logMessage(MessageParams message) {}

  @Override
  public void telemetryEvent(Object object) {}

  @Override
  public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams params) {
    throw new AssertionError("the server asks the user nothing");
  }
}
