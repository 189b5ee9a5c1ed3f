package dev.jlit.runner.rewrite.generate;

import dev.jlit.runner.suite.script.TestDocument;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Guesses where a test defines its functions. A wrong guess only puts checks in another place. */
final class SourceMap {
  private static final Pattern IR_DEFINITION =
      Pattern.compile("\\s*(?:define|\\w+\\.func) [^@]*@\"?([^\"(]+)");
  private static final Pattern MIR_DEFINITION = Pattern.compile("name: +['\"]?([^\\s'\"]+)");
  private static final Pattern DEFINITION =
      Pattern.compile("(?:^|(?<=[\\w>*&)][ \t*&])|(?<=::))(\\w+) ?\\(");
  private static final Pattern STATEMENT =
      Pattern.compile("\\s*(?:[/#;*]|(?:return|else|if|for|while|switch)\\b)|[^{]*;\\s*$|[^({]*=");
  private static final Pattern NAME_LENGTH = Pattern.compile("(?:_Z[NLK]*)?(\\d{1,4})");

  private final TestDocument text;

  /** Overloads share a name. */
  private final Map<String, Deque<Integer>> places = new HashMap<>();

  SourceMap(TestDocument text) {
    this.text = text;
    boolean inComment = false;
    for (int i = 0; i < text.size(); i++) {
      String line = text.line(i);
      Matcher ir = IR_DEFINITION.matcher(line);
      Matcher mir = MIR_DEFINITION.matcher(line);
      if (mir.lookingAt()) {
        // The IR above it is one block of YAML, which a comment would end.
        places.remove(mir.group(1));
        add(mir.group(1), i);
      } else if (ir.lookingAt()) {
        add(ir.group(1), i);
      } else if (!inComment && !STATEMENT.matcher(line).lookingAt() && !continues(i)) {
        Matcher name = DEFINITION.matcher(line.split("\\{", 2)[0]);
        while (name.find()) {
          add(name.group(1), i);
        }
      }
      int open = line.stripLeading().startsWith("//") ? -1 : line.lastIndexOf("/*");
      int close = line.lastIndexOf("*/");
      inComment = open > close || (inComment && close < 0);
    }
  }

  private boolean continues(int index) {
    return text.line(index - 1).endsWith("\\");
  }

  private void add(String name, int index) {
    places.computeIfAbsent(name, absent -> new ArrayDeque<>()).add(index);
  }

  /** The line that names the function, or -1. Each further call takes the next overload. */
  int take(String symbol) {
    Deque<Integer> lines = places.getOrDefault(symbol, places.get(sourceName(symbol)));
    return lines == null ? -1 : lines.size() > 1 ? lines.remove() : lines.element();
  }

  /** The first line of the definition, which may be that of a template or an attribute. */
  int above(int index) {
    int start = index;
    while (!continues(start - 1) && text.line(start - 1).matches("\\s*[\\w\\[][^;{}:]*")) {
      start--;
    }
    return start;
  }

  /** The first line of the body of a function in IR. */
  int inside(int index) {
    int line = index;
    while (line < text.size() && !IrNames.withoutComment(text.line(line)).strip().endsWith("{")) {
      line++;
    }
    return Math.min(line + 1, text.size());
  }

  /**
   * Where the checks of the MIR function that this line names go: above its blocks, or above the
   * first instruction if it has only one block.
   */
  int inMirBody(int index) {
    int body = index;
    while (body < text.size() && !text.line(body).startsWith("body:")) {
      body++;
    }
    int blocks = 0;
    int instruction = -1;
    for (int i = body + 1; i < text.size() && text.line(i).matches("|\\s.*"); i++) {
      String line = text.line(i).strip();
      if (line.startsWith("bb.")) {
        blocks++;
      } else if (instruction < 0 && !line.matches("|(?:;|liveins:|successors:).*")) {
        instruction = i;
      }
    }
    return blocks == 1 && instruction >= 0 ? instruction : Math.min(body + 1, text.size());
  }

  /** The last name in a mangled symbol's leading list of names. */
  static String sourceName(String symbol) {
    String name = symbol;
    Matcher length = NAME_LENGTH.matcher(symbol);
    int at = 0;
    while (symbol.startsWith("_Z") && length.region(at, symbol.length()).lookingAt()) {
      at = Math.min(symbol.length(), length.end() + Integer.parseInt(length.group(1)));
      name = symbol.substring(length.end(), at);
      if (!symbol.startsWith("_ZN")) {
        break; // Any further name is a parameter's type.
      }
    }
    return name.replaceFirst("^__device_stub__", "");
  }
}
