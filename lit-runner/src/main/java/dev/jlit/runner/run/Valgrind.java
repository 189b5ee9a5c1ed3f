package dev.jlit.runner.run;

import dev.jlit.runner.config.ConfigOptions;
import java.util.ArrayList;
import java.util.List;

/** The words that go before a program to run it under valgrind. */
final class Valgrind {
  private Valgrind() {}

  /** Empty if valgrind is not asked for. */
  static List<String> command(ConfigOptions options) {
    if (!options.valgrind()) {
      return List.of();
    }
    List<String> words = new ArrayList<>();
    words.addAll(List.of("valgrind", "-q", "--run-libc-freeres=no", "--tool=memcheck"));
    words.addAll(List.of("--trace-children=yes", "--error-exitcode=123"));
    words.add(options.valgrindLeakCheck() ? "--leak-check=full" : "--leak-check=no");
    words.addAll(options.valgrindArgs());
    return words;
  }
}
