package dev.jlit.runner.suite.python;

import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.util.OneWord;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Fits the replacements of a config's substitutions to jlit's shell. Thread-safe. */
final class Replacements {
  /** A format may make new substitutions for each test, which must not pile up. */
  private static final int MOST_KEPT = 1024;

  private final List<String> fragilePaths = new ArrayList<>();
  private final Map<List<String>, Substitution> kept = new ConcurrentHashMap<>();

  /** The paths of these tools stay one word. */
  Replacements(List<Tool> tools) {
    for (Tool tool : tools) {
      if (OneWord.isProtected(OneWord.protect(tool.path())) && new File(tool.path()).isFile()) {
        fragilePaths.add(tool.path());
      }
    }
  }

  /** A format sends its substitutions with each test, and they are compiled only once. */
  Substitution substitution(String pattern, String template) {
    if (kept.size() > MOST_KEPT) {
      kept.clear();
    }
    return kept.computeIfAbsent(
        List.of(pattern, template), key -> Substitution.regex(pattern, adapt(template)));
  }

  String adapt(String template) {
    String replacement = template;
    for (String path : fragilePaths) {
      replacement = replacement.replace(path, OneWord.protect(path));
    }
    // Windows paths are full of backslashes, so there lit takes replacements as plain text.
    return File.separatorChar == '\\' ? replacement.replace("\\", "\\\\") : replacement;
  }
}
