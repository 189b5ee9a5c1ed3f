package dev.jlit.runner.shell.bash;

import dev.jlit.runner.os.process.Capture;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.Printed;
import dev.jlit.runner.result.Termination;
import dev.jlit.runner.shell.shim.ShimCall;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Pieces together what a line's tools printed under an external shell, as far as jlit saw it. */
final class BashOutput {
  private static final Pattern TRACE = Pattern.compile("(?m)^\\++ .*\n");
  private static final Pattern WRITES_FILE =
      Pattern.compile("(?:>>?+|(?<!\\S)-o\\s)\\s*+(?!&|-(?!\\S)|/dev/null)");

  private BashOutput() {}

  /** {@code calls} are those of jlit's own tools, such as FileCheck, whose input is known. */
  static Printed of(CommandResult line, String command, String trace, List<ShimCall.Served> calls) {
    StringBuilder text = new StringBuilder(line.stdout());
    String errors = TRACE.matcher(trace).replaceAll("");
    boolean sawPipe = false;
    boolean cut = line.stdout().length() + trace.length() > 2 * Capture.LOG_BYTES;
    for (ShimCall.Served call : calls) {
      Capture input = Objects.requireNonNull(call.input());
      text.append(input.text());
      errors = errors.replace(call.stderr(), "");
      sawPipe |= !input.text().isEmpty();
      cut |= input.isCut();
    }
    boolean dry = command.contains("-###") && !command.replace("2>&1", "").contains(">");
    boolean hidden =
        (command.contains("|") && !sawPipe) || (!dry && WRITES_FILE.matcher(command).find());
    String gap =
        hidden ? "an external shell hides its pipes and files" : cut ? Printed.TOO_LONG : "";
    // A check that failed alone says nothing of how the tools ended.
    CommandResult tools =
        line.check() == null
            ? line
            : new CommandResult(
                line.argv(), line.folder(), new Termination.Exited(0), line.output());
    return new Printed(tools, InputStream::nullInputStream, text + errors, List.of(), gap);
  }
}
