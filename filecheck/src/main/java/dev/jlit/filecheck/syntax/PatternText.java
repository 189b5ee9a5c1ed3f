package dev.jlit.filecheck.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.filecheck.regex.Fragment;
import dev.jlit.filecheck.syntax.Directive.Anchors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Spells a pattern as the one regex that LLVM assembles from it, with no substitution made. */
public final class PatternText {
  private static final String SPECIAL = "()^$|*+?.[]\\{}";

  private final StringBuilder regex = new StringBuilder();
  private final List<Integer> captureGroups = new ArrayList<>();
  private int groups;

  private PatternText() {}

  /** The regex or, for a pattern that is plain text, that text. */
  public static byte[] of(Directive directive) {
    byte[] source = directive.source().bytes();
    if (directive.isPlainText()) {
      return Arrays.copyOfRange(source, directive.start(), directive.end());
    }
    if (directive.kind() == Kind.EMPTY) {
      return "(\n$)".getBytes(ISO_8859_1);
    }
    PatternText text = new PatternText();
    for (Part part : directive.parts()) {
      text.add(part, source);
    }
    if (directive.anchors() != Anchors.NONE) {
      String padding = directive.anchors() == Anchors.PADDED_LINE ? " *" : "";
      text.regex.insert(0, "^" + padding).append(padding).append('$');
    }
    return text.regex.toString().getBytes(ISO_8859_1);
  }

  private void add(Part part, byte[] source) {
    if (part instanceof Part.Text) {
      for (int at = part.start(); at < part.end(); at++) {
        char c = (char) (source[at] & 0xFF);
        regex.append(SPECIAL.indexOf(c) >= 0 || c == 0 ? "\\" : "").append(c);
      }
    } else if (part instanceof Part.Regex block) {
      add(block.fragment().source(), block.grouped());
    } else if (part instanceof Part.Capture capture) {
      boolean empty = capture.end() == capture.start() + capture.defined().name().length() + 1;
      addCapture(empty ? "" : capture.fragment().source());
    } else if (part instanceof Part.BackReference reference) {
      regex.append('\\').append(captureGroups.get(reference.capture()));
    } else if (part instanceof Part.Numeric numeric) {
      Fragment wildcard = numeric.wildcard();
      String body = wildcard == null ? "" : wildcard.source();
      if (numeric.defined() == null) {
        add(body, false);
      } else {
        addCapture(body);
      }
    }
  }

  private void addCapture(String body) {
    captureGroups.add(groups + 1);
    add(body, true);
  }

  private void add(String body, boolean parenthesized) {
    String piece = parenthesized ? "(" + body + ")" : body;
    regex.append(piece);
    // An escaped parenthesis is miscounted, which can change one digit of a text used for guessing.
    for (int at = piece.indexOf('('); at >= 0; at = piece.indexOf('(', at + 1)) {
      groups++;
    }
  }
}
