package dev.jlit.runner.toolchain.functions;

import dev.jlit.runner.toolchain.functions.Definition.Place;
import dev.jlit.runner.toolchain.functions.FunctionText.Language;
import dev.jlit.runner.toolchain.functions.Names.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** LLVM IR. */
final class IrDialect implements Dialect {
  private static final String SYMBOL = "@(?:\"[^\"]+\"|[\\w.$@?-]+)";
  private static final Pattern HEADING = Pattern.compile("define [^@]*(" + SYMBOL + ")\\(.*\\{");
  private static final Pattern DECLARATION = Pattern.compile("declare [^@]*(" + SYMBOL + ")\\(");

  /** Debug information is none, since it tells of the source's lines and of the whole file. */
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?:attributes )?(" + SYMBOL + "|%\"[^\"]+\"|[%#!]\\S+) = (?!(?:distinct )?!DI)");

  /** Such as a kernel's launch bounds, which the function itself does not refer to. */
  private static final Pattern ANNOTATION =
      Pattern.compile("!\\d+ = !\\{[^@\"]*(" + SYMBOL + "), !\"");

  private static final String WORD = Names.VALUE;
  private static final String ENDS = "(?![\\w.$-])";
  private static final Names NAMES =
      new Names(
          new Kind("%(?:struct|class|union)\\.anon", "[.0-9]*", ENDS, "TYPE"),
          Kind.fixed("%(?:(?:struct|class|union)\\." + WORD + "|\"[^\"]+\")"),
          new Kind("(?<=label %|blockaddress\\(\\S{1,200}, %)", WORD, "", "BB"),
          new Kind("(?<=, %)", WORD, "(?= ])", "BB"),
          new Kind("^", WORD, "(?=:)", "BB"),
          new Kind(
              "(?<!label |blockaddress\\(\\S{1,200}, )(?!%" + WORD + " ])", "%" + WORD, "", ""),
          new Kind("@\\.str", "[.0-9]*", ENDS, "STR"),
          new Kind("@", "[0-9]+", ENDS, "GLOB"),
          Kind.fixed(SYMBOL),
          new Kind("#", "[0-9]+", "", "ATTR"),
          new Kind("!", "[0-9]+", "", "META"));

  @Override
  public Optional<FunctionText> functionAt(List<String> lines, int at) {
    Matcher heading = HEADING.matcher(lines.get(at));
    int length = heading.matches() ? lines.subList(at, lines.size()).indexOf("}") : -1;
    if (length < 0) {
      return Optional.empty();
    }
    String name = heading.group(1).substring(1).replace("\"", "");
    String above = at == 0 ? "" : lines.get(at - 1);
    String remark = above.startsWith("; Function Attrs:") ? above : "";
    int end = at + length;
    return Optional.of(
        FunctionText.cut(name, Language.IR, remark, lines, at, at + 1, end, end + 1));
  }

  @Override
  public Optional<String> commentMarker(List<String> lines) {
    return Optional.of(";");
  }

  @Override
  public Names names() {
    return NAMES;
  }

  @Override
  public List<Definition> definitions(List<String> lines) {
    List<Definition> found = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher line = DECLARATION.matcher(lines.get(i));
      if (line.lookingAt()) {
        found.add(new Definition(Optional.of(line.group(1)), Span.line(i), 1, Place.ANYWHERE));
      } else if (line.usePattern(ANNOTATION).lookingAt()
          || line.usePattern(DEFINITION).lookingAt()) {
        found.add(Definition.line(line.group(1), i));
      }
    }
    return found;
  }

  @Override
  public boolean startsModule(String line) {
    return line.startsWith("; ModuleID = ");
  }
}
