package dev.jlit.runner.junit;

import dev.jlit.runner.support.Message;
import java.util.Locale;

/** Prints what belongs to no one test. Build tools show the streams, but no report entries. */
final class BuildLog {
  private BuildLog() {}

  static void say(Message message) {
    String level = message.level().name().toLowerCase(Locale.ROOT);
    System.err.println("jlit: " + level + ": " + message.text());
  }

  static void print(String line) {
    System.out.println(line);
  }
}
