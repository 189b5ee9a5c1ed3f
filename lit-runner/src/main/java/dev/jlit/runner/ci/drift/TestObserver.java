package dev.jlit.runner.ci.drift;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Printed;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.config.Tool;
import dev.jlit.runner.toolchain.NoiseMask;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Observes the commands of one test in one cell as they end. Its lines may run at once. */
final class TestObserver {
  /** These only pass on or judge what a tool printed, which is observed at its source. */
  private static final Set<String> FILTERS =
      Set.of(
          ("FileCheck count diff cmp cat echo printf grep egrep sed awk sort uniq tr cut head tail"
                  + " tee wc jlit split-file mkdir rm cp mv ln touch chmod cd export env : true")
              .split(" "));

  private final TestCase test;
  private final NoiseMask known;
  private final Map<Integer, List<Observation>> byLine = new ConcurrentHashMap<>();
  private final Set<Path> filesSeen = ConcurrentHashMap.newKeySet();

  TestObserver(TestCase test, NoiseMask ofRun) {
    this.test = test;
    NoiseMask all =
        ofRun
            .folder(test.suite().sourceRoot(), "<suite>")
            .folder(test.suite().execRoot(), "<suite>")
            .folder(test.paths().outputFolder(), "<output>")
            .folder(test.paths().temporary(), "%t")
            .folder(test.source(), "%s");
    for (Tool tool : test.config().tools()) {
      all = all.installOf(Path.of(tool.path()));
    }
    known = all;
  }

  /** A retry forgets what the line did before. */
  void begin(int line) {
    byLine.remove(line);
  }

  void observe(int line, Printed printed) {
    CommandResult command = printed.command();
    boolean filter = FILTERS.contains(command.program());
    StringBuilder text = new StringBuilder(filter ? "" : printed.text());
    String gap = filter ? "" : printed.gap();
    Set<Path> files = filter ? unseenFilesRead(command) : filesWritten(printed);
    for (Path file : files) {
      filesSeen.add(file);
      String problem = append(file, text);
      gap = gap.isEmpty() ? problem : gap;
    }
    if (filter) {
      printed.redirects().forEach(file -> filesSeen.add(Path.of(file).normalize()));
    }
    if (line > 0 && !(filter && files.isEmpty())) {
      String ending = filter ? Observation.SUCCESS : endingOf(command.termination());
      NoiseMask all = command.call().isEmpty() ? known : known.installOf(command.call().get(0));
      byLine
          .computeIfAbsent(line, fresh -> new ArrayList<>())
          .add(Observation.of(ending, text.toString(), gap, all));
    }
  }

  Transcript finish(TestResult result) {
    Map<String, Observation> commands = new LinkedHashMap<>();
    Map<String, Integer> lines = new HashMap<>();
    Map<String, Integer> repeats = new HashMap<>();
    String why = result.attempts().isEmpty() ? result.code().name() : "";
    for (RunLineResult line : result.runLines()) {
      why = why.isEmpty() ? whyCutShort(line, result) : why;
      String written = line.written().strip().replaceAll("\\s+", " ");
      for (Observation observation : byLine.getOrDefault(line.line(), List.of())) {
        int repeat = repeats.merge(written, 1, Integer::sum);
        String name = repeat == 1 ? written : written + " #" + repeat;
        commands.put(name, observation);
        lines.put(name, line.line());
      }
    }
    return new Transcript(test.path(), why, commands, lines);
  }

  private String whyCutShort(RunLineResult line, TestResult result) {
    if (result.code() == ResultCode.TIMEOUT || result.code() == ResultCode.SKIPPED) {
      return result.code().name();
    }
    boolean unrun = line.status() == RunLineResult.Status.NOT_RUN && test.lastLine() == 0;
    return unrun && !line.isEmpty() ? "the test stopped early" : known.mask(line.problem());
  }

  private static String endingOf(Termination end) {
    return end.crashed() ? "crash" : "exit " + end.status();
  }

  /** Such as the files of {@code -save-temps}, which no command names until a check reads them. */
  private Set<Path> unseenFilesRead(CommandResult command) {
    Set<Path> files = new LinkedHashSet<>();
    for (String name : command.filesRead()) {
      Path file = Path.of(name).normalize();
      if (file.startsWith(test.paths().outputFolder()) && !filesSeen.contains(file)) {
        files.add(file);
      }
    }
    return files;
  }

  private static Set<Path> filesWritten(Printed printed) {
    List<String> names = new ArrayList<>(printed.redirects());
    List<String> call = printed.command().call();
    int option = call.lastIndexOf("-o");
    boolean dry = call.contains("-###") || call.contains("--dryrun") || call.contains("-dryrun");
    if (option >= 0 && option + 1 < call.size() && !dry) {
      names.add(call.get(option + 1));
    }
    Path folder = Path.of(printed.command().folder());
    Set<Path> files = new LinkedHashSet<>();
    names.forEach(name -> files.add(folder.resolve(name).normalize()));
    return files;
  }

  /** Adds the file if it is text. Returns why it could not, or "". */
  private static String append(Path file, StringBuilder text) {
    if (!Files.isRegularFile(file) || file.startsWith("/dev")) {
      return "";
    }
    try (InputStream input = Files.newInputStream(file)) {
      byte[] start = input.readNBytes(4096);
      if (new String(start, UTF_8).indexOf('\0') >= 0) {
        return "";
      }
      if (Files.size(file) > Printed.MAX_BYTES) {
        return Printed.TOO_LONG;
      }
      text.append('\n').append(new String(Files.readAllBytes(file), UTF_8));
      return "";
    } catch (IOException e) {
      return "an output cannot be read: " + IoErrors.describe(e);
    }
  }
}
