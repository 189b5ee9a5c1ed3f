package dev.jlit.runner.rewrite.setup;

import java.util.Collection;
import java.util.stream.Collectors;
import org.tomlj.Toml;

/** Spells values in TOML. */
final class TomlText {
  private TomlText() {}

  static String string(String text) {
    // tomlj also escapes apostrophes, which TOML does not allow.
    return '"' + Toml.tomlEscape(text).toString().replace("\\'", "'") + '"';
  }

  static String key(String name) {
    return name.matches("[A-Za-z0-9_-]+") ? name : string(name);
  }

  static String list(Collection<String> items) {
    return items.stream().map(TomlText::string).collect(Collectors.joining(", ", "[", "]"));
  }
}
