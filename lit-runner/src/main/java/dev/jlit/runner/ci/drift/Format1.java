package dev.jlit.runner.ci.drift;

import static dev.jlit.runner.util.Fields.required;

import dev.jlit.runner.toolchain.Diagnostic;
import dev.jlit.runner.toolchain.Format2Mask;
import dev.jlit.runner.toolchain.MeasuredNoise.Mark;
import dev.jlit.runner.toolchain.NoiseLines;
import dev.jlit.runner.toolchain.jobs.JobLog;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the snapshots of 0.2.0. They lack binaries, comments, the places and the order of messages,
 * and many numbers, so to compare with one, all that is taken out of both sides.
 */
final class Format1 {
  private static final Pattern SIGNATURE =
      Pattern.compile(
          "<version>|(?:clang|LLVM) version \\d|GCC: \\(|^\\d+ (?:errors?|warnings?).* generated");
  private static final Pattern CRASH = Pattern.compile("signal \\d+|exit 1(?:29|[3-9]\\d)");
  private static final Pattern SPEAKER = Pattern.compile("^[^\\s:]+: (?=note)");
  private static final Pattern LABEL =
      Pattern.compile(
          "(?:\\.?L(?:BB|CPI|JTI)|\\.L(?:tmp|func_begin|func_end|FB|FE|C)?|\\$L__[A-Za-z_]+?"
              + "|__local_depot)(?:\\d+|N)(?:_\\d+)?(?:<[^>]*>)?");
  private static final Pattern IR_NUMBER =
      Pattern.compile("([#!])(?:\\d+|m[0-9a-f]+\\.\\d+|(?<=#)\\{ .*? })");

  record Job(
      String tool,
      String side,
      String architecture,
      String action,
      List<Integer> after,
      List<String> flags) {}

  record Command(
      String ending,
      List<Job> jobs,
      List<String> messages,
      Map<String, List<String>> functions,
      List<String> lines,
      String gap) {
    Command {
      observationOf(ending, jobs, messages, functions, lines, gap); // It refuses what is missing.
    }

    Observation observation() {
      return observationOf(ending, jobs, messages, functions, lines, gap);
    }
  }

  private Format1() {}

  private static Observation observationOf(
      String ending,
      List<Job> jobs,
      List<String> messages,
      Map<String, List<String>> functions,
      List<String> lines,
      String gap) {
    List<String> all = new ArrayList<>(required(lines, "lines"));
    all.addAll(required(messages, "messages"));
    List<ObservedJob> seen = new ArrayList<>();
    for (Job job : required(jobs, "jobs")) {
      seen.add(
          new ObservedJob(
              job.tool, "", job.side, job.architecture, job.action, job.after, job.flags));
    }
    return new Observation(ending, seen, all, functions, Map.of(), Map.of(), gap);
  }

  static CommandComparison compare(Observation stored, Observation now) {
    boolean isCode = !stored.functions().isEmpty();
    boolean hasBinaryAsText =
        !now.binaries().isEmpty()
            && stored.lines().stream().anyMatch(line -> line.matches("(?s).*[\0\ufffd].*"));
    Observation old = coarsen(stored, stored.ending(), isCode, hasBinaryAsText);
    boolean bothCrash = stored.ending().equals("crash") && CRASH.matcher(now.ending()).matches();
    Observation coarse = coarsen(now, (bothCrash ? stored : now).ending(), isCode, hasBinaryAsText);
    return CommandComparison.of(old, isCutElsewhere(old, coarse) ? withText(coarse, old) : coarse);
  }

  /** Whether the lines are the same, and only the ends of the functions were found elsewhere. */
  private static boolean isCutElsewhere(Observation old, Observation now) {
    return old.lines().size() != now.lines().size() && allLines(old).equals(allLines(now));
  }

  private static List<String> allLines(Observation seen) {
    return Stream.concat(Stream.of(seen.lines()), seen.functions().values().stream())
        .flatMap(List::stream)
        .sorted()
        .toList();
  }

  private static Observation withText(Observation seen, Observation of) {
    return new Observation(
        seen.ending(), seen.jobs(), of.lines(), of.functions(), Map.of(), Map.of(), seen.gap());
  }

  private static Observation coarsen(
      Observation seen, String ending, boolean isCode, boolean withoutText) {
    Map<String, List<String>> functions = new LinkedHashMap<>();
    List<String> lines = new ArrayList<>();
    Set<String> messages = new TreeSet<>();
    for (String line : withoutText ? List.<String>of() : seen.lines()) {
      Optional<String> function = Listing.functionAt(line).filter(seen.functions()::containsKey);
      Optional<Diagnostic> message =
          Diagnostic.in(line).filter(found -> found.isCompilerStyle() && !line.matches("\\s.*"));
      if (message.isPresent()) {
        messages.addAll(coarsen(List.of(message.get().message()), false));
      } else if (function.isEmpty()) {
        JobLog.parse(line, lines::add);
      } else if (!isCode) {
        lines.addAll(seen.functions().getOrDefault(function.get(), List.of()));
      }
    }
    if (isCode && !withoutText) {
      seen.functions().forEach((name, body) -> functions.put(mask(name), coarsen(body, true)));
    }
    List<String> all = new ArrayList<>(coarsen(lines, isCode));
    all.addAll(messages);
    List<ObservedJob> jobs = seen.jobs().stream().map(Format1::coarsen).toList();
    return new Observation(ending, jobs, all, functions, Map.of(), Map.of(), seen.gap());
  }

  /** nvcc's redirects were words like any other then. */
  private static ObservedJob coarsen(ObservedJob job) {
    List<String> flags =
        job.flags().stream()
            .flatMap(flag -> Stream.of(flag.split(flag.startsWith("> ") ? " " : " (?=>$)", 2)))
            .map(Format1::mask)
            .toList();
    return new ObservedJob(
        job.tool(), "", job.side(), job.architecture(), job.action(), job.after(), flags);
  }

  private static List<String> coarsen(List<String> lines, boolean isCode) {
    List<String> kept = new ArrayList<>();
    for (String line : isCode ? Listing.code(lines) : lines) {
      String masked = mask(line.stripTrailing());
      if (!masked.isEmpty()
          && !SIGNATURE.matcher(masked).find()
          && !NoiseLines.hasShapeOfFigure(masked)) {
        masked = masked.replaceFirst("^attributes #\\{", "attributes #N = {");
        masked = IR_NUMBER.matcher(LABEL.matcher(masked).replaceAll("<label>")).replaceAll("$1N");
        kept.add(SPEAKER.matcher(masked).replaceFirst(""));
      }
    }
    return kept;
  }

  /** A number that varies may be stored as {@code <address>}. */
  private static String mask(String text) {
    return Format2Mask.of(text).replace(Mark.NUMBER.text(), Mark.WORD.text());
  }
}
