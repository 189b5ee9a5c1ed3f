package dev.jlit.filecheck.diagnose;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.EditDistance;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows the names of command-line options, which are there or absent as a whole. */
final class OptionNames {
  /** A name starts an argument, or a value as in {@code -Wl,--as-needed}. */
  private static final Pattern NAME = Pattern.compile("(?<![^\\s\"'=,])--?[A-Za-z][\\w-]*+");

  /** Stands for a regex or a variable in an argument. */
  private static final char BLOCK = '\0';

  private final List<String> names = new ArrayList<>();

  /** The options in a part of the input. */
  OptionNames(Source input, Range range) {
    Matcher found =
        NAME.matcher(
            new String(input.bytes(), range.start(), range.end() - range.start(), ISO_8859_1));
    while (found.find()) {
      names.add(found.group());
    }
  }

  /** Whether a pattern's text could name an option at all. */
  static boolean anyIn(List<Atom> atoms) {
    return NAME.matcher(spell(atoms)).find();
  }

  /** Whether two texts start with different spellings of one option. */
  static boolean isRespelt(String expected, String found) {
    Matcher one = NAME.matcher(expected);
    Matcher other = NAME.matcher(found);
    return one.lookingAt()
        && other.lookingAt()
        && !one.group().equals(other.group())
        && areAlike(one.group(), other.group());
  }

  /** The pattern, with one atom for each argument that names an option which is not here. */
  List<Atom> mark(List<Atom> atoms) {
    List<Atom> marked = new ArrayList<>();
    int first = 0;
    for (int at = 0; at <= atoms.size(); at++) {
      if (at == atoms.size() || atoms.get(at).written().isBlank()) {
        marked.addAll(markArgument(atoms.subList(first, at), at == atoms.size()));
        marked.addAll(atoms.subList(at, Math.min(at + 1, atoms.size())));
        first = at + 1;
      }
    }
    return marked;
  }

  private List<Atom> markArgument(List<Atom> argument, boolean endsPattern) {
    String text = spell(argument);
    Matcher name = NAME.matcher(text);
    // In `-plugin-opt=-lto`, the later name is the more telling.
    String absent = null;
    while (name.find()) {
      boolean open = name.end() == text.length() ? endsPattern : text.charAt(name.end()) == BLOCK;
      absent = has(name.group(), open) ? absent : name.group();
    }
    boolean hasBlocks = text.indexOf(BLOCK) >= 0;
    // A wildcard may join several arguments, of which the others are there.
    if (absent == null || (hasBlocks && text.length() - text.replace("\"", "").length() > 2)) {
      return argument;
    }
    StringBuilder written = new StringBuilder();
    int weight = 0;
    for (Atom atom : argument) {
      written.append(atom.written());
      weight += atom instanceof Atom.Token token && token.isWord() ? atom.weight() : 5;
    }
    return List.of(new Atom.LoneOption(written.toString(), absent, hasBlocks, weight));
  }

  /** An open name may go on in the input. */
  private boolean has(String wanted, boolean open) {
    for (String name : names) {
      if (areAlike(wanted, name) || (open && name.contains(wanted))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether they differ only in case, digits, a negation, a short ending or a slip of the keyboard.
   */
  private static boolean areAlike(String one, String other) {
    byte[] stem = stem(one);
    byte[] otherStem = stem(other);
    int shorter = Math.min(stem.length, otherStem.length);
    boolean extended = shorter > 3 && Arrays.equals(stem, 0, shorter, otherStem, 0, shorter);
    int allowed = Math.max(extended ? 2 : 0, stem.length / 6);
    return Math.abs(stem.length - otherStem.length) <= allowed
        && new EditDistance(stem).to(otherStem, 0, otherStem.length, allowed + 1) <= allowed;
  }

  private static byte[] stem(String name) {
    StringBuilder stem = new StringBuilder("-");
    for (char c : name.toLowerCase(Locale.ROOT).replace("no-", "").toCharArray()) {
      if (c != '-' && !Ascii.isDigit(c)) {
        stem.append(c);
      }
    }
    return stem.toString().getBytes(ISO_8859_1);
  }

  private static String spell(List<Atom> atoms) {
    StringBuilder text = new StringBuilder();
    for (Atom atom : atoms) {
      text.append(atom instanceof Atom.Token ? atom.written() : String.valueOf(BLOCK));
    }
    return text.toString();
  }
}
