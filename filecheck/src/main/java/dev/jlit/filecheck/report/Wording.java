package dev.jlit.filecheck.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.filecheck.match.Finding;
import dev.jlit.filecheck.match.Finding.Capture;
import dev.jlit.filecheck.match.Finding.Fate;
import dev.jlit.filecheck.match.Finding.Substitution;
import dev.jlit.filecheck.match.LineBreaks;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Fault;
import dev.jlit.filecheck.syntax.Kind;
import dev.jlit.filecheck.text.Range;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The sentences about a finding that diagnostics, the input dump and results have in common. */
public final class Wording {
  private static final int LONGEST_WHOLE_VALUE = 64 << 10;

  private Wording() {}

  /** The first message about a failure. */
  public static String headline(Finding failure, Source input) {
    if (failure.outcome() == Fate.INVALID) {
      return faults(failure).get(0).message();
    }
    if (failure.outcome() != Fate.WRONG_LINE) {
      return searchResult(failure);
    }
    Directive directive = failure.directive();
    String name = directive.prefix() + directive.kind().suffix();
    if (directive.kind() == Kind.SAME) {
      return name + ": is not on the same line as the previous match";
    }
    return lineAfterPrevious(failure, input) < 0
        ? name + ": is on the same line as previous match"
        : name + ": is not on the line after the previous match";
  }

  /** Where the line after the previous match starts, or -1 if the match comes before that. */
  static int lineAfterPrevious(Finding misplaced, Source input) {
    int match = Objects.requireNonNull(misplaced.match()).start();
    return LineBreaks.afterFirst(input.bytes(), misplaced.searched().start(), match);
  }

  /** Such as {@code CHECK: expected string not found in input}. */
  static String searchResult(Finding finding) {
    Directive directive = finding.directive();
    return directive.name()
        + (directive.kind() == Kind.NOT ? ": excluded string " : ": expected string ")
        + (finding.match() == null ? "not found in input" : "found in input")
        + (directive.count() > 1
            ? " (" + finding.repeat() + " out of " + directive.count() + ")"
            : "");
  }

  /** Why a pattern could not be searched for. */
  static List<Fault> faults(Finding finding) {
    List<Fault> faults = new ArrayList<>();
    if (finding.outcome() == Fate.INVALID) {
      for (Substitution substitution : finding.substitutions()) {
        faults.addAll(substitution.faults());
      }
    }
    return faults;
  }

  /** One note for each substitution that has a value. */
  static List<String> values(Finding finding) {
    List<String> notes = new ArrayList<>();
    for (Substitution substitution : finding.substitutions()) {
      byte[] value = substitution.value();
      if (value != null) {
        Range written = substitution.written();
        String name = finding.directive().source().text(written.start(), written.end());
        notes.add("with \"" + name.replace("\t", "\\t") + "\" equal to " + quote(value));
      }
    }
    return notes;
  }

  static String captured(Capture capture) {
    return "captured var \"" + capture.name() + "\"";
  }

  private static String quote(byte[] value) {
    int length = Math.min(value.length, LONGEST_WHOLE_VALUE);
    String close = length < value.length ? "\"" + LineWindow.CUT : "\"";
    boolean plain = true;
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < length; i++) {
      int c = value[i] & 0xFF;
      boolean printable = c >= ' ' && c <= '~';
      plain &= printable && c != '"';
      if (c == '\\' || c == '"') {
        escaped.append('\\').append((char) c);
      } else if (printable) {
        escaped.append((char) c);
      } else if (c == '\t' || c == '\n') {
        escaped.append(c == '\t' ? "\\t" : "\\n");
      } else {
        escaped.append('\\').append(c >> 6).append((c >> 3) & 7).append(c & 7);
      }
    }
    return plain
        ? "\"" + new String(value, 0, length, ISO_8859_1) + close
        : "\"" + escaped + close + " (escaped value)";
  }
}
