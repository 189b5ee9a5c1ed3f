package dev.jlit.runner.ci.baseline;

import dev.jlit.runner.result.Fact;
import dev.jlit.runner.result.FailureFacts;
import dev.jlit.runner.result.Fingerprint;
import dev.jlit.runner.result.TestResult;
import dev.jlit.runner.toolchain.MeasuredNoise;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the words of a failure's facts that vary from run to run, such as addresses. */
public final class VaryingFacts {
  /** These say how a test ended, which is never noise. */
  private static final Set<Fact.Kind> FIXED =
      EnumSet.of(
          Fact.Kind.PIPELINE,
          Fact.Kind.STATUS,
          Fact.Kind.THROWN,
          Fact.Kind.SIGNAL,
          Fact.Kind.TOO_FEW,
          Fact.Kind.LONG_INPUT);

  private VaryingFacts() {}

  /**
   * The first result with its varying words marked; empty if the runs differ in more than words.
   */
  public static Optional<TestResult> between(TestResult first, TestResult second) {
    Map<Integer, Fingerprint> marked = new HashMap<>(first.diagnosis().fingerprints());
    Map<Integer, Fingerprint> again = second.diagnosis().fingerprints();
    if (first.code() != second.code() || !marked.keySet().equals(again.keySet())) {
      return Optional.empty();
    }
    for (Map.Entry<Integer, Fingerprint> line : marked.entrySet()) {
      FailureFacts one = line.getValue().failure();
      FailureFacts other = Objects.requireNonNull(again.get(line.getKey())).failure();
      FailureFacts facts = one == null || other == null ? null : between(one, other);
      if (facts == null) {
        return Optional.empty();
      }
      line.setValue(line.getValue().withFailure(facts));
    }
    return Optional.of(first.withDiagnosis(first.diagnosis().withFingerprints(marked)));
  }

  private static @Nullable FailureFacts between(FailureFacts first, FailureFacts second) {
    if (first.facts().size() != second.facts().size()
        || !Objects.equals(first.rest(), second.rest())) {
      return null;
    }
    List<Fact> unpaired = new ArrayList<>(second.facts());
    List<Integer> differing = new ArrayList<>();
    for (int i = 0; i < first.facts().size(); i++) {
      if (!unpaired.remove(first.facts().get(i))) {
        differing.add(i);
      }
    }
    List<Fact> facts = new ArrayList<>(first.facts());
    for (int i = 0; i < differing.size(); i++) {
      Fact fact = facts.get(differing.get(i));
      Fact other = unpaired.get(i);
      Fact varying =
          fact.withWords(
              between(fact.expected(), other.expected()), between(fact.found(), other.found()));
      if (FIXED.contains(fact.kind()) || !matches(varying, other) || standsForAnyText(varying)) {
        return null;
      }
      facts.set(differing.get(i), fact.withVarying(varying));
    }
    return first.withFacts(facts);
  }

  private static @Nullable String between(@Nullable String first, @Nullable String second) {
    return (first == null || second == null) ? first : MeasuredNoise.between(first, second);
  }

  /** Two different errors are not one error with noise, which would then accept any third. */
  private static boolean standsForAnyText(Fact varying) {
    return wordsOf(varying).contains(MeasuredNoise.Mark.TEXT.text());
  }

  /** Whether the fact differs from the known one only in words that are marked there. */
  static boolean matches(Fact known, Fact fact) {
    return known.withWords(null, null).equals(fact.withWords(null, null))
        && matches(known.expected(), fact.expected())
        && matches(known.found(), fact.found());
  }

  private static boolean matches(@Nullable String template, @Nullable String text) {
    return (template == null || text == null)
        ? Objects.equals(template, text)
        : MeasuredNoise.matches(template, text);
  }

  /** How many of its words are marked. */
  static int count(Fact known) {
    return MeasuredNoise.count(wordsOf(known));
  }

  private static String wordsOf(Fact fact) {
    return Objects.toString(fact.expected(), "") + " " + Objects.toString(fact.found(), "");
  }
}
