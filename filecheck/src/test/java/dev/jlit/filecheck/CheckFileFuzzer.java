package dev.jlit.filecheck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * A target for {@code scripts/fuzz}. The data is a byte of options, a check file, a tilde and an
 * input. Whatever they are, there must be a result, and one that explains any failure.
 */
public final class CheckFileFuzzer {
  private CheckFileFuzzer() {}

  /** Called by Jazzer. */
  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    int tilde = new String(data, ISO_8859_1).indexOf('~');
    if (tilde < 1) {
      return;
    }
    InputStream checks = new ByteArrayInputStream(data, 1, tilde - 1);
    InputStream input = new ByteArrayInputStream(data, tilde + 1, data.length);
    Result result;
    try {
      FileCheck compiled = FileCheck.compile("checks", checks, options(data[0]));
      result = compiled.check("input", input, OutputStream.nullOutputStream());
    } catch (InvalidChecksException e) {
      result = e.result();
    }
    if (!result.passed() && result.failures().isEmpty() && result.problem() == null) {
      throw new AssertionError("a failure without a reason: " + result);
    }
  }

  private static Options options(int bits) {
    return Options.builder()
        .strictWhitespace((bits & 1) != 0)
        .matchFullLines((bits & 2) != 0)
        .ignoreCase((bits & 4) != 0)
        .enableVarScope((bits & 8) != 0)
        .verbosity(pick(Options.Verbosity.values(), bits >> 4 & 3))
        .dump(pick(Options.Dump.values(), bits >> 6 & 3))
        .build();
  }

  private static <T> T pick(T[] choices, int number) {
    return choices[number % choices.length];
  }
}
