package dev.jlit.runner.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Position;
import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.cli.FileCheckCommand;
import dev.jlit.filecheck.update.CheckRewriter;
import dev.jlit.filecheck.update.RefusedUpdateException;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Negation;
import dev.jlit.runner.result.RunLineResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Edits the drafts until one failed comparison passes. No place is ever edited twice. */
final class Repairs {
  private static final String STDIN = "-";
  private static final Pattern KEYWORD =
      Pattern.compile("(?:RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE):|END\\.");

  private final Drafts drafts;

  /** For each edited line or file, the RUN line that asked for it. */
  private final Map<String, String> editors = new HashMap<>();

  Repairs(Drafts drafts) {
    this.drafts = drafts;
  }

  /** Repairs the comparison that made a RUN line fail in a rehearsal. */
  void repair(TestCase test, RunLineResult line, Rehearsal rehearsal)
      throws IOException, RefusedUpdateException {
    String cell = test.id().cell().isEmpty() ? "" : " [" + test.id().cell() + "]";
    String editor = test.paths().fileName() + ":" + line.line() + cell;
    List<CommandResult> culprits = line.culprits();
    Rehearsal.Call call = rehearsal.lastFailure();
    if (call == null || culprits.size() != 1 || !isPlainCall(culprits.get(0), call)) {
      String name =
          culprits.isEmpty()
              ? "the line"
              : String.join(
                  " ",
                  Stream.concat(
                          culprits.get(0).negations().stream().map(Negation::spelling),
                          Stream.of(culprits.get(0).program()))
                      .toList());
      throw new RefusedUpdateException(
          "`"
              + name
              + "` fails at "
              + editor
              + ", and only jlit's own FileCheck and diff can be repaired");
    }
    byte[] input = call.input();
    if (input == null) {
      throw new RefusedUpdateException("the output at " + editor + " is too large");
    }
    Job job = new Job(test, editor, rehearsal, call.invocation(), input);
    if (call.program().equals(Rehearsal.DIFF)) {
      job.repairDiff();
    } else {
      job.repairChecks();
    }
  }

  private static boolean isPlainCall(CommandResult command, Rehearsal.Call call) {
    return command.negations().isEmpty() && command.call().get(0).equals(call.program());
  }

  private final class Job {
    private final TestCase test;
    private final String editor;
    private final Rehearsal rehearsal;
    private final Invocation call;
    private final byte[] input;
    private final LocalPaths localPaths;

    Job(TestCase test, String editor, Rehearsal rehearsal, Invocation call, byte[] input) {
      this.test = test;
      this.editor = editor;
      this.rehearsal = rehearsal;
      this.call = call;
      this.input = input;
      this.localPaths = new LocalPaths(test.paths());
    }

    void repairChecks() throws IOException, RefusedUpdateException {
      FileCheckCommand.Outcome outcome = rehearsal.replay(call, input);
      do {
        Result result = outcome.result();
        if (result == null || result.failures().isEmpty()) {
          String why =
              result == null || result.problem() == null ? "" : ": " + result.problem().message();
          throw new RefusedUpdateException("no directive is at fault at " + editor + why);
        }
        repair(drafts.origin(call.folder().resolve(result.checkFile())), result.failures().get(0));
        outcome = rehearsal.replay(call, input);
      } while (outcome.status() != 0);
    }

    private void repair(Path file, Failure failure) throws IOException, RefusedUpdateException {
      Position position = failure.check().position();
      if (position == null || !Files.isRegularFile(file)) {
        throw new RefusedUpdateException(
            position == null
                ? "--implicit-check-not fails at "
                    + editor
                    + ", and a negative check is never changed"
                : "the checks at " + editor + " are in no file");
      }
      String place = file.getFileName() + ":" + position.line() + ": " + failure.check().name();
      claim(file.toRealPath() + ":" + position.line(), place);
      byte[] before = drafts.read(file);
      try {
        store(file, before, CheckRewriter.rewrite(before, failure, localPaths));
      } catch (RefusedUpdateException e) {
        throw new RefusedUpdateException(place + ": " + e.getMessage());
      }
    }

