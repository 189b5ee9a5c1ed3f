package dev.jlit.filecheck;

import dev.jlit.filecheck.Outline.CheckLine;
import dev.jlit.filecheck.Outline.Passage;
import dev.jlit.filecheck.Outline.VariableMention;
import dev.jlit.filecheck.syntax.Expression;
import dev.jlit.filecheck.syntax.Fault;
import dev.jlit.filecheck.syntax.LenientParser.Scanned;
import dev.jlit.filecheck.syntax.Part;
import dev.jlit.filecheck.syntax.Variable;
import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.Encodings;
import dev.jlit.filecheck.text.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the parser's offsets into lines and columns, with a cursor that stays near them. */
final class OutlineBuilder {
  private final Source source;
  private final int firstOffset;
  private int offset;
  private int line = 1;
  private int column = 1;

  OutlineBuilder(Source source) {
    this.source = source;
    this.firstOffset = Encodings.hasMarkAt(source, 0) ? 3 : 0;
    this.offset = firstOffset;
  }

  Outline build(List<Scanned> scanned, List<Fault> faults) {
    List<CheckLine> directives = new ArrayList<>();
    for (Scanned directive : scanned) {
      directives.add(describe(directive));
    }
    List<Result.Problem> problems = new ArrayList<>();
    for (Fault fault : faults) {
      Position place = fault.source() == null ? null : position(fault.offset());
      problems.add(new Result.Problem(Result.Reason.INVALID_CHECKS, fault.message(), place));
    }
    return new Outline(directives, problems);
  }

  private CheckLine describe(Scanned directive) {
    Span name = span(directive.nameStart(), directive.nameEnd());
    List<Passage> regexes = new ArrayList<>();
    List<VariableMention> variables = new ArrayList<>();
    for (Part part : directive.parts()) {
      Variable defined = part.defined();
      if (defined != null) {
        int colon = Ascii.find(source.bytes(), part.start(), part.end(), ':');
        int end = Ascii.trimBlanks(source.bytes(), part.start(), colon);
        variables.add(mention(end - defined.name().length(), end, true));
        if (part instanceof Part.Capture) {
          regexes.add(passage(colon + 1, part.end()));
        }
      }
      if (part instanceof Part.Regex) {
        regexes.add(passage(part.start(), part.end()));
      } else if (part instanceof Part.Use || part instanceof Part.BackReference) {
        variables.add(mention(part.start(), part.end(), false));
      } else if (part instanceof Part.Numeric numeric) {
        addUses(numeric.expression(), variables);
      }
    }
    Check.Kind kind = Check.Kind.valueOf(directive.kind().name());
    Passage pattern = passage(directive.start(), directive.end());
    return new CheckLine(kind, directive.prefix(), name, pattern, regexes, variables);
  }

  private void addUses(@Nullable Expression expression, List<VariableMention> variables) {
    if (expression instanceof Expression.Use use) {
      variables.add(mention(use.offset(), use.offset() + use.variable().name().length(), false));
    } else if (expression instanceof Expression.Operation operation) {
      addUses(operation.left(), variables);
      addUses(operation.right(), variables);
    }
  }

  private VariableMention mention(int start, int end, boolean defines) {
    return new VariableMention(source.text(start, end), span(start, end), defines);
  }

  private Passage passage(int start, int end) {
    return new Passage(source.text(start, end), span(start, end));
  }

  private Span span(int start, int end) {
    return new Span(position(start), position(end));
  }

  private Position position(int wanted) {
    byte[] text = source.bytes();
    int target = Math.max(firstOffset, Math.min(wanted, source.length()));
    for (; offset > target && text[offset - 1] != '\n'; offset--) {
      column -= width(text[offset - 1]);
    }
    if (offset > target) {
      line = source.lineOf(target);
      offset = Math.max(firstOffset, source.startOfLine(line));
      column = 1;
    }
    for (; offset < target; offset++) {
      boolean newline = text[offset] == '\n';
      line += newline ? 1 : 0;
      column = newline ? 1 : column + width(text[offset]);
    }
    return new Position(line, column);
  }

  /** How many {@code char}s a byte of UTF-8 starts. */
  private static int width(byte b) {
    return (b & 0xC0) == 0x80 ? 0 : (b & 0xF8) == 0xF0 ? 2 : 1;
  }
}
