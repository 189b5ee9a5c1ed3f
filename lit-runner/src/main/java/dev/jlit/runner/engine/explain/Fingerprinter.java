package dev.jlit.runner.engine.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Fingerprint;
import dev.jlit.runner.result.Negation;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.toolchain.Diagnostic;
import dev.jlit.runner.toolchain.Diagnostics;
import dev.jlit.runner.toolchain.FileCheckMessages;
import dev.jlit.runner.toolchain.NoiseMask;
import dev.jlit.runner.util.XmlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link Fingerprint} of one failed RUN line, or of a test that has none. */
final class Fingerprinter {
  /** What lies past these limits counts through a checksum. */
  private static final int MAX_FACTS = 40;

  private static final int MAX_FACT_CHARS = 500;

  private static final String TIMED_OUT = "timed out";

  private final FailureMask words;
  private final Map<Path, CheckFacts> checkFiles = new HashMap<>();
  private final List<String> facts = new ArrayList<>();
  private boolean crashed;
  private @Nullable String flaw;

  private Fingerprinter(FailureMask words) {
    this.words = words;
  }

  /** By the number of each failed RUN line. The preamble's commands count as one line. */
  static Map<Integer, Fingerprint> of(TestResult test, FailureMask words) {
    List<RunLineResult> ran =
        test.runLines().stream()
            .filter(line -> line.status() != RunLineResult.Status.NOT_RUN)
            .toList();
    Map<Integer, Fingerprinter> failed = new HashMap<>();
    for (int i = 0; i < ran.size(); i++) {
      RunLineResult line = ran.get(i);
      if (line.status() == RunLineResult.Status.FAILED) {
        Fingerprinter own = failed.computeIfAbsent(line.line(), at -> new Fingerprinter(words));
        if (test.code() == ResultCode.TIMEOUT && i == ran.size() - 1) {
          own.facts.add(TIMED_OUT);
        } else {
          own.addLine(line, test.attempts().get(test.attempts().size() - 1).external());
        }
      }
    }
    if (failed.isEmpty()) {
      failed.computeIfAbsent(Fingerprint.WHOLE_TEST, at -> new Fingerprinter(words)).addTest(test);
    }
    Map<Integer, Fingerprint> fingerprints = new HashMap<>();
    failed.forEach((line, gathered) -> fingerprints.put(line, gathered.finish()));
    return fingerprints;
  }

  private void addTest(TestResult test) {
    Fingerprint ofFormat = test.diagnosis().fingerprints().get(Fingerprint.WHOLE_TEST);
    if (test.code() == ResultCode.TIMEOUT) {
      facts.add(TIMED_OUT);
    } else if (ofFormat == null) {
      addMessage(test.note());
    } else {
      ofFormat.facts().forEach(fact -> facts.add(words.of(fact)));
      crashed = ofFormat.crashed();
      if (crashed) {
        addMessage(test.note());
      }
    }
  }

  private void addLine(RunLineResult line, boolean external) {
    if (line.pipelines().size() > 1) {
      facts.add("in pipeline " + line.pipelines().size());
    }
    for (CommandResult command : line.failures()) {
      Result check = command.check();
      if (check != null && command.negations().isEmpty()) {
        addCheck(command, check);
      } else if (external) {
        addExternal(command);
      } else {
        addCommand(command);
      }
    }
    if (line.failures().isEmpty()) {
      addEnding("the line", line.exitStatus());
    }
  }

  private void addCheck(CommandResult command, Result check) {
    Result.Problem problem = check.problem();
    if (problem != null && problem.reason() == Result.Reason.EMPTY_INPUT) {
      facts.add("FileCheck had no input");
    } else if (problem != null) {
      flaw = "FileCheck gave no verdict: " + words.of(problem.message());
    } else if (!check.complete() || check.mismatches().isEmpty()) {
      flaw = "it has too many mismatches to find them all";
    } else {
      Explanation first = check.mismatches().get(0).failure().explanation();
      // Under `not`, a tool's error is no failure of its own, but is what the checks met.
      addError(first == null ? List.of() : first.complaints());
      crashed |= first != null && first.complaints().stream().anyMatch(Diagnostics::reportsCrash);
      Path file = Path.of(command.folder()).resolve(check.checkFile());
      facts.addAll(checkFiles.computeIfAbsent(file, path -> new CheckFacts(path, words)).of(check));
    }
  }

