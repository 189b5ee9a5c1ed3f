package dev.jlit.runner.lsp;

import java.util.Optional;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;

/**
 * Holds the editor's messages to the protocol's order. Before {@code initialize} and after {@code
 * shutdown}, requests are refused, and notifications but {@code exit} are dropped.
 */
final class LifeCycleGuard {
  private enum Phase {
    NEW,
    SERVING,
    SHUT_DOWN
  }

  private MessageConsumer toEditor = message -> {};
  private Phase phase = Phase.NEW;

  /** LSP4J passes each of the two directions through here, before any message flows. */
  MessageConsumer wrap(MessageConsumer next) {
    if (next instanceof RemoteEndpoint) {
      return message -> receive(message, next);
    }
    toEditor = next;
    return next;
  }

  private void receive(Message message, MessageConsumer server) {
    if (message instanceof RequestMessage request) {
      admit(request.getMethod())
          .ifPresentOrElse(error -> refuse(request, error), () -> server.consume(request));
    } else if (!(message instanceof NotificationMessage notification)
        || phase == Phase.SERVING
        || notification.getMethod().equals("exit")) {
      server.consume(message);
    }
  }

  /** Moves on to the request's phase, or tells why it cannot be served. */
  private Optional<ResponseError> admit(String method) {
    boolean first = method.equals("initialize");
    if (phase == Phase.NEW && !first) {
      return error(ResponseErrorCode.ServerNotInitialized, "initialize must come first");
    } else if (phase == Phase.SERVING && first) {
      return error(ResponseErrorCode.InvalidRequest, "the server is already initialized");
    } else if (phase == Phase.SHUT_DOWN) {
      return error(ResponseErrorCode.InvalidRequest, "the server is shut down");
    }
    phase = method.equals("shutdown") ? Phase.SHUT_DOWN : Phase.SERVING;
    return Optional.empty();
  }

  private static Optional<ResponseError> error(ResponseErrorCode code, String text) {
    return Optional.of(new ResponseError(code, text, null));
  }

  private void refuse(RequestMessage request, ResponseError error) {
    ResponseMessage response = new ResponseMessage();
    response.setRawId(request.getRawId());
    response.setError(error);
    toEditor.consume(response);
  }
}
