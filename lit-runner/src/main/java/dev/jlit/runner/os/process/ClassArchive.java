package dev.jlit.runner.os.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.jlit.runner.command.JavaMain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The class-data archive with which one main class starts. A run's first calls record what they
 * load, and if the archive lacks much of that, a new one is made while the tests go on. Whatever
 * goes wrong here only costs speed. Thread-safe.
 */
final class ClassArchive {
  private static final int RECORDED_CALLS = 8;

  /** Making one takes seconds, which a run of one test after each build would not earn back. */
  private static final int CALLS_THAT_EARN_ONE = 4;

  private static final int NEW_CLASSES_THAT_EARN_ONE = 200;
  private static final int LONGEST_WAIT_MILLIS = 60_000;

  private final ArchiveFiles files;
  private final TemporaryFolder temporary;
  private final ProcessScope background;
  private final Predicate<Path> works;
  private final boolean usedBefore;
  private final Set<String> classes = new LinkedHashSet<>();
  private int archivedClasses;
  private int recordingsStarted;
  private int recordingsRead;
  private @Nullable Thread maker;
  private volatile boolean usable;

  /** {@code works} tells whether the main class starts with an archive, which must be whole. */
  ClassArchive(
      JavaMain main,
      Map<String, String> environment,
      TemporaryFolder temporary,
      ProcessScope background,
      Predicate<Path> works)
      throws IOException {
    files = ArchiveFiles.of(main, environment, temporary);
    this.temporary = temporary;
    this.background = background;
    this.works = works;
    usedBefore = files.markUsed();
  }

  /** Takes up what earlier runs left, and tells whether that includes an archive that works. */
  synchronized boolean openStored() {
    boolean stored = Files.exists(files.archive());
    usable = stored && works.test(files.archive());
    // The JDK's own archive has these.
    read(Path.of(System.getProperty("java.home"), "lib", "classlist"));
    if (usable || !stored) {
      read(files.classList());
    }
    archivedClasses = classes.size();
    return usable;
  }

  /** The JVM goes on without an archive that no longer fits, but would say so on stdout. */
  List<String> options() {
    return usable
        ? List.of("-XX:SharedArchiveFile=" + files.archive(), "-Xlog:cds*=off,class+path=off")
        : List.of();
  }

  /** Where the next call should list the classes that it loads; empty once enough have. */
  synchronized Optional<Path> newRecording() throws IOException {
    if (recordingsStarted == RECORDED_CALLS) {
      return Optional.empty();
    }
    recordingsStarted++;
    return Optional.of(temporary.annex().newPath());
  }

  synchronized void learn(Path recording) {
    read(recording);
    boolean earned = ++recordingsRead >= CALLS_THAT_EARN_ONE || usedBefore;
    if (earned && maker == null && classes.size() >= archivedClasses + NEW_CLASSES_THAT_EARN_ONE) {
      List<String> wanted = List.copyOf(classes);
      maker = new Thread(() -> make(wanted), "jlit-class-archive");
      maker.setDaemon(true);
      maker.start();
    }
  }

  /** Lets an archive be finished if later runs can use it. */
  void await() {
    Thread running;
    synchronized (this) {
      running = maker;
    }
    try {
      if (running != null && files.lasting()) {
        running.join(LONGEST_WAIT_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** A list numbers its lines, and a JVM that was killed leaves the last one unfinished. */
  private void read(Path list) {
    try {
      String text = Files.readString(list, ISO_8859_1);
      for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
        int number = line.indexOf(" id: ");
        if (!line.startsWith("#") && !line.contains(" source: ")) {
          classes.add(number < 0 ? line : line.substring(0, number));
        }
      }
    } catch (IOException ignored) {
      // There is nothing to learn.
    }
  }

  private void make(List<String> wanted) {
    try {
      Path list = Files.createTempFile(files.folder(), files.stamp(), ".new");
      Path archive = Path.of(list + ".jsa");
      try {
        Files.write(list, wanted, ISO_8859_1);
        if (dump(list, archive) && works.test(archive)) {
          archive.toFile().setWritable(true); // Windows replaces no read-only file.
          Files.move(archive, files.archive(), ATOMIC_MOVE);
          usable = true;
        }
        if (!background.isCancelled()) {
          Files.move(list, files.classList(), ATOMIC_MOVE);
        }
      } finally {
        Files.deleteIfExists(list);
        Files.deleteIfExists(archive);
      }
    } catch (IOException ignored) {
      // The next run tries again.
    }
  }

  private boolean dump(Path list, Path archive) {
    List<String> argv = new ArrayList<>(List.of(JavaMain.java().toString(), "-Xshare:dump"));
    argv.add("-XX:SharedClassListFile=" + list);
    argv.add("-XX:SharedArchiveFile=" + archive);
    argv.add(
        files.jars().stream()
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator, "-Djava.class.path=", "")));
    return JvmStarter.run(argv, files.folder(), background).status() == 0;
  }
}
