package dev.jlit.runner.shell.common;

import dev.jlit.runner.os.process.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes the error messages of loaders, wrappers and shells about a program that could not be
 * started.
 */
public final class NeverStarted {
  private static final int NOT_EXECUTABLE = 126;

  /** Compiled on first use, which a run of passing tests never reaches. */
  private static final class Words {
    static final Pattern NOT_FOUND =
        Pattern.compile(
            "(?m)^(?:[^+\n].{0,999}?: (?:line )?\\d+: (.{1,999}): (?:command )?not found"
                + "|error: unable to find `(.{1,999})' in PATH: .*)$");

    /** A redirect from a missing file gives the same message, but status 1. */
    static final Pattern NO_SUCH_PATH =
        Pattern.compile("(?m)^[^+\n].{0,999}?: line \\d+: (.{1,999}): No such file or directory$");

    static final Pattern NOT_RUN =
        Pattern.compile(
            "(?m)^[^+\n].{0,999}?: line \\d+: (.{1,999}?): "
                + "(No such file or directory|Permission denied|Is a directory|cannot execute.*)$");

    static final Pattern NOT_LOADED =
        Pattern.compile(
            "(?m)^(?:\\S.{0,999}?: (?:error while loading shared libraries|symbol lookup error): .*"
                + "|\\S.{0,999}?: version `.{1,99}' not found \\(required by .*"
                + "|(?:\\S{0,999}/)?(?:env|timeout|nice|nohup|setsid|stdbuf|taskset|chrt|ionice|time|xargs)"
                + ": .{1,999}: No such file or directory)$");

    /** What sh says of a binary for another machine, which the JVM hands to it as a script. */
    static final Pattern NO_SCRIPT =
        Pattern.compile(
            "(?m)^(.{1,999}?): (?:\\d+: (?:Syntax error|.{0,99}ELF)|.{0,999}cannot execute binary)");
  }

  private NeverStarted() {}

  /** The cause, if a shell or LLVM's {@code not} failed for want of a tool; or null. */
  public static @Nullable String missingTool(int status, String output) {
    Matcher message = Words.NOT_FOUND.matcher(output);
    if (message.find()) {
      return Programs.notFound(message.group(message.group(1) == null ? 2 : 1));
    }
    if (status == Programs.NOT_STARTED && message.reset().usePattern(Words.NO_SUCH_PATH).find()) {
      return Programs.notFound(message.group(1));
    }
    return status == Programs.NOT_STARTED && message.reset().usePattern(Words.NOT_LOADED).find()
        ? message.group()
        : null;
  }

  /** The cause, if bash's trace shows that it could not run the file that a command named. */
  public static @Nullable String notRunByBash(String trace) {
    if (!trace.contains(": line ")) {
      return null;
    }
    Matcher message = Words.NOT_RUN.matcher(trace);
    while (message.find()) {
      // A redirect that fails gets the same words, but is not traced.
      String traced = "\n\\++ '?" + Pattern.quote(message.group(1)) + "['\\s]";
      if (Pattern.compile(traced).matcher(trace).find()) {
        return Programs.cannotStart(message.group(1), message.group(2));
      }
    }
    return null;
  }

  /** Whether shells and loaders end with this status when they cannot start a program. */
  public static boolean isShellsStatus(int status) {
    return status == NOT_EXECUTABLE || status == Programs.NOT_STARTED;
  }

  /** The cause, where such a status is all that is known. */
  public static String presumed(String command, int status) {
    return command + " ended with status " + status + ", that of a program which could not start";
  }

  /** Whether a program that never ran can end with this status. */
  public static boolean fits(int status) {
    return status == 1 || status == 2 || isShellsStatus(status);
  }

  /** The cause, if this program's process ended before any of its own code ran; or null. */
  public static @Nullable String notLoaded(Path program, int status, String output) {
    // The loader exits with 1 when a library is too old. A compiler may pass on that of a helper.
    String first = output.lines().findFirst().orElse("");
    boolean fromLoader =
        status == Programs.NOT_STARTED || (status == 1 && first.contains("(required by "));
    if (fromLoader && Words.NOT_LOADED.matcher(first).matches()) {
      return first;
    }
    Matcher message = Words.NO_SCRIPT.matcher(first);
    return status != 1
            && message.find()
            && message.group(1).endsWith(String.valueOf(program.getFileName()))
            && isBinary(program)
        ? Programs.cannotStart(program, "Exec format error")
        : null;
  }

  private static boolean isBinary(Path program) {
    try (InputStream input = Files.newInputStream(program)) {
      byte[] head = input.readNBytes(2);
      return head.length == 2 && (head[0] != '#' || head[1] != '!');
    } catch (IOException unreadable) {
      return true;
    }
  }
}
