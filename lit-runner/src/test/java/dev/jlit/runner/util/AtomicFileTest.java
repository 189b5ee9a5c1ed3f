package dev.jlit.runner.util;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jlit.runner.support.JlitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void writeTheOldContent() throws IOException {
    file = Files.writeString(folder.resolve("file"), "old text");
  }

  @Test
  void aHardLinkSeesLongerAndShorterContent() throws IOException {
    Path twin = Files.createLink(folder.resolve("twin"), file);
    for (String text : new String[] {"a much longer text", "short", ""}) {
      AtomicFile.write(file, out -> out.write(text));
      assertEquals(text, Files.readString(twin));
    }
  }

  @Test
  void anInterruptedThreadWritesInPlaceAndStaysInterrupted() throws IOException {
    Path twin = Files.createLink(folder.resolve("twin"), file);
    Thread.currentThread().interrupt();
    try {
      AtomicFile.write(file, out -> out.write("new"));
    } finally {
      assertTrue(Thread.interrupted());
    }
    assertEquals("new", Files.readString(twin));
  }

  @Test
  void theOwnerAndTheModeStay() throws IOException {
    assumeTrue(Files.getAttribute(file, "unix:uid").equals(0), "only root can give a file away");
    Files.setAttribute(file, "unix:uid", 1234);
    Files.setAttribute(file, "unix:gid", 4321);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
    Map<String, Object> before = Files.readAttributes(file, "unix:uid,gid,mode");
    AtomicFile.write(file, out -> out.write("new"));
    assertEquals(before, Files.readAttributes(file, "unix:uid,gid,mode"));
    assertEquals("new", Files.readString(file));
  }

  @Test
  void aReadOnlyFileIsRefused() throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));
    JlitException error =
        assertThrows(JlitException.class, () -> AtomicFile.write(file, new byte[0]));
    assertEquals("cannot write " + file + ": it is read-only", error.getMessage());
    assertEquals("old text", Files.readString(file));
  }

  @Test
  void aFailureHalfWayLeavesTheOldContentAndNoDraft() throws IOException {
    Files.createLink(folder.resolve("twin"), file);
    AtomicFile.Text failing =
        out -> {
          out.append("half").flush();
          throw new IOException("No space left on device");
        };
    assertThrows(JlitException.class, () -> AtomicFile.write(file, failing));
    assertEquals("old text", Files.readString(file));
    assertEquals(2, folder.toFile().list().length);
  }

  @Test
  void aDanglingLinkStaysAndGetsItsFile() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("later"));
    AtomicFile.write(link, out -> out.write("new"));
    assertTrue(Files.isSymbolicLink(link));
    assertEquals("new", Files.readString(folder.resolve("later")));
  }
}
