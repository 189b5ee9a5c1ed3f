package dev.jlit.filecheck.cli;

import dev.jlit.filecheck.text.EscapedBytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Arguments for {@link FileCheckCommand} that keep bytes which are not UTF-8. The JVM replaces
 * those, and a negative check with such a pattern would then never match.
 */
public final class RawArguments {
  private static final char REPLACED = '\uFFFD';
  private static final String OPTIONS = "FILECHECK_OPTS";

  private RawArguments() {}

  /** The argument that stands for exactly these bytes. */
  public static String decode(byte[] argument) {
    return EscapedBytes.decode(argument, argument.length);
  }

  /**
   * The last arguments of this process, given the JVM's version of them.
   *
   * @throws IOException if bytes were lost, and the system does not tell them
   */
  public static List<String> ofThisProcess(List<String> args) throws IOException {
    if (String.join("", args).indexOf(REPLACED) < 0) {
      return args;
    }
    List<String> all = fields("cmdline");
    List<String> last = all.subList(Math.max(0, all.size() - args.size()), all.size());
    // They differ if java took them from a file of its own.
    if (!asciiOf(last).equals(asciiOf(args))) {
      throw lost();
    }
    return last;
  }

  /** The same for the environment, in which {@code FILECHECK_OPTS} holds arguments. */
  public static Map<String, String> environmentOfThisProcess() throws IOException {
    Map<String, String> environment = System.getenv();
    if (environment.getOrDefault(OPTIONS, "").indexOf(REPLACED) < 0) {
      return environment;
    }
    for (String variable : fields("environ")) {
      if (variable.startsWith(OPTIONS + "=")) {
        Map<String, String> exact = new HashMap<>(environment);
        exact.put(OPTIONS, variable.substring(OPTIONS.length() + 1));
        return exact;
      }
    }
    throw lost();
  }

  private static List<String> fields(String name) throws IOException {
    Path file = Path.of("/proc/self", name);
    if (!Files.isReadable(file)) {
      throw lost();
    }
    List<String> fields = List.of(decode(Files.readAllBytes(file)).split("\0", -1));
    return fields.subList(0, fields.size() - 1);
  }

  private static List<String> asciiOf(List<String> words) {
    return words.stream().map(word -> word.replaceAll("\\P{ASCII}", "")).toList();
  }

  private static IOException lost() {
    return new IOException("an argument is not UTF-8, and Java has lost its bytes");
  }
}
