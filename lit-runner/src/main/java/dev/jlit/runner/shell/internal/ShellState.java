package dev.jlit.runner.shell.internal;

import dev.jlit.runner.shell.common.Independence;
import dev.jlit.runner.shell.common.NoVerdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The working folder, variables and limits that persist between the lines of a script, and the
 * commands that change them.
 */
final class ShellState {

  private static final int FILE_BLOCK_BYTES = 512;

  /** lit counts a file's size in bytes, and sh only in blocks. In a subshell, $$ is its parent. */
  private static final String FILE_SIZE =
      "{ read -r jlit_pid jlit_rest </proc/self/stat && command -p prlimit --pid $jlit_pid"
          + " --fsize=%s; } 2>/dev/null || ulimit -f %s";

  private static final int MAX_UMASK = 0777;

  private final ArrayDeque<Path> pushed = new ArrayDeque<>();
  private final Map<String, String> limits = new TreeMap<>();
  private Path folder;
  private Map<String, String> environment;
  private boolean shimsNamed;

  ShellState(Path folder, Map<String, String> environment) {
    this.folder = folder;
    this.environment = Collections.unmodifiableMap(environment);
  }

  /** The state of a subshell, whose changes end with it. */
  ShellState copy() {
    ShellState copy = new ShellState(folder, environment);
    copy.pushed.addAll(pushed);
    copy.limits.putAll(limits);
    copy.shimsNamed = shimsNamed;
    return copy;
  }

  Path folder() {
    return folder;
  }

  Map<String, String> environment() {
    return environment;
  }

  /** Whether a command has been given a shim's path, which any later program may then call. */
  boolean shimsNamed() {
    return shimsNamed;
  }

  void noteShimNamed() {
    shimsNamed = true;
  }

  /** Commands for sh that apply the umask and the limits, which a JVM cannot set for a child. */
  List<String> limitCommands() {
    return limits.isEmpty() ? List.of() : List.copyOf(limits.values());
  }

  /** Runs one of {@link Independence#STATE_CHANGERS}. */
  void apply(String name, List<String> args) throws NoVerdict {
    switch (name) {
      case "cd" -> changeFolder(only(name, args));
      case "pushd" -> {
        String target = only(name, args);
        pushed.push(folder);
        changeFolder(target);
      }
      case "popd" -> popFolder(args);
      case "export" -> export(only(name, args));
      case "unset" -> unset(args);
      case "umask" -> umask(only(name, args));
      case "ulimit" -> ulimit(args);
      default -> throw new IllegalArgumentException(name);
    }
  }

  private static String only(String name, List<String> args) throws NoVerdict {
    if (args.size() != 1) {
      throw NoVerdict.refusal("'" + name + "' supports only one argument");
    }
    return args.get(0);
  }

  /** As in lit, a missing folder fails the next command that needs it, not the {@code cd}. */
  private void changeFolder(String target) {
    boolean relative = !Path.of(target).isAbsolute();
    folder = folder.resolve(target);
    if (relative) {
      try {
        folder = folder.toRealPath();
      } catch (IOException missing) {
        folder = folder.normalize();
      }
    }
  }

  private void popFolder(List<String> args) throws NoVerdict {
    if (!args.isEmpty()) {
      throw NoVerdict.refusal("'popd' does not support arguments");
    }
    if (pushed.isEmpty()) {
      throw NoVerdict.refusal("popd: directory stack empty");
    }
    folder = pushed.pop();
  }

  private void export(String assignment) {
    int equals = assignment.indexOf('=');
    if (equals >= 0) {
      Map<String, String> changed = new LinkedHashMap<>(environment);
      changed.put(assignment.substring(0, equals), assignment.substring(equals + 1));
      environment = Collections.unmodifiableMap(changed);
    }
  }

  private void unset(List<String> names) {
    Map<String, String> changed = new LinkedHashMap<>(environment);
    names.forEach(changed::remove);
    environment = Collections.unmodifiableMap(changed);
  }

  private void umask(String mask) throws NoVerdict {
    limits.put("umask", "umask " + Long.toOctalString(number("umask", mask, 8) & MAX_UMASK));
  }

  private void ulimit(List<String> args) throws NoVerdict {
    if (args.size() != 2) {
      throw NoVerdict.refusal("'ulimit' requires two arguments");
    }
    String option = args.get(0);
    if (!List.of("-f", "-n", "-s", "-v").contains(option)) {
      throw NoVerdict.refusal("'ulimit' does not support option: " + option);
    }
    String value = args.get(1);
    if (value.equals("unlimited")) {
      limits.put(option, "ulimit " + option + " unlimited");
      return;
    }
    long amount = number("ulimit", value, 10);
    limits.put(
        option,
        option.equals("-f")
            ? FILE_SIZE.formatted(amount, amount / FILE_BLOCK_BYTES)
            : "ulimit " + option + " " + amount);
  }

  private static long number(String command, String text, int radix) throws NoVerdict {
    try {
      return Long.parseUnsignedLong(text, radix);
    } catch (NumberFormatException e) {
      throw NoVerdict.refusal(
          "Error: '" + command + "': not a number in base " + radix + ": '" + text + "'");
    }
  }
}