    /** As in lit, the expected file is the one that the test does not make, or the ".expected". */
    void repairDiff() throws IOException, RefusedUpdateException {
      List<String> operands = diffOperands();
      int side = expectedSide(operands);
      Path target = call.folder().resolve(operands.get(side));
      String other = operands.get(1 - side);
      claim(target.toRealPath().toString(), String.valueOf(target.getFileName()));
      byte[] before = drafts.read(target);
      String old = new String(before, ISO_8859_1);
      String text =
          new String(
              other.equals(STDIN) ? input : drafts.read(call.folder().resolve(other)), ISO_8859_1);
      if (call.args().contains("--strip-trailing-cr")) {
        text = text.replace("\r\n", "\n").replace("\n", old.contains("\r\n") ? "\r\n" : "\n");
      }
      Set<String> oldLines = Set.copyOf(old.lines().toList());
      boolean inTest =
          rehearsal.splitFiles().originOf(target) != null
              || Files.isSameFile(target, test.paths().source());
      for (String line : text.lines().filter(line -> !oldLines.contains(line)).toList()) {
        if (localPaths.test(line)) {
          throw new RefusedUpdateException(
              target.getFileName() + " would hold a temporary path, or one of this machine");
        } else if (inTest && KEYWORD.matcher(line).find()) {
          throw new RefusedUpdateException("the new text would be read as a part of the test");
        }
      }
      store(target, before, text.getBytes(ISO_8859_1));
    }

    private List<String> diffOperands() throws RefusedUpdateException {
      List<String> operands = new ArrayList<>();
      List<String> args = call.args();
      for (int i = 0; i < args.size(); i++) {
        String arg = args.get(i);
        if (arg.equals("-I") || arg.equals("-U")) {
          i++;
        } else if (arg.equals(STDIN)
            || (!arg.startsWith("-") && Files.isRegularFile(call.folder().resolve(arg)))) {
          operands.add(arg);
        }
      }
      if (operands.size() != 2) {
        throw new RefusedUpdateException(
            "diff at " + editor + " does not compare two files that exist");
      }
      return operands;
    }

    private int expectedSide(List<String> operands) throws IOException, RefusedUpdateException {
      int[] claims = new int[2];
      for (int side = 0; side < 2; side++) {
        String name = operands.get(side);
        Path file = call.folder().resolve(name);
        if (!name.equals(STDIN)
            && (rehearsal.splitFiles().originOf(file) != null || isSource(file))) {
          claims[side] = name.endsWith(".expected") ? 2 : 1;
        }
      }
      if (claims[0] == claims[1]) {
        throw new RefusedUpdateException(
            claims[0] == 0
                ? "neither file of the diff at " + editor + " is a source file of the suite"
                : "either file of the diff at "
                    + editor
                    + " could be the expected one; name it *.expected");
      }
      return claims[0] > claims[1] ? 0 : 1;
    }

    private void claim(String key, String place) throws RefusedUpdateException {
      String earlier = editors.putIfAbsent(key, editor);
      if (editor.equals(earlier)) {
        throw new RefusedUpdateException(
            place + ": it fails again once rewritten; the output may differ from run to run");
      } else if (earlier != null) {
        throw new RefusedUpdateException(
            place
                + ": the RUN lines at "
                + earlier
                + " and "
                + editor
                + " share it, and need different text");
      }
    }

    private void store(Path file, byte[] before, byte[] after)
        throws IOException, RefusedUpdateException {
      SplitFiles.Origin origin = rehearsal.splitFiles().originOf(file);
      Path source = origin == null ? file : origin.file();
      if (!isSource(source)) {
        throw new RefusedUpdateException(source + " is not a source file of the suite");
      } else if (!Files.isWritable(source)) {
        throw new RefusedUpdateException(source + " is read-only");
      }
      if (origin == null) {
        drafts.edit(file, before, after);
      } else {
        byte[] whole = drafts.read(source);
        drafts.edit(source, whole, SplitFiles.splice(whole, origin.name(), before, after));
        Files.write(file, after); // What split-file would now write, for the replay to read.
      }
    }

    private boolean isSource(Path file) throws IOException {
      Path real = file.toRealPath();
      Path outputs = test.paths().workingFolder().resolve("Output");
      return Files.isSameFile(real, test.paths().source())
          || (real.startsWith(test.suite().sourceRoot().toRealPath())
              && !real.startsWith(outputs.toRealPath()));
    }
  }
}
