package dev.jlit.runner.suite.lint;

import dev.jlit.filecheck.Span;
import dev.jlit.runner.os.gpu.Device;
import dev.jlit.runner.shell.syntax.Syntax;
import dev.jlit.runner.suite.config.Config;
import dev.jlit.runner.suite.script.Condition;
import dev.jlit.runner.suite.script.ExpandedRun;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.ScriptException;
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

  static void apply(FileFindings file, ParsedTest test) {
    Config config = test.config();
    try {
      findUnknownFeatures(file, test.conditions(), config);
      // Configs define substitutions along with the features that tests require.
      if (config.refusal() == null
          && test.faults().isEmpty()
          && test.whyConditionsExclude() == null) {
        test.runs().forEach(run -> findUnknownSubstitutions(file, run));
      }
    } catch (ScriptException e) {
      file.report(e);
    }
  }

  private static void findUnknownFeatures(
      FileFindings file, List<Condition> conditions, Config config) throws ScriptException {
    if (conditions.isEmpty()) {
      return;
    }
    Set<String> known = new HashSet<>(COMMON_FEATURES);
    known.addAll(List.of("nvidia-gpu", "amd-gpu"));
    known.addAll(config.features());
    known.addAll(config.declaredFeatures());
    for (Condition condition : conditions) {
      for (String name : condition.names()) {
        boolean settled =
            known.contains(name)
                || Device.mayGive(name)
                || name.length() < 5
                || name.contains("{{");
        String meant = settled ? null : NearMiss.closest(name, known);
        if (meant != null && isSlip(name, meant) && !isOtherWord(name, meant, config)) {
          // Only a lit.toml lists the features that are absent on this machine.
          boolean certain =
              config.origin() == Config.Origin.TOML && config.declaredFeatures().contains(meant);
          String message =
              "no config defines the feature " + name + "; did you mean " + meant + "?";
          Span span = file.find(condition.line(), condition.line(), name);
          boolean placed = span.end().column() - span.start().column() == name.length();
          file.report(span, certain, Rule.UNKNOWN_FEATURE, message, placed ? meant : null);
        }
      }
    }
  }

  /** A Python config's absent features are unknown, and a short one may be a word: flang, clang. */
  private static boolean isOtherWord(String name, String meant, Config config) {
    return config.origin() != Config.Origin.TOML
        && name.length() == meant.length()
        && Character.toLowerCase(name.charAt(0)) != Character.toLowerCase(meant.charAt(0));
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

  private static void findUnknownSubstitutions(FileFindings file, ExpandedRun run) {
    if (run.escaped().indexOf('%') < 0) {
      return;
    }
    for (Syntax.Command command : run.shell().commands()) {
      for (Syntax.Word word : command.words()) {
        Matcher match = PLACEHOLDER.matcher(word.text());
        // Quotes, and a name amid other text, are how formats and IR values are written.
        boolean found = match.lookingAt() || (word.text().contains("%{") && match.find());
        String name = found && !word.text().contains("%{readfile:") ? match.group() : null;
        if (name != null && run.escaped().contains(name) && !isQuoted(run.escaped(), name)) {
          String message = "nothing defines " + name + "; write %" + name + " if it is text";
          boolean isCommand = command.name().startsWith(name);
          file.report(
              file.find(run.written(), name), isCommand, Rule.UNKNOWN_SUBSTITUTION, message, null);
        }
      }
    }
  }

  private static boolean isQuoted(String command, String name) {
    String before = command.substring(0, Math.max(command.indexOf(name), 0));
    return before.replaceAll("'[^']*'|\"[^\"]*\"", "").matches(".*['\"].*");
  }
}
