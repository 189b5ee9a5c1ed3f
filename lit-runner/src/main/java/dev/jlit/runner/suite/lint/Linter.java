package dev.jlit.runner.suite.lint;

import dev.jlit.runner.suite.config.TestCase;
import dev.jlit.runner.suite.script.FileCheckCall;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.ScriptException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Applies every rule to test files. Thread-safe. It remembers what a folder's tests say about each
 * other, so take a new one once files have changed on disk.
 */
public final class Linter {
  private final SharedCheckFiles borrowers = new SharedCheckFiles();

  /** The findings in order. A file that cannot be read is one too. */
  public List<LintFinding> lint(TestCase test) {
    try {
      return lint(ParsedTest.read(test));
    } catch (ScriptException e) {
      FileFindings file = new FileFindings(test.source(), new byte[0]);
      file.report(e);
      return file.findings();
    }
  }

  /** The findings in order, the test's own faults among them. */
  public List<LintFinding> lint(ParsedTest test) {
    FileFindings file = new FileFindings(test.paths().source(), test.content());
    test.faults().forEach(file::report);
    KeywordRules.findHiddenRuns(file, test.script().endLine());
    NameRules.apply(file, test);
    PatternRules.apply(file, test);

    Set<String> enabled = new LinkedHashSet<>();
    Set<String> comments = new LinkedHashSet<>(List.of("COM"));
    for (FileCheckCall call : test.ownCalls()) {
      enabled.addAll(call.options().checkPrefixes());
      comments.addAll(call.options().commentPrefixes());
    }
    List<LeadingWord> leads = new ArrayList<>();
    for (int line = 1; line <= file.lineCount(); line++) {
      for (LeadingWord lead : LeadingWord.of(line, file.line(line))) {
        if (!KeywordRules.apply(file, lead, enabled)) {
          leads.add(lead);
        }
      }
    }
    new CheckRules(file, test, enabled, comments).apply(leads, borrowers);
    return file.findings();
  }
}
