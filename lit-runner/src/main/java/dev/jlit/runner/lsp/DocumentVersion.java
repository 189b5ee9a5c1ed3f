package dev.jlit.runner.lsp;

import dev.jlit.filecheck.Outline.CheckLine;
import dev.jlit.runner.suite.format.FileChooser;
import dev.jlit.runner.suite.script.Keyword;
import dev.jlit.runner.suite.script.ParsedTest;
import dev.jlit.runner.suite.script.Script;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** One state of an open file, which is parsed when first asked about. Thread-safe. */
final class DocumentVersion {
  private final String uri;
  private final int version;
  private final BufferText text;
  private final FileConfig config;
  private @Nullable ParsedTest parsed;
  private @Nullable List<String> code;

  DocumentVersion(String uri, int version, BufferText text, FileConfig config) {
    this.uri = uri;
    this.version = version;
    this.text = text;
    this.config = config;
  }

  DocumentVersion with(int newVersion, BufferText newText) {
    return new DocumentVersion(uri, newVersion, newText, config);
  }

  DocumentVersion with(FileConfig newConfig) {
    return new DocumentVersion(uri, version, text, newConfig);
  }

  String uri() {
    return uri;
  }

  int version() {
    return version;
  }

  BufferText text() {
    return text;
  }

  FileConfig config() {
    return config;
  }

  /** Editors send every file that is opened, and most are no tests. */
  boolean isTest() {
    return config.basis() != FileConfig.Basis.NO_TEST
        && FileChooser.holdsTest(config.paths().fileName(), text.text());
  }

  /** Its lazy parts are all worked out, so that threads may share it. */
  synchronized ParsedTest parsed() {
    if (parsed == null) {
      parsed = ParsedTest.of(text.bytes(), config.config(), config.paths());
      parsed.checks();
    }
    return parsed;
  }

  List<CheckLine> checks() {
    return parsed().checks().directives();
  }

  /** The directive on a line, which counts from 0. */
  @Nullable CheckLine checkAt(int line) {
    for (CheckLine check : checks()) {
      if (check.name().start().line() == line + 1) {
        return check;
      }
    }
    return null;
  }

  /** The RUN line that covers a line, which counts from 0. */
  Script.@Nullable Run runAt(int line) {
    for (Script.Run run : parsed().script().runs()) {
      if (run.line() <= line + 1 && line < run.lastLine()) {
        return run;
      }
    }
    return null;
  }

  /** The lines, counted from 0, that hold a RUN or a definition, or continue one. */
  List<Integer> stepLines() {
    Set<Integer> lines = new TreeSet<>();
    for (Script.Step step : parsed().script().steps()) {
      if (step instanceof Script.Run run) {
        IntStream.range(run.line() - 1, run.lastLine())
            .filter(line -> text.line(line).contains(Keyword.RUN.spelling()))
            .forEach(lines::add);
      } else if (step instanceof Script.Definition definition) {
        int line = definition.line() - 1;
        do {
          lines.add(line);
        } while (text.line(line++).stripTrailing().endsWith("\\"));
      }
    }
    return List.copyOf(lines);
  }

  /** The RUN lines and definitions, wherever they stand. */
  List<String> steps() {
    return stepLines().stream().map(text::line).toList();
  }

  /** The text without its directives and blank lines, on which a tool's output depends. */
  synchronized List<String> code() {
    if (code == null) {
      Map<Integer, Position> directives = new HashMap<>();
      for (CheckLine check : checks()) {
        Position start = text.position(check.name().start());
        directives.put(start.getLine(), start);
      }
      code = new ArrayList<>();
      for (int line = 0; line < text.lineCount(); line++) {
        Position start = directives.get(line);
        String kept = start == null ? text.line(line) : text.before(start);
        if (start == null ? !kept.isBlank() : !isCommentMark(kept)) {
          code.add(kept);
        }
      }
    }
    return code;
  }

  /** An edit that the editor refuses if the buffer has changed meanwhile. */
  WorkspaceEdit edit(List<TextEdit> edits) {
    VersionedTextDocumentIdentifier file = new VersionedTextDocumentIdentifier(uri, version);
    return new WorkspaceEdit(List.of(Either.forLeft(new TextDocumentEdit(file, edits))));
  }

  private static boolean isCommentMark(String text) {
    return text.chars().allMatch(c -> " \t/;#!*%@-<'".indexOf(c) >= 0);
  }
}
