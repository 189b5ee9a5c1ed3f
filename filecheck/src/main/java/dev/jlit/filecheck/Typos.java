package dev.jlit.filecheck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.filecheck.DirectiveSpelling.Slip;
import dev.jlit.filecheck.syntax.Fault;
import dev.jlit.filecheck.text.Source;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a line that starts as a directive nearly would, and that FileCheck passes over. */
final class Typos {
  /** A line's first word, after the marks of a comment, and what follows it. */
  private static final Pattern FIRST_WORD =
      Pattern.compile("(?m)^[ \\t;#/*!-]*+([A-Za-z][\\w-]*+)(?:\\{LITERAL})?(:|[ \\t]+:|;| |$)");

  private static final String USUAL_PREFIX = "CHECK";

  private Typos() {}

  static @Nullable Fault first(Source checks, Options options) {
    Matcher line = FIRST_WORD.matcher(new String(checks.bytes(), 0, checks.length(), ISO_8859_1));
    while (line.find()) {
      String word = line.group(1);
      boolean comment = options.commentPrefixes().contains(word);
      Slip fault = comment ? null : fault(word, line.group(2), options.checkPrefixes());
      if (fault != null) {
        String message = "misspelt directive '" + word + "'; " + fault.advice();
        return new Fault(message, checks, line.start(1), false);
      }
    }
    return null;
  }

  private static @Nullable Slip fault(String word, String ending, List<String> prefixes) {
    String prefix = DirectiveSpelling.prefixOf(word);
    boolean suffixed = DirectiveSpelling.hasSuffix(word);
    if (prefixes.contains(word) || prefixes.contains(prefix)) {
      // A prefix of one's own, such as `GPU`, may well start a sentence.
      boolean meant = suffixed || word.equals(USUAL_PREFIX) || ending.endsWith(":");
      return meant && !ending.equals(":") ? Slip.of(word) : null;
    }
    boolean prose =
        word.indexOf('-') < 0 && word.chars().filter(Character::isUpperCase).count() < 2;
    return ending.equals(":") && !prose ? DirectiveSpelling.slipIn(word, prefixes) : null;
  }
}