  private void addCommand(CommandResult command) {
    StringBuilder name = new StringBuilder(words.nameOf(command));
    for (Negation negation : command.negations()) {
      name.append(" under `").append(negation.spelling()).append('`');
    }
    if (command.termination() instanceof Termination.Threw threw) {
      name.append(" threw ").append(threw.exception().getClass().getName()).append(" and");
    }
    int status = command.termination().status();
    addEnding(name.toString(), status);
    if (command.program().equals("diff") && status == 1 && command.stderr().isBlank()) {
      DiffExcerpt.changedLines(Diagnostics.saidBy(command))
          .forEach(row -> facts.add(words.of(row)));
    } else if (status != 0) {
      addMessage(Diagnostics.saidBy(command));
    }
  }

  /** Bash tells only the line's status and output, in which FileCheck's messages are plain text. */
  private void addExternal(CommandResult shell) {
    addEnding("the line", shell.status());
    String output = Diagnostics.saidUnderBash(shell);
    Optional<String> signal = Diagnostics.signalOfChild(output);
    signal.ifPresent(facts::add);
    crashed |= signal.isPresent();
    List<String> lines = Excerpts.lines(output);
    List<String> diagnostics = FileCheckMessages.quotedLines(lines);
    if (diagnostics.isEmpty()) {
      addMessage(output);
    } else {
      addError(lines);
      diagnostics.forEach(text -> facts.add(CheckFacts.quoted(text, words)));
    }
  }

  private void addEnding(String name, int status) {
    facts.add(name + " ended with status " + FailedLine.status(status));
    crashed |= status > Termination.SIGNAL_BASE;
  }

  /** A program that names no error is known by its last lines. */
  private void addMessage(String output) {
    List<String> lines = Diagnostics.withoutBanners(Excerpts.lines(output));
    crashed |= Diagnostics.reportsCrash(output);
    if (!addError(lines) && !crashed) {
      for (String line : Diagnostics.excerpt(lines)) {
        facts.add(NoiseMask.withoutDurations(words.of(line)));
      }
    }
  }

  private boolean addError(List<String> lines) {
    List<String> errors =
        lines.stream().filter(Diagnostic::isError).limit(MAX_FACTS).map(words::of).toList();
    // A driver's notice that its job has crashed is the same for every crash.
    Stream.of(Diagnostics.firstError(errors), Diagnostics.crashMessage(errors))
        .flatMap(Optional::stream)
        .map(Diagnostics::withoutToolName)
        .filter(fact -> !facts.contains(fact))
        .forEachOrdered(facts::add);
    return !errors.isEmpty();
  }

  private Fingerprint finish() {
    List<String> kept = new ArrayList<>();
    for (String fact : facts.subList(0, Math.min(MAX_FACTS, facts.size()))) {
      String text = XmlText.valid(Terminal.harmless(fact));
      kept.add(
          text.length() <= MAX_FACT_CHARS
              ? text
              : Terminal.head(text, MAX_FACT_CHARS) + checksum(List.of(text)));
    }
    if (facts.size() > MAX_FACTS) {
      List<String> rest = facts.subList(MAX_FACTS, facts.size());
      kept.add("and " + rest.size() + " more" + checksum(rest));
    }
    return new Fingerprint(kept, crashed, flaw);
  }

  private static String checksum(List<String> texts) {
    CRC32C checksum = new CRC32C();
    texts.forEach(text -> checksum.update((text + "\n").getBytes(UTF_8)));
    return " (checksum " + HexFormat.of().toHexDigits((int) checksum.getValue()) + ")";
  }
}
