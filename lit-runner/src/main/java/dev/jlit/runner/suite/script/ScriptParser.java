package dev.jlit.runner.suite.script;

import dev.jlit.runner.suite.script.DirectiveScanner.Directive;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Joins continued directives and checks their form. */
final class ScriptParser {
  /** Few tests need these, so they are compiled on first use. */
  private static final class Patterns {
    static final Pattern LINE_NUMBER = Pattern.compile("%\\(line(?: *([+-]) *(\\d{1,18}))?\\)");
    static final Pattern NAME = Pattern.compile("%\\{[_a-zA-Z][-_:0-9a-zA-Z]*\\}");
  }

  private final List<Script.Step> steps = new ArrayList<>();
  private final List<Condition> requirements = new ArrayList<>();
  private final List<Condition> exclusions = new ArrayList<>();
  private final List<Condition> expectedFailures = new ArrayList<>();
  private @Nullable Integer retries;

  /** The RUN, DEFINE or REDEFINE that ended in a backslash, with its text so far. */
  private @Nullable Directive unfinished;

  private final StringBuilder joined = new StringBuilder();

  private final List<ScriptException> faults;
  private int endLine;

  ScriptParser(List<ScriptException> faults) {
    this.faults = faults;
  }

  Script parse(List<Directive> directives) {
    for (Directive directive : directives) {
      try {
        add(directive);
      } catch (ScriptException e) {
        faults.add(e);
      }
    }
    dropUnfinishedStep();
    dropUnfinished(requirements, Keyword.REQUIRES);
    dropUnfinished(exclusions, Keyword.UNSUPPORTED);
    dropUnfinished(expectedFailures, Keyword.XFAIL);
    return new Script(steps, requirements, exclusions, expectedFailures, retries, endLine);
  }

  private void add(Directive directive) throws ScriptException {
    switch (directive.keyword()) {
      case RUN, DEFINE, REDEFINE -> addStep(directive);
      case REQUIRES -> addConditions(requirements, directive);
      case UNSUPPORTED -> addConditions(exclusions, directive);
      case XFAIL -> addConditions(expectedFailures, directive);
      case ALLOW_RETRIES -> setRetries(directive);
      case END -> endLine = directive.line();
    }
  }

  private void dropUnfinishedStep() {
    if (unfinished != null) {
      faults.add(unterminated(unfinished.keyword(), unfinished.line()));
      unfinished = null;
      joined.setLength(0);
    }
  }

  private void addStep(Directive directive) throws ScriptException {
    if (unfinished != null && unfinished.keyword() != directive.keyword()) {
      dropUnfinishedStep();
    }
    Directive first = unfinished == null ? directive : unfinished;
    String text = withLineNumbers(directive);
    if (directive.keyword() != Keyword.RUN && unfinished != null) {
      if (text.isBlank()) {
        faults.add(new ScriptException(directive.line(), "the definition's continuation is empty"));
      }
      text = joined.toString().stripTrailing() + " " + text.stripLeading();
      joined.setLength(0);
    }
    if (text.endsWith("\\")) {
      joined.append(text, 0, text.length() - 1);
      unfinished = first;
      return;
    }
    String whole = joined.append(text).toString();
    joined.setLength(0);
    unfinished = null;
    steps.add(
        first.keyword() == Keyword.RUN
            ? new Script.Run(first.line(), directive.line(), whole)
            : definition(first, whole));
  }

  private static Script.Definition definition(Directive first, String text) throws ScriptException {
    int equals = text.indexOf('=');
    if (equals < 0) {
      throw new ScriptException(
          first.line(), first.keyword().spelling() + " needs the form '%{name} = value'");
    }
    String name = text.substring(0, equals).strip();
    if (!Patterns.NAME.matcher(name).matches()) {
      throw new ScriptException(
          first.line(),
          "'"
              + name
              + "' is not a name like %{flags}: in the braces, a letter or '_' and then"
              + " letters, digits, '-', '_' or ':'");
    }
    boolean redefines = first.keyword() == Keyword.REDEFINE;
    return new Script.Definition(first.line(), redefines, name, text.substring(equals + 1).strip());
  }

  private static String withLineNumbers(Directive directive) {
    if (!directive.text().contains("%(line")) {
      return directive.text();
    }
    Matcher matcher = Patterns.LINE_NUMBER.matcher(directive.text());
    return matcher.replaceAll(
        use -> {
          long offset = use.group(1) == null ? 0 : Long.parseLong(use.group(1) + use.group(2));
          return Long.toString(directive.line() + offset);
        });
  }

  private static void addConditions(List<Condition> conditions, Directive directive)
      throws ScriptException {
    for (String piece : directive.text().split(",", -1)) {
      String text = piece.strip();
      if (text.isEmpty()) {
        continue;
      }
      int line = directive.line();
      if (isContinued(conditions)) {
        Condition start = conditions.remove(conditions.size() - 1);
        text = start.text().substring(0, start.text().length() - 1) + text;
        line = start.line();
      }
      if (text.equals("*") && directive.keyword() == Keyword.XFAIL) {
        text = "true";
      }
      Condition condition = new Condition(text, line);
      // lit lets a misplaced '*' go until it is evaluated, which an unmet REQUIRES forestalls.
      if (!text.endsWith("\\") && !text.equals("*")) {
        condition.holds(Set.of());
      }
      conditions.add(condition);
    }
  }

  private static boolean isContinued(List<Condition> conditions) {
    return !conditions.isEmpty() && conditions.get(conditions.size() - 1).text().endsWith("\\");
  }

  private void dropUnfinished(List<Condition> conditions, Keyword keyword) {
    if (isContinued(conditions)) {
      faults.add(unterminated(keyword, conditions.remove(conditions.size() - 1).line()));
    }
  }

  private void setRetries(Directive directive) throws ScriptException {
    if (retries != null) {
      throw new ScriptException(directive.line(), "a test may have only one ALLOW_RETRIES: line");
    }
    String count = directive.text().strip();
    if (!count.matches("\\+?\\d{1,9}")) {
      throw new ScriptException(
          directive.line(), "ALLOW_RETRIES: needs a whole number, not '" + count + "'");
    }
    retries = Integer.valueOf(count);
  }

  private static ScriptException unterminated(Keyword keyword, int line) {
    String spelling = keyword.spelling();
    return new ScriptException(
        line,
        "unterminated '" + spelling + "' line: it ends in '\\', but no " + spelling + " follows");
  }
}
