package dev.jlit.runner.shell.builtin;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.util.Interrupts;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** {@code rm [-f] [-r] PATH...}. It removes a symbolic link, never what that points to. */
final class Rm implements JavaCommand {
  @Override
  public int run(Invocation call) throws IOException, RefusedUsageException {
    GnuArguments options =
        new GnuArguments(call.args(), "frR", "--recursive", "Unsupported: 'rm':  ");
    if (options.operands().isEmpty()) {
      throw new RefusedUsageException("Error: 'rm' is missing an operand");
    }
    boolean recursive = options.has("-r") || options.has("-R") || options.has("--recursive");
    int status = 0;
    for (String name : options.operands()) {
      try {
        status |= remove(call, Io.path(call, name), recursive, options.has("-f"));
      } catch (IOException e) {
        if (!(options.has("-f") && e instanceof NoSuchFileException)) {
          status = Io.failOn(call, "rm", name, e);
        }
      }
    }
    return status;
  }

  private static int remove(Invocation call, Path path, boolean recursive, boolean force)
      throws IOException {
    if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
      if (!force || Files.exists(path, NOFOLLOW_LINKS)) {
        delete(path);
      }
      return 0;
    }
    if (!recursive) {
      return Io.fail(call, 1, "Error: " + path + " is a directory");
    }
    if (path.getFileName() == null || path.endsWith(".") || path.endsWith("..")) {
      return Io.fail(call, 1, "Error: 'rm' refuses to remove '/', '.' or '..': " + path);
    }
    Files.walkFileTree(path, new Deleter());
    return 0;
  }

  private static void delete(Path path) throws IOException {
    if (File.separatorChar == '\\') {
      path.toFile().setWritable(true); // Windows will not delete a read-only file.
    }
    Files.delete(path);
  }

  private static final class Deleter extends SimpleFileVisitor<Path> {
    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
      Interrupts.stopIfInterrupted();
      delete(file);
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure)
        throws IOException {
      if (failure != null) {
        throw failure;
      }
      delete(folder);
      return FileVisitResult.CONTINUE;
    }
  }
}
