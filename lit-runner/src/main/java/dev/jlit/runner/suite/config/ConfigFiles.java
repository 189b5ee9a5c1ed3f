package dev.jlit.runner.suite.config;

import java.io.File;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the config files in a folder. Each method gives null if there is none.
 *
 * @param prefix {@code lit}, unless {@code --config-prefix} says otherwise
 */
public record ConfigFiles(String prefix) {
  public @Nullable Path toml(Path folder) {
    return first(folder, ".toml");
  }

  public @Nullable Path localToml(Path folder) {
    return first(folder, ".local.toml");
  }

  public @Nullable Path python(Path folder) {
    return first(folder, ".site.cfg.py", ".site.cfg", ".cfg.py", ".cfg");
  }

  public @Nullable Path localPython(Path folder) {
    return first(folder, ".local.cfg.py", ".local.cfg");
  }

  /** The file that makes the folder a suite. */
  public @Nullable Path suite(Path folder) {
    Path toml = toml(folder);
    return toml != null ? toml : python(folder);
  }

  /** Whether a file's name is that of a config, or of a template for one. */
  public boolean isConfig(String name) {
    return name.startsWith(prefix + ".") && (name.contains(".cfg") || name.contains(".toml"));
  }

  private @Nullable Path first(Path folder, String... endings) {
    File parent = folder.toFile();
    for (String ending : endings) {
      if (new File(parent, prefix + ending).isFile()) {
        return folder.resolve(prefix + ending);
      }
    }
    return null;
  }
}
