package dev.jlit.runner.lsp;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CodeLensWorkspaceCapabilities;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionCapabilities;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionItemKindCapabilities;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.PublishDiagnosticsCapabilities;
import org.eclipse.lsp4j.RenameCapabilities;
import org.eclipse.lsp4j.SemanticTokensWorkspaceCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** What the editor has said that it understands, and answers in the forms that it does. */
record Abilities(ClientCapabilities declared) {
  boolean refreshesLenses() {
    return isOn(
        workspace(WorkspaceClientCapabilities::getCodeLens)
            .map(CodeLensWorkspaceCapabilities::getRefreshSupport));
  }

  boolean refreshesColours() {
    return isOn(
        workspace(WorkspaceClientCapabilities::getSemanticTokens)
            .map(SemanticTokensWorkspaceCapabilities::getRefreshSupport));
  }

  boolean preparesRenames() {
    return isOn(
        text(TextDocumentClientCapabilities::getRename).map(RenameCapabilities::getPrepareSupport));
  }

  boolean readsVersionsOfDiagnostics() {
    return isOn(
        text(TextDocumentClientCapabilities::getPublishDiagnostics)
            .map(PublishDiagnosticsCapabilities::getVersionSupport));
  }

  boolean readsActionLiterals() {
    return text(TextDocumentClientCapabilities::getCodeAction)
        .map(CodeActionCapabilities::getCodeActionLiteralSupport)
        .isPresent();
  }

  boolean readsMarkdown() {
    return text(TextDocumentClientCapabilities::getHover)
        .map(HoverCapabilities::getContentFormat)
        .orElse(List.of())
        .contains(MarkupKind.MARKDOWN);
  }

  /** The edit of one file, without its version if the editor knows none. */
  WorkspaceEdit fit(WorkspaceEdit edit) {
    if (isOn(
        workspace(WorkspaceClientCapabilities::getWorkspaceEdit)
            .map(WorkspaceEditCapabilities::getDocumentChanges))) {
      return edit;
    }
    TextDocumentEdit change = edit.getDocumentChanges().get(0).getLeft();
    return new WorkspaceEdit(Map.of(change.getTextDocument().getUri(), change.getEdits()));
  }

  /** The action itself, or a command that does the same. Empty if the editor can do neither. */
  Optional<Either<Command, CodeAction>> fit(CodeAction action) {
    if (readsActionLiterals()) {
      CodeAction fitted = new CodeAction(action.getTitle());
      fitted.setKind(action.getKind());
      fitted.setDiagnostics(action.getDiagnostics());
      fitted.setCommand(action.getCommand());
      fitted.setEdit(action.getEdit() == null ? null : fit(action.getEdit()));
      return Optional.of(Either.forRight(fitted));
    }
    if (action.getEdit() == null) {
      return Optional.of(Either.forLeft(action.getCommand()));
    }
    TextDocumentEdit change = action.getEdit().getDocumentChanges().get(0).getLeft();
    return isOn(workspace(WorkspaceClientCapabilities::getApplyEdit))
        ? Optional.of(
            Either.forLeft(new Command(action.getTitle(), EditorCommands.APPLY, List.of(change))))
        : Optional.empty();
  }

  /** An editor that lists no kinds knows only those of the protocol's first version. */
  List<CompletionItem> fit(List<CompletionItem> items) {
    if (text(TextDocumentClientCapabilities::getCompletion)
        .map(CompletionCapabilities::getCompletionItemKind)
        .map(CompletionItemKindCapabilities::getValueSet)
        .isEmpty()) {
      items.stream()
          .filter(item -> item.getKind().getValue() > CompletionItemKind.Reference.getValue())
          .forEach(item -> item.setKind(CompletionItemKind.Value));
    }
    return items;
  }

  private <T> Optional<T> workspace(Function<WorkspaceClientCapabilities, @Nullable T> part) {
    return Optional.ofNullable(declared.getWorkspace()).map(part);
  }

  private <T> Optional<T> text(Function<TextDocumentClientCapabilities, @Nullable T> part) {
    return Optional.ofNullable(declared.getTextDocument()).map(part);
  }

  private static boolean isOn(Optional<Boolean> ability) {
    return ability.orElse(false);
  }
}
