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

/** PTX, AMDGCN and host assembly as update_llc_test_checks.py checks them. */
final class AssemblyChecks {
  static final List<CheckPart> EITHER_RETURN = List.of(new Spelt("ret{{[l|q]}}"));

  private static final Pattern PROLOGUE =
      Pattern.compile("\\.cfi_startproc|\\.?Lfunc_begin\\d+:|\\S+\\$local:|\\.type |\\.seh_proc ");
  private static final Pattern FIRST_BLOCK = Pattern.compile("(?:#+|;|//|@|!) %bb\\.0:");

  /** A way in which LLVM's x86 checks leave out operands, and the text that shows it in a test. */
  private record Habit(Pattern operand, String pattern) {
    Habit(String operand, String pattern) {
      this(Pattern.compile(operand), pattern);
    }
  }

  private static final Habit SHUFFLE =
      new Habit("(?<=^\\w{1,40} )[^#]+#+(?= (?:[xyz]mm\\d+|mem)(?: \\{\\S+})* = )", "{{.*#+}}");
  private static final Habit POOL = new Habit("\\.?LCPI\\d+_\\d+", "{{\\.?LCPI[0-9]+_[0-9]+}}");
  private static final Habit OLDER_POOL = new Habit("\\.LCPI\\d+_\\d+", "{{\\.LCPI.*}}");
  private static final Pattern X86_REGISTER = Pattern.compile("%(?:rip|[xyz]mm\\d|e[a-d]x)");
  private static final List<Habit> X86_HABITS =
      List.of(
          SHUFFLE,
          new Habit("-?\\d+\\(%r[sb]p\\)(?=.*(?:Spill|Reload)$)", "{{[-0-9]+}}(%r{{[sb]}}p)"),
          new Habit("-?\\d+\\(%e[sb]p\\)(?=.*(?:Spill|Reload)$)", "{{[-0-9]+}}(%e{{[sb]}}p)"),
          new Habit("\\d+(?=\\(%[er]sp\\))", "{{[0-9]+}}"),
          new Habit("[\\w.]+\\(%rip\\)", "{{.*}}(%rip)"),
          POOL,
          OLDER_POOL);

  private AssemblyChecks() {}

  /** The old block shows where this target's bodies start. */
  static List<Expectation> of(
      FunctionText function,
      String name,
      List<DirectiveLine> old,
      CheckStyle style,
      LineFilter filter) {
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
    int start = Math.min(end, start(body, filter.leavesGaps() ? List.of() : old));
    for (String line : filter.apply(body.subList(start, end))) {
      Expectation check =
          check(checks.size() == 1 || filter.leavesGaps() ? Kind.PLAIN : Kind.NEXT, line);
      check = filter.leavesGaps() ? check.unaligned() : check;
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
    return Expectation.inBody(kind, indent(line), text, List.of(new Quoted(text)));
  }

  /** A first tab counts twice, and all the blanks after the first count once. */
  private static int indent(String line) {
    int blanks = line.length() - line.stripLeading().length();
    return Math.min(blanks, 2) + (line.startsWith("\t") ? 1 : 0);
  }

  /** These need no sighting, since the one line that showed them may be the one that changed. */
  private static boolean isUsual(Habit habit, Expectation check, CheckStyle style) {
    if (habit.equals(POOL)) {
      return X86_REGISTER.matcher(check.actual()).find() && !style.shows(OLDER_POOL.pattern());
    }
    return habit.pattern().equals("{{[0-9]+}}")
        ? !style.has("--no_x86_scrub_sp")
        : habit.equals(SHUFFLE) || habit.pattern().contains("[sb]");
  }

  private static Expectation withHabits(Expectation check, CheckStyle style) {
    List<CheckPart> parts = check.parts();
    for (Habit habit : X86_HABITS) {
      boolean spared =
          habit.equals(SHUFFLE)
              && style.has("--no_x86_scrub_mem_shuffle")
              && check.actual().matches(".*#.*mem.*");
      if (!spared && (style.shows(habit.pattern()) || isUsual(habit, check, style))) {
        parts =
            Wildcards.replace(parts, habit.operand(), match -> List.of(new Spelt(habit.pattern())));
      }
    }
    return check.with(parts);
  }
}
