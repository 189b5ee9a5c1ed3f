package dev.jlit.filecheck.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.text.EditDistance;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts arguments into options and operands by LLVM's grammar: one dash or two, a value after an
 * equal sign or as the next argument, and one-letter options run together.
 */
final class Arguments {
  /** One use of an option; the value is empty if none was given. */
  record Setting(Flag flag, String value) {}

  private final List<String> words;
  private final List<Setting> settings = new ArrayList<>();
  private final List<String> operands = new ArrayList<>();
  private final List<String> errors = new ArrayList<>();
  private int next;
  private boolean sawUnknown;

  Arguments(List<String> words) {
    this.words = words;
    boolean onlyOperands = false;
    while (next < words.size()) {
      String word = words.get(next++);
      if (onlyOperands || word.length() < 2 || word.charAt(0) != '-') {
        operands.add(word);
      } else if (word.equals("--")) {
        onlyOperands = true;
      } else {
        readOption(word);
      }
    }
  }

  List<Setting> settings() {
    return settings;
  }

  List<String> operands() {
    return operands;
  }

  /** Lines to print, each to follow the program's name. */
  List<String> errors() {
    return errors;
  }

  /** Whether an option is not one of ours, though another FileCheck may know it. */
  boolean sawUnknown() {
    return sawUnknown;
  }

  /** Adds an error about an option's value. */
  void reject(Flag flag, String reason) {
    errors.add("for the " + dashed(flag.word()) + " option: " + reason);
  }

  private void readOption(String word) {
    String body = word.substring(word.charAt(1) == '-' ? 2 : 1);
    int equal = body.indexOf('=');
    String name = equal < 0 ? body : body.substring(0, equal);
    Flag flag = Flag.named(name);
    if (flag != null && flag.value() != Flag.Value.JOINED) {
      set(flag, equal < 0 ? null : body.substring(equal + 1));
    } else if (!readLetters(body)) {
      sawUnknown = true;
      errors.add("Unknown command line argument '" + word + "'.  Try: 'FileCheck --help'");
      String suggestion = nearest(name, equal >= 0) + body.substring(name.length());
      errors.add("Did you mean '" + dashed(suggestion) + "'?");
    }
  }

  /** Reads one-letter options that are run together, the last of which may have a value. */
  private boolean readLetters(String body) {
    for (int at = 0; at < body.length(); at++) {
      Flag flag = Flag.named(body.substring(at, at + 1));
      String rest = body.substring(at + 1);
      if (flag == null) {
        return false;
      }
      if (rest.isEmpty() || flag.value() == Flag.Value.JOINED) {
        set(flag, rest.isEmpty() ? null : rest);
        return true;
      }
      if (rest.charAt(0) == '=') {
        set(flag, rest.substring(1));
        return true;
      }
      set(flag, null);
    }
    return false;
  }

  private void set(Flag flag, @Nullable String given) {
    Flag.Value sort = flag.value();
    if (given != null && sort == Flag.Value.NONE) {
      reject(flag, "does not allow a value! '" + given + "' specified.");
    } else if (given != null || sort == Flag.Value.NONE || sort == Flag.Value.BOOLEAN) {
      settings.add(new Setting(flag, given == null ? "" : given));
    } else if (sort == Flag.Value.REQUIRED && next < words.size()) {
      settings.add(new Setting(flag, words.get(next++)));
    } else {
      reject(flag, "requires a value!");
    }
  }

  private static String nearest(String name, boolean hasValue) {
    EditDistance distance = new EditDistance(name.getBytes(UTF_8));
    String best = "";
    int lowest = Short.MAX_VALUE;
    for (Flag flag : Flag.values()) {
      byte[] word = flag.word().getBytes(UTF_8);
      int edits = distance.to(word, 0, word.length, lowest);
      // Suggestions are LLVM's, which has no --explain.
      if (edits < lowest
          && flag != Flag.EXPLAIN
          && !(hasValue && flag.value() == Flag.Value.NONE)) {
        lowest = edits;
        best = flag.word();
      }
    }
    return best;
  }

  private static String dashed(String option) {
    return (option.length() == 1 ? "-" : "--") + option;
  }
}
