package dev.jlit.filecheck;

import dev.jlit.filecheck.Result.Problem;
import dev.jlit.filecheck.Result.Reason;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Fault;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Encodings;
import dev.jlit.filecheck.text.Source;
import dev.jlit.filecheck.text.SourceReader;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A check file both as written and as parsed, so that results can point into the real file. */
final class CheckText {
  private static final int MAX_REMEMBERED_BYTES = 4 << 20;

  /** Each RUN line of a test reads the same file again, and on the same thread. */
  private static final ThreadLocal<@Nullable SoftReference<CheckText>> LATEST = new ThreadLocal<>();

  private final Source written;
  private final Source source;
  private final boolean strictWhitespace;

  private CheckText(Source written, boolean strictWhitespace) {
    this.written = written;
    this.source = SourceReader.canonical(written, strictWhitespace);
    this.strictWhitespace = strictWhitespace;
  }

  static CheckText of(Source written, boolean strictWhitespace) {
    Encodings.repairLoneCarriageReturns(written);
    SoftReference<CheckText> reference = LATEST.get();
    CheckText latest = reference == null ? null : reference.get();
    if (latest != null && latest.strictWhitespace == strictWhitespace && latest.isOf(written)) {
      return latest;
    }
    CheckText text = new CheckText(written, strictWhitespace);
    if (written.length() <= MAX_REMEMBERED_BYTES) {
      LATEST.set(new SoftReference<>(text));
    }
    return text;
  }

  private boolean isOf(Source other) {
    return written.name().equals(other.name())
        && Arrays.equals(written.bytes(), 0, written.length(), other.bytes(), 0, other.length());
  }

  /** The canonical text. */
  Source source() {
    return source;
  }

  Problem problem(Reason reason, Fault fault) {
    boolean here = source.equals(fault.source());
    return new Problem(reason, fault.message(), here ? position(fault.offset()) : null);
  }

  /** Describes a directive, with at most a number of bytes of its pattern. */
  Check describe(Directive directive, int limit) {
    int start = directive.start();
    return new Check(
        Check.Kind.valueOf(directive.kind().name()),
        directive.prefix(),
        directive.name(),
        directive.source().text(start, start + Math.min(limit, directive.end() - start)),
        directive.isImplicit() ? null : position(start));
  }

  /** Where an offset of the canonical text is in the file as written. */
  private Position position(int offset) {
    int line = source.lineOf(offset);
    int start = written.startOfLine(line);
    int at = start;
    for (int canonical = source.startOfLine(line); canonical < offset; canonical++) {
      boolean squeezed = !strictWhitespace && source.bytes()[canonical] == ' ';
      at = squeezed ? Ascii.skipBlanks(written.bytes(), at, written.length()) : at + 1;
    }
    int mark = start == 0 && at > 0 && Encodings.hasMarkAt(written, 0) ? 1 : 0;
    return new Position(line, written.text(start, at).length() + 1 - mark);
  }
}
