package dev.jlit.runner.os.warm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One range of a process's memory, as {@code /proc} lists it.
 *
 * @param permissions such as {@code r-xp}
 * @param offset where it begins in its file
 * @param inode its file's, or 0 if it has none
 * @param owner the path of the file that it belongs to, or a name such as {@code [stack]}
 */
record Mapping(long start, long end, String permissions, long offset, long inode, String owner) {
  /** Before 2.34, glibc keeps the arguments in libdl too. */
  private static final List<String> LIBC_NAMES =
      List.of("libc.so", "libc-2.", "libdl.so", "libdl-2.");

  static List<Mapping> allOf(Tracee tracee) throws IOException {
    List<Mapping> all = new ArrayList<>();
    String owner = "";
    long previousEnd = 0;
    for (String line : new String(tracee.readProc("maps"), UTF_8).split("\n", -1)) {
      String[] fields = line.split(" ", 6);
      if (fields.length < 6) {
        continue;
      }
      int dash = line.indexOf('-');
      long start = Long.parseUnsignedLong(fields[0].substring(0, dash), 16);
      long end = Long.parseUnsignedLong(fields[0].substring(dash + 1), 16);
      // A file's zeroed variables follow it in a mapping with no name.
      if (!fields[5].isBlank() || start != previousEnd) {
        owner = fields[5].stripLeading();
      }
      previousEnd = end;
      long offset = Long.parseUnsignedLong(fields[2], 16);
      all.add(new Mapping(start, end, fields[1], offset, Long.parseUnsignedLong(fields[4]), owner));
    }
    return all;
  }

  static boolean isInLibc(Tracee tracee, long address) throws IOException {
    Mapping mapping = containing(address, allOf(tracee));
    return mapping != null && mapping.isOfLibc();
  }

  static @Nullable Mapping containing(long address, List<Mapping> mappings) {
    for (Mapping mapping : mappings) {
      if (mapping.contains(address)) {
        return mapping;
      }
    }
    return null;
  }

  boolean contains(long address) {
    return address >= start && address < end;
  }

  long bytes() {
    return end - start;
  }

  boolean isWritable() {
    return permissions.startsWith("rw");
  }

  boolean isReadOnlyFile() {
    return permissions.startsWith("r-") && inode != 0;
  }

  boolean isExecutable() {
    return permissions.charAt(2) == 'x';
  }

  boolean isOfLibc() {
    for (String name : LIBC_NAMES) {
      if (ownerName().startsWith(name)) {
        return true;
      }
    }
    return false;
  }

  /** The kernel's data for the vDSO, which newer kernels split in two. */
  boolean isOfClock() {
    return owner.startsWith("[vvar");
  }

  boolean isOfLoader() {
    return ownerName().equals(Registers.LOADER) || ownerName().startsWith("ld-2.");
  }

  String ownerName() {
    return owner.substring(owner.lastIndexOf('/') + 1);
  }
}
