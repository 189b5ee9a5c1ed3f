package dev.jlit.runner.suite.config.toml;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.NearMiss;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A TOML table whose getters refuse a value of the wrong type, naming its file and line.
 *
 * @param entries in the order written
 */
record Section(Path file, Map<String, Entry> entries) {
  /** A value, which is a string, a number, a truth value, a list of values or a section. */
  record Entry(Object value, int line) {}

  Set<String> keys() {
    return entries.keySet();
  }

  boolean has(String key) {
    return entries.containsKey(key);
  }

  Path folder() {
    return file.resolveSibling("");
  }

  @Nullable Object value(String key) {
    Entry entry = entries.get(key);
    return entry == null ? null : entry.value();
  }

  String string(String key) {
    if (value(key) instanceof String text) {
      return text;
    }
    throw wrongType(key, "a string in quotes");
  }

  boolean flag(String key) {
    if (value(key) instanceof Boolean flag) {
      return flag;
    }
    throw wrongType(key, "true or false, without quotes");
  }

  int count(String key) {
    if (value(key) instanceof Long count && count >= 0 && count <= Integer.MAX_VALUE) {
      return count.intValue();
    }
    throw wrongType(key, "a whole number from 0 to " + Integer.MAX_VALUE + ", without quotes");
  }

  /** The list, which is empty if the key is absent. */
  List<String> strings(String key) {
    Object value = value(key);
    List<String> strings = new ArrayList<>();
    if (value instanceof List<?> items) {
      for (Object item : items) {
        if (item instanceof String text && !text.isEmpty()) {
          strings.add(text);
        }
      }
      if (strings.size() == items.size()) {
        return List.copyOf(strings);
      }
    } else if (value == null) {
      return List.of();
    }
    throw wrongType(key, "a list of strings that are not empty, such as [\"a\", \"b\"]");
  }

  /** The table, which is empty if the key is absent. */
  Section section(String key) {
    if (value(key) instanceof Section section) {
      return section;
    }
    if (has(key)) {
      throw wrongType(key, "a table");
    }
    return new Section(file, Map.of());
  }

  void allowOnly(Collection<String> known, String where) {
    for (String key : keys()) {
      if (!known.contains(key)) {
        throw error(key, "unknown key '" + key + "'" + where + NearMiss.hint(key, known));
      }
    }
  }

  JlitException wrongType(String key, String wanted) {
    return error(key, "'" + key + "' must be " + wanted);
  }

  JlitException error(String key, String message) {
    return new JlitException(at(key, message));
  }

  /** The message after the key's place. The built-in defaults have none. */
  String at(String key, String message) {
    Entry entry = entries.get(key);
    return entry == null || entry.line() == 0
        ? message
        : file + ":" + entry.line() + ": " + message;
  }
}
