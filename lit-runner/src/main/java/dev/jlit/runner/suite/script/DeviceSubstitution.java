package dev.jlit.runner.suite.script;

import dev.jlit.runner.os.process.DeviceDemand;
import dev.jlit.runner.suite.config.Substitution;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code %{gpu}}, {@code %{gpu:2}} and {@code %{gpu:all}}. */
final class DeviceSubstitution {
  private DeviceSubstitution() {}

  /** Leaves alone a name that is among the suite's own. */
  static String apply(String text, int line, List<Substitution> own) throws ScriptException {
    if (!text.contains("%{gpu")) {
      return text;
    }
    Matcher use = uses(text);
    StringBuilder result = new StringBuilder();
    while (use.find()) {
      String name = use.group();
      if (isAmong(own, name)) {
        continue;
      }
      String amount = Objects.requireNonNullElse(use.group(1), "1");
      if (DeviceDemand.parse(amount) == null) {
        throw new ScriptException(line, name + " needs a number of GPUs from 1 up, or 'all'");
      }
      use.appendReplacement(result, DeviceDemand.COMMAND + " " + amount);
    }
    return use.appendTail(result).toString();
  }

  static boolean isUsedIn(String text, List<Substitution> own) {
    return uses(text).results().anyMatch(use -> !isAmong(own, use.group()));
  }

  private static Matcher uses(String text) {
    return Pattern.compile("%\\{gpu(?::([^}]*))?\\}").matcher(text);
  }

  private static boolean isAmong(List<Substitution> own, String name) {
    return own.stream().anyMatch(other -> other.pattern().replace("\\", "").equals(name));
  }
}
