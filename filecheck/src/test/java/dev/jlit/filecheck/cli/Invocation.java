package dev.jlit.filecheck.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.filecheck.Result;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One in-process run of the command. Its texts have one character for each byte. */
record Invocation(int status, String stdout, String stderr, Result result) {
  static Invocation run(Path folder, Map<String, String> env, String stdin, List<String> args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    ByteArrayInputStream in = new ByteArrayInputStream(stdin.getBytes(ISO_8859_1));
    FileCheckCommand.Outcome outcome = FileCheckCommand.run(args, folder, env, in, out, err);
    return new Invocation(
        outcome.status(), out.toString(ISO_8859_1), err.toString(ISO_8859_1), outcome.result());
  }
}
