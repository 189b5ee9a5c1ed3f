package dev.jlit.runner.ci.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jlit.runner.Tools;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Headless Firefox, driven by WebDriver BiDi on a port of the loopback that it chooses. */
final class Firefox extends Browser {
  private static final String LISTENING = "WebDriver BiDi listening on ";

  /** It looks up no host, and so calls none of its vendor's services. */
  private static final String PREFERENCES =
      """
      user_pref("network.dns.disabled", true);
      user_pref("network.proxy.type", 0);
      user_pref("network.captive-portal-service.enabled", false);
      user_pref("network.connectivity-service.enabled", false);
      user_pref("dom.ipc.processPrelaunch.enabled", false);
      user_pref("dom.navigation.navigationRateLimit.count", 0);
      """;

  /** WebDriver's codes. */
  private static final Map<String, Integer> KEYS =
      Map.of(
          "Tab",
          0xE004,
          "Enter",
          0xE006,
          "Escape",
          0xE00C,
          "End",
          0xE010,
          "ArrowLeft",
          0xE012,
          "ArrowUp",
          0xE013,
          "ArrowRight",
          0xE014,
          "ArrowDown",
          0xE015);

  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final Process process;
  private final WebSocket socket;
  private final String context;
  private int lastId;

  Firefox(Path profile) throws IOException {
    String program = Tools.require("firefox-esr", "firefox").toString();
    Files.writeString(Files.createDirectories(profile).resolve("user.js"), PREFERENCES);
    ProcessBuilder builder =
        new ProcessBuilder(
            program,
            "--headless",
            "--no-remote",
            "--profile",
            profile.toString(),
            "--remote-debugging-port=0");
    builder.environment().put("HOME", profile.toString());
    process = builder.redirectErrorStream(true).start();
    BufferedReader said = process.inputReader(StandardCharsets.UTF_8);
    String line = said.lines().filter(each -> each.startsWith(LISTENING)).findFirst().orElseThrow();
    Thread drain = new Thread(() -> said.lines().forEach(unread -> {}));
    drain.setDaemon(true);
    drain.setUncaughtExceptionHandler((thread, closed) -> {});
    drain.start();
    URI address = URI.create(line.substring(LISTENING.length()) + "/session");
    socket =
        HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(address, new Inbox()).join();
    call("session.new", Map.of("capabilities", Map.of()));
    call("session.subscribe", Map.of("events", List.of("log.entryAdded")));
    context = call("browsingContext.create", Map.of("type", "tab")).get("context").getAsString();
  }

  private final class Inbox implements WebSocket.Listener {
    private final StringBuilder message = new StringBuilder();

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      message.append(part);
      if (last) {
        messages.add(message.toString());
        message.setLength(0);
      }
      from.request(1);
      return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
      messages.add(GSON.toJson(Map.of("id", 0, "error", error.toString())));
    }
  }

  @Override
  void load(String url) throws IOException {
    call("browsingContext.navigate", Map.of("context", context, "url", url, "wait", "complete"));
  }

  @Override
  void reload() throws IOException {
    call("browsingContext.reload", Map.of("context", context, "wait", "complete"));
  }

  @Override
  void resize(int width, int height) throws IOException {
    Map<String, Integer> size = Map.of("width", width, "height", height);
    call("browsingContext.setViewport", Map.of("context", context, "viewport", size));
  }

  @Override
  String evaluate(String expression) throws IOException {
    String text = "Promise.resolve(" + expression + ").then(String)";
    JsonObject reply =
        call(
            "script.evaluate",
            Map.of("expression", text, "target", Map.of("context", context), "awaitPromise", true));
    assertThat(reply.get("exceptionDetails")).as(expression).isNull();
    return reply.getAsJsonObject("result").get("value").getAsString();
  }

  @Override
  void press(String... keys) throws IOException {
    List<Map<String, String>> strokes = new ArrayList<>();
    for (String key : keys) {
      String value = Character.toString(KEYS.getOrDefault(key, key.codePointAt(0)));
      strokes.add(Map.of("type", "keyDown", "value", value));
      strokes.add(Map.of("type", "keyUp", "value", value));
    }
    Map<String, Object> keyboard = Map.of("type", "key", "id", "keyboard", "actions", strokes);
    call("input.performActions", Map.of("context", context, "actions", List.of(keyboard)));
  }

  private JsonObject call(String method, Map<String, Object> params) throws IOException {
    socket
        .sendText(GSON.toJson(Map.of("id", ++lastId, "method", method, "params", params)), true)
        .join();
    try {
      while (true) {
        JsonObject message = JsonParser.parseString(messages.take()).getAsJsonObject();
        if (message.has("id")) {
          assertThat(message.get("error")).as(message.toString()).isNull();
          return message.getAsJsonObject("result");
        }
        errors.add(message.toString());
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException(method);
    }
  }

  @Override
  public void close() throws IOException {
    socket.abort();
    end(process, process::destroy);
  }
}
