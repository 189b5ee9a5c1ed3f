package dev.jlit.runner.lsp;

import dev.jlit.filecheck.Outline.CheckLine;
import dev.jlit.filecheck.Outline.VariableMention;
import dev.jlit.runner.lsp.ScriptMentions.Spelt;
import dev.jlit.runner.script.FileCheckCall;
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
record NamedThing(
    boolean isPrefix, String name, Range here, List<Range> definitions, List<Range> mentions) {

  static @Nullable NamedThing at(Edition edition, Position position) {
    CheckLine check = edition.checkAt(position.getLine());
    if (check != null) {
      Range prefix = prefixRange(edition, check);
      if (BufferText.touches(edition.text().range(check.name()), position)) {
        return prefix(edition, new Spelt(check.prefix(), prefix));
      }
      for (VariableMention variable : check.variables()) {
        Range range = edition.text().range(variable.span());
        if (BufferText.touches(range, position) && !variable.name().startsWith("@")) {
          return VariableLinks.follow(edition, new Spelt(variable.name(), range));
        }
      }
    }
    for (Spelt prefix : ScriptMentions.prefixes(edition)) {
      if (BufferText.touches(prefix.range(), position)
          && !callsWith(edition, prefix.name()).isEmpty()) {
        return prefix(edition, prefix);
      }
    }
    for (Spelt given : ScriptMentions.definitions(edition)) {
      if (BufferText.touches(given.range(), position)) {
        return VariableLinks.follow(edition, given);
      }
    }
    return null;
  }

  private static NamedThing prefix(Edition edition, Spelt here) {
    List<Range> definitions = new ArrayList<>();
    for (Spelt prefix : ScriptMentions.prefixes(edition)) {
      if (prefix.name().equals(here.name())) {
        definitions.add(prefix.range());
      }
    }
    List<Range> mentions = new ArrayList<>(definitions);
    for (CheckLine check : edition.checks()) {
      if (check.prefix().equals(here.name())) {
        mentions.add(prefixRange(edition, check));
      }
    }
    mentions.sort(BufferText::compareStarts);
    if (definitions.isEmpty()) {
      // It is FileCheck's default, or a substitution holds it.
      callsWith(edition, here.name()).stream()
          .map(call -> edition.text().wholeLine(call.run().line() - 1))
          .distinct()
          .forEach(definitions::add);
    }
    return new NamedThing(true, here.name(), here.range(), definitions, mentions);
  }

  private static List<FileCheckCall> callsWith(Edition edition, String prefix) {
    return edition.parsed().ownCalls().stream()
        .filter(call -> call.options().checkPrefixes().contains(prefix))
        .toList();
  }

  private static Range prefixRange(Edition edition, CheckLine check) {
    Position start = edition.text().position(check.name().start());
    int from = start.getCharacter();
    return BufferText.range(start.getLine(), from, from + check.prefix().length());
  }
}
