package dev.jlit.runner.run;

import dev.jlit.runner.config.Defaults;
import dev.jlit.runner.process.Fifos;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.FileTrees;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The TMPDIR of one run, so that what compilers leave behind goes away with it. */
final class RunFolder {
  private final Map<String, String> environment;
  private final Path path;
  private final Fifos fifos;

  RunFolder(Map<String, String> userEnvironment) {
    environment = new HashMap<>(userEnvironment);
    path = create(environment.get("TMPDIR"));
    fifos = new Fifos(path);
    if (!environment.containsKey("LIT_PRESERVES_TMP")) {
      for (String variable : Defaults.TEMPORARY_FOLDER_VARIABLES) {
        environment.put(variable, path.toString());
      }
    }
  }

  /** The user's environment, pointing at this folder. */
  Map<String, String> environment() {
    return environment;
  }

  Fifos fifos() {
    return fifos;
  }

  void delete(Consumer<Message> messages) {
    try {
      FileTrees.delete(path);
    } catch (IOException e) {
      messages.accept(Message.warning("cannot remove " + path + ": " + IoErrors.describe(e)));
    }
  }

  /** Not {@code createTempDirectory}, whose secure random numbers take long to start. */
  private static Path create(@Nullable String userFolder) {
    boolean usable = userFolder != null && !userFolder.isEmpty();
    Path parent =
        usable && Files.isDirectory(Path.of(userFolder))
            ? Path.of(userFolder)
            : Path.of(System.getProperty("java.io.tmpdir"));
    Path folder = parent.toAbsolutePath().resolve("lit-tmp-" + Long.toHexString(System.nanoTime()));
    try {
      return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
          ? Files.createDirectory(
              folder,
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
          : Files.createDirectory(folder);
    } catch (IOException e) {
      throw new JlitException("cannot create " + folder + ": " + IoErrors.describe(e), e);
    }
  }
}
