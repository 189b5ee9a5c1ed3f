package dev.jlit.runner.lsp;

import dev.jlit.filecheck.Check;
import dev.jlit.filecheck.Outline.CheckLine;
import dev.jlit.filecheck.Outline.VariableMention;
import dev.jlit.runner.lsp.ScriptMentions.Spelt;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * Links the uses of a name to the definitions that give them their values. Generated tests define a
 * name anew in each function and under each prefix, so a variable is only what the links connect.
 */
final class VariableLinks {
  /** The check is null for a {@code -D} option. */
  private record Mention(Range range, boolean defines, @Nullable CheckLine check) {}

  private final DocumentVersion document;
  private final List<Mention> mentions = new ArrayList<>();
  private final Map<Integer, Set<Integer>> links = new HashMap<>();

  private VariableLinks(DocumentVersion document, String name) {
    this.document = document;
    for (Spelt given : ScriptMentions.definitions(document)) {
      if (given.name().equals(name)) {
        mentions.add(new Mention(given.range(), true, null));
      }
    }
    for (CheckLine check : document.checks()) {
      for (VariableMention variable : check.variables()) {
        if (variable.name().equals(name)) {
          Range range = document.text().range(variable.span());
          mentions.add(new Mention(range, variable.defines(), check));
        }
      }
    }
    document.parsed().ownCalls().stream()
        .map(call -> Set.copyOf(call.options().checkPrefixes()))
        .distinct()
        .forEach(this::linkUnder);
  }

  static SymbolAtCursor follow(DocumentVersion document, Spelt here) {
    VariableLinks all = new VariableLinks(document, here.name());
    int start = all.mentions.stream().map(Mention::range).toList().indexOf(here.range());
    Collection<Integer> definitions =
        all.mentions.get(start).defines() ? List.of(start) : all.linksOf(start);
    return new SymbolAtCursor(
        false, here.name(), here.range(), all.ranges(definitions), all.ranges(all.reach(start)));
  }

  /** Follows one call of FileCheck through the file. */
  private void linkUnder(Set<String> prefixes) {
    List<Integer> current = new ArrayList<>();
    int next = 0;
    for (; next < mentions.size() && mentions.get(next).check() == null; next++) {
      current.add(next);
    }
    // A negative check is tried after the match that follows it, and sees what that defines.
    List<Integer> waiting = new ArrayList<>();
    for (CheckLine check : document.checks()) {
      boolean enabled = prefixes.contains(check.prefix());
      int end = endOf(check, next);
      if (enabled && end > next) {
        current = linkWithin(next, end, current, waiting);
      }
      if (enabled && check.kind() != Check.Kind.NOT && check.kind() != Check.Kind.DAG) {
        waiting.clear();
      }
      next = end;
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private int endOf(CheckLine check, int first) {
    int end = first;
    while (end < mentions.size() && mentions.get(end).check() == check) {
      end++;
    }
    return end;
  }

  /** Links the mentions of one directive, and gives the definitions that hold after it. */
  private List<Integer> linkWithin(
      int first, int end, List<Integer> before, List<Integer> waiting) {
    List<Integer> current = before;
    List<Integer> previous = before;
    for (int index = first; index < end; index++) {
      Mention mention = mentions.get(index);
      if (mention.defines()) {
        link(index, waiting);
        previous = current;
        current = List.of(index);
        continue;
      }
      // In [[#N:N+1]] the use has the value from before.
      boolean inDefinition = index > first && shareBrackets(current, first, mention);
      link(index, inDefinition ? previous : current);
      if (Objects.requireNonNull(mention.check()).kind() == Check.Kind.NOT) {
        waiting.add(index);
      }
    }
    return current;
  }

  private boolean shareBrackets(List<Integer> definitions, int first, Mention use) {
    if (definitions.size() != 1 || definitions.get(0) < first) {
      return false;
    }
    int from = mentions.get(definitions.get(0)).range().getEnd().getCharacter();
    return document.text().before(use.range().getStart()).indexOf("]]", from) < 0;
  }

  private void link(int one, List<Integer> others) {
    for (int other : others) {
      linksOf(one).add(other);
      linksOf(other).add(one);
    }
  }

  private Set<Integer> linksOf(int index) {
    return links.computeIfAbsent(index, key -> new HashSet<>());
  }

  private Set<Integer> reach(int start) {
    Set<Integer> reached = new HashSet<>(List.of(start));
    List<Integer> open = new ArrayList<>(reached);
    while (!open.isEmpty()) {
      linksOf(open.remove(open.size() - 1)).stream().filter(reached::add).forEach(open::add);
    }
    return reached;
  }

  private List<Range> ranges(Collection<Integer> indexes) {
    return indexes.stream()
        .map(index -> mentions.get(index).range())
        .sorted(BufferText::compareStarts)
        .toList();
  }
}
