package dev.jlit.filecheck;

import dev.jlit.filecheck.Result.Problem;
import dev.jlit.filecheck.Result.Reason;
import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Fault;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Encodings;
import dev.jlit.filecheck.text.Source;
import dev.jlit.filecheck.text.SourceReader;

/** A check file both as written and as parsed, so that results can point into the real file. */
final class CheckText {
  private final Source written;
  private final Source source;
  private final boolean strictWhitespace;

  CheckText(Source written, boolean strictWhitespace) {
    Encodings.repairLoneCarriageReturns(written);
    this.written = written;
    this.source = SourceReader.canonical(written, strictWhitespace);
    this.strictWhitespace = strictWhitespace;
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
