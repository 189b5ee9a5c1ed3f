package dev.jlit.runner.rehearsal;

import dev.jlit.filecheck.FileCheck;
import dev.jlit.filecheck.InvalidChecksException;
import dev.jlit.filecheck.Options;
import dev.jlit.filecheck.Result;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;

/**
 * One call of FileCheck, which can be made again with other checks.
 *
 * @param input a copy of what it received, from a pipe or a file
 */
public record RecordedCheck(CallSite site, Options options, Operand checkFile, Path input) {
  /** What the call would find if its check file held these bytes. */
  public Result replay(byte[] checks) throws IOException {
    try {
      String name = checkFile.path().toString();
      return FileCheck.compile(name, new ByteArrayInputStream(checks), options).check(input);
    } catch (InvalidChecksException e) {
      return e.result();
    }
  }
}
