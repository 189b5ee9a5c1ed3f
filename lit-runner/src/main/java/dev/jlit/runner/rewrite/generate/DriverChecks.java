package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.rewrite.generate.CheckPart.Spelt;
import dev.jlit.runner.rewrite.generate.SharedRows.OutputRow;
import dev.jlit.runner.toolchain.Diagnostic;
import dev.jlit.runner.toolchain.NoiseMask;
import dev.jlit.runner.toolchain.jobs.Job;
import dev.jlit.runner.toolchain.jobs.JobFlag;
import dev.jlit.runner.toolchain.jobs.JobLog;
import dev.jlit.runner.toolchain.jobs.JobMask;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The dialect of a compiler driver: a check for each job, and one for each flag that matters. */
final class DriverChecks {
  private static final Pattern PRINTED_WORD =
      Pattern.compile("(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|[^\\s\"]++)++");
  private static final String NO_STEP = "^#\\$ [^ =]+ -|: error: ";
  private static final String NO_QUOTED_JOB = "^ \"|: error: ";
  private static final String NO_BARE_JOB = "^ [^ ]+ -|: error: ";
  private static final String WORD_START = "^\"?| \"?";

  private static final CheckPart END_OF_WORD = CheckPart.regex("( |$)");
  private static final String NVCC_STEP = "#$ ";

  private final List<String> lines;
  private final Wildcards wildcards;
  private final JobMask names;
  private final OptionEffects effects;
  private final List<OutputRow> rows = new ArrayList<>();

  /** The variables of the temporary files so far, and the other files that jobs have written. */
  private final Map<String, String> variables = new HashMap<>();

  private final Set<String> written = new HashSet<>();
  private final Map<String, Integer> counts = new HashMap<>();

  private DriverChecks(CheckedOutput output, JobLog log, Wildcards wildcards) {
    this.wildcards = wildcards;
    lines = output.text().lines().toList();
    names = new JobMask(log, NoiseMask.USUAL);
    effects = new OptionEffects(output, log, names);
  }

  /** Empty if the output is not that of a driver. */
  static List<OutputRow> of(CheckedOutput output, Wildcards wildcards) {
    JobLog log = JobLog.parse(output.text());
    return log.jobs().isEmpty() ? List.of() : new DriverChecks(output, log, wildcards).rows(log);
  }

  private List<OutputRow> rows(JobLog log) {
    int last = -1;
    for (Job job : log.jobs()) {
      int at = last + 1;
      while (at < lines.size() && !isPrinted(job, lines.get(at))) {
        at++;
      }
      if (at == lines.size()) {
        return List.of();
      }
      boolean adjacent = last >= 0 && at == last + 1;
      if (!adjacent) {
        addGap(last, at, lines.get(at));
      }
      addJob(job, lines.get(at), adjacent ? Kind.NEXT : Kind.PLAIN);
      last = at;
    }
    addGap(last, lines.size(), lines.get(last));
    return rows;
  }

  /** No further job may appear between two lines. Complaints about the RUN line must. */
  private void addGap(int after, int before, String jobLine) {
    if (after >= 0) {
      addRow(Expectation.of(Kind.SAME, "", List.of(CheckPart.regex("$"))));
    }
    for (String line : lines.subList(after + 1, before)) {
      Diagnostic diagnostic = Diagnostic.in(line).orElse(null);
      if (diagnostic != null
          && (diagnostic.severity() == Diagnostic.Severity.ERROR || quotesArgument(line))) {
        String text = diagnostic.message().stripTrailing();
        addRow(Expectation.of(Kind.PLAIN, text, wildcards.in(List.of(new Quoted(text)))));
      }
    }
    String job =
        jobLine.startsWith(NVCC_STEP)
            ? NO_STEP
            : jobLine.startsWith(" \"") ? NO_QUOTED_JOB : NO_BARE_JOB;
    if (jobLine.startsWith(NVCC_STEP) || jobLine.startsWith(" ")) {
      addRow(Expectation.of(Kind.NOT, "", List.of(CheckPart.regex(job))));
    }
  }

  /** Whether it is the pattern of one of the NOTs that this dialect writes. */
  static boolean writesNot(String pattern) {
    return pattern.startsWith("{{" + WORD_START + "}}")
        || Stream.of(NO_STEP, NO_QUOTED_JOB, NO_BARE_JOB)
            .anyMatch(regex -> pattern.equals("{{" + regex + "}}"));
  }

  /** Other warnings tend to be about the machine's toolkit. */
  private boolean quotesArgument(String line) {
    return Pattern.compile("[' ]").splitAsStream(line).anyMatch(effects::isArgument);
  }

  private void addRow(Expectation check) {
    rows.add(new OutputRow(List.of(check)));
  }

