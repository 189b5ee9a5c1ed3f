package dev.jlit.runner.suite.config.toml;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Parses a file. It is the only user of tomlj, which is slow to load. */
final class TomlReader {
  private static final int LIMIT_BYTES = 1 << 20;
  private static final int LIMIT_DEPTH = 8;

  private TomlReader() {}

  static Section read(Path file) {
    return parse(file, text(file));
  }

  static Section parse(Path file, String text) {
    TomlParseResult result = Toml.parse(text);
    if (result.hasErrors()) {
      TomlParseError error = result.errors().get(0);
      throw JlitException.at(
          file, error.position().line(), "not valid TOML: " + error.getMessage());
    }
    return section(file, result, 0);
  }

  private static String text(Path file) {
    try {
      if (Files.size(file) > LIMIT_BYTES) {
        throw new JlitException(file + ": a config cannot be larger than 1 MiB");
      }
      String text = Files.readString(file);
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new JlitException(file + ": not UTF-8 text; save it as UTF-8", e);
    } catch (IOException e) {
      throw new JlitException(file + ": cannot be read: " + IoErrors.describe(e), e);
    }
  }

  private static Section section(Path file, TomlTable table, int depth) {
    Map<String, Section.Entry> entries = new LinkedHashMap<>();
    for (Map.Entry<String, Object> entry : table.entrySet()) {
      TomlPosition position = table.inputPositionOf(List.of(entry.getKey()));
      int line = position == null ? 1 : position.line();
      entries.put(
          entry.getKey(), new Section.Entry(value(file, line, entry.getValue(), depth + 1), line));
    }
    return new Section(file, entries);
  }

  private static Object value(Path file, int line, Object value, int depth) {
    if (depth > LIMIT_DEPTH) {
      throw JlitException.at(file, line, "values are nested more than " + LIMIT_DEPTH + " deep");
    }
    if (value instanceof TomlTable table) {
      return section(file, table, depth);
    }
    if (value instanceof TomlArray array) {
      List<Object> items = new ArrayList<>();
      for (int i = 0; i < array.size(); i++) {
        items.add(value(file, line, array.get(i), depth + 1));
      }
      return items;
    }
    if (value instanceof String text && text.indexOf('\0') >= 0) {
      throw JlitException.at(file, line, "a string cannot hold a NUL character");
    }
    return value;
  }
}
