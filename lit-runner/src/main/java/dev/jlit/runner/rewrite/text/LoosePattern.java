package dev.jlit.runner.rewrite.text;

import dev.jlit.filecheck.FileCheck;
import dev.jlit.filecheck.InvalidChecksException;
import dev.jlit.filecheck.Options;
import dev.jlit.filecheck.Result;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern apart from its file, in which each variable matches anything. */
public final class LoosePattern {
  private static final Pattern VARIABLE = Pattern.compile("\\[\\[(?!:).*?(?<!:)]](?!])");
  private static final Options QUIET =
      Options.builder().explain(false).dump(Options.Dump.NEVER).allowEmpty(true).build();

  private final @Nullable FileCheck forbidden;

  public LoosePattern(String pattern, boolean literal) {
    String loose = VARIABLE.matcher(pattern).replaceAll("{{.*}}");
    forbidden = compile(literal ? "CHECK-NOT{LITERAL}: " + pattern : "CHECK-NOT: " + loose);
  }

  private static @Nullable FileCheck compile(String checks) {
    try {
      return FileCheck.compile(checks, QUIET);
    } catch (InvalidChecksException matchesNothing) {
      return null;
    }
  }

  public boolean isIn(String text) {
    return forbidden != null && forbidden.check(text).status() == Result.Status.FAILED;
  }
}
