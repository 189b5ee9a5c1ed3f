package dev.jlit.runner.lsp;

import dev.jlit.filecheck.Outline.CheckLine;
import dev.jlit.filecheck.Outline.VariableMention;
import dev.jlit.runner.lsp.ScriptMentions.Spelt;
import dev.jlit.runner.suite.script.FileCheckCall;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * The prefix or the variable under the cursor.
 *
 * @param here the mention under the cursor
 * @param definitions for a prefix, where RUN lines enable it
 * @param mentions in order, the definitions among them
 */
record SymbolAtCursor(
    boolean isPrefix, String name, Range here, List<Range> definitions, List<Range> mentions) {

  static @Nullable SymbolAtCursor at(DocumentVersion document, Position position) {
    CheckLine check = document.checkAt(position.getLine());
    if (check != null) {
      Range prefix = prefixRange(document, check);
      if (BufferText.touches(document.text().range(check.name()), position)) {
        return prefix(document, new Spelt(check.prefix(), prefix));
      }
      for (VariableMention variable : check.variables()) {
        Range range = document.text().range(variable.span());
        if (BufferText.touches(range, position) && !variable.name().startsWith("@")) {
          return VariableLinks.follow(document, new Spelt(variable.name(), range));
        }
      }
    }
    for (Spelt prefix : ScriptMentions.prefixes(document)) {
      if (BufferText.touches(prefix.range(), position)
          && !callsWith(document, prefix.name()).isEmpty()) {
        return prefix(document, prefix);
      }
    }
    for (Spelt given : ScriptMentions.definitions(document)) {
      if (BufferText.touches(given.range(), position)) {
        return VariableLinks.follow(document, given);
      }
    }
    return null;
  }

  private static SymbolAtCursor prefix(DocumentVersion document, Spelt here) {
    List<Range> definitions = new ArrayList<>();
    for (Spelt prefix : ScriptMentions.prefixes(document)) {
      if (prefix.name().equals(here.name())) {
        definitions.add(prefix.range());
      }
    }
    List<Range> mentions = new ArrayList<>(definitions);
    for (CheckLine check : document.checks()) {
      if (check.prefix().equals(here.name())) {
        mentions.add(prefixRange(document, check));
      }
    }
    mentions.sort(BufferText::compareStarts);
    if (definitions.isEmpty()) {
      // It is FileCheck's default, or a substitution holds it.
      callsWith(document, here.name()).stream()
          .map(call -> document.text().wholeLine(call.run().line() - 1))
          .distinct()
          .forEach(definitions::add);
    }
    return new SymbolAtCursor(true, here.name(), here.range(), definitions, mentions);
  }

  private static List<FileCheckCall> callsWith(DocumentVersion document, String prefix) {
    return document.parsed().ownCalls().stream()
        .filter(call -> call.options().checkPrefixes().contains(prefix))
        .toList();
  }

  private static Range prefixRange(DocumentVersion document, CheckLine check) {
    Position start = document.text().position(check.name().start());
    int from = start.getCharacter();
    return BufferText.range(start.getLine(), from, from + check.prefix().length());
  }
}
