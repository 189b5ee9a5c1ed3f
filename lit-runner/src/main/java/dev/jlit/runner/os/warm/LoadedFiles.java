package dev.jlit.runner.os.warm;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that a tool read or looked for while it loaded, each as it was just before. */
final class LoadedFiles {
  private static final List<String> KERNEL_FOLDERS = List.of("/proc/", "/sys/", "/dev/");
  private static final List<String> SANITIZER_NAMES = List.of("san.so", "libclang_rt.");

  private final Path program;
  private final TestWriteScope reach;
  private final Map<String, FileStamp> stamps = new HashMap<>();
  private final RelativeLookups relativeLookups = new RelativeLookups();
  private @Nullable Path realProgram;

  LoadedFiles(Path program, TestWriteScope reach) {
    this.program = program;
    this.reach = reach;
  }

  void addProgram() throws IOException {
    NativeBlock block = NativeBlock.scratch();
    long path = block.string(program.toString());
    if (Libc.attempt(Syscall.GETXATTR, path, block.string("security.capability")) >= 0
        || FileStamp.of(program.toString()).setsIds()) {
      throw new MustStartCold("it runs with privileges of its own");
    }
    realProgram = program.toRealPath();
    add(program.toString());
    // A program that is held cannot be written to, which a test would notice.
    if (reach.includes(realProgram)) {
      throw MustStartCold.removable("it lies in a folder that tests write to");
    } else if (!ElfFile.read(program).usesGlibcLoader()) {
      throw new MustStartCold("another kind of program has taken its place");
    }
  }

  RelativeLookups relativeLookups() {
    return relativeLookups;
  }

  /** Notes an absolute path. */
  void add(String path) throws IOException {
    FileStamp stamp = FileStamp.of(path);
    if (!stamp.exists() && !isOfKernel(path)) {
      addAbsent(new File(path));
      return;
    }
    if (isOfKernel(path)
        || isOfKernel(new File(path).getCanonicalPath())
        || !(stamp.isRegular() || stamp.isFolder())) {
      throw new MustStartCold("it reads " + path + " as it loads");
    }
    if (stamp.isRegular() && stamp.changedNanos() >= reach.sinceNanos()) {
      throw new MustStartCold(path + " has changed since the run began");
    }
    for (String name : SANITIZER_NAMES) {
      if (new File(path).getName().contains(name)) {
        throw new MustStartCold("it loads a sanitizer's runtime");
      }
    }
    stamps.putIfAbsent(path, stamp);
  }

  boolean areUnchanged() {
    for (Map.Entry<String, FileStamp> file : stamps.entrySet()) {
      if (!FileStamp.of(file.getKey()).matches(file.getValue())) {
        return false;
      }
    }
    // Two installs may share the file by a hard link, and $ORIGIN follows its real path.
    try {
      return program.toRealPath().equals(realProgram);
    } catch (IOException gone) {
      return false;
    }
  }

  /** One folder stands for all the libraries that the loader did not find in or under it. */
  private void addAbsent(File file) {
    File watched = file.getParentFile();
    while (watched.getParentFile() != null && !watched.getParentFile().exists()) {
      watched = watched.getParentFile();
    }
    FileStamp stamp = FileStamp.of(watched.getPath());
    // A link can stop dangling with no change to its folder, and a folder that is being written to
    // may have gained the file just now.
    if (Files.isSymbolicLink(file.toPath()) || stamp.changedNanos() >= reach.sinceNanos()) {
      stamps.putIfAbsent(file.getPath(), FileStamp.ABSENT);
    } else {
      stamps.putIfAbsent(watched.getPath(), stamp);
    }
  }

  private static boolean isOfKernel(String path) {
    return KERNEL_FOLDERS.contains(path.substring(0, path.indexOf('/', 1) + 1));
  }
}
