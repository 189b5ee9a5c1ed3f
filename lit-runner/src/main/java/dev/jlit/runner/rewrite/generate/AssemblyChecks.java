package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.rewrite.generate.CheckPart.Spelt;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.toolchain.functions.FunctionText;
import dev.jlit.runner.toolchain.functions.FunctionText.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The dialect of PTX, AMDGCN and host assembly. */
final class AssemblyChecks {
  static final List<CheckPart> EITHER_RETURN = List.of(new Spelt("ret{{[l|q]}}"));

  private static final Pattern PROLOGUE =
      Pattern.compile("\\.cfi_startproc|\\.?Lfunc_begin\\d+:|\\S+\\$local:|\\.type |\\.seh_proc ");
  private static final Pattern FIRST_BLOCK = Pattern.compile("(?:#+|;|//|@|!) %bb\\.0:");
  private static final Pattern PTX_REMARK = Pattern.compile(" ?//.*");

  /** A way in which LLVM's x86 checks leave out operands, and the text that shows it in a test. */
  private record Habit(Pattern operand, String pattern) {
    Habit(String operand, String pattern) {
      this(Pattern.compile(operand), pattern);
    }
  }

  private static final List<Habit> X86_HABITS =
      List.of(
          new Habit("(?<=^\\w{1,40} )[^#]+#+(?= (?:[xyz]mm\\d+|mem)(?: \\{\\S+})* = )", "{{.*#+}}"),
          new Habit("-?\\d+\\(%r[sb]p\\)(?=.*(?:Spill|Reload)$)", "{{[-0-9]+}}(%r{{[sb]}}p)"),
          new Habit("-?\\d+\\(%e[sb]p\\)(?=.*(?:Spill|Reload)$)", "{{[-0-9]+}}(%e{{[sb]}}p)"),
          new Habit("\\d+(?=\\(%[er]sp\\))", "{{[0-9]+}}"),
          new Habit("[\\w.]+\\(%rip\\)", "{{.*}}(%rip)"),
          new Habit("\\.?LCPI\\d+_\\d+", "{{\\.?LCPI[0-9]+_[0-9]+}}"),
          new Habit("\\.LCPI\\d+_\\d+", "{{\\.LCPI.*}}"));

  private AssemblyChecks() {}

  /** Every line from the function's name to its end. */
  static List<Expectation> own(FunctionText function) {
    List<Expectation> checks = new ArrayList<>();
    List<String> lines = new ArrayList<>(function.heading());
    lines.addAll(function.body());
    lines.addAll(function.ending());
    String label = Expectation.squeezed(lines.get(0));
    if (function.language() == Language.PTX) {
      checks.add(Expectation.quoting(Kind.LABEL, PTX_REMARK.matcher(label).replaceFirst("")));
    } else {
      String name = label.substring(0, label.indexOf(':', function.name().length()) + 1);
      checks.add(Expectation.of(Kind.LABEL, name, List.of(CheckPart.regex("^"), new Quoted(name))));
    }
    for (String line : lines.subList(1, lines.size())) {
      checks.add(check(Kind.NEXT, line).toEndOfLine());
    }
    return checks;
  }

  /**
   * As update_llc_test_checks.py has them. The old block shows where this target's bodies start.
   */
  static List<Expectation> llvms(
      FunctionText function, String name, List<DirectiveLine> old, CheckStyle style) {
    boolean ptx = function.language() == Language.PTX;
    List<Expectation> checks = new ArrayList<>();
    String label = old.isEmpty() ? name + (ptx ? "(" : ":") : old.get(0).pattern();
    checks.add(Expectation.of(Kind.LABEL, label, List.of(new Spelt(label))));
    List<String> body = function.body();
    if (ptx && old.size() > 1 && old.get(1).pattern().equals("// @" + name)) {
      checks.add(check(Kind.PLAIN, " // @" + name));
    }
    int end = body.size();
    while (end > 0 && body.get(end - 1).isBlank()) {
      end--;
    }
    for (int i = start(body, old); i < end; i++) {
      Expectation check = check(checks.size() == 1 ? Kind.PLAIN : Kind.NEXT, body.get(i));
      checks.add(ptx ? check : withHabits(check, style));
    }
    return checks;
  }

  /** One check for the 32-bit and the 64-bit return, so that both can share a prefix. */
  static List<Expectation> withEitherReturn(List<Expectation> checks) {
    return checks.stream()
        .map(check -> check.actual().matches("ret[lq]") ? check.with(EITHER_RETURN) : check)
        .toList();
  }

  private static int start(List<String> body, List<DirectiveLine> old) {
    String first = old.size() > 1 ? Expectation.squeezed(old.get(1).pattern()) : "";
    int usual = 0;
    for (int i = 0; i < body.size(); i++) {
      String line = Expectation.squeezed(body.get(i));
      boolean isFirstBlock = FIRST_BLOCK.matcher(line).lookingAt();
      if ((!first.isEmpty() && line.equals(first))
          || (isFirstBlock && FIRST_BLOCK.matcher(first).lookingAt())) {
        return i;
      } else if (isFirstBlock) {
        break;
      } else if (usual == i && (line.isEmpty() || PROLOGUE.matcher(line).lookingAt())) {
        usual++;
      }
    }
    return usual;
  }

  private static Expectation check(Kind kind, String line) {
    String text = Expectation.squeezed(line);
    if (line.isEmpty()) {
      return Expectation.quoting(Kind.EMPTY, "");
    } else if (text.isEmpty()) {
      return Expectation.inBody(kind, 0, "", List.of(CheckPart.regex("^ *$")));
    }
    int indent = Character.isWhitespace(line.charAt(0)) ? 2 : 0;
    return Expectation.inBody(kind, indent, text, List.of(new Quoted(text)));
  }

  /** These need no sighting, since the one line that showed them may be the one that changed. */
  private static boolean isUsual(Habit habit, CheckStyle style) {
    return habit.pattern().equals("{{[0-9]+}}")
        ? !style.has("--no_x86_scrub_sp")
        : habit.pattern().contains("#+") || habit.pattern().contains("[sb]");
  }

  private static Expectation withHabits(Expectation check, CheckStyle style) {
    List<CheckPart> parts = check.parts();
    for (Habit habit : X86_HABITS) {
      if (style.shows(habit.pattern()) || isUsual(habit, style)) {
        parts =
            Wildcards.replace(parts, habit.operand(), match -> List.of(new Spelt(habit.pattern())));
      }
    }
    return check.with(parts);
  }
}
