package dev.jlit.runner.toolchain.functions;

import dev.jlit.runner.toolchain.functions.FunctionText.Language;
import dev.jlit.runner.toolchain.functions.Names.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NVIDIA's PTX, as clang and nvcc write it. */
final class PtxDialect implements Dialect {
  private static final Pattern HEADING =
      Pattern.compile(
          "(?:\\.(?:visible|weak) +)?\\.(?:entry|func)\\s+(?:\\.attribute\\(.*?\\)\\) *)?"
              + "(?:\\([^)]*\\)\\s*)?([\\w$]+)");
  private static final Pattern VARIABLE =
      Pattern.compile(
          "(?:\\.(?:visible|weak|extern|common) +)?\\.(?:global|const|shared|local)\\s"
              + "[^=]*?([\\w$]+)(?:\\[\\d*])*\\s*[=;]");
  private static final String ENDS = "(?![\\w$])";
  private static final Names NAMES =
      new Names(
          new Kind("(?:\\$L__|L?)BB", "[0-9_]+", ENDS, "BB"),
          new Kind("\\$L_[a-z_]+|prototype_|__unnamed_", "[0-9]+", ENDS, "L"),
          new Kind("__local_depot", "[0-9]+", ENDS, "DEPOT"),
          new Kind("_?\\$_?str", "[$_0-9]*", ENDS, "STR"),
          Kind.fixed("[%.]?[\\w$]+"));

  @Override
  public Optional<FunctionText> functionAt(List<String> lines, int at) {
    Matcher heading = HEADING.matcher(lines.get(at));
    if (!heading.lookingAt()) {
      return Optional.empty();
    }
    int open = at;
    while (open < lines.size() && !lines.get(open).startsWith("{")) {
      String code = code(lines.get(open++));
      if (code.endsWith(";") && !code.startsWith(".pragma")) {
        return Optional.empty(); // Only a declaration.
      }
    }
    int depth = 0;
    for (int end = open; end < lines.size(); end++) {
      String code = code(lines.get(end));
      depth += code.chars().map(c -> c == '{' ? 1 : c == '}' ? -1 : 0).sum();
      boolean marked = lines.get(end - 1).endsWith("-- End function");
      if (code.equals("}") && (depth <= 0 || marked)) {
        int last = marked ? end - 1 : end;
        return Optional.of(
            FunctionText.cut(heading.group(1), Language.PTX, "", lines, at, open, last, end + 1));
      }
    }
    return Optional.empty();
  }

  private static String code(String line) {
    int comment = line.indexOf("//");
    return (comment < 0 ? line : line.substring(0, comment)).strip();
  }

  @Override
  public Optional<String> commentMarker(List<String> lines) {
    return Optional.of("//");
  }

  @Override
  public Names names() {
    return NAMES;
  }

  @Override
  public List<Definition> definitions(List<String> lines) {
    List<Definition> found = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher variable = VARIABLE.matcher(lines.get(i));
      if (variable.lookingAt()) {
        found.add(Definition.line(variable.group(1), i));
      }
    }
    return found;
  }

  @Override
  public boolean startsModule(String line) {
    return line.startsWith(".version ");
  }
}
