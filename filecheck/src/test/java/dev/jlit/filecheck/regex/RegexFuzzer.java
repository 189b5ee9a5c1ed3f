package dev.jlit.filecheck.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * A target for {@code scripts/fuzz}. The data is a regex, a second regex and an input, separated by
 * newlines. Nothing but the documented exceptions may be thrown, and the shortcuts of a search must
 * find what the automaton alone finds.
 */
public final class RegexFuzzer {
  private static final long STEPS = 200_000;

  private RegexFuzzer() {}

  /** Called by Jazzer. */
  public static void fuzzerTestOneInput(byte[] data) {
    String[] fields = new String(data, ISO_8859_1).split("\n", 3);
    if (fields.length < 3) {
      return;
    }
    try {
      Regex.Builder builder = Regex.builder(data.length % 2 == 0);
      int capture = builder.capture(Fragment.parse(fields[0]));
      builder.fragment(Fragment.parse(fields[1]));
      if (data.length % 3 == 0) {
        builder.backReference(capture);
      }
      compare(builder.build(), Patterns.bytes(fields[2]));
    } catch (RegexSyntaxException | RegexLimitException refused) {
      // A clear refusal is a correct answer.
    }
  }

  private static void compare(Regex regex, byte[] input) {
    Search search = new Search(regex, new Haystack(input, input.length), 0, input.length);
    String slow = Patterns.describe(new Automaton(search, new Prefilter(search), STEPS).find(0));
    String fast = Patterns.describe(search.run());
    if (!fast.equals(slow)) {
      throw new AssertionError("the search found " + fast + ", the automaton " + slow);
    }
  }
}
