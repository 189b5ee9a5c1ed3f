package dev.jlit.runner.lsp;

import dev.jlit.runner.suite.script.PrefixOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Range;

/**
 * Finds where RUN lines and definitions spell a prefix or a variable. Substitution keeps no places,
 * so this goes by the look of the text; {@link Renaming} has the real parser confirm what it edits.
 */
final class ScriptMentions {
  /** A name and its place. */
  record Spelt(String name, Range range) {}

  private static final Pattern WORD = Pattern.compile("[-\\w]+");
  private static final Pattern DEFINED_NAMES =
      Pattern.compile("DEFINE:\\s*%\\{[-:\\w]+}\\s*=\\s*([-\\w,]+)\\s*$");
  private static final Pattern DEFINITION =
      Pattern.compile("[\\s\"']-D[\"']?(?:#(?:%[^,\\s]*,)?)?(\\$?\\w+)=");

  /** After the first, options are FileCheck's; after the second, another program's. */
  private static final Pattern OWNER = Pattern.compile("(?i)(filecheck)|\\s(?:\\|+|&&|;)\\s");

  private ScriptMentions() {}

  static List<Spelt> prefixes(DocumentVersion document) {
    List<Spelt> found = new ArrayList<>();
    for (int line : document.stepLines()) {
      String text = document.text().line(line);
      List<MatchResult> names = new ArrayList<>(PrefixOptions.namesIn(text));
      DEFINED_NAMES
          .matcher(text)
          .results()
          .forEach(
              list ->
                  names.addAll(
                      WORD.matcher(text).region(list.start(1), list.end(1)).results().toList()));
      for (MatchResult name : names) {
        found.add(new Spelt(name.group(), BufferText.range(line, name.start(), name.end())));
      }
    }
    return found;
  }

  /** The names of FileCheck's {@code -D} options, but not those of a compiler's. */
  static List<Spelt> definitions(DocumentVersion document) {
    List<Spelt> found = new ArrayList<>();
    boolean continuesCall = false;
    for (int line : document.stepLines()) {
      String text = document.text().line(line);
      for (Matcher name = DEFINITION.matcher(text); name.find(); ) {
        if (endsInCall(text.substring(0, name.start() + 1), continuesCall)) {
          found.add(new Spelt(name.group(1), BufferText.range(line, name.start(1), name.end(1))));
        }
      }
      continuesCall = text.stripTrailing().endsWith("\\") && endsInCall(text, continuesCall);
    }
    return found;
  }

  private static boolean endsInCall(String text, boolean startsInCall) {
    boolean inCall = startsInCall;
    for (Matcher owner = OWNER.matcher(text); owner.find(); ) {
      inCall = owner.group(1) != null;
    }
    return inCall;
  }
}
