package dev.jlit.runner.warm;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Loads JNA's native library, once and quietly. JNA itself would try a single folder, and leave one
 * of its own in the user's home.
 */
final class JnaLoader {
  private static final String LIBRARY = "libjnidispatch.so";
  private static final String FOLDER_PROPERTY = "jna.boot.library.path";
  private static final String NO_UNPACK_PROPERTY = "jna.nounpack";
  private static final int FIRST_JAVA_THAT_WARNS = 24;

  /** Empty if JNA has loaded. The first thread to use this class makes the attempt. */
  private static final String OBSTACLE = attempt();

  private JnaLoader() {}

  static boolean hasLoaded() {
    return OBSTACLE.isEmpty();
  }

  static void require() throws MustStartCold {
    if (!OBSTACLE.isEmpty()) {
      throw new MustStartCold(OBSTACLE);
    }
  }

  private static String attempt() {
    try {
      load();
      return "";
    } catch (MustStartCold e) {
      return String.valueOf(e.getMessage());
    } catch (NoClassDefFoundError e) {
      return "JNA is not on the class path";
    } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
      return "JNA did not load: " + e;
    }
  }

  private static void load() throws IOException, ReflectiveOperationException {
    if (Runtime.version().feature() >= FIRST_JAVA_THAT_WARNS
        && Boolean.FALSE.equals(
            Module.class.getMethod("isNativeAccessEnabled").invoke(Native.class.getModule()))) {
      throw new MustStartCold("Java was started without --enable-native-access");
    }
    if (System.getProperty(FOLDER_PROPERTY) != null
        || System.getProperty(NO_UNPACK_PROPERTY) != null) {
      Libc.attempt(Syscall.GETUID); // The application has placed the library itself.
      return;
    }
    for (String parent :
        List.of(
            System.getProperty("java.io.tmpdir"), "/dev/shm", System.getProperty("user.home"))) {
      if (loadThrough(Path.of(parent).toAbsolutePath())) {
        return;
      }
    }
    throw new MustStartCold("no temporary folder lets JNA's library be written and run");
  }

  private static boolean loadThrough(Path parent) throws IOException {
    Path folder =
        parent.resolve(".jlit-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    if (!unpackInto(folder)) {
      return false;
    }
    System.setProperty(FOLDER_PROPERTY, folder.toString());
    System.setProperty(NO_UNPACK_PROPERTY, "true");
    try {
      Libc.attempt(Syscall.GETUID);
      return true;
    } finally {
      System.clearProperty(FOLDER_PROPERTY);
      System.clearProperty(NO_UNPACK_PROPERTY);
      remove(folder);
    }
  }

  private static boolean unpackInto(Path folder) {
    Path file = folder.resolve(LIBRARY);
    try (InputStream packed =
        Native.class.getResourceAsStream(Platform.RESOURCE_PREFIX + "/" + LIBRARY)) {
      Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      Files.copy(packed, file);
      // Nothing is executable on a noexec mount.
      if (file.toFile().setExecutable(true) && Files.isExecutable(file)) {
        return true;
      }
    } catch (IOException readOnlyOrFull) {
      // The next folder may do.
    }
    remove(folder);
    return false;
  }

  private static void remove(Path folder) {
    folder.resolve(LIBRARY).toFile().delete();
    folder.toFile().delete();
  }
}
