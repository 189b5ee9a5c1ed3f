package dev.jlit.runner.toolchain.functions;

import dev.jlit.runner.toolchain.functions.Definition.Place;
import dev.jlit.runner.toolchain.functions.FunctionText.Language;
import dev.jlit.runner.toolchain.functions.Names.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MLIR in its custom form, where a function is an operation such as {@code gpu.func}. */
final class MlirDialect implements Dialect {
  private static final String SYMBOL = "@(?:\"[^\"]+\"|[\\w.$-]+)";
  private static final Pattern HEADING =
      Pattern.compile("( *)\\w+\\.func (?:[^@\"]* )?(" + SYMBOL + ") ?\\(.*\\{");
  private static final Pattern ALIAS = Pattern.compile("([#!][\\w.$-]+) = ");
  private static final Pattern ONE_LINE_SYMBOL =
      Pattern.compile(" *\\w+\\.[\\w.]+ [^@%]*(" + SYMBOL + ").*[^{]");
  private static final Pattern FRAME = Pattern.compile("module \\{|\\s*(?://.*)?");
  private static final String ENDS = "(?![\\w.$<-])";
  private static final Names NAMES =
      new Names(
          new Kind("", "%" + Names.VALUE, "", ""),
          new Kind("\\^bb", "[0-9]+", "", "BB"),
          new Kind("#(?:map|set|loc)", "[0-9]*", ENDS, "MAP"),
          new Kind("#[a-z_]+", "[0-9]*", ENDS, "ATTR"),
          Kind.fixed(SYMBOL + "|[#!][a-zA-Z_][\\w.$-]*"));

  @Override
  public Optional<FunctionText> functionAt(List<String> lines, int at) {
    Matcher heading = HEADING.matcher(lines.get(at));
    if (!heading.matches()) {
      return Optional.empty();
    }
    String name = heading.group(2).substring(1).replace("\"", "");
    String closing = heading.group(1) + "}";
    for (int end = at + 1; end < lines.size(); end++) {
      if (lines.get(end).startsWith(closing) && !lines.get(end).endsWith("{")) {
        return Optional.of(
            FunctionText.cut(name, Language.MLIR, "", lines, at, at + 1, end, end + 1));
      }
    }
    return Optional.empty();
  }

  @Override
  public Optional<String> commentMarker(List<String> lines) {
    return Optional.of("//");
  }

  @Override
  public Names names() {
    return NAMES;
  }

  /** Any operation may stand outside a function, and one that has no name bears on them all. */
  @Override
  public List<Definition> definitions(List<String> lines) {
    List<Definition> found = new ArrayList<>();
    int nameless = -1;
    for (int i = 0; i <= lines.size(); i++) {
      String text = i < lines.size() ? lines.get(i) : "";
      Matcher line = ALIAS.matcher(text);
      boolean named =
          line.lookingAt() || (nameless < 0 && line.usePattern(ONE_LINE_SYMBOL).matches());
      boolean closesModule = nameless < 0 && text.strip().equals("}");
      if (!named && !closesModule && !FRAME.matcher(text).matches()) {
        nameless = nameless < 0 ? i : nameless;
      } else if (nameless >= 0) {
        found.add(operations(lines, nameless, i));
        nameless = -1;
      }
      if (named) {
        found.add(Definition.line(line.group(1), i));
      }
    }
    return found;
  }

  /** Those that fill a module are checked from its first line, so that none can come before. */
  private static Definition operations(List<String> lines, int start, int end) {
    boolean fill =
        start > 0 && lines.get(start - 1).equals("module {") && lines.get(end - 1).equals("}");
    Span span = new Span(fill ? start - 1 : start, end);
    return new Definition(Optional.empty(), span, fill ? 2 : 1, Place.ORDERED);
  }

  @Override
  public boolean startsModule(String line) {
    return line.equals("// -----");
  }
}