  private void addJob(Job job, String line, Kind kind) {
    List<String> printed = printedWords(line);
    int at = printed.size() - wordsOf(job).size();
    List<Expectation> checks = new ArrayList<>(List.of(heading(job, line, kind)));
    Set<String> role = new HashSet<>(List.of(job.role().triple(), job.role().architecture()));
    role.remove("");
    Set<String> suppressed = new LinkedHashSet<>();
    for (JobFlag flag : job.flags()) {
      String text = String.join(" ", printed.subList(at, at + flag.words().size()));
      at += flag.words().size();
      suppressed.addAll(effects.suppressedBefore(flag));
      String value = flag.text().replaceFirst(".*[ =]", "");
      if (role.remove(value) || flag.text().equals(job.action()) || matters(flag)) {
        suppressed.forEach(option -> checks.add(absence(option)));
        suppressed.clear();
        checks.add(Expectation.of(Kind.SAME, text, parts(flag, text)));
      }
    }
    suppressed.forEach(option -> checks.add(absence(option)));
    if (!suppressed.isEmpty()) {
      checks.add(Expectation.of(Kind.SAME, "", List.of(CheckPart.regex("$"))));
    }
    rows.add(new OutputRow(checks));
  }

  private boolean matters(JobFlag flag) {
    return (effects.isCaused(flag) && effects.hasOnlyGivenPaths(flag))
        || !flag.writes().isEmpty()
        || flag.reads().stream()
            .anyMatch(file -> written.contains(file) || effects.isArgument(file));
  }

  private static Expectation heading(Job job, String line, Kind kind) {
    boolean nvcc = line.startsWith(NVCC_STEP);
    boolean quoted = line.startsWith(" \"");
    String bare = line.startsWith(" ") ? "^ [^ ]*" : "^.*";
    String start = nvcc ? "^#\\$ [^ ]*" : quoted ? "^ \"[^\"]*" : bare;
    String tool = job.tool();
    List<CheckPart> parts;
    if (line.contains(" -" + tool + " ") || line.contains(" \"-" + tool + "\" ")) {
      String option = line.contains(" -" + tool + " ") ? " -" + tool + " " : "\" \"-" + tool + "\"";
      parts = List.of(CheckPart.regex(start), new Quoted(option.stripTrailing()));
    } else {
      parts = List.of(CheckPart.regex(start), new Quoted(tool), CheckPart.regex("[^ /]* "));
    }
    return Expectation.of(kind, tool, parts);
  }

  private static Expectation absence(String option) {
    List<CheckPart> parts =
        new ArrayList<>(List.of(CheckPart.regex(WORD_START), new Quoted(option)));
    if (!option.endsWith("=")) {
      parts.add(CheckPart.regex("[\" ]"));
    }
    return Expectation.of(Kind.NOT, option, parts);
  }

  private List<CheckPart> parts(JobFlag flag, String text) {
    List<CheckPart> parts = List.of(new Quoted(text));
    for (String file : flag.reads()) {
      if (variables.containsKey(file)) {
        parts = withVariable(parts, file, "[[" + variables.get(file) + "]]");
      }
    }
    for (String file : flag.writes()) {
      written.add(file);
      if (names.isTemporary(file)) {
        parts = withVariable(parts, file, define(file, text.contains("\"")));
      }
    }
    parts = new ArrayList<>(wildcards.in(parts));
    if (!text.endsWith("\"")) {
      parts.add(END_OF_WORD);
    }
    return parts;
  }

  /** A file is called after its extension, as {@code PTX1}. */
  private String define(String file, boolean quoted) {
    String extension = file.substring(file.lastIndexOf('.') + 1);
    boolean typed = extension.matches("[A-Za-z]\\w*");
    String stem = typed ? extension.toUpperCase(Locale.ROOT).replaceFirst("\\d$", "$0_") : "FILE";
    String name = stem + counts.merge(stem, 1, Integer::sum);
    variables.put(file, name);
    return "[[" + name + (quoted ? ":[^\"]+" : ":[^ ]+") + (typed ? "\\." + extension : "") + "]]";
  }

  private static List<CheckPart> withVariable(List<CheckPart> parts, String file, String variable) {
    // clang doubles each backslash.
    String spellings = Pattern.quote(file) + "|" + Pattern.quote(file.replace("\\", "\\\\"));
    return Wildcards.replace(
        parts, Pattern.compile(spellings), match -> List.of(new Spelt(variable)));
  }

  private static boolean isPrinted(Job job, String line) {
    List<String> printed = printedWords(line);
    List<String> words = wordsOf(job);
    return printed.size() > words.size()
        && bare(printed.subList(printed.size() - words.size(), printed.size())).equals(bare(words));
  }

  private static List<String> wordsOf(Job job) {
    return job.flags().stream().flatMap(flag -> flag.words().stream()).toList();
  }

  private static List<String> printedWords(String line) {
    List<String> words = PRINTED_WORD.matcher(line).results().map(MatchResult::group).toList();
    return line.endsWith(" |") ? words.subList(0, words.size() - 1) : words;
  }

  private static String bare(List<String> words) {
    return String.join(" ", words).replace("\"", "").replace("\\", "");
  }
}
