package dev.jlit.runner.rewrite.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.rewrite.record.RecordedCheck;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.toolchain.functions.FunctionText;
import dev.jlit.runner.toolchain.functions.Functions;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** What one FileCheck call received. It equals only itself. */
final class CheckedOutput {
  private final Recording recording;
  private final RecordedCheck call;
  private final String text;
  private final List<FunctionText> functions;

  CheckedOutput(Recording recording, RecordedCheck call) throws IOException {
    this.recording = recording;
    this.call = call;
    text = new String(Files.readAllBytes(call.input()), UTF_8);
    functions = Functions.of(text);
  }

  Recording recording() {
    return recording;
  }

  RecordedCheck call() {
    return call;
  }

  String text() {
    return text;
  }

  List<FunctionText> functions() {
    return functions;
  }

  List<String> prefixes() {
    return call.options().checkPrefixes();
  }

  /** Such as {@code a.cu:3 [clang=clang-19]}. */
  String place() {
    String cell = recording.test().id().cell();
    String file = recording.test().paths().fileName();
    return file + ":" + call.site().line().line() + (cell.isEmpty() ? "" : " [" + cell + "]");
  }

  /** For when no prefix is left to hold this call's text for {@code what}. */
  RefusedUpdateException conflictWith(CheckedOutput rival, String what) {
    String reason =
        rival.equals(this)
            ? "no prefix of the RUN line at %s is free to check %s".formatted(place(), what)
            : "the RUN lines at %s and %s differ in %s, and no prefix can hold the difference"
                .formatted(place(), rival.place(), what);
    if (!rival.recording.test().id().equals(recording.test().id())) {
      return RefusedUpdateException.conflict(
          reason + "\n--split gives each cell's checks a prefix of its own");
    }
    return new RefusedUpdateException(
        reason
            + "\nGive each a prefix of its own too, as in --check-prefixes=CHECK,SM80; jlit generate --add-prefixes does that");
  }
}
