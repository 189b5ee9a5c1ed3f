package dev.jlit.runner.shell.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The table of built-in commands, apart from FileCheck and those that change the shell's state. */
public final class Builtins {
  private Builtins() {}

  /** The command that stands in for a program, and so may be part of a pipeline. */
  public static @Nullable JavaCommand tool(String name) {
    return switch (name) {
      case "cat" -> new Cat();
      case "count" -> new Count();
      case "diff" -> new Diff();
      case "echo" -> new Echo(Echo.Dialect.SYSTEM);
      case "env" -> Builtins::printEnvironment;
      case "split-file" -> new SplitFile();
      default -> null;
    };
  }

  /** The command that lit's shell runs by itself. It may throw {@link UsageException}. */
  public static @Nullable JavaCommand standalone(String name) {
    return switch (name) {
      case "echo" -> new Echo(Echo.Dialect.LIT);
      case "mkdir" -> new Mkdir();
      case "rm" -> new Rm();
      default -> null;
    };
  }

  private static int printEnvironment(Invocation call) throws IOException {
    for (Map.Entry<String, String> variable : new TreeMap<>(call.environment()).entrySet()) {
      call.stdout().write((variable.getKey() + "=" + variable.getValue() + "\n").getBytes(UTF_8));
    }
    return 0;
  }
}
