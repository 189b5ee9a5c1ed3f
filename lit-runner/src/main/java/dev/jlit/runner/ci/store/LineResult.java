package dev.jlit.runner.ci.store;

import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.util.XmlText;
import java.util.regex.Pattern;

/** What became of a RUN line, under the names that result files and baselines store. */
public enum LineResult {
  PASS,
  FAIL,
  NOT_RUN,
  /** Nothing was left to run after substitution, as when an {@code %if} is false. */
  EMPTY;

  private static final Pattern BLANKS = Pattern.compile("\\s+");

  public static LineResult of(RunLineResult line) {
    return switch (line.status()) {
      case FAILED -> FAIL;
      case PASSED -> line.isEmpty() ? EMPTY : PASS;
      case NOT_RUN -> line.isEmpty() ? EMPTY : NOT_RUN;
    };
  }

  /** The line's text before substitution, with single blanks, which is how stored files know it. */
  public static String textOf(RunLineResult line) {
    return XmlText.valid(BLANKS.matcher(line.written().strip()).replaceAll(" "));
  }
}
