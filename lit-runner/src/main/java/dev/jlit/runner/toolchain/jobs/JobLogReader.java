package dev.jlit.runner.toolchain.jobs;

import dev.jlit.runner.toolchain.ToolNames;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows a log line by line, to find its jobs and the call of a driver that each belongs to. */
final class JobLogReader {
  private static final String NVCC_STEP = "#$ ";
  private static final Pattern NVCC_SETTING = Pattern.compile("(\\w+)=(.*)");
  private static final Pattern CLANG_BANNER = Pattern.compile("(?:\\S+ ){0,3}clang version \\d");
  private static final Pattern PREAMBLE =
      Pattern.compile(
          "Target: \\S+$|Thread model: |Build config: |\\(in-process\\)$|Configured with: "
              + "|Supported LTO |gcc version \\d|COLLECT_\\w+=|(?:COMPILER|LIBRARY)_PATH="
              + "|OFFLOAD_TARGET_\\w+=|Reading specs from |clang -cc1 version ");

  private final List<DriverCall> calls = new ArrayList<>();
  private final Set<String> programs = new LinkedHashSet<>();
  private final List<Job> jobs = new ArrayList<>();
  private String driver = "";

  /** Whether the next banner is that of a compiler which the current driver runs. */
  private boolean delegates;

  /** Returns whether the line was a driver's own. */
  boolean take(String logged) {
    String bare = LogLine.bare(logged);
    String line = bare.strip();
    if (line.startsWith(NVCC_STEP)) {
      takeNvccStep(line.substring(NVCC_STEP.length()));
      return true;
    }
    List<String> start = LogLine.words(line, 2);
    if (start.size() == 2 && takeJob(bare, start)) {
      return true;
    }
    return takeHeading(line, start) || PREAMBLE.matcher(line).lookingAt();
  }

  JobLog finish() {
    begin("");
    return new JobLog(calls, List.copyOf(programs));
  }

  private void takeNvccStep(String step) {
    Matcher setting = NVCC_SETTING.matcher(step);
    if (!setting.matches()) {
      List<String> words = LogLine.words(step, Integer.MAX_VALUE);
      if (!words.isEmpty() && !Set.of("rm", "erase", "--").contains(words.get(0))) {
        driver = driver.isEmpty() ? "nvcc" : driver;
        jobs.add(Job.of(words));
        delegates = words.contains("-v") || jobs.size() == 1;
      }
    } else if (setting.group(1).equals("_HERE_")) {
      begin("nvcc");
      delegates = true;
      programs.add(setting.group(2).strip() + "/nvcc");
    }
  }

  private boolean takeJob(String line, List<String> start) {
    String program = start.get(0);
    boolean inClang = start.get(1).startsWith("-cc1") && ToolNames.isDriver(program);
    boolean quoted = line.stripLeading().startsWith("\"") && !program.matches(".*[:,]");
    if (!inClang && !quoted && !ToolNames.isBackEnd(program)) {
      return false;
    }
    List<String> words = LogLine.words(line, Integer.MAX_VALUE);
    if (words.get(words.size() - 1).equals("|")) {
      words.remove(words.size() - 1);
    }
    boolean isJob =
        quoted
            ? isQuotedJob(line, words)
            : words.contains("-o") || (inClang && words.contains("-triple")) || isGcc(words);
    if (isJob) {
      jobs.add(Job.of(words));
      if (start.get(1).startsWith("-cc1")) {
        programs.add(program);
      }
    }
    return isJob;
  }

  /** clang quotes every word for -###, and for -v only the program and what needs it. */
  private static boolean isQuotedJob(String line, List<String> words) {
    if (line.stripTrailing().endsWith("\"") && line.contains("\" \"")) {
      return true;
    }
    String program = words.get(0);
    return (!program.equals(ToolNames.fileName(program)) || ToolNames.isBackEnd(program))
        && words.stream().anyMatch(word -> word.startsWith("-"));
  }

  private static boolean isGcc(List<String> words) {
    return words.contains("-quiet") || words.get(0).endsWith("/collect2");
  }

  /** A banner, or a command as make and CMake echo it. */
  private boolean takeHeading(String line, List<String> start) {
    if (CLANG_BANNER.matcher(line).lookingAt() || line.equals("Using built-in specs.")) {
      if (!delegates) {
        begin(line.startsWith("Using") ? "gcc" : "clang");
      }
      delegates &= driver.equals("nvcc");
      return true;
    }
    if (line.startsWith("InstalledDir: ")) {
      programs.add(line.substring("InstalledDir: ".length()) + "/clang");
      return true;
    }
    if (line.startsWith("hipcc-cmd: ")) {
      begin("hipcc");
      delegates = true;
      return true;
    }
    if (start.size() == 2 && !line.contains(" version ")) {
      String program = start.get(start.get(0).equals("Compiler:") ? 1 : 0);
      if (ToolNames.isDriver(program)) {
        begin(ToolNames.of(program));
        delegates = true;
      }
    }
    return false;
  }

  private void begin(String name) {
    if (!jobs.isEmpty()) {
      calls.add(new DriverCall(driver, jobs));
      jobs.clear();
    }
    driver = name;
    delegates = false;
  }
}
