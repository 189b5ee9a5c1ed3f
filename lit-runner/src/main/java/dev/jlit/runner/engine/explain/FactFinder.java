package dev.jlit.runner.engine.explain;

import dev.jlit.filecheck.Result;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.CommandResult.InnerCheck;
import dev.jlit.runner.result.Fact;
import dev.jlit.runner.result.Fact.Kind;
import dev.jlit.runner.result.FailureFacts;
import dev.jlit.runner.result.Negation;
import dev.jlit.runner.result.ResultCode;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.toolchain.Diagnostics;
import dev.jlit.runner.toolchain.FileCheckMessages;
import dev.jlit.runner.toolchain.NoiseLines;
import dev.jlit.runner.toolchain.ToolNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the {@link FailureFacts} of one failure: how each command ended, all its errors, and all
 * its mismatches. A change to what it finds needs a new {@link FailureFacts#VERSION}.
 */
final class FactFinder {
  /** Facts past this count through a checksum, which bounds a result file. */
  private static final int MAX_CHARS = 64 << 10;

  private static final int LAST_LINES = 200;

  private final FailureMask words;
  private final Function<Path, DirectivePlaces> checkFiles;
  private final List<Fact> facts = new ArrayList<>();
  private final Set<String> programs = new HashSet<>();
  private @Nullable String flaw;

  FactFinder(FailureMask words, Function<Path, DirectivePlaces> checkFiles) {
    this.words = words;
    this.checkFiles = checkFiles;
  }

  void addTimeout() {
    facts.add(Fact.of(Kind.TIMEOUT, null));
  }

  /** {@code ofFormat} is what the test's format says of the failure, if it says anything. */
  void addTest(TestResult test, @Nullable FailureFacts ofFormat) {
    if (ofFormat != null) {
      ofFormat.facts().forEach(fact -> add(fact.kind(), String.valueOf(fact.found())));
      if (ofFormat.facts().stream().anyMatch(fact -> fact.kind() == Kind.STATUS)) {
        addErrors(Excerpts.lines(test.note()));
      }
    } else if (test.code() != ResultCode.XPASS) { // Its note is in our own words.
      addMessages(List.of(test.note()), List.of());
    }
  }

  @SuppressWarnings("ReferenceEquality") // Two commands of a line may be equal.
  void addLine(RunLineResult line, boolean external) {
    line.commands().forEach(command -> programs.add(ToolNames.of(command.program())));
    if (line.pipelines().size() > 1) {
      facts.add(Fact.of(Kind.PIPELINE, Integer.toString(line.pipelines().size())));
    }
    for (CommandResult command : line.failures()) {
      if (command.check() != null && command.negations().isEmpty()) {
        addCheck(command.folder(), command.check());
      } else if (external) {
        addExternal(command);
      } else {
        addCommand(command);
      }
    }
    if (line.failures().isEmpty()) {
      facts.add(Fact.of(Kind.STATUS, Integer.toString(line.exitStatus())));
    }
    // As in a subshell, or before a semicolon, whose status does not tell what its checks found.
    for (CommandResult command : line.commands()) {
      if (command.check() != null
          && !command.check().mismatches().isEmpty()
          && line.failures().stream().noneMatch(failed -> failed == command)) {
        addCheck(command.folder(), command.check());
      }
      for (InnerCheck inner : command.output().innerChecks()) {
        if (inner.result() != command.check()) {
          addCheck(inner.folder(), inner.result());
        }
      }
    }
  }

  private void addCheck(String folder, Result check) {
    Result.Problem problem = check.problem();
    if (problem != null && problem.reason() == Result.Reason.EMPTY_INPUT) {
      facts.add(Fact.of(Kind.NO_INPUT, null));
    } else if (problem != null) {
      flaw = "FileCheck gave no verdict: " + words.of(problem.message());
    } else if (!check.complete() || check.mismatches().isEmpty()) {
      flaw = "it has too many mismatches to find them all";
    } else {
      // Under `not`, a tool's error is no failure of its own, but is what the checks met.
      addErrors(Excerpts.lines(check.input().text()));
      DirectivePlaces places = checkFiles.apply(Path.of(folder).resolve(check.checkFile()));
      facts.addAll(MismatchFacts.of(check, places, words));
    }
  }

  private void addCommand(CommandResult command) {
    StringBuilder name = new StringBuilder();
    for (Negation negation : command.negations()) {
      name.append(negation.spelling()).append(' ');
    }
    String program = words.of(name.append(words.nameOf(command)).toString());
    int status = command.termination().status();
    facts.add(Fact.of(Kind.STATUS, program, Integer.toString(status)));
    if (command.termination() instanceof Termination.Threw threw) {
      facts.add(Fact.of(Kind.THROWN, program, threw.exception().getClass().getName()));
    }
    if (command.program().equals("diff") && status == 1 && command.stderr().isBlank()) {
      streamsOf(command).stream()
          .flatMap(diff -> DiffExcerpt.changedLines(diff).stream())
          .forEach(row -> add(Kind.OUTPUT, row));
    } else if (status != 0) {
      addMessages(streamsOf(command), command.output().innerChecks());
    }
  }

  private static List<String> streamsOf(CommandResult command) {
    List<String> streams = new ArrayList<>(List.of(command.stdout(), command.output().piped()));
    command.redirected().forEach(file -> streams.add(file.longerText()));
    streams.removeIf(text -> text.indexOf('\0') >= 0);
    // No tool writes a binary there, but a message may quote a NUL of its input.
    streams.add(0, command.stderr());
    return streams;
  }

  /** Bash tells only the line's status and output. */
  private void addExternal(CommandResult shell) {
    facts.add(Fact.of(Kind.STATUS, Integer.toString(shell.status())));
    String output = Diagnostics.saidUnderBash(shell);
    Diagnostics.signalOfChild(output).ifPresent(signal -> facts.add(Fact.of(Kind.SIGNAL, signal)));
    addMessages(
        output.equals(shell.stdout()) ? List.of(output) : List.of(output, shell.stdout()),
        shell.output().innerChecks());
  }

  /** Output without an error is known by its lines. The checks have facts of their own. */
  private void addMessages(List<String> streams, List<InnerCheck> checks) {
    Set<String> ours = new HashSet<>();
    checks.forEach(check -> ours.addAll(Excerpts.lines(check.result().diagnostic())));
    List<List<String>> outputs =
        streams.stream()
            .map(text -> FileCheckMessages.withoutDumps(Excerpts.lines(text)))
            .map(lines -> lines.stream().filter(line -> !ours.contains(line)).toList())
            .toList();
    List<String> all = outputs.stream().flatMap(List::stream).toList();
    if (addErrors(all)) {
      // Of another FileCheck than ours, this is all that is known.
      FileCheckMessages.quotedLines(all).forEach(line -> add(Kind.INPUT, line));
      return;
    }
    for (List<String> lines : outputs) {
      lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size()).stream()
          .filter(boilerplateOf(all).negate())
          .forEach(line -> add(Kind.OUTPUT, line));
    }
  }

  /** A program's results may look like a banner or a stack's frames, so the rest must show it. */
  private static Predicate<String> boilerplateOf(List<String> output) {
    boolean isCompilers =
        output.stream()
            .anyMatch(
                line ->
                    line.contains("clang version ")
                        || line.startsWith("Stack dump")
                        || Diagnostics.reportsCrash(line));
    return NoiseLines.among(output)
        .or(line -> isCompilers && (Diagnostics.isBanner(line) || Diagnostics.isFrame(line)))
        .or(line -> Diagnostics.signalOfChild(line).isPresent());
  }

  /** Returns whether there are any. Those that an earlier command passed on count once. */
  private boolean addErrors(List<String> lines) {
    Set<Fact> earlier = new HashSet<>(facts);
    List<String> errors = Diagnostics.errors(lines);
    for (String error : errors) {
      Fact fact = Fact.of(Kind.ERROR, words.of(withPlainSpeaker(error)));
      if (!earlier.contains(fact)) {
        facts.add(fact);
      }
    }
    return !errors.isEmpty();
  }

  /** Toolchains differ in their tools' names, but a file or a case in that place is a fact. */
  private String withPlainSpeaker(String error) {
    String message = Diagnostics.withoutToolName(error);
    if (message.equals(error)) {
      return error;
    }
    String speaker = error.substring(0, error.indexOf(':'));
    boolean isTool =
        programs.contains(ToolNames.of(speaker))
            || ToolNames.isDriver(speaker)
            || ToolNames.isBackEnd(speaker)
            || ToolNames.isLinker(speaker);
    return isTool ? message : ToolNames.of(speaker) + ": " + message;
  }

  private void add(Kind kind, String text) {
    facts.add(Fact.of(kind, words.of(text)));
  }

  /** Why the facts cannot stand for the failure, or null if they can. */
  @Nullable String flaw() {
    return flaw;
  }

  FailureFacts finish() {
    facts.sort(Comparator.comparing(fact -> fact.kind() == Kind.INPUT));
    AtomicLong chars = new AtomicLong();
    return new FailureFacts(facts).listingOnly(fact -> chars.addAndGet(fact.length()) <= MAX_CHARS);
  }
}
