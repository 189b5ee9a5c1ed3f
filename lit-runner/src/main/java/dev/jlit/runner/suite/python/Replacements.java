package dev.jlit.runner.suite.python;

import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.util.OneWord;
import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** Fits the replacements of a config's substitutions to jlit's shell. */
final class Replacements {
  private final List<String> fragilePaths = new ArrayList<>();

  /** The paths of these tools stay one word. */
  Replacements(List<Tool> tools) {
    for (Tool tool : tools) {
      if (OneWord.isProtected(OneWord.protect(tool.path())) && new File(tool.path()).isFile()) {
        fragilePaths.add(tool.path());
      }
    }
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
