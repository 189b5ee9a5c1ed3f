package dev.jlit.runner.command;

import dev.jlit.runner.support.JlitException;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells how another JVM, which starts in another folder, can load a class as this one has. */
final class CallersJvm {
  /** The options that decide what code can do. The JVM reports each as one word. */
  private static final Pattern INHERITED =
      Pattern.compile(
          "--(add-(modules|opens|exports|reads)|enable-(preview|native-access))(=.*)?|-Xss.*"
              + "|-([ed]s?a|(en|dis)able(system)?assertions)(:.*)?");

  private static final Pattern WITH_PATHS =
      Pattern.compile("(--(?:upgrade-)?module-path=|--patch-module=[^=]*=|-Xbootclasspath/a:)(.*)");

  private CallersJvm() {}

  static List<Path> classPath(Class<?> type) {
    Set<Path> entries = new LinkedHashSet<>();
    String own = System.getProperty("java.class.path", "");
    if (!own.isEmpty()) {
      entries.addAll(absolute(own));
    }
    addEntriesOf(type.getClassLoader(), entries);
    var source = type.getProtectionDomain().getCodeSource();
    if (!type.getModule().isNamed() && source != null && source.getLocation() != null) {
      add(source.getLocation(), entries);
    }
    return List.copyOf(entries);
  }

  static List<String> options(Class<?> type) {
    List<String> options = new ArrayList<>();
    for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      Matcher paths = WITH_PATHS.matcher(option);
      if (paths.matches()) {
        options.add(
            absolute(paths.group(2)).stream()
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator, paths.group(1), "")));
      } else if (INHERITED.matcher(option).matches()) {
        options.add(option);
      }
    }
    // Surefire enables assertions on the class loader, which no option shows.
    if (type.desiredAssertionStatus() && !options.contains("-ea")) {
      options.add(0, "-ea");
    } else if (!type.desiredAssertionStatus()) {
      options.removeAll(List.of("-ea", "-enableassertions"));
    }
    if (type.getModule().isNamed() && System.getProperty("jdk.module.path") != null) {
      options.add("--add-modules=" + type.getModule().getName());
    }
    return options;
  }

  /** JUnit's console launcher, for one, loads tests apart from the JVM's own class path. */
  private static void addEntriesOf(@Nullable ClassLoader loader, Set<Path> entries) {
    if (loader != null) {
      addEntriesOf(loader.getParent(), entries);
    }
    if (loader instanceof URLClassLoader listed) {
      Stream.of(listed.getURLs()).forEach(url -> add(url, entries));
    }
  }

  private static void add(URL url, Set<Path> entries) {
    try {
      if (url.getProtocol().equals("file")) {
        entries.add(Path.of(url.toURI()).normalize());
      }
    } catch (URISyntaxException e) {
      throw new JlitException("cannot put " + url + " on a class path: " + e.getReason(), e);
    }
  }

  private static List<Path> absolute(String paths) {
    return Stream.of(paths.split(File.pathSeparator, -1))
        .map(entry -> Path.of(entry).toAbsolutePath().normalize())
        .toList();
  }
}
