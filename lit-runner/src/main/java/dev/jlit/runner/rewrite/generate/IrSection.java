package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.toolchain.functions.FunctionText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parts of a module outside its functions, which LLVM's scripts check between two dots. */
enum IrSection {
  GLOBALS("@"),
  ATTRIBUTES("attributes #"),
  METADATA("!\\d|\\[\\[");

  private static final Pattern VERSION = Pattern.compile("(?<=!\").*?clang version [^\"]*");

  private final Pattern start;

  IrSection(String start) {
    this.start = Pattern.compile(start);
  }

  /** The section that a line or its check belongs to. */
  static @Nullable IrSection of(String line) {
    for (IrSection section : values()) {
      if (section.start.matcher(line).lookingAt()) {
        return section;
      }
    }
    return null;
  }

  /** No function has such a name. */
  String title() {
    return "the " + name().toLowerCase(Locale.ROOT);
  }

  /** All its lines, or those that the old block or a checked function names, as the style says. */
  List<Expectation> checks(
      String output, List<FunctionText> checked, List<DirectiveLine> old, CheckStyle style) {
    List<String> lines = output.lines().filter(line -> of(line) == this).toList();
    if (this == GLOBALS) {
      Set<String> named = new HashSet<>();
      old.forEach(check -> named.add(subject(check.pattern())));
      boolean all = style.checksAllGlobals() && !style.has("--global-value-regex");
      lines =
          lines.stream()
              .filter(line -> all || named.contains(subject(line)) || isCaptured(line, old))
              .toList();
    } else if (!style.checksAllGlobals()) {
      Set<String> reached = reached(lines, checked);
      lines = lines.stream().filter(line -> reached.contains(subject(line))).toList();
    }
    IrNames names = new IrNames(List.of(), style, new AccessTypes(""));
    List<Expectation> checks = new ArrayList<>();
    for (String line : lines) {
      String text = Expectation.squeezed(line);
      List<CheckPart> parts =
          Wildcards.replace(
              names.capture(text),
              VERSION,
              match -> List.of(new CheckPart.Spelt("{{.*}}clang version {{.*}}")));
      checks.add(Expectation.of(Kind.PLAIN, text, parts));
    }
    return checks;
  }

  /** A global whose old check hides its name is known by the text that follows. */
  private static boolean isCaptured(String line, List<DirectiveLine> old) {
    return old.stream()
        .filter(
            check -> check.stretches().size() > 2 && !subject(check.pattern()).matches("@[^\\[{]*"))
        .anyMatch(check -> line.contains(check.stretches().get(2).written()));
  }

  private static Set<String> reached(List<String> lines, List<FunctionText> checked) {
    Map<String, String> definitions = new HashMap<>();
    lines.forEach(line -> definitions.put(subject(line), line));
    Queue<String> next = new ArrayDeque<>();
    for (FunctionText function : checked) {
      next.addAll(function.heading());
      next.addAll(function.body());
    }
    Set<String> reached = new HashSet<>();
    for (String line = next.poll(); line != null; line = next.poll()) {
      for (String token : IrNames.tokens(line)) {
        if (definitions.containsKey(token) && reached.add(token)) {
          next.add(definitions.get(token));
        }
      }
    }
    return reached;
  }

  /** What the line defines. */
  private static String subject(String line) {
    int end = line.indexOf(" = ");
    return end < 0 ? line : line.substring(line.lastIndexOf(' ', end - 1) + 1, end);
  }
}
