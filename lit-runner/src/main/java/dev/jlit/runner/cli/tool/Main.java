package dev.jlit.runner.cli.tool;

import dev.jlit.runner.builtin.Builtins;
import dev.jlit.runner.builtin.RefusedUsageException;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import java.nio.file.Path;
import java.util.List;

/** {@code Main NAME ARG...} runs the built-in NAME, such as {@code count}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws Exception {
    JavaCommand tool = args.length == 0 ? null : Builtins.tool(args[0]);
    if (tool == null) {
      System.err.println("usage: Main cat|count|diff|split-file [ARG...]");
      System.exit(2);
      return;
    }
    List<String> arguments = List.of(args).subList(1, args.length);
    Path folder = Path.of("").toAbsolutePath();
    int status;
    try {
      status =
          tool.run(
              new Invocation(
                  arguments, folder, System.getenv(), System.in, System.out, System.err));
    } catch (RefusedUsageException e) {
      System.err.println(e.getMessage());
      status = 2;
    }
    System.out.flush();
    System.exit(status);
  }
}
