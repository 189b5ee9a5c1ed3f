package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.rewrite.generate.CheckPart.Captured;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.rewrite.generate.CheckPart.Recaptured;
import dev.jlit.runner.rewrite.generate.CheckPart.Spelt;
import dev.jlit.runner.rewrite.text.NewText;
import dev.jlit.runner.suite.script.DirectiveLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells blocks as directives. They must come in the order of the file. */
final class CheckWriter {
  /** What lit, a FileCheck or a compiler might act on. Its last character is the one to hide. */
  private static final Pattern SUSPECT =
      Pattern.compile(
          "(?<![\\w-])([\\w-]++)(?:\\{[A-Z, ]*})?:|END\\.|\\*/|\\\\(?=\\s*$)"
              + "|// --(?=---)|expected-(?=error|warning|note|remark)");

  private static final Pattern SUFFIX =
      Pattern.compile("(?:-(?:NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\\d+))+$");

  private final Outputs outputs;
  private final Map<String, VariableNames> sharedNames = new HashMap<>();

  /** For each FileCheck call, the values that its shared variables have so far. */
  private final Map<CheckedOutput, Map<String, String>> bound = new HashMap<>();

  /** The variables that checks which stay in the file define. */
  private final Set<String> inherited = new HashSet<>();

  CheckWriter(Outputs outputs, List<CheckBlock> all) {
    this.outputs = outputs;
    Map<String, List<Expectation>> byPrefix = new HashMap<>();
    for (CheckBlock block : all) {
      byPrefix.computeIfAbsent(block.prefix(), key -> new ArrayList<>()).addAll(block.lines());
    }
    byPrefix.forEach((prefix, lines) -> sharedNames.put(prefix, new VariableNames(lines, true)));
  }

  /** Tells of a check that stays, so that an old use of its variables remains a use. */
  void inherit(DirectiveLine check) {
    check.stretches().stream()
        .filter(stretch -> !stretch.regex().isEmpty())
        .forEach(stretch -> inherited.add(stretch.variable()));
  }

  List<String> write(String lead, CheckBlock block) {
    VariableNames names = new VariableNames(block.lines(), false);
    Set<String> defined = new HashSet<>();
    List<String> lines = new ArrayList<>();
    for (CheckedOutput user : outputs.usersOf(block.prefix())) {
      if (user.call().options().scopesVariables() && block.isLabelled()) {
        bound
            .computeIfAbsent(user, key -> new HashMap<>())
            .keySet()
            .removeIf(name -> !name.startsWith("$"));
      }
    }
    for (Expectation line : block.lines()) {
      StringBuilder pattern = new StringBuilder();
      List<CheckPart> parts = line.parts();
      for (int i = 0; i < parts.size(); i++) {
        CheckPart part = parts.get(i);
        if (part instanceof Quoted quoted) {
          quote(pattern, lead, quoted.text(), i + 1 < parts.size() ? parts.get(i + 1) : null);
        } else if (part instanceof Spelt spelt) {
          pattern.append(spelt.pattern());
        } else {
          pattern.append(variable(part, block.prefix(), names, defined));
        }
      }
      String suffix = line.kind() == Kind.PLAIN ? "" : "-" + line.kind();
      lines.add(lead + block.prefix() + suffix + ":" + line.gap() + pattern);
    }
    return lines;
  }

  private String variable(CheckPart part, String prefix, VariableNames own, Set<String> defined) {
    Recaptured old = part instanceof Recaptured recaptured ? recaptured : null;
    Captured capture = old == null ? (Captured) part : old.capture();
    String name = (capture.shared() ? sharedNames.getOrDefault(prefix, own) : own).of(capture);
    boolean defines = capture.shared() ? bind(prefix, name, capture.value()) : defined.add(name);
    if (old != null && old.regex().isEmpty() && capture.shared() && inherited.contains(name)) {
      defines = false;
    }
    if (!defines && !(old == null ? capture.redefines() : old.redefines())) {
      return "[[" + name + "]]";
    }
    String regex = old == null || old.regex().isEmpty() ? capture.regex() : old.regex();
    return "[[" + name + ":" + regex + "]]";
  }

  /** Returns whether one of the prefix's calls does not have that value yet. */
  private boolean bind(String prefix, String name, String value) {
    boolean news = false;
    for (CheckedOutput user : outputs.usersOf(prefix)) {
      news |= !value.equals(bound.computeIfAbsent(user, key -> new HashMap<>()).put(name, value));
    }
    return news;
  }

  private void quote(StringBuilder pattern, String lead, String text, @Nullable CheckPart next) {
    int copied = 0;
    Matcher suspect = SUSPECT.matcher(text);
    while (suspect.find()) {
      // A language whose comments start like this has no block comment for the text to end.
      boolean harmless = suspect.group().equals("*/") && lead.strip().matches("[;#]");
      if (!harmless && (suspect.group(1) == null || isDirective(suspect.group(1)))) {
        int last = suspect.end() - 1;
        append(pattern, text.substring(copied, last), '{');
        char c = text.charAt(last);
        pattern.append(c == '\\' ? "{{\\\\}}" : "{{[" + c + "]}}");
        copied = suspect.end();
      }
    }
    String following =
        next instanceof Quoted quoted
            ? quoted.text()
            : next instanceof Spelt spelt ? spelt.pattern() : next == null ? "" : "[";
    append(pattern, text.substring(copied), following.isEmpty() ? ' ' : following.charAt(0));
  }

  private boolean isDirective(String word) {
    String prefix = SUFFIX.matcher(word).replaceFirst("");
    return NewText.hasKeyword(word + ":") || outputs.isDirectivePrefix(prefix);
  }

  /** What cannot stand in a text file becomes a wildcard. */
  private static void append(StringBuilder pattern, String text, char following) {
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\uFFFD' || (c != '\t' && Terminal.isInvisible(c))) {
        NewText.appendEscaped(pattern, text.substring(copied, i), '{');
        // Our FileCheck passes over a byte order mark, and LLVM's does not.
        pattern.append(c < 0x80 ? "{{[^ -~]}}" : c == '\uFEFF' ? "{{[^ -~]*}}" : "{{[^ -~]+}}");
        copied = i + 1;
      }
    }
    NewText.appendEscaped(pattern, text.substring(copied), following);
  }
}
