package dev.jlit.filecheck.cli;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** FileCheck as a process. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Map<String, String> env = System.getenv();
    FileCheckCommand command =
        new FileCheckCommand(
            List.of(args),
            Path.of("").toAbsolutePath(),
            new FileInputStream(FileDescriptor.in),
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err));
    System.exit(command.run(env, stderrShowsColor(env)).status());
  }

  /** {@code System.console()} cannot tell, since it asks about standard input, which is a pipe. */
  private static boolean stderrShowsColor(Map<String, String> env) {
    String terminal = env.getOrDefault("TERM", "");
    if (terminal.isEmpty() || terminal.equals("dumb") || env.containsKey("NO_COLOR")) {
      return false;
    }
    try {
      String device = new File("/dev/stderr").getCanonicalPath();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException e) {
      return false;
    }
  }
}
