package dev.jlit.runner.lsp;

import java.util.ArrayList;
import java.util.List;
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
  private static final Pattern PREFIXES =
      Pattern.compile(
          "-check-prefix(?:es)?[= ]+[\"']?((?:[-\\w,]|%\\{[-\\w]+})++)"
              + "|DEFINE:\\s*%\\{[-:\\w]+}\\s*=\\s*([-\\w,]+)\\s*$");
  private static final Pattern DEFINITION =
      Pattern.compile("[\\s\"']-D[\"']?(?:#(?:%[^,\\s]*,)?)?(\\$?\\w+)=");

  /** After the first, options are FileCheck's; after the second, another program's. */
  private static final Pattern OWNER = Pattern.compile("(?i)(filecheck)|\\s(?:\\|+|&&|;)\\s");

  private ScriptMentions() {}

  static List<Spelt> prefixes(Edition edition) {
    List<Spelt> found = new ArrayList<>();
    for (int line : edition.stepLines()) {
      String text = edition.text().line(line);
      for (Matcher list = PREFIXES.matcher(text); list.find(); ) {
        int group = list.group(1) != null ? 1 : 2;
        Matcher word = WORD.matcher(text).region(list.start(group), list.end(group));
        while (word.find()) {
          found.add(new Spelt(word.group(), BufferText.range(line, word.start(), word.end())));
        }
      }
    }
    return found;
  }

  /** The names of FileCheck's {@code -D} options, but not those of a compiler's. */
  static List<Spelt> definitions(Edition edition) {
    List<Spelt> found = new ArrayList<>();
    boolean continuesCall = false;
    for (int line : edition.stepLines()) {
      String text = edition.text().line(line);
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
