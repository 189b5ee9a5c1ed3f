package dev.jlit.runner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.run.RunOptions;
import dev.jlit.runner.run.Target;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.FileTrees;
import dev.jlit.runner.workflow.Workflow;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fusesource.jansi.AnsiConsole;
import org.fusesource.jansi.AnsiType;

/**
 * What the command takes from the process around it.
 *
 * @param environment the user's, without what the launcher set for the JVM
 * @param terminal whether {@code out} is a terminal that understands cursor movement
 * @param launcher how the user starts jlit, for commands that they may paste
 */
record Host(
    PrintStream out,
    PrintStream err,
    Map<String, String> environment,
    boolean terminal,
    String launcher) {

  static Host ofThisProcess() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    String usersLocale = System.getProperty("jlit.userLcAll");
    if (usersLocale != null) {
      environment.put("LC_ALL", usersLocale);
      environment.remove("LC_ALL", "");
    }
    // Only Windows needs Jansi's native library, which takes long to unpack.
    boolean windowsConsole =
        File.separatorChar == '\\' && AnsiConsole.out().getType() != AnsiType.Redirected;
    boolean terminal = windowsConsole || Boolean.getBoolean("jlit.terminal");
    return new Host(
        windowsConsole ? AnsiConsole.out() : buffered(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        environment,
        terminal && !"dumb".equals(environment.get("TERM")),
        System.getProperty("jlit.launcher", "jlit"));
  }

  private static PrintStream buffered(FileDescriptor descriptor) {
    return new PrintStream(
        new BufferedOutputStream(new FileOutputStream(descriptor)), false, UTF_8);
  }

  boolean wantsColour() {
    return terminal && environment.getOrDefault("NO_COLOR", "").isEmpty();
  }

  /** The stream of this process that the file stands for, if any. */
  Optional<PrintStream> streamAt(Path file) {
    out.flush();
    if (FileTrees.isSame(file, Path.of("/dev/stdout"))) {
      return Optional.of(out);
    }
    return FileTrees.isSame(file, Path.of("/dev/stderr")) ? Optional.of(err) : Optional.empty();
  }

  void error(String message) {
    say("jlit: error: " + message);
  }

  /** Opens the run of a subcommand, whose messages have no level. */
  Workflow open(List<Target> targets, RunOptions options, ProcessScope scope) {
    return Workflow.open(targets, options, this::sayUnlabelled, scope);
  }

  void sayUnlabelled(Message message) {
    say("jlit: " + message.text().stripTrailing());
  }

  void say(Message message) {
    say(message.labelled());
  }

  /** Writes a line to stderr, after whatever went to stdout before it. */
  void say(String line) {
    out.flush();
    err.println(line);
  }
}
