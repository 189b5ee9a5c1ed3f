package dev.jlit.runner.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.filecheck.Result;
import dev.jlit.runner.rewrite.repair.BufferRepair;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.lint.LintFinding;
import dev.jlit.runner.suite.lint.Linter;
import dev.jlit.runner.suite.lint.Rule;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.jspecify.annotations.Nullable;

/** All that is wrong with one edition of a test, and the fixes for it. Not thread-safe. */
final class DocumentDiagnostics {
  private static final String ACCEPT = "Accept the last output";

  /** Without the suite's config, every name that it defines would be reported. */
  private static final Set<Rule> NEED_CONFIG =
      Set.of(Rule.UNKNOWN_SUBSTITUTION, Rule.UNKNOWN_FEATURE);

  /** One of the suite's substitutions may call FileCheck, or enable a prefix. */
  private static final Set<Rule> UNSURE_WITHOUT_CONFIG =
      Set.of(Rule.NO_FILECHECK, Rule.UNUSED_PREFIX);

  private final DocumentVersion document;
  private final @Nullable LastRun run;
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final IdentityHashMap<Diagnostic, String> fixes = new IdentityHashMap<>();
  private @Nullable CodeAction acceptance;

  DocumentDiagnostics(DocumentVersion document, @Nullable LastRun run, Linter linter) {
    this.document = document;
    this.run = run;
    BufferText text = document.text();
    document
        .config()
        .fault()
        .ifPresent(fault -> diagnostics.add(diagnostic(text.wholeLine(0), false, "config", fault)));
    linter.lint(document.parsed()).forEach(this::add);
    for (Result.Problem problem : document.parsed().checks().problems()) {
      Range range =
          problem.position() == null
              ? text.wholeLine(0)
              : text.restOfLine(text.position(problem.position()));
      diagnostics.add(diagnostic(range, true, "malformed-check", problem.message()));
    }
    if (run != null) {
      diagnostics.addAll(Recheck.of(document, run));
    }
  }

  static Diagnostic diagnostic(Range range, boolean isError, String code, String message) {
    DiagnosticSeverity severity = isError ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
    return new Diagnostic(range, message, severity, "jlit", code);
  }

  DocumentVersion document() {
    return document;
  }

  @Nullable LastRun run() {
    return run;
  }

  List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** The quick fixes for the lines of a range. */
  List<CodeAction> fixesAt(Range range) {
    List<CodeAction> actions = new ArrayList<>();
    List<Diagnostic> mismatches = new ArrayList<>();
    for (Diagnostic diagnostic : diagnostics) {
      int line = diagnostic.getRange().getStart().getLine();
      if (line < range.getStart().getLine() || line > range.getEnd().getLine()) {
        continue;
      }
      String fix = fixes.get(diagnostic);
      if (fix != null) {
        CodeAction action = quickFix("Change to '" + fix + "'");
        action.setEdit(document.edit(List.of(new TextEdit(diagnostic.getRange(), fix))));
        action.setDiagnostics(List.of(diagnostic));
        actions.add(action);
      } else if (Recheck.isMismatch(diagnostic)) {
        mismatches.add(diagnostic);
      }
    }
    if (run != null && !mismatches.isEmpty()) {
      acceptance = acceptance == null ? accept(run) : acceptance;
      actions.add(acceptance);
    }
    return actions;
  }

  private void add(LintFinding finding) {
    boolean blank = document.config().basis() != FileConfig.Basis.SUITE;
    if (!blank || !NEED_CONFIG.contains(finding.rule())) {
      boolean isError =
          finding.isError() && !(blank && UNSURE_WITHOUT_CONFIG.contains(finding.rule()));
      Range range = document.text().range(finding.span());
      Diagnostic diagnostic = diagnostic(range, isError, finding.rule().id(), finding.message());
      diagnostics.add(diagnostic);
      if (finding.fix() != null) {
        fixes.put(diagnostic, finding.fix());
      }
    }
  }

  private CodeAction accept(LastRun last) {
    if (last.isStaleFor(document)) {
      return refused(Recheck.STALE);
    } else if (last.lastLine() > 0) {
      return refused("later RUN lines may share the checks; run the whole test");
    }
    try {
      byte[] repaired = BufferRepair.repair(last.recordings(), document.parsed().content());
      TextEdit edit = document.text().editTo(new BufferText(new String(repaired, UTF_8)));
      CodeAction action = quickFix(ACCEPT);
      action.setEdit(document.edit(List.of(edit)));
      return action;
    } catch (RefusedUpdateException e) {
      return refused(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      return refused(IoErrors.describe(e));
    }
  }

  /** Most editors hide a disabled action with its reason, so this one tells the reason. */
  private static CodeAction refused(String reason) {
    CodeAction action = quickFix("Why can the last output not be accepted?");
    action.setCommand(new Command("Explain", EditorCommands.EXPLAIN, List.of(reason)));
    return action;
  }

  private static CodeAction quickFix(String title) {
    CodeAction action = new CodeAction(title);
    action.setKind(CodeActionKind.QuickFix);
    return action;
  }
}
