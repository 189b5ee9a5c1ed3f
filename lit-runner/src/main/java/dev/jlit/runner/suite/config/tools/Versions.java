package dev.jlit.runner.suite.config.tools;

import dev.jlit.runner.os.process.Probes;
import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.os.process.Programs.Captured;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.suite.config.Defaults;
import dev.jlit.runner.suite.config.Tool;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads versions from what programs print, and makes features of them. */
public final class Versions {
  /** A vendor's remark, such as {@code (crosstool-NG 1.25.0)}, may hold another version. */
  private static final Pattern REMARK = Pattern.compile("\\([^()]*\\)");

  /** Tried in order on each line: nvcc's way, the usual way, gcc's, and javac's. */
  private static final List<Pattern> FORMS =
      List.of(
          Pattern.compile(", V(\\d+(?:\\.\\d+){1,5})"),
          Pattern.compile("(?i)\\bversion:? +\"?v?(\\d+(?:\\.\\d+){0,5})"),
          Pattern.compile("(?:^| )v?(\\d+(?:\\.\\d+){1,5})"),
          Pattern.compile("^\\S+ (\\d+)(?:-\\w+)?(?: |$)"));

  /** A larger first number is a date or a build number, below which there is no point counting. */
  private static final int LARGEST_MAJOR = 2999;

  private Versions() {}

  /**
   * Finds a program as a test would and asks for its {@code --version}. It is empty if there is no
   * such program.
   */
  public static Optional<Tool> describe(String name, String program, RunOptions options) {
    Map<String, String> environment = Defaults.environment(options);
    Optional<Path> path =
        Programs.find(program, Programs.pathVariable(environment), options.folder());
    if (path.isEmpty()) {
      return Optional.empty();
    }
    try (Probes probes = new Probes(new ProcessScope())) {
      List<String> argv = List.of(path.get().toString(), "--version");
      Captured banner = probes.start(argv, options.folder(), environment).await();
      return Optional.of(new Tool(name, argv.get(0), read(name, banner)));
    }
  }

  /** The version in the answer of the tool of this name, or "". */
  public static String read(String tool, Captured banner) {
    // Some programs print their version and then fail for want of a device or a file.
    String text = banner.status() == 0 ? banner.stdout() + "\n" + banner.stderr() : banner.stdout();
    // A vendor's own release may come first, but the features are named after the tool.
    String family = tool.contains("clang") ? "clang" : tool;
    int own = text.indexOf(family + " version ");
    String version = own < 0 ? "" : read(text.substring(own));
    return version.isEmpty() ? read(text) : version;
  }

  static String read(String banner) {
    for (String line : banner.split("\n", -1)) {
      String bare = REMARK.matcher(line.strip()).replaceAll("");
      for (Pattern form : FORMS) {
        Matcher match = form.matcher(bare);
        if (match.find()) {
          return match.group(1);
        }
      }
    }
    return "";
  }

  /**
   * For clang 3.1.4: {@code clang}, {@code clang-3}, {@code clang-3.1}, and {@code clang-3+} down.
   */
  public static List<String> features(Tool tool) {
    List<String> features = new ArrayList<>(List.of(tool.name()));
    if (tool.version().isEmpty()) {
      return features;
    }
    String[] numbers = tool.version().split("\\.", -1);
    String stem = tool.name() + "-";
    features.add(stem + numbers[0]);
    if (numbers.length > 1) {
      features.add(stem + numbers[0] + "." + numbers[1]);
    }
    if (compare(numbers[0], Integer.toString(LARGEST_MAJOR)) <= 0) {
      for (int major = Integer.parseInt(numbers[0]); major > 0; major--) {
        features.add(stem + major + "+");
      }
    }
    return features;
  }

  /** Whether the text is numbers with dots between them. */
  public static boolean isVersion(String text) {
    return Stream.of(text.split("\\.", -1))
        .noneMatch(
            number -> number.isEmpty() || !number.chars().allMatch(c -> c >= '0' && c <= '9'));
  }

  /** Orders two versions, in which a missing number is zero. */
  public static int compare(String left, String right) {
    String[] lefts = left.split("\\.", -1);
    String[] rights = right.split("\\.", -1);
    int order = 0;
    for (int i = 0; order == 0 && i < Math.max(lefts.length, rights.length); i++) {
      order = number(lefts, i).compareTo(number(rights, i));
    }
    return order;
  }

  private static BigInteger number(String[] numbers, int index) {
    return index < numbers.length ? new BigInteger(numbers[index]) : BigInteger.ZERO;
  }
}
