package dev.jlit.runner.util;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** Class paths as {@code java} reads them. */
public final class ClassPaths {
  private ClassPaths() {}

  /** The folder or jar that an entry names, or for {@code lib/*} the jars of that folder. */
  public static List<Path> expand(String entry, Path start) {
    if (!entry.equals("*") && !entry.endsWith("/*") && !entry.endsWith(File.separator + "*")) {
      return List.of(start.resolve(entry).normalize());
    }
    Path folder = start.resolve(entry.substring(0, entry.length() - 1)).normalize();
    return Stream.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
        .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".jar"))
        .sorted()
        .map(folder::resolve)
        .toList();
  }

  /** Whether the class is on the path or in Java itself. It is not loaded. */
  public static boolean holds(List<Path> classPath, String className) {
    try {
      List<URL> urls = new ArrayList<>();
      for (Path entry : classPath) {
        urls.add(entry.toUri().toURL());
      }
      String file = className.replace('.', '/') + ".class";
      try (URLClassLoader loader = new URLClassLoader(urls.toArray(new URL[0]), null)) {
        URL ofThisJvm = ClassLoader.getSystemResource(file);
        return loader.findResource(file) != null
            || (ofThisJvm != null && ofThisJvm.getProtocol().equals("jrt"));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
