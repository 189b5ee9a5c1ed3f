package dev.jlit.runner.ci.store;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import dev.jlit.runner.util.StrictJson;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the JSON files that users keep. Whatever is not exactly right is refused. */
public final class JsonFiles {
  public static final Gson GSON =
      new GsonBuilder().setStrictness(Strictness.STRICT).disableHtmlEscaping().create();

  private JsonFiles() {}

  /** Takes what it needs from a file. */
  @FunctionalInterface
  public interface Reading<T> {
    T from(JsonReader json) throws IOException;
  }

  /** The file's top object. {@code kind} names the format in errors. */
  public static JsonObject parse(Path file, String kind) {
    return parseWithout(file, kind, Set.of());
  }

  /** The same without some fields, whose values are only checked for their syntax. */
  public static JsonObject parseWithout(Path file, String kind, Set<String> skipped) {
    return stream(
        file,
        kind,
        json -> {
          JsonToken first;
          try {
            first = json.peek();
          } catch (EOFException e) {
            throw new JlitException(file + " is not a " + kind + ": it is empty", e);
          }
          if (first != JsonToken.BEGIN_OBJECT) {
            throw new JlitException(file + " is not a " + kind);
          }
          JsonObject top = new JsonObject();
          json.beginObject();
          while (json.hasNext()) {
            String name = json.nextName();
            if (skipped.contains(name)) {
              json.skipValue();
            } else {
              top.add(name, GSON.getAdapter(JsonElement.class).read(json));
            }
          }
          json.endObject();
          StrictJson.requireEnd(json);
          return top;
        });
  }

  public static <T> T stream(Path file, String kind, Reading<T> reading) {
    try (JsonReader json = GSON.newJsonReader(Files.newBufferedReader(file))) {
      return reading.from(json);
    } catch (JlitException e) {
      throw e;
    } catch (MalformedJsonException
        | EOFException
        | CharacterCodingException
        | RuntimeException e) {
      throw damaged(file, kind, e);
    } catch (IOException e) {
      throw new JlitException("cannot read " + file + ": " + IoErrors.describe(e), e);
    }
  }

  /** Refuses a file without a format version, or with one that this release does not know. */
  public static void requireVersion(
      Path file, String kind, @Nullable JsonElement version, int newest) {
    if (version == null || !version.toString().matches("[1-9][0-9]{0,8}")) {
      throw new JlitException(file + " is not a " + kind + ": it has no format version");
    }
    if (version.getAsInt() > newest) {
      throw new JlitException(
          "%s is a %s of format %s, but this jlit reads up to %d; use a newer jlit"
              .formatted(file, kind, version, newest));
    }
  }

  public static <T> T bind(Path file, String kind, JsonObject json, Class<T> type) {
    try {
      return GSON.fromJson(json, type);
    } catch (RuntimeException e) {
      // Gson wraps what a record's constructor throws in a plain RuntimeException.
      throw damaged(file, kind, e);
    }
  }

  private static JlitException damaged(Path file, String kind, Exception error) {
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
