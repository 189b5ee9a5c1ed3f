package dev.jlit.runner.os.warm;

import dev.jlit.runner.os.process.ProcFileSystem;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.function.LongSupplier;

/**
 * The bytes that this process could still get: from the machine, and within each control group that
 * it is in. The JDK's figure counts the page cache as taken, and after a build that is all memory.
 *
 * @param root under which {@code proc} and {@code sys} lie
 */
record FreeMemory(Path root) implements LongSupplier {
  private static final int KIB = 1024;

  /** What one version of control groups calls its folder and files. */
  private record Names(String folder, String limit, String usage, String cache) {}

  private static final Names FIRST =
      new Names("memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file");
  private static final Names SECOND =
      new Names("", "memory.max", "memory.current", "inactive_file");

  @Override
  public long getAsLong() {
    long free = number(root.resolve("proc/meminfo"), "MemAvailable:").orElse(0) * KIB;
    for (String line : read(root.resolve("proc/self/cgroup")).split("\n", -1)) {
      String[] fields = line.split(":", 3);
      if (fields.length == 3 && (fields[1].isEmpty() || fields[1].contains("memory"))) {
        free = Math.min(free, freeIn(fields[2], fields[1].isEmpty() ? SECOND : FIRST));
      }
    }
    return free;
  }

  /** A container may see its own group as the top one, and no folder for the path. */
  private long freeIn(String path, Names names) {
    Path top = root.resolve("sys/fs/cgroup").resolve(names.folder);
    long free = Long.MAX_VALUE;
    for (Path group = Path.of(top + path);
        group != null && group.startsWith(top);
        group = group.getParent()) {
      OptionalLong limit = number(group.resolve(names.limit), "");
      if (limit.isPresent()) {
        long used =
            number(group.resolve(names.usage), "").orElse(limit.getAsLong())
                - number(group.resolve("memory.stat"), names.cache + " ").orElse(0);
        free = Math.min(free, limit.getAsLong() - Math.max(0, used));
      }
    }
    return free;
  }

  /** The number after the label that begins a line. A limit of "max" is none. */
  private static OptionalLong number(Path file, String label) {
    for (String line : read(file).split("\n", -1)) {
      if (line.startsWith(label)) {
        String word = line.substring(label.length()).strip().split(" ", 2)[0];
        return word.matches("\\d{1,18}")
            ? OptionalLong.of(Long.parseLong(word))
            : OptionalLong.empty();
      }
    }
    return OptionalLong.empty();
  }

  private static String read(Path file) {
    return ProcFileSystem.read(file.toString()).orElse("");
  }
}
