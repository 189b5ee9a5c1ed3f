package dev.jlit.runner.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.command.guest.StandardStreams;
import dev.jlit.runner.support.JlitException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;

/**
 * Runs a {@link ToolProvider}, such as javac or javap, as a command.
 *
 * <p>Such a tool has no standard input, environment or working folder of its own. A relative path
 * would start from the JVM's folder rather than the test's, so it makes the test UNRESOLVED.
 */
public final class ToolCommand implements JavaCommand {
  private static final Set<String> TOOLS_WITH_CLASS_PATH = Set.of("javac", "javap", "javadoc");

  private final ToolProvider tool;

  /** Many tests call the tool at once. */
  public ToolCommand(ToolProvider tool) {
    this.tool = tool;
  }

  /**
   * The tool of this name in the JDK or on the class path.
   *
   * @throws JlitException if there is none
   */
  public static ToolProvider find(String name) {
    StandardStreams.route();
    return ToolProvider.findFirst(name)
        .orElseThrow(
            () ->
                new JlitException(
                    "neither this Java nor the class path has a ToolProvider called " + name));
  }

  @Override
  public int run(Invocation call) throws Exception {
    RelativePaths relative = new RelativePaths(tool.name(), call);
    relative.refuseExisting();
    int status =
        tool.run(
            writer(call.stdout()),
            writer(call.stderr()),
            withClassPath(call).toArray(new String[0]));
    relative.refuseCreated();
    return status;
  }

  /** Holds nothing back, so that the tool's two streams and System.out keep their order. */
  private static PrintWriter writer(OutputStream stream) {
    Writer encoder = new OutputStreamWriter(stream, UTF_8);
    return new PrintWriter(
        new Writer() {
          @Override
          public void write(char[] text, int start, int length) throws IOException {
            encoder.write(text, start, length);
            encoder.flush();
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        });
  }

  /** Inside a JVM the JDK's tools default to that JVM's class path; a process would not. */
  private List<String> withClassPath(Invocation call) {
    if (!TOOLS_WITH_CLASS_PATH.contains(tool.name()) || call.args().isEmpty()) {
      return call.args();
    }
    for (String arg : call.args()) {
      if (arg.equals("-cp") || arg.equals("-classpath") || arg.startsWith("--class-path")) {
        return call.args();
      }
    }
    String classPath = call.environment().getOrDefault("CLASSPATH", call.folder().toString());
    List<String> args = new ArrayList<>(List.of("-classpath", classPath));
    args.addAll(call.args());
    return args;
  }
}
