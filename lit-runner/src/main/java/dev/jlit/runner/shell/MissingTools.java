package dev.jlit.runner.shell;

import dev.jlit.runner.process.Programs;
import dev.jlit.runner.result.CommandResult;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognizes, by what it printed, that another shell or {@code not} did not find a command. */
final class MissingTools {
  private static final Pattern NOT_FOUND =
      Pattern.compile(
          "(?m)^(?:[^+\n].{0,999}?: (?:line )?\\d+: (.{1,999}): (?:command )?not found"
              + "|error: unable to find `(.{1,999})' in PATH: .*)$");

  /** A redirect from a missing file gives the same message, but status 1. */
  private static final Pattern NO_SUCH_PATH =
      Pattern.compile("(?m)^[^+\n].{0,999}?: line \\d+: (.{1,999}): No such file or directory$");

  private MissingTools() {}

  /** The script's problem if one of these commands failed for want of a tool. */
  static @Nullable String problemOf(List<CommandResult> commands) {
    for (CommandResult command : commands) {
      if (command.status() == 0) {
        continue;
      }
      Matcher message = NOT_FOUND.matcher(command.stderr());
      if (message.find()) {
        return LineAbort.notFound(message.group(message.group(1) == null ? 2 : 1));
      }
      if (command.status() == Programs.NOT_STARTED
          && message.reset().usePattern(NO_SUCH_PATH).find()) {
        return LineAbort.notFound(message.group(1));
      }
    }
    return null;
  }
}
