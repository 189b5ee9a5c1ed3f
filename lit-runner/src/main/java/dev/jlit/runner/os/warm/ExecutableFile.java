package dev.jlit.runner.os.warm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Code that lies for a moment in a private folder from which it can be run. */
record ExecutableFile(Path folder, Path path) implements AutoCloseable {
  static ExecutableFile write(String name, byte[] code) throws MustStartCold {
    for (String parent :
        List.of(
            System.getProperty("java.io.tmpdir"), "/dev/shm", System.getProperty("user.home"))) {
      String random = Long.toHexString(ThreadLocalRandom.current().nextLong());
      Path folder = Path.of(parent).toAbsolutePath().resolve(".jlit-" + random);
      ExecutableFile file = new ExecutableFile(folder, folder.resolve(name));
      if (file.fill(code)) {
        return file;
      }
      file.close();
    }
    throw new MustStartCold("no temporary folder lets " + name + " be written and run");
  }

  private boolean fill(byte[] code) {
    try {
      Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      Files.write(path, code);
      // Nothing is executable on a noexec mount.
      return path.toFile().setExecutable(true) && Files.isExecutable(path);
    } catch (IOException readOnlyOrFull) {
      return false;
    }
  }

  @Override
  public void close() {
    path.toFile().delete();
    folder.toFile().delete();
  }
}
