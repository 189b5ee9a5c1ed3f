package dev.jlit.runner.os.process;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a command asks for with {@code %{gpu}}. In a substituted line that is {@link #COMMAND} and
 * one more word, which is a count or {@code all}.
 *
 * @param count the fewest devices that will do
 * @param all whether it takes every device, and shares none
 */
public record DeviceDemand(int count, boolean all) {
  public static final String COMMAND = "jlit-gpu";
  public static final DeviceDemand NONE = new DeviceDemand(0, false);

  /** Null unless the word is a count or {@code all}. */
  public static @Nullable DeviceDemand parse(String word) {
    if (word.equals("all")) {
      return new DeviceDemand(1, true);
    }
    return word.matches("[1-9]\\d{0,3}") ? new DeviceDemand(Integer.parseInt(word), false) : null;
  }

  /** What serves every command in the text, wherever it stands: also in a quoted script. */
  public static DeviceDemand in(String text) {
    DeviceDemand largest = NONE;
    if (text.contains(COMMAND)) {
      Matcher use = Pattern.compile(COMMAND + " (\\w+)").matcher(text);
      while (use.find()) {
        DeviceDemand one = parse(use.group(1));
        largest = one == null ? largest : largest.and(one);
      }
    }
    return largest;
  }

  /** What serves both, if they share their devices. */
  public DeviceDemand and(DeviceDemand other) {
    return new DeviceDemand(Math.max(count, other.count), all || other.all);
  }

  public boolean isNone() {
    return count == 0;
  }
}
