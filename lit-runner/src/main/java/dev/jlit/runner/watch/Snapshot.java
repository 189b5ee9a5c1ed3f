package dev.jlit.runner.watch;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The size and time of some files at one moment. Comparing two needs no limit of the system raised,
 * and works on network and container mounts, where no event tells of a change.
 */
final class Snapshot {
  private record Stamp(long size, FileTime modified, @Nullable Object identity) {}

  private final Map<Path, Stamp> stamps = new HashMap<>();

  /** Adds the files in a folder, as far down as {@code depth}, whose names are wanted. */
  void add(Path folder, int depth, Predicate<String> wanted) {
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
            String name = String.valueOf(inner.getFileName());
            boolean skipped = !inner.equals(folder) && (isScratch(name) || name.equals("Output"));
            return skipped ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = String.valueOf(file.getFileName());
            if (attributes.isRegularFile() && !isScratch(name) && wanted.test(name)) {
              stamps.put(
                  file,
                  new Stamp(
                      attributes.size(), attributes.lastModifiedTime(), attributes.fileKey()));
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

  /** Hidden files, Python's caches and what editors keep beside a file. */
  private static boolean isScratch(String name) {
    return name.startsWith(".")
        || name.startsWith("#")
        || name.endsWith("~")
        || name.equals("__pycache__");
  }

  /** The files that are new, changed or gone since an earlier snapshot. */
  Set<Path> changedSince(Snapshot earlier) {
    Set<Path> changed = new TreeSet<>(stamps.keySet());
    changed.addAll(earlier.stamps.keySet());
    changed.removeIf(file -> Objects.equals(stamps.get(file), earlier.stamps.get(file)));
    return changed;
  }
}
