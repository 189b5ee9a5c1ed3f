package dev.jlit.runner.lsp;

import dev.jlit.runner.script.Script;
import dev.jlit.runner.support.JlitException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.eclipse.lsp4j.CodeAction;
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

  TextRequests(OpenFiles files, EditorRuns runs) {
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
    return answer(params.getTextDocument(), edition -> Colours.of(edition, 0, Integer.MAX_VALUE));
  }

  @Override
  public CompletableFuture<SemanticTokens> semanticTokensRange(SemanticTokensRangeParams params) {
    Range range = params.getRange();
    return answer(
        params.getTextDocument(),
        edition -> Colours.of(edition, range.getStart().getLine(), range.getEnd().getLine()));
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return answer(
        params.getTextDocument(),
        edition -> Either.forLeft(Completions.at(edition, params.getPosition())));
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    return aboutName(
        params, (edition, thing) -> Either.forLeft(locations(edition, thing.definitions())));
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    return aboutName(
        params,
        (edition, thing) -> {
          List<Range> ranges = new ArrayList<>(thing.mentions());
          if (!params.getContext().isIncludeDeclaration()) {
            ranges.removeAll(thing.definitions());
          }
          return locations(edition, ranges);
        });
  }

  @Override
  public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>>
      prepareRename(PrepareRenameParams params) {
    return aboutName(params, (edition, thing) -> Either3.forFirst(thing.here()));
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    return aboutName(params, (edition, thing) -> Renaming.of(edition, thing, params.getNewName()));
  }

  @Override
  public CompletableFuture<List<? extends CodeLens>> codeLens(CodeLensParams params) {
    OpenFile file = files.test(params.getTextDocument().getUri());
    return answer(
        params.getTextDocument(),
        edition ->
            file == null
                ? null
                : Lenses.of(edition, file.lastRunFor(edition), runs.isRunning(file)));
  }

  @Override
  public CompletableFuture<Hover> hover(HoverParams params) {
    OpenFile file = files.test(params.getTextDocument().getUri());
    int line = params.getPosition().getLine();
    if (file != null && file.edition().checkAt(line) != null) {
      return files.ask(file, review -> Hovers.ofCheck(review, line));
    }
    return answer(
        params.getTextDocument(),
        edition -> {
          Script.Run run = edition.runAt(line);
          return run == null ? null : Hovers.ofRun(edition, run);
        });
  }

  @Override
  public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
    OpenFile file = files.test(params.getTextDocument().getUri());
    return file == null
        ? CompletableFuture.completedFuture(List.of())
        : files.ask(
            file,
            review ->
                review.fixesAt(params.getRange()).stream()
                    .map(Either::<Command, CodeAction>forRight)
                    .toList());
  }

  /**
   * For a file that is no test the answer is null, which leaves it to the editor's other servers.
   */
  private <T> CompletableFuture<T> answer(
      TextDocumentIdentifier document, Function<Edition, @Nullable T> question) {
    OpenFile file = files.test(document.getUri());
    try {
      return CompletableFuture.completedFuture(
          file == null ? null : question.apply(file.edition()));
    } catch (JlitException e) {
      return CompletableFuture.failedFuture(EditorServer.refusal(e));
    }
  }

  private <T> CompletableFuture<T> aboutName(
      TextDocumentPositionParams params, BiFunction<Edition, NamedThing, T> question) {
    return answer(
        params.getTextDocument(),
        edition -> {
          NamedThing thing = NamedThing.at(edition, params.getPosition());
          return thing == null ? null : question.apply(edition, thing);
        });
  }

  private static List<Location> locations(Edition edition, List<Range> ranges) {
    return ranges.stream().map(range -> new Location(edition.uri(), range)).toList();
  }
}
