package dev.jlit.runner.rewrite.record;

import dev.jlit.filecheck.cli.CommandLine;
import dev.jlit.filecheck.cli.FileCheckCommand;
import dev.jlit.filecheck.cli.RefusedArgumentsException;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.command.RefusedCallException;
import dev.jlit.runner.os.process.TemporaryFolder;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.PipelineResult;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.shell.builtin.Builtins;
import dev.jlit.runner.shell.builtin.ReadsFiles;
import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Condition;
import dev.jlit.runner.shell.syntax.Syntax.Pipeline;
import dev.jlit.runner.shell.syntax.Syntax.SyntaxException;
import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.script.ExpandedRun;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.ScriptException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps what the FileCheck and diff calls of one test receive. */
final class Recorder {
  static final String FILE_CHECK = "FileCheck";
  static final String DIFF = "diff";
  private static final Set<String> PROGRAMS = Set.of(FILE_CHECK, DIFF);
  private static final Set<String> STANDARD_INPUT = Set.of("-", "/dev/stdin", "/dev/fd/0");

  private final TestCase test;
  private final TemporaryFolder folder;
  private final Map<Integer, LineCalls> lines = new ConcurrentHashMap<>();
  private final List<RecordedCheck> checks = new ArrayList<>();
  private final List<RecordedDiff> diffs = new ArrayList<>();
  private @Nullable Set<Integer> demandingLines;
  private @Nullable Path sourceCopy;

  Recorder(TestCase test, TemporaryFolder folder) {
    this.test = test;
    this.folder = folder;
  }

  /** A retry forgets what the line received before. */
  LineCalls begin(int number) {
    LineCalls line = new LineCalls(number);
    lines.put(number, line);
    return line;
  }

  /** Pairs each call with its command in the trace. The preamble is no part of the test. */
  Recording finish(TestResult result) {
    for (RunLineResult ran : result.runLines()) {
      LineCalls line = lines.get(ran.line());
      if (line != null && ran.line() > 0) {
        ran.pipelines().forEach(pipeline -> line.place(ran, pipeline));
      }
    }
    return new Recording(test, result, checks, diffs);
  }

  /** Whether the line demands that each of its comparisons passes, so that all can be let pass. */
  private synchronized boolean demandsSuccess(int number) {
    if (demandingLines == null) {
      demandingLines = new HashSet<>();
      try {
        for (ExpandedRun run : ParsedTest.read(test).runs()) {
          if (run.line() > 0 && demandsSuccess(run.shell().pipelines())) {
            demandingLines.add(run.line());
          }
        }
      } catch (ScriptException | SyntaxException editedMeanwhile) {
        demandingLines.clear();
      }
    }
    return demandingLines.contains(number);
  }

  private static boolean demandsSuccess(List<Pipeline> pipelines) {
    for (int i = 0; i < pipelines.size(); i++) {
      List<Command> commands = pipelines.get(i).commands();
      boolean lineGoesOn =
          pipelines.subList(i + 1, pipelines.size()).stream()
              .anyMatch(later -> later.condition() != Condition.AFTER_SUCCESS);
      for (int k = 0; k < commands.size(); k++) {
        Command command = commands.get(k);
        boolean decides =
            !lineGoesOn && k + 1 == commands.size() && command.prefix().negations().isEmpty();
        if (!command.body().isEmpty() || (PROGRAMS.contains(command.name()) && !decides)) {
          return false;
        }
      }
    }
    return true;
  }

  private Operand keep(String name, Invocation call, Path stdin) throws IOException {
    if (STANDARD_INPUT.contains(name)) {
      return new Operand(stdin, stdin);
    }
    Path file = call.folder().resolve(name).normalize();
    if (!Files.isRegularFile(file)) {
      return new Operand(file, null);
    }
    return new Operand(file, file.equals(test.source()) ? sourceCopy() : copyOf(file));
  }

  private synchronized Path sourceCopy() throws IOException {
    sourceCopy = sourceCopy == null ? copyOf(test.source()) : sourceCopy;
    return sourceCopy;
  }

  private Path copyOf(Path file) throws IOException {
    try (InputStream content = Files.newInputStream(file)) {
      return copyOf(content);
    }
  }

  private Path copyOf(InputStream content) throws IOException {
    Path copy = folder.newPath();
    Files.copy(content, copy);
    return copy;
  }

  /** One run of one RUN line. */
  final class LineCalls {
    private final int number;

    /** For each call in turn, what files it once its place is known. */
    private final Queue<Consumer<CallSite>> calls = new ArrayDeque<>();

    private LineCalls(int number) {
      this.number = number;
    }

    int fileCheck(Invocation call) throws IOException, RefusedCallException {
      Path stdin = copyOf(call.stdin());
      boolean kept = keepCheck(call, stdin);
      if (kept && demandsSuccess(number)) {
        return 0;
      }
      try (InputStream input = Files.newInputStream(stdin)) {
        FileCheckCommand.Outcome outcome =
            FileCheckCommand.run(
                call.args(),
                call.folder(),
                call.environment(),
                input,
                call.stdout(),
                call.stderr());
        if (outcome.gaveUp()) {
          throw new RefusedCallException("FileCheck could not finish");
        }
        return outcome.status();
      }
    }

    private boolean keepCheck(Invocation call, Path stdin) throws IOException {
      CommandLine parsed = parse(call);
      if (parsed != null && parsed.action() == CommandLine.Action.CHECK) {
        Operand checkFile = keep(parsed.checkFile(), call, stdin);
        Path input = keep(parsed.inputFile(), call, stdin).copy();
        if (checkFile.exists() && input != null) {
          calls.add(
              site -> checks.add(new RecordedCheck(site, parsed.options(), checkFile, input)));
          return true;
        }
      }
      calls.add(site -> {});
      return false;
    }

    int diff(Invocation call) throws Exception {
      Path stdin = copyOf(call.stdin());
      JavaCommand diff = Objects.requireNonNull(Builtins.tool(DIFF));
      int status;
      try (InputStream input = Files.newInputStream(stdin)) {
        OutputStream out = call.stdout();
        status =
            diff.run(
                new Invocation(
                    call.args(), call.folder(), call.environment(), input, out, call.stderr()));
      }
      List<String> names = ((ReadsFiles) diff).filesRead();
      Operand left = keep(names.get(0), call, stdin);
      Operand right = keep(names.get(1), call, stdin);
      if (Files.isDirectory(left.path()) || Files.isDirectory(right.path())) {
        calls.add(site -> {});
        return status;
      }
      calls.add(site -> diffs.add(new RecordedDiff(site, left, right, status == 0)));
      return demandsSuccess(number) ? 0 : status;
    }

    private void place(RunLineResult ran, PipelineResult pipeline) {
      for (int i = 0; i < pipeline.commands().size(); i++) {
        CommandResult command = pipeline.commands().get(i);
        boolean stoodIn = !command.call().isEmpty() && PROGRAMS.contains(command.call().get(0));
        Consumer<CallSite> call = stoodIn ? calls.poll() : null;
        if (call != null && command.negations().isEmpty()) {
          call.accept(new CallSite(ran, pipeline, i));
        }
      }
    }
  }

  /** Null if FileCheck refuses the arguments, as running it will then tell. */
  private static @Nullable CommandLine parse(Invocation call) throws IOException {
    try {
      return CommandLine.of(call.args(), call.folder(), call.environment());
    } catch (RefusedArgumentsException e) {
      return null;
    }
  }
}
