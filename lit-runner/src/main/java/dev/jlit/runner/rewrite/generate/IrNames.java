package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.rewrite.generate.CheckPart.Captured;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Captures the values, blocks and numbered nodes in the lines of one function of LLVM IR. */
final class IrNames {
  static final Pattern BLOCK = Pattern.compile("(?:[\\w.$-]+|\"[^\"]*\"):");

  /** Strings come first, since nothing in them is a name. */
  private static final Pattern TOKEN =
      Pattern.compile("\"[^\"]*\"|(?<![\\w.])(%[\\w.$-]++(?![\\]>])|[!#@]\\d+\\b)");

  private static final Pattern RESERVED = Pattern.compile("(?:TMP|META|ATTR|GLOB|DBG)\\d+");
  private static final Map<String, String> NODE_NAMES =
      Map.of(
          "!dbg ", "DBG",
          "!prof ", "PROF",
          "!tbaa ", "TBAA",
          "!tbaa.struct ", "TBAA_STRUCT",
          "!range ", "RNG",
          "!llvm.loop ", "LOOP",
          "!llvm.access.group ", "ACC_GRP");

  private final CheckStyle style;
  private final AccessTypes types;

  /** The blocks that are captured apart from their percent signs. */
  private final Set<String> blocks = new HashSet<>();

  private final Set<String> mentioned = new HashSet<>();

  IrNames(List<String> body, CheckStyle style, AccessTypes types) {
    this.style = style;
    this.types = types;
    if (style.version() >= 5) {
      for (String line : body) {
        if (BLOCK.matcher(line).matches() && !line.startsWith("\"")) {
          blocks.add("%" + line.substring(0, line.length() - 1));
        }
        mentioned.addAll(tokens(line));
      }
    }
  }

  /** Such as {@code %x}, {@code !3} and {@code #0}. */
  static List<String> tokens(String line) {
    return TOKEN
        .matcher(line)
        .results()
        .filter(token -> token.group(1) != null)
        .map(token -> token.group(1))
        .toList();
  }

  /** The line up to a semicolon that is in no string. */
  static String withoutComment(String line) {
    boolean quoted = false;
    for (int i = 0; i < line.length(); i++) {
      quoted ^= line.charAt(i) == '"';
      if (line.charAt(i) == ';' && !quoted) {
        return line.substring(0, i).stripTrailing();
      }
    }
    return line;
  }

  List<CheckPart> capture(String line) {
    if (style.preservesNames()) {
      return List.of(new Quoted(line));
    }
    String block = line.endsWith(":") ? "%" + line.substring(0, line.length() - 1) : "";
    if (blocks.contains(block)) {
      return mentioned.contains(block)
          ? List.of(block(block, ".*", 0, line.length() - 1), new Quoted(":"))
          : List.of(block(block, ".*:", 0, line.length()));
    }
    List<CheckPart> parts = new ArrayList<>();
    int copied = 0;
    Matcher token = TOKEN.matcher(line);
    while (token.find()) {
      if (token.group(1) != null) {
        Captured capture = capture(line, token.start(), token.end());
        parts.add(new Quoted(line.substring(copied, capture.start())));
        parts.add(capture);
        copied = capture.end();
      }
    }
    parts.add(new Quoted(line.substring(copied)));
    parts.removeIf(new Quoted("")::equals);
    return parts;
  }

  private Captured capture(String line, int start, int end) {
    String value = line.substring(start, end);
    String number = value.substring(1);
    return switch (value.charAt(0)) {
      case '#' -> new Captured(value, "ATTR" + number, "[0-9]+", true, start + 1, end);
      case '@' -> new Captured(value, "GLOB" + number, "[0-9]+", true, start + 1, end);
      case '!' ->
          new Captured(value, nodeName(line, start, value) + number, "![0-9]+", true, start, end);
      default ->
          blocks.contains(value)
              ? block(value, ".*", start + 1, end)
              : new Captured(value, name(value, "TMP"), "%.*", false, start, end);
    };
  }

  private Captured block(String value, String regex, int start, int end) {
    return new Captured(value, name(value, "BB"), regex, false, start, end);
  }

  private String nodeName(String line, int start, String node) {
    int word = line.lastIndexOf(' ', start - 2) + 1;
    String name = NODE_NAMES.getOrDefault(line.substring(Math.min(word, start), start), "META");
    return name.equals("TBAA") && style.version() >= 6 ? types.variableFor(node) : name;
  }

  private String name(String value, String nameless) {
    String name = value.substring(1).replaceFirst("^\\.", "DOT").replaceAll("\\W", "_");
    name = name.toUpperCase(Locale.ROOT);
    if (Character.isDigit(name.charAt(0))) {
      return nameless + name;
    }
    return RESERVED.matcher(name).matches() ? style.namePrefix() + name : name;
  }
}
