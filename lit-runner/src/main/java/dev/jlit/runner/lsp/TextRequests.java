package dev.jlit.runner.lsp;

import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SemanticTokensRangeParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/** Hands each message about a document to the class that knows the answer. */
final class TextRequests implements TextDocumentService {
  private final OpenFiles files;
  private final EditorRuns runs;
  private final EditorClient editor;

  TextRequests(OpenFiles files, EditorRuns runs, EditorClient editor) {
    this.editor = editor;
    this.files = files;
    this.runs = runs;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    TextDocumentItem file = params.getTextDocument();
    files.opened(file.getUri(), file.getVersion(), file.getText());
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    VersionedTextDocumentIdentifier file = params.getTextDocument();
    files.changed(file.getUri(), file.getVersion(), params.getContentChanges());
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    files.changedOnDisk(params.getTextDocument().getUri());
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    files.closed(params.getTextDocument().getUri());
  }

  @Override
  public CompletableFuture<SemanticTokens> semanticTokensFull(SemanticTokensParams params) {
    return answer(
        params.getTextDocument(), version -> SemanticTokenizer.of(version, 0, Integer.MAX_VALUE));
  }

  @Override
  public CompletableFuture<SemanticTokens> semanticTokensRange(SemanticTokensRangeParams params) {
    Range range = params.getRange();
    return answer(
        params.getTextDocument(),
        version ->
            SemanticTokenizer.of(version, range.getStart().getLine(), range.getEnd().getLine()));
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return answer(
        params.getTextDocument(),
        version ->
            Either.forLeft(editor.abilities().fit(Completions.at(version, params.getPosition()))));
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    return aboutName(
        params, (version, thing) -> Either.forLeft(locations(version, thing.definitions())));
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    return aboutName(
        params,
        (version, thing) -> {
          List<Range> ranges = new ArrayList<>(thing.mentions());
          if (!params.getContext().isIncludeDeclaration()) {
            ranges.removeAll(thing.definitions());
          }
          return locations(version, ranges);
        });
  }

  @Override
  public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>>
      prepareRename(PrepareRenameParams params) {
    return aboutName(params, (version, thing) -> Either3.forFirst(thing.here()));
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    return aboutName(
        params,
        (version, thing) ->
            editor.abilities().fit(Renaming.of(version, thing, params.getNewName())));
  }

  @Override
  public CompletableFuture<List<? extends CodeLens>> codeLens(CodeLensParams params) {
    OpenFile file = files.test(params.getTextDocument().getUri());
    return answer(
        params.getTextDocument(),
        version ->
            file == null
                ? null
                : Lenses.of(version, file.lastRunFor(version), runs.isRunning(file)));
  }

  @Override
  public CompletableFuture<Hover> hover(HoverParams params) {
    OpenFile file = files.test(params.getTextDocument().getUri());
    int line = params.getPosition().getLine();
    Hovers hovers = new Hovers(editor.abilities().readsMarkdown());
    if (file != null && file.document().checkAt(line) != null) {
      return files.ask(file, review -> hovers.ofCheck(review, line));
    }
    return answer(
        params.getTextDocument(),
        version -> {
          Script.Run run = version.runAt(line);
          return run == null ? null : hovers.ofRun(version, run);
        });
  }

  @Override
  public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
    OpenFile file = files.test(params.getTextDocument().getUri());
    List<String> kinds = params.getContext().getOnly();
    boolean wanted =
        kinds == null
            || kinds.contains(CodeActionKind.QuickFix)
            || kinds.contains(CodeActionKind.Empty);
    return file == null || !wanted
        ? CompletableFuture.completedFuture(List.of())
        : files.ask(
            file,
            review ->
                review.fixesAt(params.getRange()).stream()
                    .flatMap(action -> editor.abilities().fit(action).stream())
                    .toList());
  }

  /**
   * For a file that is no test the answer is null, which leaves it to the editor's other servers.
   */
  private <T> CompletableFuture<T> answer(
      TextDocumentIdentifier document, Function<DocumentVersion, @Nullable T> question) {
    OpenFile file = files.test(document.getUri());
    try {
      return CompletableFuture.completedFuture(
          file == null ? null : question.apply(file.document()));
    } catch (JlitException e) {
      return CompletableFuture.failedFuture(EditorServer.refusal(e));
    }
  }

  private <T> CompletableFuture<T> aboutName(
      TextDocumentPositionParams params, BiFunction<DocumentVersion, SymbolAtCursor, T> question) {
    return answer(
        params.getTextDocument(),
        version -> {
          SymbolAtCursor thing = SymbolAtCursor.at(version, params.getPosition());
          return thing == null ? null : question.apply(version, thing);
        });
  }

  private static List<Location> locations(DocumentVersion version, List<Range> ranges) {
    return ranges.stream().map(range -> new Location(version.uri(), range)).toList();
  }
}
