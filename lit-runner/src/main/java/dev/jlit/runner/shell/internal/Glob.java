package dev.jlit.runner.shell.internal;

import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.util.Exhaustion;
import dev.jlit.runner.util.FileTrees;
import dev.jlit.runner.util.OneWord;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Expands {@code *}, {@code ?} and {@code [set]}. A stand-in matches only its own character. */
public final class Glob {
  private Glob() {}

  /** The sorted matches as absolute paths, as under lit, or the word itself if there are none. */
  static List<String> expand(String pattern, Path folder) {
    String slashed = Programs.WINDOWS ? slashes(pattern) : pattern;
    boolean absolute = slashed.startsWith("/") || new File(OneWord.reveal(slashed)).isAbsolute();
    String[] parts = slashed.split("/", -1);
    List<String> paths = List.of(absolute ? OneWord.reveal(parts[0]) : folder.toString());
    for (int i = absolute ? 1 : 0; i < parts.length; i++) {
      paths = descend(paths, parts[i]);
    }
    paths.sort(null);
    return paths.isEmpty() ? List.of(OneWord.reveal(pattern)) : paths;
  }

  private static String slashes(String pattern) {
    return pattern.replace(OneWord.protect("\\"), "/").replace('\\', '/');
  }

  private static List<String> descend(List<String> folders, String part) {
    List<String> found = new ArrayList<>();
    boolean literal = !part.contains("*") && !part.contains("?") && !part.contains("[");
    for (String folder : folders) {
      File directory = new File(folder + File.separator);
      if (!directory.isDirectory()) {
        continue;
      }
      if (literal) {
        String path = folder + File.separator + OneWord.reveal(part);
        if (new File(path).exists()) {
          found.add(path);
        }
        continue;
      }
      for (String name : namesIn(directory)) {
        if ((!name.startsWith(".") || part.startsWith(".")) && matches(part, name)) {
          found.add(folder + File.separator + name);
        }
      }
    }
    return found;
  }

  /** As in any shell, a folder that cannot be read has no matches. */
  private static List<String> namesIn(File folder) {
    try {
      return FileTrees.names(folder.toPath());
    } catch (IOException | InvalidPathException e) {
      Exhaustion.check(e);
      return List.of();
    }
  }

  /** Goes back only to the latest star, which is enough and keeps it polynomial. */
  public static boolean matches(String patternText, String nameText) {
    int[] pattern = patternText.codePoints().toArray();
    int[] name = nameText.codePoints().toArray();
    int p = 0;
    int n = 0;
    int afterStar = -1;
    int starEnd = 0;
    while (p < pattern.length || n < name.length) {
      if (p < pattern.length && pattern[p] == '*') {
        afterStar = ++p;
        starEnd = n;
        continue;
      }
      int next = p < pattern.length && n < name.length ? matchOne(pattern, p, name[n]) : -1;
      if (next >= 0) {
        p = next;
        n++;
      } else if (afterStar >= 0 && starEnd < name.length) {
        p = afterStar;
        n = ++starEnd;
      } else {
        return false;
      }
    }
    return true;
  }

  /** Where the pattern goes on if its item at {@code p} matches the character, or -1. */
  private static int matchOne(int[] pattern, int p, int c) {
    if (pattern[p] == '[') {
      boolean negated = p + 1 < pattern.length && pattern[p + 1] == '!';
      int first = p + (negated ? 2 : 1);
      int close = first + 1; // A bracket that comes first is a member.
      while (close < pattern.length && pattern[close] != ']') {
        close++;
      }
      if (close < pattern.length) {
        return inSet(pattern, first, close, c) != negated ? close + 1 : -1;
      }
    }
    return pattern[p] == '?' || literal(pattern[p]) == c ? p + 1 : -1;
  }

  private static boolean inSet(int[] pattern, int start, int end, int c) {
    for (int i = start; i < end; ) {
      int last = i + 2 < end && pattern[i + 1] == '-' ? i + 2 : i;
      if (literal(pattern[i]) <= c && c <= literal(pattern[last])) {
        return true;
      }
      i = last + 1;
    }
    return false;
  }

  private static int literal(int c) {
    return Character.isBmpCodePoint(c) ? OneWord.reveal((char) c) : c;
  }
}
