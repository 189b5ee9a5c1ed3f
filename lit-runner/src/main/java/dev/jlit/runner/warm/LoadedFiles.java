package dev.jlit.runner.warm;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The files that a tool read or looked for while it loaded, each as it was just before. */
final class LoadedFiles {
  private static final List<String> KERNEL_FOLDERS = List.of("/proc/", "/sys/", "/dev/");
  private static final List<String> SANITIZER_NAMES = List.of("san.so", "libclang_rt.");

  private final TestsReach reach;
  private final Map<String, FileStamp> stamps = new HashMap<>();

  LoadedFiles(TestsReach reach) {
    this.reach = reach;
  }

  void addProgram(Path program) throws IOException {
    Block block = Block.scratch();
    long path = block.string(program.toString());
    if (Libc.attempt(Syscall.GETXATTR, path, block.string("security.capability")) >= 0
        || FileStamp.of(program.toString()).setsIds()) {
      throw new MustStartCold("it runs with privileges of its own");
    }
    // A program that is held cannot be written to, which a test would notice.
    if (reach.includes(program.toRealPath())) {
      throw new MustStartCold("it lies in a folder that tests write to");
    }
    add(program.toString());
    if (!Candidates.isWorthy(program)) {
      throw new MustStartCold("another kind of program has taken its place");
    }
  }

  void add(String path) throws MustStartCold {
    if (!path.startsWith("/")) {
      throw new MustStartCold("it looks for '" + path + "' in its working folder as it loads");
    }
    FileStamp stamp = FileStamp.of(path);
    if (!stamp.exists() && !isOfKernel(path)) {
      addAbsent(new File(path));
      return;
    }
    if (isOfKernel(path) || !(stamp.isRegular() || stamp.isFolder())) {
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
    return true;
  }

  /** One folder stands for all the libraries that the loader did not find in or under it. */
  private void addAbsent(File file) {
    File watched = file.getParentFile();
    while (watched.getParentFile() != null && !watched.getParentFile().exists()) {
      watched = watched.getParentFile();
    }
    stamps.putIfAbsent(watched.getPath(), FileStamp.of(watched.getPath()));
  }

  private static boolean isOfKernel(String path) {
    return KERNEL_FOLDERS.contains(path.substring(0, path.indexOf('/', 1) + 1));
  }
}
