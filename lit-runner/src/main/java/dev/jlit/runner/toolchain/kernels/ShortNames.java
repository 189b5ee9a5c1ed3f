package dev.jlit.runner.toolchain.kernels;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shortens long names to the words that tell each from the others. */
final class ShortNames {
  private static final int WIDTH = 60;

  /** A name, cut into words and single marks, and which of them to keep. */
  private record Name(String whole, List<String> words, BitSet kept) {
    String word(int at) {
      return at < words.size() ? words.get(at) : "";
    }
  }

  private ShortNames() {}

  /** Different names stay different. */
  static Map<String, String> of(Collection<String> wholeNames) {
    List<Name> names =
        wholeNames.stream()
            .distinct()
            .map(name -> new Name(name, words(name), new BitSet()))
            .toList();
    keepDifferences(names, 0);
    Map<String, String> labels = new HashMap<>();
    Map<String, Integer> uses = new HashMap<>();
    for (Name name : names) {
      String label = name.whole.length() <= WIDTH ? name.whole : shorten(name);
      labels.put(name.whole, label);
      uses.merge(label, 1, Integer::sum);
    }
    labels.replaceAll((whole, label) -> uses.getOrDefault(label, 0) > 1 ? whole : label);
    return labels;
  }

  /** Marks each word at which a name parts from others that were equal up to there. */
  private static void keepDifferences(List<Name> names, int from) {
    for (int at = from; names.size() > 1; at++) {
      String first = names.get(0).word(at);
      int here = at;
      if (names.stream().allMatch(name -> name.word(here).equals(first))) {
        continue;
      }
      Map<String, List<Name>> branches = new HashMap<>();
      for (Name name : names) {
        name.kept.set(at);
        branches.computeIfAbsent(name.word(at), word -> new ArrayList<>()).add(name);
      }
      branches.values().forEach(branch -> keepDifferences(branch, here + 1));
      return;
    }
  }

  /** The function's own name stays too, and then as much of the start as there is room for. */
  private static String shorten(Name name) {
    int own = 1;
    while (own < name.words.size() && !name.word(own).equals("<") && !opensParameters(name, own)) {
      own++;
    }
    name.kept.set(own - 1, own + 1);
    int room = WIDTH - join(name).length();
    for (int at = 0; at < name.words.size(); at++) {
      room -= name.kept.get(at) ? 0 : name.word(at).length();
      if (room < 0) {
        break;
      }
      name.kept.set(at);
    }
    return join(name);
  }

  private static boolean opensParameters(Name name, int at) {
    return name.word(at).equals("(") && !name.word(at + 1).equals("anonymous");
  }

  private static String join(Name name) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < name.words.size(); at++) {
      if (name.kept.get(at)) {
        text.append(name.word(at));
      } else if (at == 0 || name.kept.get(at - 1)) {
        text.append('…');
      }
    }
    return text.toString();
  }

  private static List<String> words(String name) {
    List<String> words = new ArrayList<>();
    for (int start = 0, end; start < name.length(); start = end) {
      end = start + 1;
      while (end < name.length()
          && isWordPart(name.charAt(start))
          && isWordPart(name.charAt(end))) {
        end++;
      }
      words.add(name.substring(start, end).intern());
    }
    return words;
  }

  private static boolean isWordPart(char c) {
    return c == '_' || c > 127 || Character.isLetterOrDigit(c);
  }
}
