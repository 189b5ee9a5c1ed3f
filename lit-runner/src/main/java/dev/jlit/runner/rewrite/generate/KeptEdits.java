package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.rewrite.generate.CheckPart.Captured;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.rewrite.generate.CheckPart.Recaptured;
import dev.jlit.runner.rewrite.generate.CheckPart.Spelt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Of the old checks in our own style, only a person's regexes and the names of variables are worth
 * keeping. An old check that still holds may be looser than a new one.
 */
final class KeptEdits {
  private static final Pattern ANCHOR =
      Pattern.compile("\\{\\{(?:\\^(?: \\*)?|(?: \\*|\\( \\S+\\.\\*\\)\\?)?\\$)}}|\\s*");

  /** Escapes and wildcards, and how the first releases left the numbers of IR open. */
  private static final Pattern OUR_REGEX =
      Pattern.compile(
          "\\{\\{(?:\\\\.|\\[.]|\\[\\^ -~][*+]?|\\[\\^\"][*+]|(?:0x)?\\[0-9a-f]\\+|!\\[0-9]\\+)}}"
              + "|[#@]\\{\\{\\[0-9]\\+}}");

  private KeptEdits() {}

  /** {@code reused} has an old check in the place of each fresh one that it can stand for. */
  static List<Expectation> in(List<Expectation> fresh, List<Expectation> reused) {
    List<Expectation> kept = new ArrayList<>();
    for (int i = 0; i < fresh.size(); i++) {
      Expectation line = fresh.get(i);
      Expectation old = reused.get(i);
      kept.add(hasPersonsRegex(old, line) ? anchored(old, line) : named(line, old));
    }
    return kept;
  }

  private static boolean hasPersonsRegex(Expectation old, Expectation fresh) {
    StringBuilder pattern = new StringBuilder();
    for (CheckPart part : old.parts()) {
      if (part instanceof Spelt spelt && !isAnchor(part) && !fresh.parts().contains(part)) {
        pattern.append(spelt.pattern());
      }
    }
    return OUR_REGEX.matcher(pattern).replaceAll("").contains("{{");
  }

  private static boolean isAnchor(CheckPart part) {
    return part instanceof Spelt spelt && ANCHOR.matcher(spelt.pattern()).matches();
  }

  private static Expectation anchored(Expectation old, Expectation fresh) {
    List<CheckPart> parts = new ArrayList<>(old.parts());
    while (isAnchor(parts.get(0))) {
      parts.remove(0);
    }
    while (isAnchor(parts.get(parts.size() - 1))) {
      parts.remove(parts.size() - 1);
    }
    parts.replaceAll(part -> part instanceof Recaptured name ? renamed(name) : part);
    parts.add(0, fresh.parts().get(0));
    CheckPart last = fresh.parts().get(fresh.parts().size() - 1);
    parts.add(isAnchor(last) ? last : new Quoted(""));
    return fresh.with(parts);
  }

  private static Expectation named(Expectation fresh, Expectation old) {
    Map<Captured, CheckPart> names = new HashMap<>();
    for (CheckPart part : old.parts()) {
      if (part instanceof Recaptured name) {
        names.put(name.capture(), renamed(name));
      }
    }
    return fresh.with(
        fresh.parts().stream()
            .map(
                part -> part instanceof Captured capture ? names.getOrDefault(capture, part) : part)
            .toList());
  }

  /** A name with a dollar says how long its variable lives, and other checks rely on it. */
  private static CheckPart renamed(Recaptured old) {
    return old.name().startsWith("$") || old.capture().name().startsWith("$")
        ? old.capture()
        : new Recaptured(old.capture(), old.name(), "", false);
  }
}
