package dev.jlit.filecheck.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts many cases to the real FileCheck in one run, a labelled block each, and reads the matches
 * from its remarks. A CHECK-NOT after each pattern reveals where the match ended and what each
 * variable holds.
 */
final class ReferenceBatch {
  static final String PROGRAM = "FileCheck-22";

  private static final String LABEL = "=";
  private static final int LINES_PER_CASE = 4;
  private static final Pattern ANCHOR = Pattern.compile("[$<>]|[^\\[]\\^");
  private static final Pattern REMARK =
      Pattern.compile(
          "(?m)^checks:(?<check>\\d+):\\d+: (?:remark|error)|^input:(?<line>\\d+):(?<column>\\d+):"
              + " note: (?:(?<found>found here)|(?<scan>scanning)|captured var \"V(?<var>\\d)"
              + "|with \"V(?<used>\\d)\" equal to \"(?<value>.*)\")");

  private final List<RandomCase> cases;
  private final boolean ignoreCase;
  private final StringBuilder input = new StringBuilder(LABEL);
  private final List<Integer> blockStarts = new ArrayList<>();

  ReferenceBatch(List<RandomCase> cases, boolean ignoreCase) {
    this.cases = cases;
    this.ignoreCase = ignoreCase;
    for (RandomCase sample : cases) {
      blockStarts.add(input.length());
      input.append(sample.input()).append('\n').append(LABEL);
    }
    blockStarts.add(input.length());
  }

  /** Our answer for each case, over the range that FileCheck searches. */
  List<String> ours() {
    byte[] bytes = Patterns.bytes(input.toString());
    List<String> answers = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      Regex regex = Patterns.compile(cases.get(i).pattern(), ignoreCase);
      answers.add(describe(i, regex.search(bytes, blockStarts.get(i), blockStarts.get(i + 1))));
    }
    return answers;
  }

  /** FileCheck's answer for each case. */
  List<String> theirs(Path folder) throws IOException, InterruptedException {
    int[][] bounds = new int[cases.size()][];
    List<Integer> lineStarts = new ArrayList<>(List.of(0));
    for (int at = input.indexOf("\n"); at >= 0; at = input.indexOf("\n", at + 1)) {
      lineStarts.add(at + 1);
    }
    int check = 0;
    for (Matcher remark = REMARK.matcher(run(folder)); remark.find(); ) {
      if (remark.group("check") != null) {
        check = number(remark, "check") - 1;
      } else if (check % LINES_PER_CASE == 1 || check % LINES_PER_CASE == 2) {
        int at = lineStarts.get(number(remark, "line") - 1) + number(remark, "column") - 1;
        note(remark, at, check, bounds);
      }
    }
    List<String> answers = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      int[] b = bounds[i];
      Match match = b == null ? null : new Match(b[0], b[1], Arrays.copyOfRange(b, 2, b.length));
      answers.add(describe(i, match));
    }
    return answers;
  }

  private void note(Matcher remark, int at, int check, int[][] bounds) {
    int i = check / LINES_PER_CASE;
    if (remark.group("found") != null) {
      bounds[i] = new int[2 + 2 * cases.get(i).captures()];
      bounds[i][0] = at;
    } else if (remark.group("var") != null) {
      bounds[i][2 + 2 * number(remark, "var")] = at;
    } else if (remark.group("used") != null) {
      int start = 2 + 2 * number(remark, "used");
      bounds[i][start + 1] = bounds[i][start] + remark.group("value").replace("\\n", "n").length();
    } else if (bounds[i] != null) {
      bounds[i][1] = at;
    }
  }

  private String run(Path folder) throws IOException, InterruptedException {
    StringBuilder checks = new StringBuilder();
    for (RandomCase sample : cases) {
      checks.append(
          "C-LABEL:" + LABEL + "\nC:" + sample.pattern() + padding(sample) + "\nC-NOT:{{never}}");
      for (int capture = 0; capture < sample.captures(); capture++) {
        checks.append("[[V" + capture + "]]");
      }
      checks.append("\nC:{{$}}\n");
    }
    Files.writeString(folder.resolve("checks"), checks + "C-LABEL:" + LABEL + "\n", ISO_8859_1);
    Files.writeString(folder.resolve("input"), input, ISO_8859_1);
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(
                PROGRAM,
                "checks",
                "--input-file=input",
                "--check-prefix=C",
                "--ignore-case=" + ignoreCase,
                "--dump-input=never",
                "-vv")
            .directory(folder.toFile())
            .redirectError(log.toFile())
            .start();
    try {
      if (!process.waitFor(20, TimeUnit.SECONDS) || process.exitValue() > 1) {
        throw new IOException(PROGRAM + " gave no answer; see " + log);
      }
    } finally {
      process.destroyForcibly();
    }
    return Files.readString(log, ISO_8859_1);
  }

  /** Only in a long pattern can FileCheck pass the same anchor twice at one place, as we do. */
  private static String padding(RandomCase sample) {
    boolean anchored = ANCHOR.matcher(sample.pattern()).find();
    return anchored ? "{{(" + "x".repeat(64) + ")?}}" : "";
  }

  private String describe(int i, Match match) {
    RandomCase sample = cases.get(i);
    String where = " in '" + sample.input().replace("\n", "\\n") + "' at " + blockStarts.get(i);
    return sample.pattern() + where + ": " + Patterns.describe(match);
  }

  private static int number(Matcher remark, String group) {
    return Integer.parseInt(remark.group(group));
  }
}
