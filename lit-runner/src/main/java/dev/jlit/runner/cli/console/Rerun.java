package dev.jlit.runner.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.util.ShellQuoting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Writes the command that runs one test again, for a POSIX shell in the same folder.
 *
 * @param flags the user's options that can change a verdict
 * @param targets the paths that the user named, from which the test's config is found
 */
public record Rerun(String launcher, List<String> flags, List<Target> targets) {
  /** With a line, the test stops there; {@code pastFailures} gets it past earlier failed lines. */
  String command(TestCase test, int line, boolean pastFailures) {
    List<String> words = new ArrayList<>(List.of(launcher));
    words.addAll(flags);
    test.cell().params().forEach((param, value) -> words.add("-D" + param + "=" + value));
    if (pastFailures) {
      words.add("--keep-going");
    }
    Path path = pathOf(test);
    if (path != null) {
      words.add(operand(path) + (line > 0 ? ":" + line : ""));
    } else {
      words.add(
          "--filter=^"
              + test.id().testName().replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0")
              + "$");
      for (Target target : targets) {
        words.add(operand(target.path()));
      }
    }
    StringJoiner command = new StringJoiner(" ");
    for (String word : words) {
      command.add(quote(word));
    }
    return command.toString();
  }

  /** In a build folder, the source's own path would lead to a config that cannot stand alone. */
  private @Nullable Path pathOf(TestCase test) {
    TestCase testCase = test;
    if (testCase.config().script() == null) {
      return null;
    }
    for (Target target : targets) {
      Path named = target.path().toAbsolutePath().normalize();
      for (Path place : List.of(testCase.source(), testCase.execPath())) {
        if (place.startsWith(named)) {
          Path path = target.path().resolve(named.relativize(place));
          return path.startsWith(".") && path.getNameCount() > 1
              ? path.subpath(1, path.getNameCount())
              : path;
        }
      }
    }
    return null;
  }

  private static String operand(Path path) {
    String text = path.toString();
    return text.startsWith("-") || text.startsWith("@") ? "./" + text : text;
  }

  /** What a terminal would act on is spelt out, in quotes that bash and zsh read back. */
  private static String quote(String word) {
    if (Terminal.harmless(word).equals(word)) {
      return ShellQuoting.quote(word);
    }
    StringBuilder quoted = new StringBuilder("$'");
    for (byte b : word.getBytes(UTF_8)) {
      boolean plain = b >= ' ' && b < 0x7F && b != '\'' && b != '\\';
      quoted.append(
          plain
              ? String.valueOf((char) b)
              : "\\x" + Integer.toHexString(0x100 + (b & 0xFF)).substring(1));
    }
    return quoted.append('\'').toString();
  }
}
