package dev.jlit.runner.suite.script;

import dev.jlit.runner.suite.config.Substitution;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps of {@link ParsedTest} one by one, for formats that put them together themselves. */
public final class ScriptSteps {
  /** A line that holds a keyword, with the text after it. */
  public record KeywordLine(String keyword, int line, String text) {}

  /** A script, and the lines of the keywords that the caller added. */
  public record ScriptAndKeywords(Script script, List<KeywordLine> others) {}

  /** What {@code %s}, {@code %T} and {@code %t} stand for. */
  public record ScriptPaths(Path source, Path outputFolder, Path temporary) {
    BuiltinSubstitutions substitutions() {
      return new BuiltinSubstitutions(source, outputFolder, temporary);
    }
  }

  private ScriptSteps() {}

  /** The lines that hold one of these keywords, to the end of the file. */
  public static List<KeywordLine> scan(Path file, List<String> keywords) throws ScriptException {
    List<ScriptException> faults = new ArrayList<>();
    return unlessFaulty(DirectiveScanner.find(Script.load(file), keywords, faults), faults);
  }

  /** Reads a script. A line belongs to the first keyword on it, be that lit's or the caller's. */
  public static ScriptAndKeywords read(Path file, List<String> keywords, boolean needsRun)
      throws ScriptException {
    List<ScriptException> faults = new ArrayList<>();
    List<KeywordLine> others = new ArrayList<>();
    Script script =
        new ScriptParser(faults)
            .parse(DirectiveScanner.scan(Script.load(file), keywords, others, faults));
    if (needsRun && script.runs().isEmpty()) {
      faults.add(Script.lacksRuns());
    }
    return unlessFaulty(new ScriptAndKeywords(script, others), faults);
  }

  /** Reads lines as if each had this keyword. */
  public static Script readAs(Keyword keyword, List<KeywordLine> lines) throws ScriptException {
    List<ScriptException> faults = new ArrayList<>();
    List<DirectiveScanner.Directive> directives = new ArrayList<>();
    for (KeywordLine line : lines) {
      directives.add(
          new DirectiveScanner.Directive(keyword, line.line(), line.text().stripTrailing()));
    }
    return unlessFaulty(new ScriptParser(faults).parse(directives), faults);
  }

  /** The values of {@code %s}, {@code %t} and their kin. */
  public static Map<String, String> builtins(Path source, Path outputFolder, Path temporary) {
    return new BuiltinSubstitutions(source, outputFolder, temporary).values();
  }

  /** Substitutes the steps' commands with these, and with the built-in ones if given paths. */
  public static List<ExpandedRun> expand(
      List<Script.Step> steps,
      List<Substitution> substitutions,
      @Nullable ScriptPaths paths,
      Set<String> features,
      @Nullable Integer passLimit)
      throws ScriptException {
    BuiltinSubstitutions builtins = paths == null ? null : paths.substitutions();
    Expansion expansion = Expander.expand(steps, substitutions, builtins, features, passLimit);
    ScriptException obstacle = expansion.obstacle();
    if (obstacle != null) {
      throw obstacle;
    }
    return expansion.runs();
  }

  private static <T> T unlessFaulty(T value, List<ScriptException> faults) throws ScriptException {
    if (!faults.isEmpty()) {
      throw faults.get(0);
    }
    return value;
  }
}
