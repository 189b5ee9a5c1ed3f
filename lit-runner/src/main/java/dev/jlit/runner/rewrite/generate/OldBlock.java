package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import dev.jlit.runner.suite.script.DirectiveLine;
import dev.jlit.runner.suite.script.TestDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Checks of one prefix for one function or section, in a test that one of LLVM's scripts wrote.
 *
 * @param start the index of its first line
 * @param generated false if it has a form that the script does not give it
 */
record OldBlock(String name, int start, List<DirectiveLine> checks, boolean generated) {
  private static final Pattern IR_LABEL =
      Pattern.compile("(?:define (?:\\{\\{\\[\\^@]\\+}}|[^@]*))?@(?:\"([^\"]+)\"|([^(]+)).*");
  private static final Pattern ASSEMBLY_LABEL = Pattern.compile("\"?([^\"\\s(]+?)\"?[:(]");

  /** In the order of the file. */
  static List<OldBlock> in(TestDocument text, CheckStyle style, LineFilter filter) {
    List<OldBlock> blocks = new ArrayList<>();
    int free = 0;
    for (int index : text.checks().keySet()) {
      OldBlock block = index < free ? null : at(text, index, style, filter);
      if (block != null) {
        blocks.add(block);
        free = block.end();
      }
    }
    return blocks;
  }

  /** The function that a label names, which in MIR is the whole label; or null. */
  static @Nullable String nameIn(String label) {
    if (label.startsWith(MirChecks.LABEL)) {
      return Expectation.squeezed(label);
    }
    Matcher ir = IR_LABEL.matcher(label);
    if (ir.matches()) {
      return ir.group(ir.group(1) == null ? 2 : 1);
    }
    Matcher assembly = ASSEMBLY_LABEL.matcher(label);
    return assembly.matches() ? assembly.group(1) : null;
  }

  private static @Nullable OldBlock at(
      TestDocument text, int index, CheckStyle style, LineFilter filter) {
    List<DirectiveLine> checks = new ArrayList<>(List.of(text.checks().get(index)));
    DirectiveLine first = checks.get(0);
    boolean remark = first.kind() == Kind.PLAIN && first.pattern().startsWith(IrChecks.REMARK);
    boolean dotted = text.line(index - 1).equals(first.lead().stripTrailing() + ".");
    if (!remark && first.kind() != Kind.LABEL && !dotted) {
      return null;
    }
    int labelAt = remark ? 1 : 0;
    for (DirectiveLine next = text.check(index + 1);
        next != null && next.prefix().equals(first.prefix()) && next.lead().equals(first.lead());
        next = text.check(index + checks.size())) {
      boolean expected = checks.size() == labelAt;
      if (!switch (next.kind()) {
        case NOT, DAG, COUNT -> false;
        case LABEL -> expected;
        default -> !expected;
      }) {
        break;
      }
      checks.add(next);
    }
    if (labelAt < checks.size() && checks.get(labelAt).kind() == Kind.LABEL) {
      String label = checks.get(labelAt).pattern();
      String name = nameIn(label);
      List<DirectiveLine> body = checks.subList(labelAt + 1, checks.size());
      boolean whole;
      if (label.startsWith(MirChecks.LABEL)) {
        whole = isWholeMir(body, style);
      } else if (filter.leavesGaps()) {
        whole = body.stream().allMatch(OldBlock::isFiltered);
      } else {
        whole = isWhole(body, IR_LABEL.matcher(label).matches(), style);
      }
      boolean bare = label.startsWith("@") && !label.contains("(");
      return name == null || bare
          ? null
          : new OldBlock(name, index, checks, whole && !label.endsWith(")"));
    }
    IrSection section = IrSection.of(first.pattern());
    boolean plain = checks.stream().noneMatch(check -> check.pattern().contains("[[#"));
    return section == null || remark ? null : new OldBlock(section.title(), index, checks, plain);
  }

  /**
   * A script skips no line but a blank one, which comes before a block of IR, and it checks
   * comments of IR only on request.
   */
  private static boolean isWhole(List<DirectiveLine> body, boolean ir, CheckStyle style) {
    for (int i = 0; i < body.size(); i++) {
      DirectiveLine check = body.get(i);
      boolean startsBlock = check.pattern().endsWith(":") || check.pattern().endsWith(":]]");
      boolean maySkip = ir ? startsBlock : i == 0 && check.gap().length() > 1;
      boolean comment = ir && check.pattern().startsWith(";");
      if ((check.kind() == Kind.PLAIN && !maySkip)
          || (comment && !style.has("--check-inst-comments"))) {
        return false;
      }
    }
    return ir || (!body.isEmpty() && body.get(0).kind() == Kind.PLAIN);
  }

  /** Under a filter any line may be skipped, and the script indents what is left. */
  private static boolean isFiltered(DirectiveLine check) {
    return check.kind() != Kind.NEXT && (check.kind() != Kind.PLAIN || check.gap().length() > 1);
  }

  /** The script skips lines only to reach the fixed stack and the body. */
  private static boolean isWholeMir(List<DirectiveLine> body, CheckStyle style) {
    long skips = body.stream().filter(check -> check.kind() != Kind.NEXT).count();
    return style.isOf(LlvmScript.MIR)
        && skips == (style.has("--print-fixed-stack") ? 2 : 1)
        && body.get(0).kind() == Kind.PLAIN;
  }

  /** Whether it checks what a module has after its functions. */
  boolean isTrailingSection() {
    return name.equals(IrSection.ATTRIBUTES.title()) || name.equals(IrSection.METADATA.title());
  }

  String prefix() {
    return checks.get(0).prefix();
  }

  String lead() {
    return checks.get(0).lead();
  }

  int end() {
    return start + checks.size();
  }
}
