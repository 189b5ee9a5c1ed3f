package dev.jlit.runner.suite.config.tools;

import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs.Captured;
import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.OneWord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The substitutions that a tool gives: {@code %NAME}, and for clang its other drivers. */
public final class ToolSubstitutions {
  private ToolSubstitutions() {}

  /** With a null path the tool is missing, and the substitutions refuse any line that uses them. */
  public static List<Substitution> of(
      String name, @Nullable Path path, Map<String, String> environment) {
    List<Substitution> all = new ArrayList<>();
    all.add(new Command("%" + name, name, path, ""));
    if (name.equals("clang")) {
      all.add(new Command("%clangxx", name, path, " --driver-mode=g++"));
      all.add(new Command("%clang_cl", name, path, " --driver-mode=cl"));
      all.add(new Command("%clang_cpp", name, path, " --driver-mode=cpp"));
      all.add(new Cc1(path, environment));
    }
    return all;
  }

  /** {@code %NAME} for a tool that takes several words to start. */
  public static Substitution of(String name, List<String> command) {
    String arguments = " " + asWords(command.subList(1, command.size()));
    return new Command("%" + name, name, Path.of(command.get(0)), arguments);
  }

  /** The name without its sign, where it is no part of a path, an option or a longer name. */
  public static Substitution bare(String name, List<String> command) {
    String before = "[-.^/\\\\<%\\w" + OneWord.protect("\\ ") + "]";
    String pattern = "(?<!" + before + ")" + name.replaceAll("\\W", "\\\\$0") + "(?![-.\\w])";
    return Substitution.regex(pattern, asWords(command));
  }

  private static String asWords(List<String> command) {
    return String.join(" ", command.stream().map(OneWord::protect).toList());
  }

  /** Matches only a whole name, so that {@code %clang} leaves {@code %clang_tidy} alone. */
  private static class Command implements Substitution {
    private final String key;
    private final String tool;
    private final @Nullable Path path;
    private final String arguments;

    Command(String key, String tool, @Nullable Path path, String arguments) {
      this.key = key;
      this.tool = tool;
      this.path = path;
      this.arguments = arguments;
    }

    @Override
    public String pattern() {
      return key;
    }

    @Override
    public String replacement() {
      return path == null ? "(" + tool + " is missing)" : command();
    }

    @Override
    public String apply(String text) {
      String result = text;
      for (int at = result.indexOf(key); at >= 0; at = result.indexOf(key, at + 1)) {
        int end = at + key.length();
        char next = end < result.length() ? result.charAt(end) : ' ';
        if (next != '_' && !Character.isLetterOrDigit(next)) {
          result = result.substring(0, at) + command() + result.substring(end);
        }
      }
      return result;
    }

    String arguments(Path program) {
      return arguments;
    }

    private String command() {
      if (path == null) {
        throw new JlitException(
            key
                + " needs "
                + tool
                + ", which is not on PATH; install it, name it with -D"
                + tool
                + "=PATH, or mark the test 'REQUIRES: "
                + tool
                + "'");
      }
      return OneWord.protect(path.toString()) + arguments(path);
    }
  }

  /** The front end with only clang's own headers, whose folder is asked for at the first use. */
  private static final class Cc1 extends Command {
    private final Map<String, String> environment;
    private @Nullable String headers;

    Cc1(@Nullable Path path, Map<String, String> environment) {
      super("%clang_cc1", "clang", path, " -cc1 -internal-isystem ");
      this.environment = Map.copyOf(environment);
    }

    @Override
    synchronized String arguments(Path clang) {
      if (headers == null) {
        List<String> argv = List.of(clang.toString(), "-print-file-name=include");
        try (Probes probes = new Probes(new ProcessScope())) {
          Captured answer = probes.start(argv, clang.resolveSibling(""), environment).await();
          if (answer.status() != 0 || answer.stdout().isBlank()) {
            throw new JlitException(
                "%clang_cc1 needs clang's headers, but "
                    + answer.describe("'" + String.join(" ", argv) + "'"));
          }
          headers = answer.stdout().strip();
        }
      }
      return super.arguments(clang) + OneWord.protect(headers) + " -nostdsysteminc";
    }
  }
}
