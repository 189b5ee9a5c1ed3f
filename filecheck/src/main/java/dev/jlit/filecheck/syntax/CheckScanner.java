package dev.jlit.filecheck.syntax;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.jlit.filecheck.regex.Bytes;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Steps through the directives of a check file, without looking into their patterns. The accessors
 * describe the directive that {@link #next} found last.
 */
public final class CheckScanner {
  private static final Kind[] WORD_SUFFIXES = {
    Kind.NEXT, Kind.SAME, Kind.NOT, Kind.DAG, Kind.LABEL, Kind.EMPTY
  };
  private static final Kind[] NOT_COMBINABLE = {Kind.DAG, Kind.NEXT, Kind.SAME, Kind.EMPTY};
  private static final byte[] COUNT = "COUNT-".getBytes(US_ASCII);
  private static final byte[] LITERAL = "LITERAL".getBytes(US_ASCII);

  /** With more prefixes than this, looking a word up beats comparing each of them. */
  private static final int FEW_PREFIXES = 32;

  /** Most directives follow the previous one so closely that no search pays. */
  private static final int NEARBY_BYTES = 32;

  private final Source source;
  private final byte[] text;
  private final int length;
  private final List<String> prefixes;
  private final byte[][] prefixBytes;
  private final int checkPrefixCount;
  private final boolean[] startsPrefix = new boolean[256];

  private final Map<String, Integer> manyPrefixes = new HashMap<>();
  private int longestPrefix;

  /** For each check prefix, where it next stands, unless that is before {@link #at}. */
  private final int[] nextPlaces;

  private int skippedTo = -1;

  private int at;
  private int line = 1;
  private int linesCountedTo;

  private int prefixIndex;
  private int nameStart;
  private Kind kind = Kind.PLAIN;
  private int count;
  private boolean literal;
  private int patternStart;

  /** The dialect's prefixes must be valid. */
  public CheckScanner(Source source, Dialect dialect) {
    this.source = source;
    this.text = source.bytes();
    this.length = source.length();
    this.prefixes = new ArrayList<>(dialect.effectiveCheckPrefixes());
    this.checkPrefixCount = prefixes.size();
    this.nextPlaces = new int[checkPrefixCount];
    Arrays.fill(nextPlaces, -1);
    prefixes.addAll(dialect.effectiveCommentPrefixes());
    this.prefixBytes = new byte[prefixes.size()][];
    for (int i = 0; i < prefixBytes.length; i++) {
      prefixBytes[i] = prefixes.get(i).getBytes(US_ASCII);
      startsPrefix[prefixBytes[i][0]] = true;
      if (prefixBytes.length > FEW_PREFIXES) {
        manyPrefixes.putIfAbsent(prefixes.get(i), i);
        longestPrefix = Math.max(longestPrefix, prefixBytes[i].length);
      }
    }
  }

  /** Whether a byte may be part of a prefix. */
  public static boolean isWordPart(byte c) {
    return Ascii.isNamePart(c) || c == '-';
  }

  /**
   * Moves to the next directive, passing over comments.
   *
   * @return false if there is none
   * @throws CheckSyntaxException for a malformed suffix, after which scanning can go on
   */
  public boolean next() throws CheckSyntaxException {
    if (findPrefix(at + Math.min(NEARBY_BYTES, length - at)) && readDirective()) {
      return true;
    }
    while (skipToLineOfCheckPrefix() && findPrefix(length)) {
      if (readDirective()) {
        return true;
      }
    }
    return false;
  }

  /** Once there are no more directives, moves past the last prefix of any kind. */
  void passTheRest() throws CheckSyntaxException {
    while (findPrefix(length)) {
      readDirective();
    }
    countLinesTo(at);
  }

  /** Moves past the prefix that was found, and says whether it begins a directive. */
  private boolean readDirective() throws CheckSyntaxException {
    int suffix = nameStart + prefixBytes[prefixIndex].length;
    at = suffix;
    while (at < length && isWordPart(text[at])) {
      at++;
    }
    if (nameStart > 0 && isWordPart(text[nameStart - 1])) {
      return false;
    }
    boolean isCheck = prefixIndex < checkPrefixCount;
    if (isCheck ? !readSuffix(suffix) : !has(suffix, ':')) {
      return false;
    }
    skipRestOfLine(isCheck ? patternStart : suffix);
    return isCheck;
  }

  /** Most of a file with many RUN lines is for other prefixes. False if none of ours is left. */
  private boolean skipToLineOfCheckPrefix() {
    if (!manyPrefixes.isEmpty()) {
      return true;
    }
    int nearest = length;
    for (int i = 0; i < checkPrefixCount; i++) {
      if (nextPlaces[i] < at) {
        byte[] prefix = prefixBytes[i];
        int found = source.haystack().indexOf(at, length, prefix, 0, prefix.length, false);
        nextPlaces[i] = found < 0 ? length : found;
      }
      nearest = Math.min(nearest, nextPlaces[i]);
    }
    if (nearest == length) {
      return false;
    }
    if (nearest != skippedTo) {
      at = Math.max(at, Bytes.lastIndexOf(text, at, nearest, (byte) '\n'));
      skippedTo = nearest;
    }
    return true;
  }

  public String prefix() {
    return prefixes.get(prefixIndex);
  }

  /** The place of the prefix among the dialect's check prefixes. */
  public int prefixIndex() {
    return prefixIndex;
  }

  /** The offset of the prefix. */
  public int nameStart() {
    return nameStart;
  }

  public Kind kind() {
    return kind;
  }

  public int count() {
    return count;
  }

  public boolean literal() {
    return literal;
  }

  /** The offset just past the colon. */
  public int patternStart() {
    return patternStart;
  }

  /** The end of the directive's line, or where {@link #passTheRest} has stopped. */
  public int position() {
    return at;
  }

  /** The line of {@link #position}. */
  public int line() {
    return line;
  }

  /** Finds the first place where any prefix stands, and the longest one there. */
  private boolean findPrefix(int before) {
    for (int start = at; start < before; start++) {
      if (startsPrefix[text[start] & 0xFF]
          && (manyPrefixes.isEmpty() ? compareAt(start) : lookUpAt(start))) {
        nameStart = start;
        return true;
      }
    }
    return false;
  }

  private boolean compareAt(int start) {
    int longest = 0;
    for (int i = 0; i < prefixBytes.length; i++) {
      byte[] prefix = prefixBytes[i];
      if (prefix.length > longest && has(start, prefix)) {
        longest = prefix.length;
        prefixIndex = i;
      }
    }
    return longest > 0;
  }

  private boolean lookUpAt(int start) {
    int end = start;
    while (end < length && end - start < longestPrefix && isWordPart(text[end])) {
      end++;
    }
    for (; end > start; end--) {
      Integer index = manyPrefixes.get(source.text(start, end));
      if (index != null) {
        prefixIndex = index;
        return true;
      }
    }
    return false;
  }

  private boolean readSuffix(int suffix) throws CheckSyntaxException {
    count = 1;
    kind = Kind.PLAIN;
    if (!has(suffix, '-') && !has(suffix, '_')) {
      return readModifiers(suffix);
    }
    boolean misspelled = text[suffix] == '_';
    boolean found =
        has(suffix + 1, COUNT)
            ? readCount(suffix + 1 + COUNT.length, misspelled)
            : readWord(suffix + 1, misspelled);
    if (found && misspelled) {
      throw misspelling(patternStart);
    }
    return found;
  }

  private boolean readWord(int word, boolean misspelled) throws CheckSyntaxException {
    for (Kind candidate : WORD_SUFFIXES) {
      int end = afterWord(word, candidate);
      if (end < 0) {
        continue;
      }
      if (has(end, '-') && isNotCombination(candidate, end + 1)) {
        throw malformed(word, misspelled, "unsupported -NOT combo");
      }
      kind = candidate;
      return readModifiers(end);
    }
    return false;
  }

  private boolean isNotCombination(Kind first, int secondWord) {
    for (Kind other : NOT_COMBINABLE) {
      if (first == Kind.NOT || first == other) {
        int end = afterWord(secondWord, first == Kind.NOT ? other : Kind.NOT);
        if (end >= 0 && has(end, ':')) {
          return true;
        }
      }
    }
    return false;
  }

  /** The end of a kind's name if it stands at an offset, else -1. */
  private int afterWord(int offset, Kind candidate) {
    return has(offset, candidate.word()) ? offset + candidate.word().length : -1;
  }

  private boolean readCount(int start, boolean misspelled) throws CheckSyntaxException {
    String invalid = "invalid count in -COUNT specification";
    int end = has(start, '-') ? start + 1 : start;
    while (end < length && Ascii.isDigit(text[end])) {
      end++;
    }
    long value;
    try {
      value = Long.parseLong(source.text(start, end));
    } catch (NumberFormatException e) {
      throw malformed(start, misspelled, invalid);
    }
    if (value <= 0 || value > Integer.MAX_VALUE || !(has(end, ':') || has(end, '{'))) {
      throw malformed(end, misspelled, invalid);
    }
    count = (int) value;
    kind = count > 1 ? Kind.COUNT : Kind.PLAIN;
    return readModifiers(end);
  }

  /** Reads a colon, or a list of modifiers in braces and a colon. */
  private boolean readModifiers(int start) {
    literal = has(start, '{');
    if (!literal) {
      patternStart = start + 1;
      return has(start, ':');
    }
    int end = start;
    do {
      end = skipSpaces(end + 1);
      if (!has(end, LITERAL)) {
        return false;
      }
      end = skipSpaces(end + LITERAL.length);
    } while (has(end, ','));
    patternStart = end + 2;
    return has(end, '}') && has(end + 1, ':');
  }

  private int skipSpaces(int start) {
    int end = start;
    while (end < length && Ascii.isSpace(text[end])) {
      end++;
    }
    return end;
  }

  private void skipRestOfLine(int start) {
    countLinesTo(start);
    at = Ascii.findLineEnd(text, start, length);
    linesCountedTo = at;
  }

  private void countLinesTo(int offset) {
    line += Bytes.count(text, linesCountedTo, offset, (byte) '\n');
    linesCountedTo = offset;
  }

  private boolean has(int offset, char wanted) {
    return offset < length && text[offset] == wanted;
  }

  private boolean has(int offset, byte[] wanted) {
    if (length - offset < wanted.length) {
      return false;
    }
    for (int i = 0; i < wanted.length; i++) {
      if (text[offset + i] != wanted[i]) {
        return false;
      }
    }
    return true;
  }

  private CheckSyntaxException malformed(int offset, boolean misspelled, String message) {
    return misspelled
        ? misspelling(offset)
        : CheckSyntaxException.at(source, offset, message + " on prefix '" + prefix() + "'");
  }

  private CheckSyntaxException misspelling(int end) {
    String message = "misspelled directive '" + source.text(nameStart, end) + "'";
    return CheckSyntaxException.at(source, nameStart, message);
  }
}
