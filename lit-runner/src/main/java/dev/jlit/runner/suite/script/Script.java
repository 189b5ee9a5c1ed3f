package dev.jlit.runner.suite.script;

import dev.jlit.runner.util.IoErrors;
import dev.jlit.runner.util.Truth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a test file's directives say, before any substitution.
 *
 * @param steps the RUN lines and definitions, in order
 * @param expectedFailures the XFAIL conditions; {@code *} is given as {@code true}
 * @param retries the value of ALLOW_RETRIES, if there is one
 * @param endLine the line of the {@code END.} that ends the script, or 0
 */
public record Script(
    List<Step> steps,
    List<Condition> requirements,
    List<Condition> exclusions,
    List<Condition> expectedFailures,
    @Nullable Integer retries,
    int endLine) {
  private static final int MAX_FILE_MEBIBYTES = 256;

  /** A directive whose place among the others matters. */
  public sealed interface Step {}

  /** A RUN directive with its continuations joined. It spans {@code line} to {@code lastLine}. */
  public record Run(int line, int lastLine, String command) implements Step {}

  /** A DEFINE or REDEFINE directive. The name has its braces: {@code %{name}}. */
  public record Definition(int line, boolean redefines, String name, String value)
      implements Step {}

  public static Script read(Path file) throws ScriptException {
    return parse(load(file));
  }

  /** The bytes of a test file. */
  public static byte[] load(Path file) throws ScriptException {
    try {
      if (Files.size(file) > (long) MAX_FILE_MEBIBYTES << 20) {
        throw new ScriptException(0, "a test file may hold at most " + MAX_FILE_MEBIBYTES + " MiB");
      }
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new ScriptException(0, "cannot read the test: " + IoErrors.describe(e));
    }
  }

  /** Throws the first fault. */
  public static Script parse(byte[] file) throws ScriptException {
    List<ScriptException> faults = new ArrayList<>();
    Script script = parse(file, faults);
    if (!faults.isEmpty()) {
      throw faults.get(0);
    }
    return script;
  }

  /** The directives that are well formed; each of the others adds a fault. */
  static Script parse(byte[] file, List<ScriptException> faults) {
    return new ScriptParser(faults).parse(DirectiveScanner.scan(file, faults));
  }

  public List<Run> runs() {
    List<Run> runs = new ArrayList<>();
    for (Step step : steps) {
      if (step instanceof Run run) {
        runs.add(run);
      }
    }
    return runs;
  }

  /** The REQUIRES, UNSUPPORTED and XFAIL conditions together. */
  public List<Condition> conditions() {
    List<Condition> all = new ArrayList<>(requirements);
    all.addAll(exclusions);
    all.addAll(expectedFailures);
    return all;
  }

  /** The same script, as if it had no UNSUPPORTED lines. */
  public Script withoutExclusions() {
    return new Script(steps, requirements, List.of(), expectedFailures, retries, endLine);
  }

  /** Throws if that is undecided. */
  boolean isExpectedToFail(Features features) throws ScriptException {
    return !select(expectedFailures, features, true).isEmpty();
  }

  Truth expectsFailure(Features features) throws ScriptException {
    return any(expectedFailures, features, true);
  }

  /** By its REQUIRES and UNSUPPORTED. */
  Truth isSupported(Features features) throws ScriptException {
    Truth unmet = any(requirements, features, false);
    // As under lit, nothing is read past an unmet REQUIRES.
    return unmet.isYes() ? Truth.NO : unmet.or(any(exclusions, features, true)).not();
  }

  /**
   * Why the test cannot run with these features, or null if it can. Throws if that is undecided.
   *
   * @param limitTo if not empty, the test must require one of these features
   */
  @Nullable String whyUnsupported(Features features, Set<String> limitTo) throws ScriptException {
    boolean onlyExcluded =
        !any(requirements, features, false).isYes() && any(exclusions, features, true).isYes();
    List<String> missing = onlyExcluded ? List.of() : select(requirements, features, false);
    List<String> excluding = missing.isEmpty() ? select(exclusions, features, true) : List.of();
    boolean isPastLimit = false;
    if (!limitTo.isEmpty()) {
      Set<String> others = new HashSet<>(features.present());
      others.removeAll(limitTo);
      isPastLimit = any(requirements, new Features.Listed(others), false).isNo();
    }
    return whyUnsupported(missing, excluding, isPastLimit ? List.copyOf(limitTo) : List.of());
  }

  /** Words the first of these reasons that there is, or gives null. */
  public static @Nullable String whyUnsupported(
      List<String> missing, List<String> excluding, List<String> unmetLimit) {
    if (!missing.isEmpty()) {
      return "Test requires the following unavailable features: " + String.join(", ", missing);
    }
    if (!excluding.isEmpty()) {
      return "Test does not support the following features and/or targets: "
          + String.join(", ", excluding);
    }
    return unmetLimit.isEmpty()
        ? null
        : "Test requires none of limit_to_features: " + String.join(", ", unmetLimit);
  }

  static ScriptException lacksRuns() {
    return new ScriptException(0, "Test has no 'RUN:' line");
  }

  /** Whether any of the conditions has this value. */
  private static Truth any(List<Condition> all, Features features, boolean value)
      throws ScriptException {
    Truth any = Truth.NO;
    for (Condition condition : all) {
      Truth truth = condition.judge(features);
      any = any.or(value ? truth : truth.not());
    }
    return any;
  }

  /** Those with this value. An undecided one is thrown, unless another settles the matter. */
  private static List<String> select(List<Condition> all, Features features, boolean value)
      throws ScriptException {
    List<String> selected = new ArrayList<>();
    ScriptException undecided = null;
    for (Condition condition : all) {
      Truth truth = condition.judge(features);
      if (truth.doubt().isPresent()) {
        undecided = new ScriptException(condition.line(), truth.doubt().get());
      } else if (truth.isYes() == value) {
        selected.add(condition.text());
      }
    }
    if (selected.isEmpty() && undecided != null) {
      throw undecided;
    }
    return selected;
  }
}
