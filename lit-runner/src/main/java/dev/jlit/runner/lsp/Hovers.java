package dev.jlit.runner.lsp;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.CheckMatch;
import dev.jlit.filecheck.Failure;
import dev.jlit.filecheck.Outline.CheckLine;
import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.lsp.LastRun.OwnCall;
import dev.jlit.runner.suite.script.ExpandedRun;
import dev.jlit.runner.suite.script.Script;
import dev.jlit.runner.util.IoErrors;
import dev.jlit.runner.util.OneWord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.jspecify.annotations.Nullable;

/** Says what a RUN line expands to, and what a check matched in the last run. */
final class Hovers {
  private static final int MAX_CALLS = 10;

  private final boolean markdown;

  Hovers(boolean markdown) {
    this.markdown = markdown;
  }

  Hover ofRun(DocumentVersion document, Script.Run run) {
    StringJoiner text = new StringJoiner("\n\n");
    for (ExpandedRun expanded : document.parsed().runs()) {
      if (expanded.line() == run.line()) {
        String command = OneWord.reveal(expanded.shell().text()).strip();
        text.add(command.isEmpty() ? "Nothing runs here." : fenced("sh", command));
      }
    }
    if (document.config().basis() != FileConfig.Basis.SUITE) {
      text.add("The suite's own substitutions are not known.");
    }
    return hover(text);
  }

  @Nullable Hover ofCheck(DocumentDiagnostics review, int line) {
    DocumentVersion document = review.document();
    LastRun run = review.run();
    CheckLine check = document.checkAt(line);
    if (run == null || check == null || check.kind() == Check.Kind.NOT) {
      return null;
    }
    List<OwnCall> calls = new ArrayList<>(run.ownCalls());
    calls.removeIf(own -> !own.call().options().checkPrefixes().contains(check.prefix()));
    if (calls.isEmpty()) {
      return null;
    }
    StringJoiner text = new StringJoiner("\n\n");
    for (OwnCall call : calls.subList(0, Math.min(calls.size(), MAX_CALLS))) {
      text.add(fenced("text", run.describe(call, document) + matches(call, line, document)));
    }
    if (calls.size() > MAX_CALLS) {
      text.add((calls.size() - MAX_CALLS) + " more calls of FileCheck are not shown.");
    }
    return hover(run.isStaleFor(document) ? text.add(Recheck.STALE) : text);
  }

  private static String matches(OwnCall call, int line, DocumentVersion document) {
    StringBuilder text = new StringBuilder();
    try {
      for (CheckMatch match : call.call().matchesOf(line + 1, document.parsed().content())) {
        text.append("\n  matched input ").append(match.start().line()).append(": ");
        text.append(Terminal.harmless(match.text()));
        for (Failure.Variable capture : match.captures()) {
          text.append("\n  ").append(capture.name()).append(" = ");
          text.append(Terminal.harmless(String.valueOf(capture.value())));
        }
      }
    } catch (IOException e) {
      return "\n  the output is lost: " + IoErrors.describe(e);
    }
    return text.isEmpty() ? "\n  no match: it fails, or a check before it does" : text.toString();
  }

  /** The fence is longer than any in the text, which so stays text. */
  private String fenced(String language, String text) {
    if (!markdown) {
      return text;
    }
    String fence = "```";
    while (text.contains(fence)) {
      fence += fence;
    }
    return fence + language + "\n" + text + "\n" + fence;
  }

  private Hover hover(StringJoiner text) {
    return new Hover(
        new MarkupContent(markdown ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT, text.toString()));
  }
}
