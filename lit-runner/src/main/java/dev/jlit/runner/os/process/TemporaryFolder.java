package dev.jlit.runner.os.process;

import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.support.Message;
import dev.jlit.runner.util.Exhaustion;
import dev.jlit.runner.util.FileTrees;
import dev.jlit.runner.util.IoErrors;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The TMPDIR of one run, so that what compilers leave behind goes away with it. jlit's own
 * short-lived files go there too. Thread-safe.
 */
public final class TemporaryFolder {
  /** The variables that name the folder for temporary files. */
  public static final List<String> VARIABLES = List.of("TMPDIR", "TMP", "TEMP", "TEMPDIR");

  private static final String SAVED = "JLIT_USERS_";

  private final Path path;
  private final Fifos fifos = new Fifos(this, List.of());
  private final Fifos trios = new Fifos(this, List.of(".in", ".out"));

  /** Apart from {@link #fifos}, to which used ones come back. */
  private final Fifos unused = new Fifos(this, List.of());

  private @Nullable TemporaryFolder annex;

  /** Makes a new folder where the environment's TMPDIR says. */
  public TemporaryFolder(Map<String, String> environment) {
    String wanted = environment.getOrDefault("TMPDIR", "");
    boolean usable = !wanted.isEmpty() && new File(wanted).isDirectory();
    path =
        Path.of(usable ? wanted : System.getProperty("java.io.tmpdir"))
            .toAbsolutePath()
            .resolve(freshName("lit-tmp-"));
    try {
      create();
    } catch (IOException e) {
      throw new JlitException("cannot create " + path + ": " + IoErrors.describe(e), e);
    }
  }

  /** The user's environment, pointing at this folder. */
  public Map<String, String> addTo(Map<String, String> environment) {
    Map<String, String> changed = new HashMap<>(environment);
    if (!environment.containsKey("LIT_PRESERVES_TMP")) {
      for (String variable : VARIABLES) {
        changed.put(SAVED + variable, environment.getOrDefault(variable, ""));
        changed.put(variable, path.toString());
      }
    }
    return changed;
  }

  /** Undoes {@link #addTo}, which keeps the user's own values under other names. */
  public static Map<String, String> removeFrom(Map<String, String> environment) {
    Map<String, String> users = new HashMap<>(environment);
    for (String variable : VARIABLES) {
      String saved = users.remove(SAVED + variable);
      if (saved != null) {
        users.put(variable, saved);
      }
      users.remove(variable, "");
    }
    return users;
  }

  public Path path() {
    return path;
  }

  /** A path in the folder that nothing has. The folder is made again if a test removed it. */
  public synchronized Path newPath() throws IOException {
    if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      create();
    }
    return path.resolve(freshName(".jlit-"));
  }

  /** A new empty file, which the caller may remove early. */
  public Path newFile() throws IOException {
    return Files.createFile(newPath());
  }

  /**
   * A new named pipe, beside two more whose names end in {@code .in} and {@code .out}. The caller
   * removes them. Null on Windows, which has none.
   */
  public @Nullable Path newFifos() throws IOException {
    return Programs.WINDOWS ? null : trios.take();
  }

  /** Puts an unused named pipe in the place of a file of this folder, if one can be had. */
  public boolean renewFifo(File file) {
    try {
      return unused.take().toFile().renameTo(file);
    } catch (IOException none) {
      return false;
    }
  }

  /** A second folder beside this one, for what must survive a test that empties its TMPDIR. */
  public synchronized TemporaryFolder annex() throws IOException {
    if (annex == null) {
      try {
        annex = new TemporaryFolder(Map.of("TMPDIR", String.valueOf(path.getParent())));
      } catch (JlitException e) {
        throw new IOException(e.getMessage(), e);
      }
    }
    return annex;
  }

  Fifos fifos() {
    return fifos;
  }

  public synchronized void delete(Consumer<Message> messages) {
    if (annex != null) {
      annex.delete(messages);
    }
    try {
      FileTrees.delete(path);
    } catch (IOException e) {
      if (Exhaustion.in(e) == null) {
        messages.accept(Message.warning("cannot remove " + IoErrors.describeWithFile(e)));
      }
    }
  }

  /** Not the JDK's temporary names, whose secure random numbers take long to start. */
  private static String freshName(String prefix) {
    return prefix + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }

  private void create() throws IOException {
    if (Programs.WINDOWS) {
      Files.createDirectory(path);
    } else {
      Files.createDirectory(
          path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
  }
}
