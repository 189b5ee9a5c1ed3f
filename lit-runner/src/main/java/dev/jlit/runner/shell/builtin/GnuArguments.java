package dev.jlit.runner.shell.builtin;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Arguments in GNU's style: options anywhere, grouped letters, abbreviations, and {@code --}. */
final class GnuArguments {
  private final Map<String, String> given = new HashMap<>();
  private final List<String> operands = new ArrayList<>();
  private final String errorPrefix;

  /**
   * Parses the arguments.
   *
   * @param letters the short options; one that takes a value is followed by a colon
   * @param longFlag the command's one long option, or ""
   */
  GnuArguments(List<String> args, String letters, String longFlag, String errorPrefix)
      throws RefusedUsageException {
    this.errorPrefix = errorPrefix;
    boolean onlyOperands = false;
    for (Iterator<String> rest = args.iterator(); rest.hasNext(); ) {
      String arg = rest.next();
      if (onlyOperands || arg.length() < 2 || arg.charAt(0) != '-') {
        operands.add(arg);
      } else if (arg.equals("--")) {
        onlyOperands = true;
      } else if (arg.startsWith("--")) {
        parseLong(arg, longFlag);
      } else {
        parseLetters(arg, letters, rest);
      }
    }
  }

  /** Whether an option such as {@code -r} or {@code --long-flag} was given. */
  boolean has(String option) {
    return given.containsKey(option);
  }

  /** The last value given for the option. */
  @Nullable String value(String option) {
    return given.get(option);
  }

  List<String> operands() {
    return operands;
  }

  private void parseLong(String arg, String longFlag) throws RefusedUsageException {
    int equals = arg.indexOf('=');
    String name = equals < 0 ? arg : arg.substring(0, equals);
    if (!longFlag.startsWith(name)) {
      throw error(name, "not recognized");
    }
    if (equals >= 0) {
      throw error(longFlag, "must not have an argument");
    }
    given.put(longFlag, "");
  }

  private void parseLetters(String arg, String letters, Iterator<String> rest)
      throws RefusedUsageException {
    for (int i = 1; i < arg.length(); i++) {
      char letter = arg.charAt(i);
      String option = "-" + letter;
      int index = letter == ':' ? -1 : letters.indexOf(letter);
      if (index < 0) {
        throw error(option, "not recognized");
      }
      if (letters.startsWith(":", index + 1)) {
        if (i + 1 == arg.length() && !rest.hasNext()) {
          throw error(option, "requires argument");
        }
        given.put(option, i + 1 < arg.length() ? arg.substring(i + 1) : rest.next());
        return;
      }
      given.put(option, "");
    }
  }

  private RefusedUsageException error(String option, String fault) {
    return new RefusedUsageException(errorPrefix + "option " + option + " " + fault);
  }
}
