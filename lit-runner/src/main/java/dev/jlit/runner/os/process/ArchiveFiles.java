package dev.jlit.runner.os.process;

import dev.jlit.runner.command.JavaMain;
import dev.jlit.runner.util.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * Where the class archive of one main class is kept. The files' names follow from the JDK and from
 * the content of the jars, so an archive of other code is never found.
 *
 * @param jars those whose classes the archive may hold, besides the JDK's
 * @param lasting whether later runs will find the folder
 */
record ArchiveFiles(Path folder, String stamp, List<Path> jars, boolean lasting) {

  static ArchiveFiles of(JavaMain main, Map<String, String> environment, TemporaryFolder temporary)
      throws IOException {
    List<Path> jars = leadingJars(main.classPath());
    String slot = main.className() + "-" + Integer.toHexString(main.command().hashCode());
    Optional<Path> kept =
        new UserCache(environment, temporary).folder("mains").map(cache -> cache.resolve(slot));
    if (kept.isPresent() && (kept.get().toFile().mkdir() || Files.isWritable(kept.get()))) {
      UserCache.markUsed(kept.get());
      return new ArchiveFiles(kept.get(), stampOf(jars), jars, true);
    }
    Path own = Files.createDirectory(temporary.annex().newPath());
    return new ArchiveFiles(own, "classes", jars, false);
  }

  Path archive() {
    return folder.resolve(stamp + ".jsa");
  }

  /** The classes that went into the archive. It stands alone if the JVM could make none of them. */
  Path classList() {
    return folder.resolve(stamp + ".classlist");
  }

  /** Says that a run has used this code, and whether one had before. */
  boolean markUsed() throws IOException {
    if (!folder.resolve(stamp + ".used").toFile().createNewFile()) {
      return true;
    }
    try {
      removeOutdated();
    } catch (IOException ignored) {
      // Another run is removing or using them.
    }
    return false;
  }

  /** Removes the files of earlier builds, and those of main classes that are no longer called. */
  private void removeOutdated() throws IOException {
    for (String name : FileTrees.names(folder)) {
      if (!name.startsWith(stamp)) {
        Files.deleteIfExists(folder.resolve(name));
      }
    }
    if (lasting) {
      UserCache.removeUnused(folder.resolveSibling(""));
    }
  }

  /** The JVM archives no class of a folder, nor any that comes after one. */
  private static List<Path> leadingJars(List<Path> classPath) {
    List<Path> jars = new ArrayList<>();
    for (Path entry : classPath) {
      try (JarFile jar = new JarFile(entry.toFile())) {
        Manifest manifest = jar.getManifest();
        if (manifest != null
            && manifest.getMainAttributes().containsKey(Attributes.Name.CLASS_PATH)) {
          break; // The stamp would not cover what it names.
        }
        jars.add(entry);
      } catch (IOException noJar) {
        break;
      }
    }
    return jars;
  }

  /** The JVM compares only a jar's size and date, which two builds can share. */
  private static String stampOf(List<Path> jars) throws IOException {
    CRC32C content = new CRC32C();
    List<Object> facts = new ArrayList<>(List.of(System.getProperty("java.vm.version")));
    facts.add(JavaMain.java().toFile().lastModified());
    for (Path jar : jars) {
      facts.add(jar.toFile().lastModified());
      try (InputStream bytes = new CheckedInputStream(Files.newInputStream(jar), content)) {
        facts.add(bytes.transferTo(OutputStream.nullOutputStream()));
      }
    }
    return "%08x%08x".formatted(facts.hashCode(), content.getValue());
  }
}
