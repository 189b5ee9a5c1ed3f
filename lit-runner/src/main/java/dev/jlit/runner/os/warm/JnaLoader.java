package dev.jlit.runner.os.warm;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.io.IOException;
import java.io.InputStream;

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
      throw MustStartCold.removable(OBSTACLE);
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
    SeccompProbe.requireHarmless();
    if (System.getProperty(FOLDER_PROPERTY) != null
        || System.getProperty(NO_UNPACK_PROPERTY) != null) {
      Libc.attempt(Syscall.GETUID); // The application has placed the library itself.
      return;
    }
    try (InputStream packed =
            Native.class.getResourceAsStream(Platform.RESOURCE_PREFIX + "/" + LIBRARY);
        ExecutableFile library = ExecutableFile.write(LIBRARY, packed.readAllBytes())) {
      System.setProperty(FOLDER_PROPERTY, library.folder().toString());
      System.setProperty(NO_UNPACK_PROPERTY, "true");
      Libc.attempt(Syscall.GETUID);
    } finally {
      System.clearProperty(FOLDER_PROPERTY);
      System.clearProperty(NO_UNPACK_PROPERTY);
    }
  }
}
