package dev.jlit.runner.rewrite.setup;

import dev.jlit.runner.suite.config.Substitution;
import dev.jlit.runner.suite.config.Substitution.Literal;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.util.OneWord;
import dev.jlit.runner.util.PythonRegex;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Turns Python's substitutions, which are regular expressions, into plain ones where they are. */
final class PlainSubstitutions {
  private PlainSubstitutions() {}

  /**
   * What a config adds to those that it inherits. In TOML these go first, wherever Python put them.
   */
  static List<Literal> added(
      List<Substitution> inherited, List<Substitution> all, Consumer<String> problems) {
    List<Literal> added = new ArrayList<>();
    List<Literal> inheritedSoFar = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    List<Substitution> remaining = new ArrayList<>(inherited);
    for (Substitution substitution : all) {
      Literal plain = plain(substitution);
      if (remaining.remove(substitution)) {
        inheritedSoFar.addAll(plain == null ? List.of() : List.of(plain));
      } else if (plain == null) {
        problems.accept(
            "the substitution of '" + substitution.pattern() + "' is a regular expression");
      } else if (inheritedSoFar.stream().anyMatch(earlier -> interact(earlier, plain))) {
        problems.accept(
            "the substitution of '" + plain.pattern() + "' depends on coming after the suite's");
      } else if (keys.add(plain.pattern())) {
        added.add(plain);
      } else {
        problems.accept("'" + plain.pattern() + "' is substituted twice");
      }
    }
    for (Substitution removed : remaining) {
      if (!keys.contains(PythonRegex.parse(removed.pattern()).requiredText())) {
        problems.accept("the inherited substitution of '" + removed.pattern() + "' is removed");
      }
    }
    return added;
  }

  private static @Nullable Literal plain(Substitution substitution) {
    try {
      PythonRegex regex = PythonRegex.parse(substitution.pattern());
      String text = regex.requiredText();
      return regex.isPlainText()
          ? new Literal(text, OneWord.reveal(substitution.apply(text)))
          : null;
    } catch (PatternSyntaxException | JlitException malformed) {
      return null;
    }
  }

  /** Whether the order of the two can matter. */
  private static boolean interact(Literal a, Literal b) {
    return feeds(a, b) || feeds(b, a);
  }

  private static boolean feeds(Literal from, Literal to) {
    return from.pattern().contains(to.pattern()) || from.replacement().contains(to.pattern());
  }
}
