package dev.jlit.runner.rewrite.generate;

import dev.jlit.filecheck.Check.Kind;
import java.util.List;

/** The checks that one prefix has for one function, or for some lines of other output. */
record CheckBlock(String prefix, List<Expectation> lines) {
  boolean isLabelled() {
    return lines.stream().anyMatch(line -> line.kind() == Kind.LABEL);
  }
}
