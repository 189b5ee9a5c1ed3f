package dev.jlit.runner.junit;

import dev.jlit.runner.result.Rerun;
import dev.jlit.runner.result.TestId;
import dev.jlit.runner.workflow.Setting;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The Maven or Gradle project whose tests run, also if an IDE runs them.
 *
 * @param module the folder of these tests' project
 * @param root where the whole build is started; {@code module}, unless that is one of several
 */
record BuildProject(boolean maven, Path module, Path root) {
  /** The project in the folder, which is where both tools start a test JVM; null if it has none. */
  static @Nullable BuildProject in(Path folder) {
    Path module = folder.toAbsolutePath().normalize();
    boolean gradle = JUnitClient.current() == JUnitClient.GRADLE;
    if (!gradle && has(module, "pom.xml")) {
      return new BuildProject(true, module, mavenRoot(module));
    }
    if (has(module, "build.gradle") || has(module, "build.gradle.kts")) {
      return new BuildProject(false, module, gradleRoot(module));
    }
    return null;
  }

  /** Where tests' files go, so that cleaning the build removes them. */
  static @Nullable Path outputFolder(Path folder) {
    BuildProject build = in(folder);
    return build == null ? null : build.module.resolve(build.maven ? "target/lit" : "build/lit");
  }

  private static Path mavenRoot(Path module) {
    Path root = module;
    for (Path above = module.getParent(); above != null; above = above.getParent()) {
      if (has(above, "pom.xml") && lists(above, root)) {
        root = above;
      }
    }
    return root;
  }

  private static boolean lists(Path parent, Path module) {
    try {
      return Files.readString(parent.resolve("pom.xml"), StandardCharsets.ISO_8859_1)
          .contains("<module>" + pathFrom(parent, module) + "<");
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static Path gradleRoot(Path module) {
    for (Path folder = module; folder != null; folder = folder.getParent()) {
      if (has(folder, "settings.gradle") || has(folder, "settings.gradle.kts")) {
        return folder;
      }
    }
    return module;
  }

  private static boolean has(Path folder, String file) {
    return Files.isRegularFile(folder.resolve(file));
  }

  private static String pathFrom(Path above, Path below) {
    return above.relativize(below).toString().replace(File.separatorChar, '/');
  }

  boolean hasOtherModules() {
    return !module.equals(root);
  }

  /** The command that runs one file of the engine, which is a method to the build tool. */
  String rerun(String className, String file, JUnitSettings settings) {
    return command(className, file.replaceAll("[^\\w./-]", maven ? "?" : "*"), settings.forRerun());
  }

  /** The command that runs one file of a Jupiter method, of which the tool knows nothing. */
  String rerun(String className, String method, TestId test, JUnitSettings settings) {
    List<String> options = new ArrayList<>(settings.forRerun());
    String name = test.fullName().replaceAll("[\\\\.\\[\\](){}^$|*+?]", "\\\\$0");
    options.add("-D" + Setting.FILTER.key() + "=^" + name + "$");
    return command(className, method, options);
  }

  private String command(String className, String method, List<String> options) {
    String path = pathFrom(root, module);
    List<String> words = new ArrayList<>();
    if (maven) {
      words.addAll(List.of(has(root, "mvnw") ? "./mvnw" : "mvn", "test"));
      if (hasOtherModules()) {
        words.addAll(List.of("-pl", path, "-am", "-Dsurefire.failIfNoSpecifiedTests=false"));
      }
      words.add("-Dtest=" + className + "#" + method);
    } else {
      words.add(has(root, "gradlew") ? "./gradlew" : "gradle");
      words.add(hasOtherModules() ? ":" + path.replace('/', ':') + ":test" : "test");
      // Up to its first wildcard, Gradle takes all but a pattern's last part for a class.
      words.addAll(List.of("--tests", className + (method.contains(".") ? "*." : ".") + method));
    }
    return new Rerun(words, options, false).command();
  }
}
