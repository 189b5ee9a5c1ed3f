package dev.jlit.runner.command;

import dev.jlit.runner.support.JlitException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A main class that RUN lines call as a program. Each call starts a JVM of this Java installation,
 * in the test's folder and environment.
 *
 * @param classPath absolute folders and jars
 * @param jvmOptions options of {@code java}, such as {@code -ea}
 */
public record JavaMain(String className, List<Path> classPath, List<String> jvmOptions) {
  /** Relative paths start from this JVM's folder. */
  public JavaMain {
    classPath = classPath.stream().map(entry -> entry.toAbsolutePath().normalize()).toList();
    jvmOptions = List.copyOf(jvmOptions);
  }

  /**
   * The class as this JVM would run it: with the same class path, modules and assertions.
   *
   * @throws JlitException if it has no main method
   */
  public static JavaMain of(Class<?> type) {
    requireMainMethod(type);
    return new JavaMain(type.getName(), CallersJvm.classPath(type), CallersJvm.options(type));
  }

  /** The {@code java} program that runs it. */
  public static Path java() {
    String name = File.separatorChar == '\\' ? "java.exe" : "java";
    return Path.of(System.getProperty("java.home"), "bin", name);
  }

  /** The plain command that runs it, up to its own arguments. */
  public List<String> command() {
    List<String> words = new ArrayList<>(List.of(java().toString()));
    words.addAll(jvmOptions);
    if (!classPath.isEmpty()) {
      words.add("-cp");
      words.add(
          classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    }
    words.add(className);
    return words;
  }

  /** Any will do here. Which of them can be started is for {@code java} to say. */
  private static void requireMainMethod(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (var method : owner.getDeclaredMethods()) {
        if (method.getName().equals("main")) {
          return;
        }
      }
    }
    throw new JlitException(type.getName() + " has no main method");
  }
}
