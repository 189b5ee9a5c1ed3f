package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the same commands do differently under two toolchains.
 *
 * @param before the first toolchain's name, such as {@code clang=clang-19}
 * @param commands how many commands were compared
 * @param differing how many of those differ
 * @param changes each distinct change once, the most widespread first
 * @param gaps the commands that could not be compared in full, with the reason as the text
 * @param noise what was left out since it varied from run to run; null if nothing was
 * @param kernels null if no kernel changed; see {@link #kernelRows}
 * @param comparedKernels how many were compared, changed or not; null if none was
 */
public record ToolchainDiff(
    String before,
    String after,
    int commands,
    int differing,
    List<Family> changes,
    List<Variant> gaps,
    @Nullable Noise noise,
    @Nullable List<KernelRow> kernels,
    @Nullable Integer comparedKernels) {
  /** Up to so many variants of a family each get a row. */
  private static final int FEW = 2;

  /** Fewer commands may well share two changes by chance. */
  private static final int MANY = 20;

  private static final int NAMED_FUNCTIONS = 5;

  /** How many of the commands that have a change are named. */
  private static final int MAX_AFFECTED = 100;

  /** The subject of changes whose text is a function's name. */
  public static final String FUNCTIONS = "functions";

  /**
   * Words that varied when a command ran again under the same toolchain.
   *
   * @param commands counts the commands that have such words, and names some
   */
  public record Noise(int words, Variant commands) {}

  /**
   * One command that has a change.
   *
   * @param test its test's name without a cell, or for a build its source file
   * @param line its line in the file, or 0
   * @param command its RUN line as written; "" if the whole test is meant
   */
  public record Affected(String test, String file, int line, String command) {
    private static final Comparator<Affected> ORDER =
        Comparator.comparing(Affected::test)
            .thenComparing(Affected::line)
            .thenComparing(Affected::command);

    public Affected {
      required(test, "test");
      required(file, "file");
      required(command, "command");
    }
  }

  /** Lines of the first toolchain's, and those that the second has in their place. */
  public record Hunk(List<String> before, List<String> after) {
    public Hunk {
      before = List.copyOf(required(before, "before"));
      after = List.copyOf(required(after, "after"));
    }

    public static Hunk of(String before, String after) {
      return new Hunk(List.of(before), List.of(after));
    }

    /** As a unified diff has them, with single blanks. */
    public List<String> signedLines() {
      return Stream.concat(
              before.stream().map(line -> "- " + line), after.stream().map(line -> "+ " + line))
          .map(line -> line.replaceAll("\\s+", " "))
          .toList();
    }
  }

  /**
   * What a change looks like, and where it is.
   *
   * @param size how large it is, beside the others of its family
   * @param hunks an excerpt of both sides, in the command of the example; none for some subjects
   * @param affected the first 100 of the commands that have it
   */
  public record Evidence(double size, List<Hunk> hunks, List<Affected> affected) {
    private static final Evidence NONE = new Evidence(0, List.of(), List.of());

    public Evidence {
      hunks = List.copyOf(required(hunks, "hunks"));
      affected =
          required(affected, "affected").stream()
              .distinct()
              .sorted(Affected.ORDER)
              .limit(MAX_AFFECTED)
              .toList();
    }
  }

  /**
   * Changes that differ only in a value, as when a new option names each command's architecture.
   *
   * @param commands how many have any of them
   * @param digest the sum of those commands' hash codes, which tells one set of them from another
   */
  public record Family(String key, int commands, int digest, List<Variant> variants) {
    public Family {
      required(key, "key");
      variants = merged(required(variants, "variants"));
      required(variants.isEmpty() ? null : variants, "variants");
    }

    Family plus(Family other) {
      return new Family(
          key, commands + other.commands, digest + other.digest, joined(variants, other.variants));
    }
  }

  /**
   * One change, or in {@link #rows} a whole family.
   *
   * @param subjects what has changed, such as {@code device cc1}
   * @param file the test or source of one command that has it
   * @param line that command's line, or 0
   * @param detail lines that show it in that command; often none
   * @param evidence null in the results of 0.2.0; see {@link #hunks} and {@link #affected}
   */
  public record Variant(
      List<String> subjects,
      String text,
      int commands,
      String file,
      int line,
      List<String> detail,
      @Nullable Evidence evidence) {
    public Variant {
      subjects = List.copyOf(new TreeSet<>(required(subjects, "subjects")));
      required(text, "text");
      required(file, "file");
      detail = List.copyOf(required(detail, "detail"));
    }

    public Variant(
        List<String> subjects,
        String text,
        int commands,
        String file,
        int line,
        List<String> detail) {
      this(subjects, text, commands, file, line, detail, null);
    }

    /** An excerpt of both sides. */
    public List<Hunk> hunks() {
      return shown().hunks();
    }

    /** Some of the commands that have it. */
    public List<Affected> affected() {
      return shown().affected();
    }

    /** The larger is the example. That does not depend on the order of adding. */
    public Variant plus(Variant other) {
      Comparator<Variant> order =
          Comparator.comparingDouble((Variant each) -> -each.shown().size())
              .thenComparing(Variant::file)
              .thenComparing(Variant::line);
      Variant first = order.compare(this, other) <= 0 ? this : other;
      return first.standingFor(List.of(this, other), text, commands + other.commands);
    }

    /** Its subjects in short: {@code cc1} for both {@code host cc1} and {@code device cc1}. */
    public String subject() {
      Set<String> names = new TreeSet<>();
      for (String subject : subjects) {
        String tool = subject.replaceFirst("^(?:host|device) ", "");
        boolean both = subjects.containsAll(List.of("host " + tool, "device " + tool));
        names.add(both || subjects.size() > 1 ? tool : subject);
      }
      List<String> all = names.stream().sorted(Comparator.comparingInt(String::length)).toList();
      String joined = String.join(", ", all);
      return joined.length() <= 20 || all.size() == 1
          ? joined
          : all.get(0) + " +" + (all.size() - 1);
    }

    /** Such as {@code 41 commands}. */
    public String count() {
      return commands + (commands == 1 ? " command" : " commands");
    }

    public String example() {
      return line == 0 ? file : file + ":" + line;
    }

    private Evidence shown() {
      return evidence == null ? Evidence.NONE : evidence;
    }

    /** This as the example of them all. */
    private Variant standingFor(List<Variant> all, String newText, int newCommands) {
      List<Affected> affected = all.stream().flatMap(each -> each.affected().stream()).toList();
      return new Variant(
          all.stream().flatMap(each -> each.subjects.stream()).toList(),
          newText,
          newCommands,
          file,
          line,
          detail,
          affected.isEmpty() ? evidence : new Evidence(shown().size(), hunks(), affected));
    }
  }

  public ToolchainDiff {
    required(before, "before");
    required(after, "after");
    Map<String, Family> byKey = new TreeMap<>();
    required(changes, "changes").forEach(family -> byKey.merge(family.key(), family, Family::plus));
    changes =
        byKey.values().stream().sorted(Comparator.comparingInt(each -> -each.commands())).toList();
    gaps = merged(required(gaps, "gaps"));
    kernels = kernels == null || kernels.isEmpty() ? null : KernelRow.inOrder(kernels);
    comparedKernels = comparedKernels == null || comparedKernels == 0 ? null : comparedKernels;
  }

  public ToolchainDiff(
      String before,
      String after,
      int commands,
      int differing,
      List<Family> changes,
      List<Variant> gaps) {
    this(before, after, commands, differing, changes, gaps, null, null, null);
  }

  /** The kernels that changed, the worst first. */
  public List<KernelRow> kernelRows() {
    return kernels == null ? List.of() : kernels;
  }

  public ToolchainDiff withKernels(List<KernelRow> rows) {
    return new ToolchainDiff(
        before, after, commands, differing, changes, gaps, noise, rows, comparedKernels);
  }

  /** How many kernels were compared, changed or not. */
  public int kernelCount() {
    return comparedKernels == null ? 0 : comparedKernels;
  }

  /** Adds up those that compare the same two toolchains on other commands, as shards do. */
  public static List<ToolchainDiff> sum(List<ToolchainDiff> parts) {
    Map<List<String>, ToolchainDiff> sums = new LinkedHashMap<>();
    for (ToolchainDiff part : parts) {
      sums.merge(List.of(part.before, part.after), part, ToolchainDiff::plus);
    }
    return List.copyOf(sums.values());
  }

  /** One line that names the toolchains, and says how much differs. */
  public String heading() {
    String total = commands + (commands == 1 ? " command" : " commands");
    return "%s -> %s: %s"
        .formatted(
            before,
            after,
            differing == 0 ? "no change in " + total : "changes in " + differing + " of " + total);
  }

  /** A line for each reason why commands were not compared in full, and one for the noise. */
  public List<String> caveats() {
    List<String> lines = new ArrayList<>();
    gaps.forEach(gap -> lines.add(caveat("Not compared: " + gap.text(), gap)));
    noiseLine().ifPresent(lines::add);
    return lines;
  }

  /** Says how much was left out as noise, if anything was. */
  public Optional<String> noiseLine() {
    if (noise == null) {
      return Optional.empty();
    }
    String words = noise.words() == 1 ? "1 word that varies" : noise.words() + " words that vary";
    return Optional.of(caveat("Left out: " + words + " from run to run", noise.commands()));
  }

  private static String caveat(String text, Variant where) {
    return "%s (%s, such as %s)".formatted(text, where.count(), where.example());
  }

  /** The table's rows. Unless {@code all} are wanted, a large family takes one. */
  public List<Variant> rows(boolean all) {
    List<Variant> rows = new ArrayList<>();
    for (Family family : all ? changes : withReplacementsJoined()) {
      boolean folded = !all && family.variants().size() > (isCode(family) ? 1 : FEW);
      rows.addAll(folded ? List.of(fold(family)) : family.variants());
    }
    rows.sort(Comparator.comparingInt(row -> -row.commands()));
    return rows;
  }

  private ToolchainDiff plus(ToolchainDiff other) {
    return new ToolchainDiff(
        before,
        after,
        commands + other.commands,
        differing + other.differing,
        joined(changes, other.changes),
        joined(gaps, other.gaps),
        noise == null || other.noise == null
            ? (noise == null ? other.noise : noise)
            : new Noise(
                noise.words() + other.noise.words(), noise.commands().plus(other.noise.commands())),
        joined(kernelRows(), other.kernelRows()),
        kernelCount() + other.kernelCount());
  }

  /** An option that goes and one that comes, in the same many commands but not in all. */
  private List<Family> withReplacementsJoined() {
    Map<List<Object>, List<Family>> byCommands = new LinkedHashMap<>();
    for (Family family : changes) {
      List<Object> set =
          List.of(family.commands(), family.digest(), family.variants().get(0).subjects());
      byCommands.computeIfAbsent(set, fresh -> new ArrayList<>()).add(family);
    }
    List<Family> families = new ArrayList<>();
    for (List<Family> alike : byCommands.values()) {
      Family first = alike.get(0);
      List<Variant> two = alike.stream().flatMap(family -> family.variants().stream()).toList();
      if (two.size() == 2
          && first.commands() >= MANY
          && first.commands() < differing
          && two.get(0).text().startsWith("+ -")
          && two.get(1).text().startsWith("- -")
          && soundAlike(two.get(0).text(), two.get(1).text())) {
        String text = two.get(1).text().substring(2) + " -> " + two.get(0).text().substring(2);
        Variant both = replacement(two.get(1), two.get(0), text);
        families.add(new Family(first.key(), first.commands(), first.digest(), List.of(both)));
      } else {
        families.addAll(alike);
      }
    }
    return families;
  }

  private static Variant replacement(Variant old, Variant now, String text) {
    Evidence both = new Evidence(0, joined(old.hunks(), now.hunks()), now.affected());
    return new Variant(now.subjects, text, now.commands, now.file, now.line, now.detail, both);
  }

  /** Whether two options share three letters in a row. */
  private static boolean soundAlike(String one, String other) {
    String letters = other.toLowerCase(Locale.ROOT);
    return Pattern.compile("(?=([a-z]{3}))")
        .matcher(one.toLowerCase(Locale.ROOT))
        .results()
        .anyMatch(three -> letters.contains(three.group(1)));
  }

  private static boolean isCode(Family family) {
    return family.key().startsWith(FUNCTIONS);
  }

  /** The largest change is the one that is named, and of equal ones the most widespread. */
  private static Variant fold(Family family) {
    List<Variant> variants =
        family.variants().stream()
            .sorted(Comparator.comparingDouble(each -> -each.shown().size()))
            .toList();
    int named = Math.min(variants.size(), isCode(family) ? NAMED_FUNCTIONS : 1);
    int others = variants.size() - named;
    String text =
        variants.stream().limit(named).map(Variant::text).collect(Collectors.joining(", "))
            + (others == 0 ? "" : " (and " + others + (isCode(family) ? " more)" : " like it)"));
    return variants.get(0).standingFor(variants, text, family.commands());
  }

  private static List<Variant> merged(List<Variant> variants) {
    Map<String, Variant> byText = new TreeMap<>();
    variants.forEach(variant -> byText.merge(variant.text(), variant, Variant::plus));
    return byText.values().stream()
        .sorted(Comparator.comparingInt(variant -> -variant.commands()))
        .toList();
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
