package dev.jlit.runner.rewrite.record;

import dev.jlit.filecheck.CheckMatch;
import dev.jlit.filecheck.FileCheck;
import dev.jlit.filecheck.InvalidChecksException;
import dev.jlit.filecheck.Options;
import dev.jlit.filecheck.Result;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * One call of FileCheck, which can be made again with other checks.
 *
 * @param input a copy of what it received, from a pipe or a file
 */
public record RecordedCheck(CallSite site, Options options, Operand checkFile, Path input) {
  /** What the call would find if its check file held these bytes. */
  public Result replay(byte[] checks) throws IOException {
    try {
      return compile(checks).check(input);
    } catch (InvalidChecksException e) {
      return e.result();
    }
  }

  /** The same call, whose replays give a verdict and its failures, but spend no time on causes. */
  public RecordedCheck unexplained() {
    Options quiet = options.toBuilder().explain(false).dump(Options.Dump.NEVER).build();
    return new RecordedCheck(site, quiet, checkFile, input);
  }

  /** What the directive on a line of these checks would match; nothing if they are malformed. */
  public List<CheckMatch> matchesOf(int line, byte[] checks) throws IOException {
    try {
      return compile(checks).matchesOf(line, input);
    } catch (InvalidChecksException e) {
      return List.of();
    }
  }

  private FileCheck compile(byte[] checks) throws IOException {
    String name = checkFile.path().toString();
    return FileCheck.compile(name, new ByteArrayInputStream(checks), options);
  }
}
