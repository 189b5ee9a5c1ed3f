package dev.jlit.runner.ci.baseline;

import com.google.gson.stream.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The kinds of file in which users keep what a toolchain did. */
public enum KeptFile {
  BASELINE(Baseline.VERSION_FIELD),
  SNAPSHOT("jlitSnapshot");

  private final String versionField;

  KeptFile(String versionField) {
    this.versionField = versionField;
  }

  /** The field of the top object that holds the number of the format. */
  public String versionField() {
    return versionField;
  }

  public String noun() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Also recognizes a newer format, and a file that is damaged after its version. */
  public static Optional<KeptFile> kindOf(Path file) {
    try (JsonReader json = new JsonReader(Files.newBufferedReader(file))) {
      json.beginObject();
      while (json.hasNext()) {
        String field = json.nextName();
        if (field.equals("__version__")) {
          break; // Results, which may be large.
        }
        for (KeptFile kind : values()) {
          if (field.equals(kind.versionField)) {
            return Optional.of(kind);
          }
        }
        json.skipValue();
      }
      return Optional.empty();
    } catch (IOException | IllegalStateException noJsonObject) {
      return Optional.empty();
    }
  }
}
