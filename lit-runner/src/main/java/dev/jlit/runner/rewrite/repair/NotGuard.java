package dev.jlit.runner.rewrite.repair;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Options;
import dev.jlit.runner.rewrite.text.LoosePattern;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Refuses edits that disarm a negative check: by a new spelling of the text that it forbids, or by
 * a match that swallows such text.
 */
final class NotGuard {

  private static final Pattern WORD = Pattern.compile("\\w+(?:[.+-]\\w+)+");

  /**
   * What one edit does to the text that a directive matches.
   *
   * @param was "" for an inserted line
   * @param before the input to the left of the match
   * @param options those of the call that asked for it
   */
  record Respelling(
      String was,
      String now,
      String before,
      String after,
      List<WordChange> words,
      Options options) {}

  /** The prefix is "" for an implicit one. */
  private record Negative(String prefix, String pattern, boolean literal) {
    boolean isActiveIn(Options options) {
      return prefix.isEmpty()
          ? options.implicitCheckNots().contains(pattern)
          : options.checkPrefixes().contains(prefix);
    }
  }

  private final List<Respelling> respellings = new ArrayList<>();

  /** The words and tokens that edits have replaced. A mere number says too little. */
  private final Map<String, WordChange> replaced = new HashMap<>();

  void add(Respelling respelling) {
    respellings.add(respelling);
    for (WordChange change : respelling.words()) {
      Set<String> lost = terms(change.was());
      lost.removeAll(terms(change.now()));
      lost.removeIf(term -> term.chars().allMatch(Character::isDigit));
      lost.forEach(term -> replaced.put(term, change));
    }
  }

  /** {@code calls} are the options of all the calls that read the file. */
  void approve(RepairedFile draft, List<Options> calls) throws RefusedUpdateException {
    StringBuilder touched = new StringBuilder();
    for (Respelling edit : respellings) {
      touched.append(edit.before() + edit.was() + edit.after() + "\n" + edit.now() + "\n");
    }
    if (touched.isEmpty()) {
      return;
    }
    for (Map.Entry<Negative, String> not : negatives(draft, calls).entrySet()) {
      refuseOldWords(not.getKey(), not.getValue());
      LoosePattern pattern = new LoosePattern(not.getKey().pattern(), not.getKey().literal());
      if (pattern.isIn(touched.toString())) {
        for (Respelling edit : respellings) {
          approve(edit, not.getKey(), pattern, not.getValue());
        }
      }
    }
  }

  private static void approve(Respelling edit, Negative not, LoosePattern pattern, String place)
      throws RefusedUpdateException {
    if (!edit.was().isEmpty()
        && pattern.isIn(edit.before() + edit.was() + edit.after())
        && !pattern.isIn(edit.before() + edit.now() + edit.after())) {
      throw disarmed(place, edit.was(), edit.now());
    }
    if (not.isActiveIn(edit.options()) && pattern.isIn(edit.now()) && !pattern.isIn(edit.was())) {
      throw new RefusedUpdateException(
          place + " forbids the new text `" + edit.now().strip() + "`");
    }
  }

  private void refuseOldWords(Negative not, String place) throws RefusedUpdateException {
    Set<String> terms = terms(not.pattern());
    for (String term : terms) {
      WordChange change = replaced.get(term);
      if (change != null && !terms.containsAll(WordChange.tokens(change.now()))) {
        throw disarmed(place, change.was(), change.now());
      }
    }
  }

  private static RefusedUpdateException disarmed(String place, String was, String now) {
    return new RefusedUpdateException(
        "%s might never fire again, since `%s` has become `%s`; change it first"
            .formatted(place, was.strip(), now.strip()));
  }

  private static Set<String> terms(String text) {
    Set<String> terms = new HashSet<>(WordChange.tokens(text));
    WORD.matcher(text).results().forEach(word -> terms.add(word.group()));
    return terms;
  }

  /** Each with its name for a message. */
  private static Map<Negative, String> negatives(RepairedFile draft, List<Options> calls) {
    Map<Negative, String> negatives = new LinkedHashMap<>();
    // Of any prefix, since the twin of a check is often for another RUN line or another machine.
    draft
        .document()
        .checksOfAnyPrefix(Check.Kind.NOT)
        .forEach(
            (index, not) ->
                negatives.putIfAbsent(
                    new Negative(not.prefix(), not.pattern(), not.isLiteral()),
                    draft.name() + ":" + (index + 1) + ": " + not.prefix() + "-NOT"));
    for (Options options : calls) {
      for (String pattern : options.implicitCheckNots()) {
        negatives.put(new Negative("", pattern, false), "--implicit-check-not=" + pattern);
      }
    }
    return negatives;
  }
}
