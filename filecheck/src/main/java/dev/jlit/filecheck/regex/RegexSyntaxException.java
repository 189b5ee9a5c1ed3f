package dev.jlit.filecheck.regex;

/** A regex that LLVM rejects. The message is what LLVM prints after "invalid regex: ". */
public final class RegexSyntaxException extends Exception {
  private static final long serialVersionUID = 1;

  RegexSyntaxException(String message) {
    super(message);
  }
}
