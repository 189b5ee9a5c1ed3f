package dev.jlit.runner.suite.python;

import com.google.gson.JsonObject;

/** jlit's side of a request to Python, which may call back before it replies. */
interface BridgeRequest {
  void send(JsonObject message);

  /** Python's next message, of which what it printed has been passed on. */
  JsonObject receive() throws InterruptedException;

  /** Serves Python's calls. */
  interface Callee {
    JsonObject answer(String service, JsonObject arguments) throws InterruptedException;
  }

  /** The reply, which has an {@code error} if Python's code failed. */
  default JsonObject ask(JsonObject request, Callee callee) throws InterruptedException {
    send(request);
    JsonObject message = receive();
    while (message.has("call")) {
      send(callee.answer(message.get("call").getAsString(), message.getAsJsonObject("arguments")));
      message = receive();
    }
    return message;
  }
}
