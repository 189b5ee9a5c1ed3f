package dev.jlit.runner.suite.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.jlit.runner.suite.config.ListedTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts between Gson's trees and collections, for the messages of every Python suite. Gson's own
 * binding, which {@link FormatMessages} uses, would add 14 ms to each run.
 */
final class Json {
  private Json() {}

  static JsonObject request(String operation) {
    JsonObject request = new JsonObject();
    request.addProperty("op", operation);
    return request;
  }

  static byte[] line(JsonObject message) {
    return (message + "\n").getBytes(UTF_8);
  }

  static JsonArray of(List<String> strings) {
    JsonArray array = new JsonArray();
    for (String string : strings) {
      array.add(string);
    }
    return array;
  }

  static JsonObject of(Map<String, String> strings) {
    JsonObject object = new JsonObject();
    for (Map.Entry<String, String> entry : strings.entrySet()) {
      object.addProperty(entry.getKey(), entry.getValue());
    }
    return object;
  }

  /** A test is the pair of its file and its own name. */
  static JsonArray of(ListedTest test) {
    JsonArray pair = new JsonArray();
    pair.add(test.file());
    pair.add(test.ownName());
    return pair;
  }

  static ListedTest test(JsonArray pair) {
    return new ListedTest(pair.get(0).getAsString(), string(pair.get(1)));
  }

  static List<String> list(JsonObject object, String key) {
    List<String> strings = new ArrayList<>();
    for (JsonElement element : object.getAsJsonArray(key)) {
      strings.add(element.getAsString());
    }
    return List.copyOf(strings);
  }

  static Map<String, String> map(JsonObject object, String key) {
    Map<String, String> strings = new LinkedHashMap<>();
    for (Map.Entry<String, JsonElement> entry : object.getAsJsonObject(key).entrySet()) {
      strings.put(entry.getKey(), entry.getValue().getAsString());
    }
    return Collections.unmodifiableMap(strings);
  }

  static @Nullable String string(JsonElement element) {
    return element.isJsonNull() ? null : element.getAsString();
  }

  static @Nullable Integer integer(JsonElement element) {
    return element.isJsonNull() ? null : Integer.valueOf(element.getAsInt());
  }
}
