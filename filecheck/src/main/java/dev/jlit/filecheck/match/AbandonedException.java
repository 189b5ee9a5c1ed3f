package dev.jlit.filecheck.match;

import dev.jlit.filecheck.syntax.Directive;
import dev.jlit.filecheck.syntax.Fault;

/** A search hit a limit or was interrupted, so there is no verdict. */
public final class AbandonedException extends Exception {
  private static final long serialVersionUID = 1;

  private final transient Fault fault;

  AbandonedException(Directive directive, String reason) {
    super(reason, null, false, false);
    this.fault =
        new Fault(directive.name() + ": " + reason, directive.source(), directive.start(), false);
  }

  /** The reason, placed at the directive that was being searched for. */
  public Fault fault() {
    return fault;
  }
}
