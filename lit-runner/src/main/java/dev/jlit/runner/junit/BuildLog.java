package dev.jlit.runner.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.support.Message;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Locale;

/** Prints what belongs to no one test. Build tools show the streams, but no report entries. */
final class BuildLog {
  private BuildLog() {}

  static void say(Message message) {
    String level = message.level().name().toLowerCase(Locale.ROOT);
    System.err.println("jlit: " + level + ": " + message.text());
  }

  /** Bypasses {@code System.err}, which Gradle shows only while a test runs, and only if asked. */
  static void shout(String error) {
    new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8)
        .println("jlit: error: " + error);
  }

  static void print(String line) {
    System.out.println(line);
  }
}
