package dev.jlit.runner.lint;

import dev.jlit.runner.config.Config;
import dev.jlit.runner.config.TestCase;
import dev.jlit.runner.config.TestPaths;
import dev.jlit.runner.script.Condition;
import dev.jlit.runner.script.DirectiveScanner;
import dev.jlit.runner.script.Keyword;
import dev.jlit.runner.script.Script;
import dev.jlit.runner.script.ScriptException;
import java.util.ArrayList;
import java.util.List;

/** Applies every rule to test files. Thread-safe; one serves one run. */
public final class Linter {
  private final Borrowers borrowers = new Borrowers();

  /** The findings in order. A file that cannot be read is one too. */
  public List<Finding> lint(TestCase test) {
    TestPaths paths = TestPaths.of(test, "");
    byte[] content = {};
    ScriptException fault;
    try {
      content = Script.load(paths.source());
      return lint(content, test.config(), paths);
    } catch (ScriptException e) {
      fault = e;
    }
    LintedFile file = new LintedFile(paths.source(), content);
    file.report(
        Math.max(fault.line(), 1),
        0,
        true,
        Rule.MALFORMED_SCRIPT,
        String.valueOf(fault.getMessage()));
    // A misspelt keyword is the usual reason for a missing or unterminated RUN line.
    withoutMisspeltKeywords(file, new Prefixes(paths));
    return file.findings();
  }

  /** Throws if the script is malformed, which running it would report as well. */
  public List<Finding> lint(byte[] content, Config config, TestPaths paths) throws ScriptException {
    List<DirectiveScanner.Directive> directives = DirectiveScanner.scan(content);
    Script script = Script.of(directives);
    LintedFile file = new LintedFile(paths.source(), content);
    Branches branches = new Branches(script, config, paths);
    Prefixes prefixes = enabledPrefixes(script, branches, config, paths);

    DirectiveScanner.Directive last = directives.get(directives.size() - 1);
    if (last.keyword() == Keyword.END) {
      KeywordRules.findHiddenRuns(file, last.line());
    }
    List<Lead> leads = withoutMisspeltKeywords(file, prefixes);
    CheckRules.apply(file, leads, prefixes, () -> borrowers.addTo(prefixes, paths));
    ImplicitNotRule.apply(file, branches.here());
    List<Condition> conditions = new ArrayList<>(script.conditions());
    conditions.addAll(branches.conditions());
    NameRules.findUnknownFeatures(file, conditions, config);
    // Configs define substitutions along with the features that tests require.
    if (config.unsupported() == null
        && script.whyUnsupported(config.features(), config.limitToFeatures()) == null) {
      NameRules.findUnknownSubstitutions(file, branches.here());
    }
    return file.findings();
  }

  private static Prefixes enabledPrefixes(
      Script script, Branches branches, Config config, TestPaths paths) throws ScriptException {
    Prefixes prefixes = new Prefixes(paths);
    for (String command : branches.everywhere()) {
      prefixes.addLine(command);
    }
    if (!branches.areAllTried()
        || config.environment().getOrDefault("FILECHECK_OPTS", "").contains("check-prefix")) {
      prefixes.doubt();
    }
    // A prefix that the config supplies may differ with the params or the machine.
    for (String prefix : prefixes.enabled()) {
      if (!prefix.equals("CHECK") && !isWrittenIn(script, prefix)) {
        prefixes.doubt();
      }
    }
    return prefixes;
  }

  private static boolean isWrittenIn(Script script, String prefix) {
    for (Script.Step step : script.steps()) {
      if ((step instanceof Script.Run run && run.command().contains(prefix))
          || (step instanceof Script.Definition definition
              && definition.value().contains(prefix))) {
        return true;
      }
    }
    return false;
  }

  private static List<Lead> withoutMisspeltKeywords(LintedFile file, Prefixes prefixes) {
    List<Lead> leads = new ArrayList<>();
    for (int line = 1; line <= file.lineCount(); line++) {
      for (Lead lead : Lead.of(line, file.line(line))) {
        if (!KeywordRules.apply(file, lead, prefixes.enabled())) {
          leads.add(lead);
        }
      }
    }
    return leads;
  }
}
