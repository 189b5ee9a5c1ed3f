package dev.jlit.runner.ci.drift;

import dev.jlit.runner.os.process.ProcessScope;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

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
  private final ReadLimits limits;
  private final ObservationStore store;
  private final Map<Integer, List<Supplier<Observation>>> byLine = new ConcurrentHashMap<>();
  private final OutputFiles files;
  private final FileVersions versions;
  private final KernelScan kernels;

  TestObserver(
      TestCase test,
      NoiseMask ofRun,
      ReadLimits limits,
      ObservationStore store,
      ProcessScope toolScope) {
    this.test = test;
    List<Path> compilers =
        test.config().tools().stream().map(tool -> Path.of(tool.path())).toList();
    kernels = new KernelScan(test.config().environment(), compilers, toolScope, limits, store);
    this.limits = limits;
    this.store = store;
    files = new OutputFiles(test.paths());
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
    versions = new FileVersions(this::readNamed, store);
  }

  /** A retry forgets what the line did before. */
  void begin(int line) {
    byLine.remove(line);
  }

  void observe(int line, Printed printed) {
    CommandResult command = printed.command();
    boolean filter = FILTERS.contains(command.program());
    Set<Path> named = filter ? files.takeUnseenInputs(printed) : files.takeOutputs(printed);
    if (!filter) {
      files.mayHaveWritten(command).forEach(versions::note);
    }
    if (line > 0 && !(filter && named.isEmpty())) {
      Observation seen = safely(() -> read(printed, filter, named));
      byLine.computeIfAbsent(line, fresh -> new ArrayList<>()).add(store.put(seen));
    }
  }

  private Observation read(Printed printed, boolean filter, Set<Path> named) {
    CommandResult command = printed.command();
    OutputReader reader =
        newReader(command.call().isEmpty() ? known : known.installOf(command.call().get(0)));
    if (!filter) {
      reader.addGap(printed.gap());
      reader.addStream("standard output", printed.stdout());
      reader.addText(printed.text());
    }
    named.forEach(reader::addFile);
    return reader
        .finish(filter ? Observation.SUCCESS : endingOf(command), command.program())
        .withKernels(
            filter
                ? kernels.of("", List.of(), named)
                : kernels.of(printed.text(), List.of(printed.stdout()), named));
  }

  private Observation readNamed(Path file) {
    OutputReader reader = newReader(known);
    return safely(
        () -> {
          if (Files.isRegularFile(file)) {
            reader.addNamedFile(file);
          }
          return reader.finish(Observation.SUCCESS, "");
        });
  }

  private OutputReader newReader(NoiseMask mask) {
    return new OutputReader(mask, test.suite().sourceRoot(), limits);
  }

  /** No output may keep a test from its verdict. */
  private static Observation safely(Supplier<Observation> reading) {
    try {
      return reading.get();
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      return Observation.unread("jlit could not read the output: " + e.getClass().getSimpleName());
    }
  }

  Transcript finish(String name, TestResult result) {
    Map<String, Supplier<Observation>> commands = new LinkedHashMap<>();
    Map<String, Integer> lines = new HashMap<>();
    Map<String, Integer> repeats = new HashMap<>();
    String why = result.attempts().isEmpty() ? result.code().name() : "";
    String last = "";
    for (RunLineResult line : result.runLines()) {
      why = why.isEmpty() ? whyCutShort(line, result) : why;
      String written = line.written().strip().replaceAll("\\s+", " ");
      for (Supplier<Observation> observation : byLine.getOrDefault(line.line(), List.of())) {
        int repeat = repeats.merge(written, 1, Integer::sum);
        last = repeat == 1 ? written : written + " #" + repeat;
        commands.put(last, observation);
        lines.put(last, line.line());
      }
    }
    if (files.mayHaveOthers()) {
      commands.computeIfPresent(
          last, (same, seen) -> store.put(safely(() -> withOtherFiles(seen.get()))));
    }
    return new Transcript(name, test.path(), why, commands, lines, false);
  }

  /** What is left under {@code %t}, and no command was seen to write, counts for the last one. */
  private Observation withOtherFiles(Observation last) {
    OutputReader reader = newReader(known);
    ObservedKernels found = last.allKernels();
    try {
      Collection<Path> others = files.others();
      others.forEach(reader::addNamedFile);
      found = found.plus(kernels.of("", List.of(), others));
    } catch (IOException e) {
      reader.addGap("the files under %t cannot be listed: " + IoErrors.describe(e));
    }
    Observation left = versions.addReplacedTo(reader.finish(last.ending(), ""));
    Map<String, Binary> binaries = new TreeMap<>(last.binaries());
    left.binaries()
        .forEach(
            (file, binary) ->
                binaries.put(binaries.containsKey(file) ? file + " in the end" : file, binary));
    return new Observation(
            last.ending(),
            last.jobs(),
            last.lines(),
            last.functions(),
            left.files(),
            binaries,
            last.gap())
        .withGap(left.gap())
        .withKernels(found);
  }

  private String whyCutShort(RunLineResult line, TestResult result) {
    if (result.code() == ResultCode.TIMEOUT || result.code() == ResultCode.SKIPPED) {
      return result.code().name();
    }
    boolean unrun = line.status() == RunLineResult.Status.NOT_RUN && test.lastLine() == 0;
    return unrun && !line.isEmpty() ? "the test stopped early" : known.mask(line.problem());
  }

  /** Only under {@code not} does every way to start a program tell a signal from 128 + N. */
  private static String endingOf(CommandResult command) {
    Termination end = command.termination();
    if (end instanceof Termination.Killed killed && !command.negations().isEmpty()) {
      return "signal " + killed.signal();
    }
    return end instanceof Termination.Threw ? "crash" : "exit " + end.status();
  }
}
