package dev.jlit.runner.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.jlit.filecheck.cli.FileCheckCommand;
import dev.jlit.runner.process.Programs;
import dev.jlit.runner.util.ShellQuoting;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Small scripts that give other programs our FileCheck, not, count and split-file. They are kept in
 * a hidden folder beside the test's script, and rewritten when they are out of date.
 */
final class ToolShims {
  private static final String FOLDER = ".jlit-tools";
  private static final List<String> NAMES =
      List.of(FileCheckTool.NAME, "not", "count", "split-file");

  /** The same rules as {@link WaitStatus}, except that a status which is in doubt fails. */
  private static final String NOT =
      """
      crash=
      if [ "$1" = --crash ]; then
        shift; crash=1; ulimit -c 0
        export LLVM_DISABLE_CRASH_REPORT=1 LLVM_DISABLE_SYMBOLIZATION=1
      fi
      if ! command -v -- "$1" >/dev/null; then
        echo "error: unable to find \\`$1' in PATH: No such file or directory" >&2; exit 1
      fi
      note=$(command -p mktemp) || exit 1
      exec 3>&2 2>"$note"
      (exec "$@" 2>&3 3>&-); status=$?
      read -r signal <"$note"; command -p rm -f "$note"
      if [ -n "$signal" ]; then echo "error: $signal" >&3; [ -n "$crash" ]; exit; fi
      case $crash$status in 0|126|127|130|141) exit 1;; esac
      [ -z "$crash" ]
      """;

  /** The usual call needs no JVM. Any other falls through to one. */
  private static final String QUICK_COUNT =
      """
      case $#:$1 in 1:*[!0-9]*) ;; 1:?*)
        lines=$(command -p wc -l) || exit 2
        [ $lines -eq $1 ] || { echo Expected $1 lines, got $lines. >&2; exit 1; }
        exit 0
      esac
      """;

  /** Appends the two statuses to the report if the verdicts differ. */
  private static final String CROSS_CHECK =
      """
      [ -n "$JLIT_CROSS_CHECK" ] || ours "$@"
      input=$(command -p mktemp) && command -p cat >"$input" || exit 2
      (ours "$@") <"$input"; status=$?
      "$JLIT_CROSS_CHECK" "$@" <"$input" >/dev/null 2>&1; other=$?
      command -p rm -f "$input"
      if [ $((status == 0)) != $((other == 0)) ]; then
        printf '%s\\n' $status $other >>"$JLIT_CROSS_CHECK_REPORT"
      fi
      exit $status
      """;

  private ToolShims() {}

  /** Whether a program with these arguments, such as xargs, might run one of the tools. */
  static boolean mayBeCalledBy(List<String> args) {
    for (String arg : args) {
      for (String name : NAMES) {
        for (int at = arg.indexOf(name); at >= 0; at = arg.indexOf(name, at + 1)) {
          if (endsWord(arg, at - 1) && endsWord(arg, at + name.length())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** The environment, with the shims last on PATH if that lacks one of the tools. */
  static Map<String, String> addIfMissing(
      Map<String, String> environment, Path folder, ShellOptions options) throws IOException {
    String path = Programs.pathVariable(environment);
    for (String name : NAMES) {
      if (!path.isEmpty() && Programs.find(name, path, folder).isEmpty()) {
        Map<String, String> extended = new LinkedHashMap<>(environment);
        extended.put("PATH", path + File.pathSeparator + install(options));
        return extended;
      }
    }
    return environment;
  }

  /** The environment in which each FileCheck is ours, and reports disagreements with the other. */
  static Map<String, String> addForCrossCheck(ShellOptions options, Path other, File report)
      throws IOException {
    Map<String, String> extended = new LinkedHashMap<>(options.environment());
    extended.put("PATH", install(options) + File.pathSeparator + Programs.pathVariable(extended));
    extended.put("JLIT_CROSS_CHECK", other.toAbsolutePath().toString());
    extended.put("JLIT_CROSS_CHECK_REPORT", report.getPath());
    return extended;
  }

  private static boolean endsWord(String text, int index) {
    return index < 0
        || index == text.length()
        || " \t\n;&|()<>`'\"".indexOf(text.charAt(index)) >= 0;
  }

  private static Path install(ShellOptions options) throws IOException {
    Path folder = options.scriptFile().resolveSibling(FOLDER);
    folder.toFile().mkdirs();
    // The JVM needs a UTF-8 locale for file names, and would announce the options variables.
    String java =
        "export LC_ALL=C.UTF-8; unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS; exec "
            + ShellQuoting.quote(Path.of(System.getProperty("java.home"), "bin", "java").toString())
            + " -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -cp "
            + ShellQuoting.quote(
                home(ToolShims.class) + File.pathSeparator + home(FileCheckCommand.class));
    String fileCheck = "ours() { " + java + " dev.jlit.filecheck.cli.Main \"$@\"; }\n";
    write(folder.resolve(FileCheckTool.NAME), fileCheck + CROSS_CHECK);
    write(folder.resolve("not"), NOT);
    String tool = java + " dev.jlit.runner.cli.tool.Main ";
    write(folder.resolve("count"), QUICK_COUNT + tool + "count \"$@\"\n");
    write(folder.resolve("split-file"), tool + "split-file \"$@\"\n");
    return folder;
  }

  /** The jar or folder of a class. Under a test framework, {@code java.class.path} may lack it. */
  private static Path home(Class<?> type) throws IOException {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException | RuntimeException e) {
      throw new IOException("cannot locate the jar of " + type.getName(), e);
    }
  }

  private static void write(Path shim, String body) throws IOException {
    byte[] script = ("#!/bin/sh\n" + body).getBytes(UTF_8);
    if (shim.toFile().canExecute() && Arrays.equals(Files.readAllBytes(shim), script)) {
      return;
    }
    File draft = new File(shim + "." + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    Files.write(draft.toPath(), script);
    draft.setExecutable(true, false);
    Files.move(draft.toPath(), shim, ATOMIC_MOVE);
  }
}
