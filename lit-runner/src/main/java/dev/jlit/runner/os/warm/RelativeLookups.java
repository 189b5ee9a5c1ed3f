package dev.jlit.runner.os.warm;

import java.io.File;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The names that a load looked for in its working folder and did not find, as the loader does for
 * an empty entry of LD_LIBRARY_PATH. A command whose folder lacks them all would load the same way.
 */
final class RelativeLookups {
  /** By their first name, whose absence settles them all. */
  private final Map<String, Set<String>> paths = new HashMap<>();

  void add(String path) {
    int slash = path.indexOf('/', path.startsWith("./") ? 2 : 0);
    String first = slash < 0 ? path : path.substring(0, slash);
    paths.putIfAbsent(first, new HashSet<>());
    paths.get(first).add(path);
  }

  void requireMissingIn(File folder) throws MustStartCold {
    String prefix = folder.getAbsolutePath() + "/";
    for (Map.Entry<String, Set<String>> group : paths.entrySet()) {
      if (!FileStamp.isMissing(prefix + group.getKey())) {
        for (String path : group.getValue()) {
          if (!FileStamp.isMissing(prefix + path)) {
            throw found(path);
          }
        }
      }
    }
  }

  static MustStartCold found(String path) {
    return MustStartCold.removable("it finds '" + path + "' in the working folder as it loads");
  }
}
