package dev.jlit.runner.lint;

import dev.jlit.runner.config.Config;
import dev.jlit.runner.script.Condition;
import dev.jlit.runner.script.Script;
import dev.jlit.runner.script.ScriptException;
import dev.jlit.runner.shell.Shell;
import dev.jlit.runner.util.NearMiss;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds names of features and substitutions that nothing defines. */
final class NameRules {
  /** Features of LLVM's suites, which a config adds only where they hold. */
  private static final Set<String> COMMON_FEATURES =
      Set.of(
          ("asserts shell native system-linux system-darwin system-windows system-aix system-zos"
                  + " system-freebsd system-netbsd system-openbsd system-solaris system-cygwin")
              .split(" ", -1));

  private static final Pattern PLACEHOLDER =
      Pattern.compile("%(\\{[-:\\w]+\\}|[a-zA-Z][-\\w]{2,})");

  private NameRules() {}

  static void findUnknownFeatures(LintedFile file, List<Condition> conditions, Config config)
      throws ScriptException {
    if (conditions.isEmpty()) {
      return;
    }
    Set<String> known = new HashSet<>(COMMON_FEATURES);
    known.addAll(config.features());
    known.addAll(config.declaredFeatures());
    for (Condition condition : conditions) {
      for (String name : condition.names()) {
        boolean settled = known.contains(name) || name.length() < 5 || name.contains("{{");
        String meant = settled ? null : NearMiss.closest(name, known);
        if (meant != null && isSlip(name, meant)) {
          // Only a lit.toml lists the features that are absent on this machine.
          boolean certain =
              config.origin() == Config.Origin.TOML && config.declaredFeatures().contains(meant);
          String message =
              "no config defines the feature " + name + "; did you mean " + meant + "?";
          file.reportWord(
              condition.line(), condition.line(), name, certain, Rule.UNKNOWN_FEATURE, message);
        }
      }
    }
  }

  /** clang-19 is no slip for clang-22, nor arm-registered-target for arc-registered-target. */
  static boolean isSlip(String name, String meant) {
    String family = "[\\d.+]+|^\\w+(?=-registered-target$)";
    String letters = name.replaceAll(family, "");
    String meantLetters = meant.replaceAll(family, "");
    boolean versionOfIt = letters.equals(meantLetters + "-") || meantLetters.equals(letters + "-");
    return name.equalsIgnoreCase(meant)
        || (NearMiss.distance(letters, meantLetters) == 1 && !versionOfIt);
  }

  /** The lines have been substituted, with {@code %%} still escaped. */
  static void findUnknownSubstitutions(LintedFile file, List<Script.Run> runs) {
    for (Script.Run run : runs) {
      if (run.command().indexOf('%') < 0) {
        continue;
      }
      for (List<String> words : Shell.commands(run.command())) {
        for (int i = 0; i < words.size(); i++) {
          Matcher name = PLACEHOLDER.matcher(words.get(i));
          // Quotes, and a name amid other text, are how formats and IR values are written.
          boolean found = name.lookingAt() || (words.get(i).contains("%{") && name.find());
          if (found
              && !isQuoted(run.command(), name.group())
              && !words.get(i).contains("%{readfile:")) {
            String message =
                "nothing defines " + name.group() + "; write %" + name.group() + " if it is text";
            file.reportWord(
                run.line(),
                run.lastLine(),
                name.group(),
                i == 0,
                Rule.UNKNOWN_SUBSTITUTION,
                message);
          }
        }
      }
    }
  }

  private static boolean isQuoted(String command, String name) {
    String before = command.substring(0, Math.max(command.indexOf(name), 0));
    return before.replaceAll("'[^']*'|\"[^\"]*\"", "").matches(".*['\"].*");
  }
}
