package dev.jlit.runner.lsp;

import dev.jlit.runner.support.Message;
import java.util.Objects;
import java.util.function.Consumer;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;

/** What the server tells the editor unasked, as far as the editor understands it. */
final class EditorClient {
  /** The protocol, with one notification of our own. */
  public interface Client extends LanguageClient {
    @JsonNotification("jlit/result")
    void result(ShownResult result);
  }

  private volatile @Nullable Client client;
  private volatile Abilities abilities = new Abilities(new ClientCapabilities());

  void connect(Client value) {
    client = value;
  }

  void learn(@Nullable ClientCapabilities value) {
    abilities = new Abilities(Objects.requireNonNullElseGet(value, ClientCapabilities::new));
  }

  Abilities abilities() {
    return abilities;
  }

  /** Nothing is sent from now on. */
  void disconnect() {
    client = null;
  }

  void publish(PublishDiagnosticsParams diagnostics) {
    if (!abilities.readsVersionsOfDiagnostics()) {
      diagnostics.setVersion(null);
    }
    send(to -> to.publishDiagnostics(diagnostics));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The editor shows its own refusal.
  void apply(WorkspaceEdit edit) {
    send(to -> to.applyEdit(new ApplyWorkspaceEditParams(abilities.fit(edit))));
  }

  void report(ShownResult result) {
    send(to -> to.result(result));
  }

  void show(MessageType type, String text) {
    send(to -> to.showMessage(new MessageParams(type, text)));
  }

  void log(Message message) {
    send(to -> to.logMessage(new MessageParams(MessageType.Log, message.text().stripTrailing())));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The answer says nothing.
  void refreshLenses() {
    if (abilities.refreshesLenses()) {
      send(LanguageClient::refreshCodeLenses);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  void refreshColours() {
    if (abilities.refreshesColours()) {
      send(LanguageClient::refreshSemanticTokens);
    }
  }

  private void send(Consumer<Client> message) {
    Client to = client;
    if (to != null) {
      message.accept(to);
    }
  }
}
