package dev.jlit.runner.result;

import static dev.jlit.runner.util.Fields.required;

import java.util.List;

/**
 * What a failed RUN line was up against.
 *
 * @param errors the start of what failed commands, other than checks, wrote to stderr
 */
public record LineFault(String errors, List<MismatchView> mismatches) {
  public LineFault {
    required(errors, "errors");
    required(mismatches, "mismatches");
  }
}
