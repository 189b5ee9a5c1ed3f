package dev.jlit.runner.shell.builtin;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code mkdir [-p] FOLDER...}. As in lit, a folder that exists is no error. */
final class Mkdir implements JavaCommand {
  @Override
  public int run(Invocation call) throws IOException, RefusedUsageException {
    GnuArguments options = new GnuArguments(call.args(), "p", "", "Unsupported: 'mkdir':  ");
    if (options.operands().isEmpty()) {
      throw new RefusedUsageException("Error: 'mkdir' is missing an operand");
    }
    int status = 0;
    for (String name : options.operands()) {
      try {
        Path folder = Io.path(call, name);
        if (options.has("-p")) {
          createWithParents(folder);
        } else if (!folder.toFile().isDirectory()) {
          Files.createDirectory(folder);
        }
      } catch (IOException e) {
        status = Io.failOn(call, "mkdir", name, e);
      }
    }
    return status;
  }

  /** Unlike {@link Files#createDirectories}, accepts links to folders and {@code new/..}. */
  static void createWithParents(Path folder) throws IOException {
    if (folder.toFile().isDirectory()) {
      return;
    }
    Path parent = folder.getParent();
    if (parent != null) {
      createWithParents(parent);
    }
    try {
      Files.createDirectory(folder);
    } catch (IOException e) {
      if (!Files.isDirectory(folder)) { // Another test may have just made it.
        throw e;
      }
    }
  }
}
