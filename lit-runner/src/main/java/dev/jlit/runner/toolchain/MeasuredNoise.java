package dev.jlit.runner.toolchain;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Noise that no grammar accounts for: the words in which two runs of one command, under one
 * toolchain, differ. A <em>template</em> is a line with a mark in the place of each such word. A
 * line without marks is its own template.
 */
public final class MeasuredNoise {
  private static final String MARK_START = "<varies:";

  /** What a mark stands for, from the narrowest. A number that becomes NaN is still a change. */
  public enum Mark {
    NUMBER("<varies:number>", "[-+]?(?:0[xX])?[0-9a-fA-F]+(?:\\.[0-9]+)*(?:[eE][-+]?[0-9]+)?"),
    WORD("<varies:word>", "[^ \t]*"),
    TEXT("<varies:text>", ".*");

    private final String text;
    private final String regex;

    Mark(String text, String regex) {
      this.text = text;
      this.regex = regex;
    }

    /** As a template spells it. */
    public String text() {
      return text;
    }
  }

  private static final Pattern MARK = Pattern.compile("<varies:(?:number|word|text)>");
  private static final Pattern NUMBER = Pattern.compile(Mark.NUMBER.regex);

  /** A mark, a number, a run of letters and digits, or any other character. */
  private static final Pattern TOKEN =
      Pattern.compile(
          MARK.pattern()
              + "|(?:(?<![\\w.])[-+])?\\d++(?:\\.\\d++)*+(?:[eE][-+]?\\d++)?+"
              + "(?:(?![A-Za-z])|(?=(?:[mun]?s|sec|[kKMG]i?B)\\b))|[A-Za-z0-9]++|(?s:.)");

  private static final Pattern FIELD = Pattern.compile("[ \t]*+[^ \t]++");

  private MeasuredNoise() {}

  /** The template of what two runs printed in one place. Either may be a template already. */
  public static String between(String first, String second) {
    if (matches(first, second)) {
      return first;
    }
    List<String> one = split(FIELD, first);
    List<String> other = split(FIELD, second);
    if (one.size() != other.size()) {
      return aroundMiddle(one, other, Mark.TEXT);
    }
    StringBuilder template = new StringBuilder();
    for (int i = 0; i < one.size(); i++) {
      String word = one.get(i).stripLeading();
      template.append(one.get(i), 0, one.get(i).length() - word.length());
      template.append(ofWords(word, other.get(i).stripLeading()));
    }
    return matches(template.toString(), second)
        ? template.toString()
        : aroundMiddle(one, other, Mark.TEXT);
  }

  /** The same for whole outputs; empty if the two have not as many lines. */
  public static Optional<List<String>> between(List<String> first, List<String> second) {
    if (first.size() != second.size()) {
      return Optional.empty();
    }
    List<String> templates = new ArrayList<>(first.size());
    for (int i = 0; i < first.size(); i++) {
      templates.add(between(first.get(i), second.get(i)));
    }
    return Optional.of(templates);
  }

  /** Whether the line differs from the template only where that has a mark. */
  public static boolean matches(String template, String line) {
    if (template.equals(line) || !template.contains(MARK_START)) {
      return template.equals(line);
    }
    if (!line.startsWith(template.substring(0, template.indexOf(MARK_START)).stripTrailing())) {
      return false;
    }
    StringBuilder regex = new StringBuilder();
    int copied = 0;
    for (MatchResult mark : MARK.matcher(template).results().toList()) {
      // A column of numbers is padded to their width.
      String before = template.substring(copied, mark.start());
      regex.append(Pattern.quote(before.stripTrailing())).append("[ \t]*+");
      regex.append("(?:").append(markOf(mark.group()).regex).append('|').append(mark.group());
      regex.append(')');
      copied = mark.end();
    }
    return line.matches(regex + Pattern.quote(template.substring(copied)));
  }

  /** Whether two lines may be the same but for noise, if either or both are templates. */
  public static boolean agree(String one, String other) {
    if (matches(one, other) || matches(other, one)) {
      return true;
    }
    if (!one.contains(MARK_START) || !other.contains(MARK_START)) {
      return false;
    }
    List<String> left = split(TOKEN, one);
    List<String> right = split(TOKEN, other);
    boolean agree = left.size() == right.size();
    for (int i = 0; agree && i < left.size(); i++) {
      agree = matches(left.get(i), right.get(i)) || matches(right.get(i), left.get(i));
    }
    return agree;
  }

  /** How many words a template leaves out. */
  public static int count(String template) {
    return template.contains(MARK_START) ? (int) MARK.matcher(template).results().count() : 0;
  }

  private static String ofWords(String first, String second) {
    if (matches(first, second)) {
      return first;
    }
    List<String> one = split(TOKEN, first);
    List<String> other = split(TOKEN, second);
    if (one.size() != other.size()) {
      return aroundMiddle(one, other, Mark.WORD);
    }
    StringBuilder template = new StringBuilder();
    for (int i = 0; i < one.size(); i++) {
      String token = one.get(i);
      boolean numbers = isNumber(token) && isNumber(other.get(i));
      template.append(
          matches(token, other.get(i)) ? token : (numbers ? Mark.NUMBER : Mark.WORD).text);
    }
    return template.toString();
  }

  private static boolean isNumber(String token) {
    return token.equals(Mark.NUMBER.text) || NUMBER.matcher(token).matches();
  }

  /** What the two share at each end, and the mark for all between. */
  private static String aroundMiddle(List<String> one, List<String> other, Mark mark) {
    int most = Math.min(one.size(), other.size());
    int head = 0;
    while (head < most && one.get(head).equals(other.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < most
        && one.get(one.size() - 1 - tail).equals(other.get(other.size() - 1 - tail))) {
      tail++;
    }
    return String.join("", one.subList(0, head))
        + mark.text
        + String.join("", one.subList(one.size() - tail, one.size())).stripLeading();
  }

  private static Mark markOf(String text) {
    return text.equals(Mark.NUMBER.text)
        ? Mark.NUMBER
        : text.equals(Mark.WORD.text) ? Mark.WORD : Mark.TEXT;
  }

  private static List<String> split(Pattern piece, String text) {
    List<String> pieces = new ArrayList<>();
    for (Matcher match = piece.matcher(text); match.find(); ) {
      pieces.add(match.group());
    }
    return pieces;
  }
}
