package dev.jlit.runner.ci.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.jlit.runner.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Headless Chromium, driven by the DevTools protocol over a pipe, so that no port is opened. */
final class Chromium extends Browser {
  private static final String FLAGS =
      "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
          + " --disable-component-update --disable-sync --remote-debugging-pipe";

  private final Process process;
  private @Nullable String session;
  private int lastId;
  private boolean loaded;

  Chromium(Path profile) throws IOException {
    // Chromium reads commands from descriptor 3, and answers on 4.
    List<String> argv = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" 3<&0 4>&1 >&2", "sh"));
    argv.add(Tools.require("chromium", "chromium-browser", "google-chrome").toString());
    argv.addAll(List.of(FLAGS.split(" ", -1)));
    argv.add("--user-data-dir=" + profile);
    if (System.getProperty("user.name").equals("root")) {
      argv.add("--no-sandbox");
    }
    process = new ProcessBuilder(argv).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    JsonElement target = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    session =
        call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
            .get("sessionId")
            .getAsString();
    for (String domain : List.of("Page", "Runtime", "Log")) {
      call(domain + ".enable", Map.of());
    }
  }

  @Override
  void load(String url) throws IOException {
    load("Page.navigate", Map.of("url", url));
  }

  @Override
  void reload() throws IOException {
    load("Page.reload", Map.of());
  }

  @Override
  void resize(int width, int height) throws IOException {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  private void load(String method, Map<String, Object> params) throws IOException {
    loaded = false;
    call(method, params);
    while (!loaded) {
      receive();
    }
  }

  @Override
  String evaluate(String expression) throws IOException {
    String text = "Promise.resolve(" + expression + ").then(String)";
    JsonObject reply = call("Runtime.evaluate", Map.of("expression", text, "awaitPromise", true));
    assertThat(reply.get("exceptionDetails")).as(expression).isNull();
    return reply.getAsJsonObject("result").get("value").getAsString();
  }

  @Override
  void press(String... keys) throws IOException {
    for (String key : keys) {
      String text = key.length() == 1 ? key : key.equals("Enter") ? "\r" : "";
      int code = Map.of("Tab", 9, "Enter", 13, "ArrowDown", 40).getOrDefault(key, 0);
      for (String type : List.of("keyDown", "keyUp")) {
        call(
            "Input.dispatchKeyEvent",
            Map.of("type", type, "key", key, "text", text, "windowsVirtualKeyCode", code));
      }
    }
  }

  JsonObject call(String method, Map<String, Object> params) throws IOException {
    JsonObject command = new JsonObject();
    command.addProperty("id", ++lastId);
    command.addProperty("sessionId", session);
    command.addProperty("method", method);
    command.add("params", GSON.toJsonTree(params));
    process.getOutputStream().write((GSON.toJson(command) + "\0").getBytes(UTF_8));
    process.getOutputStream().flush();
    JsonObject message = receive();
    while (!message.has("id")) {
      message = receive();
    }
    assertThat(message.get("error")).as(method).isNull();
    return message.getAsJsonObject("result");
  }

  private JsonObject receive() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int b = process.getInputStream().read(); b != 0; b = process.getInputStream().read()) {
      if (b < 0) {
        throw new IOException("Chromium has ended");
      }
      bytes.write(b);
    }
    JsonObject message = JsonParser.parseString(bytes.toString(UTF_8)).getAsJsonObject();
    String event = message.has("method") ? message.get("method").getAsString() : "";
    loaded |= event.equals("Page.loadEventFired");
    if (event.equals("Runtime.exceptionThrown") || event.equals("Log.entryAdded")) {
      errors.add(message.toString());
    }
    return message;
  }

  @Override
  public void close() throws IOException {
    end(process, process.getOutputStream());
  }
}
