package dev.jlit.runner.engine.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Result;
import dev.jlit.filecheck.explain.Explanation;
import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Fact;
import dev.jlit.runner.result.FailureFacts;
import dev.jlit.runner.result.Negation;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.toolchain.Diagnostics;
import dev.jlit.runner.toolchain.FileCheckMessages;
import dev.jlit.runner.toolchain.Format2Mask;
import dev.jlit.runner.util.XmlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Words a failure as 0.2.0 did, for the baselines of format 2 that users keep. Nothing here may
 * change, or their known failures become regressions; {@code StoredFormatsTest} holds it to that.
 */
final class Format2Facts {
  /** What lies past these limits counts through a checksum. */
  private static final int MAX_FACTS = 40;

  private static final int MAX_FACT_CHARS = 500;

  private static final Pattern ERROR =
      Pattern.compile(
          "(?i:\\b(?:fatal )?(?:error|fatal|panic)\\b[ \\t]*(?:\\[?[A-Z]+\\d+]?)?:|assertion .*failed)"
              + "|^UNREACHABLE executed|\\w(?:Exception|Error)(?::|$)");

  private static final int LONGEST_LINE = 2000;

  private final FailureMask words;
  private final Function<Path, DirectivePlaces> checkFiles;
  private final List<String> facts = new ArrayList<>();
  private boolean crashed;

  Format2Facts(FailureMask words, Function<Path, DirectivePlaces> checkFiles) {
    this.words = words;
    this.checkFiles = checkFiles;
  }

  void addTimeout() {
    facts.add("timed out");
  }

  /** {@code ofFormat} is what the test's format says of the failure, if it says anything. */
  void addTest(TestResult test, @Nullable FailureFacts ofFormat) {
    for (Fact fact : ofFormat == null ? List.<Fact>of() : ofFormat.facts()) {
      boolean isStatus = fact.kind() == Fact.Kind.STATUS;
      crashed |= isStatus;
      facts.add(words.ofFormat2((isStatus ? "the program ended with status " : "") + fact.found()));
    }
    if (ofFormat == null || crashed) {
      addMessage(test.note());
    }
  }

  void addLine(RunLineResult line, boolean external) {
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
    } else if (problem == null && check.complete() && !check.mismatches().isEmpty()) {
      Explanation first = check.mismatches().get(0).failure().explanation();
      // Under `not`, a tool's error is no failure of its own, but is what the checks met.
      addError(first == null ? List.of() : first.complaints());
      crashed |= first != null && first.complaints().stream().anyMatch(Diagnostics::reportsCrash);
      Path file = Path.of(command.folder()).resolve(check.checkFile());
      facts.addAll(new Format2Mismatches(checkFiles.apply(file), words).of(check));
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
      DiffExcerpt.changedLines(Diagnostics.saidBy(command, Format2Facts::isError))
          .forEach(row -> facts.add(words.ofFormat2(row)));
    } else if (status != 0) {
      addMessage(Diagnostics.saidBy(command, Format2Facts::isError));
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
      diagnostics.forEach(text -> facts.add(Format2Mismatches.quoted(text, words)));
    }
  }

  private void addEnding(String name, int status) {
    facts.add(name + " ended with status " + Statuses.describe(status));
    crashed |= status > Termination.SIGNAL_BASE;
  }

  /** A program that names no error is known by its last lines. */
  private void addMessage(String output) {
    List<String> lines = Diagnostics.withoutBanners(Excerpts.lines(output));
    crashed |= Diagnostics.reportsCrash(output);
    if (!addError(lines) && !crashed) {
      for (String line : Diagnostics.excerpt(lines, Format2Facts::isError)) {
        facts.add(Format2Mask.ofLastLine(words.ofFormat2(line)));
      }
    }
  }

  private boolean addError(List<String> lines) {
    List<String> errors =
        lines.stream()
            .filter(Format2Facts::isError)
            .limit(MAX_FACTS)
            .map(words::ofFormat2)
            .toList();
    // A driver's notice that its job has crashed is the same for every crash.
    Stream.of(Diagnostics.firstError(errors), Diagnostics.crashMessage(errors))
        .flatMap(Optional::stream)
        .map(Diagnostics::withoutToolName)
        .filter(fact -> !facts.contains(fact))
        .forEachOrdered(facts::add);
    return !errors.isEmpty();
  }

  private static boolean isError(String line) {
    return ERROR.matcher(Terminal.head(line, LONGEST_LINE)).find();
  }

  boolean crashed() {
    return crashed;
  }

  List<String> finish() {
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
    return kept;
  }

  private static String checksum(List<String> texts) {
    CRC32C checksum = new CRC32C();
    texts.forEach(text -> checksum.update((text + "\n").getBytes(UTF_8)));
    return " (checksum " + HexFormat.of().toHexDigits((int) checksum.getValue()) + ")";
  }
}
