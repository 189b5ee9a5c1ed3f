package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.rewrite.generate.CheckPart.Quoted;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.toolchain.functions.FunctionText;
import java.util.ArrayList;
import java.util.List;

/** LLVM IR as LLVM's scripts check it. */
final class IrChecks {
  static final String REMARK = "Function Attrs:";
  private static final String ANY_TYPE = "define {{[^@]+}}";

  /** How much of a function's first line its label holds. */
  private enum Heading {
    /** {@code @f(}, and the rest goes unchecked. */
    NAME,
    /** <code>define {{[^@]+}}@f</code>. */
    WITHOUT_TYPE,
    /** {@code define i32 @f}. */
    WITH_TYPE,
    /** {@code define i32 @f(}. */
    WITH_PARENTHESIS
  }

  private final CheckStyle style;
  private final IrNames names;
  private final List<Expectation> checks = new ArrayList<>();

  private IrChecks(List<String> body, CheckStyle style, AccessTypes types) {
    this.style = style;
    names = new IrNames(body, style, types);
  }

  /** The old block, which may be empty, shows the form of the heading. */
  static List<Expectation> of(
      FunctionText function,
      List<DirectiveLine> old,
      CheckStyle style,
      LineFilter filter,
      AccessTypes types) {
    List<String> printed = filter.apply(function.body());
    boolean comments = style.has("--check-inst-comments");
    List<String> body =
        printed.stream()
            .map(
                line ->
                    comments && !line.contains("; preds = ")
                        ? line.stripTrailing()
                        : IrNames.withoutComment(line))
            .toList();
    IrChecks dialect = new IrChecks(body, style, types);
    boolean remarked = !old.isEmpty() && old.get(0).kind() != Kind.LABEL;
    if (!function.remark().isEmpty() && (remarked || style.has("--check-attributes"))) {
      dialect.checks.add(Expectation.quoting(Kind.PLAIN, function.remark().substring(2)));
    }
    String label = old.isEmpty() ? "" : old.get(remarked ? 1 : 0).pattern();
    dialect.addHeading(function, dialect.form(label));
    dialect.addBody(body, printed, filter.leavesGaps());
    return dialect.checks;
  }

  private Heading form(String label) {
    if (label.isEmpty() ? style.version() < 2 : !label.startsWith("define")) {
      boolean signed = label.isEmpty() && style.has("--function-signature");
      return signed ? Heading.WITHOUT_TYPE : Heading.NAME;
    } else if (label.startsWith(ANY_TYPE)) {
      return Heading.WITHOUT_TYPE;
    }
    boolean cut = !label.isEmpty() && !label.endsWith("{");
    return (cut ? label.endsWith("(") : style.version() >= 3)
        ? Heading.WITH_PARENTHESIS
        : Heading.WITH_TYPE;
  }

  private void addHeading(FunctionText function, Heading form) {
    String line = scrubbed(Expectation.squeezed(function.heading().get(0)));
    int at = line.indexOf('@');
    int open = line.indexOf('(', at + function.name().length());
    if (form == Heading.NAME) {
      checks.add(Expectation.quoting(Kind.LABEL, line.substring(at, open + 1)));
      return;
    }
    int cut = form == Heading.WITH_PARENTHESIS ? open + 1 : open;
    List<CheckPart> rest = names.capture(line.substring(cut));
    String label = rest.size() == 1 ? line : line.substring(0, cut);
    checks.add(
        form == Heading.WITHOUT_TYPE
            ? Expectation.of(
                Kind.LABEL,
                label,
                List.of(new CheckPart.Spelt(ANY_TYPE), new Quoted(label.substring(at))))
            : Expectation.quoting(Kind.LABEL, label));
    if (rest.size() > 1) {
      checks.add(Expectation.of(Kind.SAME, line.substring(cut), rest));
    }
  }

  private void addBody(List<String> body, List<String> printed, boolean gaps) {
    Kind usual = gaps ? Kind.PLAIN : Kind.NEXT;
    Kind kind = usual;
    for (int i = 0; i < body.size(); i++) {
      String line = body.get(i);
      if (style.version() >= 7 && printed.get(i).isEmpty()) {
        checks.add(Expectation.quoting(Kind.EMPTY, ""));
        continue;
      } else if (line.isEmpty()) {
        kind = Kind.PLAIN;
        continue;
      }
      String text = scrubbed(Expectation.squeezed(line));
      int indent = line.length() - line.stripLeading().length();
      indent = style.version() < 4 ? Math.min(indent, 2) : indent;
      Expectation check = Expectation.inBody(kind, indent, text, names.capture(text));
      checks.add(gaps ? check.unaligned() : check);
      kind = usual;
    }
  }

  private String scrubbed(String line) {
    return style.has("--scrub-attributes") ? line.replaceFirst("(?: #\\d+)+$", "") : line;
  }
}
