package dev.jlit.runner.toolchain.functions;

import dev.jlit.runner.toolchain.functions.FunctionText.Language;
import dev.jlit.runner.toolchain.functions.Names.Kind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * LLVM's machine IR. A function is a YAML document, whose heading runs from its {@code name:} to
 * its {@code body:} and so holds its frame, constants and registers.
 */
final class MirDialect implements Dialect {
  private static final Pattern NAME = Pattern.compile("name: +(['\"]?)(.+)\\1");
  private static final Names NAMES =
      new Names(new Kind("", "%[0-9]+", "(?!\\w)", "R"), new Kind("!", "[0-9]+", "", "META"));

  @Override
  public Optional<FunctionText> functionAt(List<String> lines, int at) {
    if (at == 0 || !lines.get(at - 1).equals("---")) {
      return Optional.empty();
    }
    Matcher name = NAME.matcher(lines.get(at));
    int end = name.matches() ? at + lines.subList(at, lines.size()).indexOf("...") : at;
    for (int i = at; i < end; i++) {
      if (lines.get(i).matches("body: +\\|")) {
        return Optional.of(
            FunctionText.cut(name.group(2), Language.MIR, "", lines, at, i + 1, end, end + 1));
      }
    }
    return Optional.empty();
  }

  @Override
  public Optional<String> commentMarker(List<String> lines) {
    return Optional.of(";");
  }

  @Override
  public Names names() {
    return NAMES;
  }
}
