package dev.jlit.runner.run;

import java.util.ArrayList;
import java.util.List;

/**
 * How programs run under valgrind.
 *
 * @param args further arguments for it
 */
public record Valgrind(boolean leakCheck, List<String> args) {
  /** The words that go before a program. */
  public List<String> command() {
    List<String> words = new ArrayList<>();
    words.addAll(List.of("valgrind", "-q", "--run-libc-freeres=no", "--tool=memcheck"));
    words.addAll(List.of("--trace-children=yes", "--error-exitcode=123"));
    words.add(leakCheck ? "--leak-check=full" : "--leak-check=no");
    words.addAll(args);
    return words;
  }
}
