package dev.jlit.runner.shell.builtin;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import java.io.IOException;

/** {@code count N}: passes if its input holds N newlines. */
public final class Count implements JavaCommand {
  @Override
  public int run(Invocation call) throws IOException, RefusedUsageException {
    if (call.args().size() != 1) {
      throw new RefusedUsageException("usage: count <expected line count>");
    }
    long expected;
    try {
      expected = Long.parseLong(call.args().get(0).stripLeading());
    } catch (NumberFormatException e) {
      throw new RefusedUsageException("count: invalid count argument '" + call.args().get(0) + "'");
    }
    long lines = 0;
    byte[] buffer = new byte[Io.BUFFER_BYTES];
    for (int count; (count = Io.read(call.stdin(), buffer)) >= 0; ) {
      for (int i = 0; i < count; i++) {
        lines += buffer[i] == '\n' ? 1 : 0;
      }
    }
    return lines == expected
        ? 0
        : Io.fail(call, 1, "Expected " + expected + " lines, got " + lines + ".");
  }
}
