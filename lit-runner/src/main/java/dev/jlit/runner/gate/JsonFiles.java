package dev.jlit.runner.gate;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the JSON files that users keep. Whatever is not exactly right is refused. */
final class JsonFiles {
  static final Gson GSON =
      new GsonBuilder().setStrictness(Strictness.STRICT).disableHtmlEscaping().create();

  private JsonFiles() {}

  /** The file's top object. {@code kind} names the format in errors. */
  static JsonObject parse(Path file, String kind) {
    try (Reader in = Files.newBufferedReader(file)) {
      JsonElement top = GSON.fromJson(in, JsonElement.class);
      if (top instanceof JsonObject object) {
        return object;
      }
      throw new JlitException(file + " is not a " + kind + (top == null ? ": it is empty" : ""));
    } catch (IOException e) {
      throw new JlitException("cannot read " + file + ": " + IoErrors.describe(e), e);
    } catch (JsonParseException e) {
      throw damaged(file, kind, e);
    }
  }

  /** Refuses a file without a format version, or with one that this release does not know. */
  static void requireVersion(Path file, String kind, @Nullable JsonElement version, int newest) {
    if (version == null || !version.toString().matches("[1-9][0-9]{0,8}")) {
      throw new JlitException(file + " is not a " + kind + ": it has no format version");
    }
    if (version.getAsInt() > newest) {
      throw new JlitException(
          "%s is a %s of format %s, but this jlit reads up to %d; use a newer jlit"
              .formatted(file, kind, version, newest));
    }
  }

  static <T> T bind(Path file, String kind, JsonObject json, Class<T> type) {
    try {
      return GSON.fromJson(json, type);
    } catch (RuntimeException e) {
      // Gson wraps what a record's constructor throws in a plain RuntimeException.
      throw damaged(file, kind, e);
    }
  }

  /** For constructors: Gson passes null for a field that is absent, or an unknown enum name. */
  static <T> T required(@Nullable T value, String field) {
    if (value == null
        || (value instanceof List<?> list && list.stream().anyMatch(Objects::isNull))
        || (value instanceof Map<?, ?> map && map.values().stream().anyMatch(Objects::isNull))) {
      throw new IllegalArgumentException("\"" + field + "\" is missing or has an unknown value");
    }
    return value;
  }

  private static JlitException damaged(Path file, String kind, RuntimeException error) {
    Throwable cause = error;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String reason =
        cause instanceof CharacterCodingException
            ? "it is not UTF-8"
            : String.valueOf(cause.getMessage())
                .replaceFirst("(?s)\nSee http.*", "")
                .replaceFirst("^Use JsonReader\\S* to accept ", "");
    return new JlitException(file + " is not a valid " + kind + ": " + reason, error);
  }
}
