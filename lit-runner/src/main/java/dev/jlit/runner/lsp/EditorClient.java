package dev.jlit.runner.lsp;

import dev.jlit.runner.support.Message;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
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
  private volatile ClientCapabilities capabilities = new ClientCapabilities();

  void connect(Client value) {
    client = value;
  }

  void learn(@Nullable ClientCapabilities value) {
    capabilities = Objects.requireNonNullElseGet(value, ClientCapabilities::new);
  }

  /** Nothing is sent from now on. */
  void disconnect() {
    client = null;
  }

  void publish(PublishDiagnosticsParams diagnostics) {
    send(to -> to.publishDiagnostics(diagnostics));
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
    if (can(all -> all.getCodeLens() == null ? null : all.getCodeLens().getRefreshSupport())) {
      send(LanguageClient::refreshCodeLenses);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  void refreshColours() {
    if (can(
        all ->
            all.getSemanticTokens() == null ? null : all.getSemanticTokens().getRefreshSupport())) {
      send(LanguageClient::refreshSemanticTokens);
    }
  }

  private boolean can(Function<WorkspaceClientCapabilities, @Nullable Boolean> capability) {
    return Optional.ofNullable(capabilities.getWorkspace()).map(capability).orElse(false);
  }

  private void send(Consumer<Client> message) {
    Client to = client;
    if (to != null) {
      message.accept(to);
    }
  }
}
