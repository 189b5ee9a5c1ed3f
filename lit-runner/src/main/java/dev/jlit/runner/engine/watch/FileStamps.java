package dev.jlit.runner.engine.watch;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The size and time of some files at one moment. Comparing two needs no limit of the system raised,
 * and works on network and container mounts, where no event tells of a change.
 */
final class FileStamps {
  private record Stamp(long size, FileTime modified, @Nullable Object identity) {
    Stamp(BasicFileAttributes file) {
      this(file.size(), file.lastModifiedTime(), file.fileKey());
    }
  }

  private final FileTime begun = FileTime.from(Instant.now());
  private final Map<Path, Stamp> stamps = new HashMap<>();
  private final Set<Path> folders = new HashSet<>();

  /** Adds the files in a folder, as far down as {@code depth}, whose names are wanted. */
  void add(Path folder, int depth, Predicate<String> wanted) {
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
            String name = String.valueOf(inner.getFileName());
            boolean skipped = !inner.equals(folder) && (isScratch(name) || name.equals("Output"));
            if (!skipped) {
              folders.add(inner);
            }
            return skipped ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = String.valueOf(file.getFileName());
            if (attributes.isRegularFile() && !isScratch(name) && wanted.test(name)) {
              stamps.put(file, new Stamp(attributes));
            }
            return FileVisitResult.CONTINUE;
          }

          /** It is gone, unreadable or a loop of links. */
          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, visitor);
    } catch (IOException e) {
      // A folder went away while it was read. The next snapshot shows what is left.
    }
  }

  /** Adds one file or what it is a link to, whatever its name, or all the files of a folder. */
  void addNamed(Path path) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      if (attributes.isDirectory()) {
        add(path, Integer.MAX_VALUE, name -> true);
      } else if (attributes.isRegularFile()) {
        stamps.putIfAbsent(path, new Stamp(attributes));
        folders.add(path.toRealPath().resolveSibling(""));
      }
    } catch (IOException absent) {
      // Its absence is the change.
    }
  }

  /**
   * Takes in the files that only a later snapshot has looked at. Those that were modified in
   * between stay out, and so count as changed.
   */
  void extendBy(FileStamps later) {
    FileTime now = FileTime.from(Instant.now());
    later.stamps.forEach(
        (file, stamp) -> {
          if (stamp.modified().compareTo(begun) < 0 || stamp.modified().compareTo(now) > 0) {
            stamps.putIfAbsent(file, stamp);
          }
        });
  }

  /** The folders that were looked in. */
  Set<Path> folders() {
    return folders;
  }

  /** Hidden files, Python's caches and what editors keep beside a file. */
  static boolean isScratch(String name) {
    return name.startsWith(".")
        || name.startsWith("#")
        || name.endsWith("~")
        || name.equals("__pycache__");
  }

  /** The files that are new, changed or gone since an earlier snapshot. */
  Set<Path> changedSince(FileStamps earlier) {
    Set<Path> changed = new HashSet<>();
    stamps.forEach(
        (file, stamp) -> {
          if (!stamp.equals(earlier.stamps.get(file))) {
            changed.add(file);
          }
        });
    earlier.stamps.keySet().stream()
        .filter(file -> !stamps.containsKey(file))
        .forEach(changed::add);
    return changed;
  }
}
