package dev.jlit.runner.util;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import java.io.IOException;

/** What a streamed JSON file must satisfy beyond its values. */
public final class StrictJson {
  private StrictJson() {}

  /** Refuses anything after the top value. */
  public static void requireEnd(JsonReader json) throws IOException {
    if (json.peek() != JsonToken.END_DOCUMENT) {
      throw new MalformedJsonException("text follows the end, at " + json.getPath());
    }
  }
}
