package dev.jlit.runner.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Kills with SIGKILL, which a test cannot ignore. */
final class ProcessTrees {
  private static final int MAX_SWEEPS = 50;
  private static final long PAUSE_NANOS = 2_000_000;

  private ProcessTrees() {}

  static void kill(Process root) {
    if (root instanceof DirectChild child) {
      child.handle().ifPresent(ProcessTrees::killTree);
      child.kill(); // Finding the handle takes a descriptor, and there may be none left.
    } else {
      killTree(root.toHandle());
    }
  }

  private static void killTree(ProcessHandle root) {
    // Listed first, since the children of a dead process are no longer its descendants.
    List<ProcessHandle> descendants = descendantsOf(root);
    root.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  private static List<ProcessHandle> descendantsOf(ProcessHandle root) {
    try {
      return root.descendants().toList();
    } catch (RuntimeException noDescriptorForProc) {
      // Killing the root frees some, and its orphans are then found by their marker.
      return List.of();
    }
  }

  /**
   * Kills each process whose environment holds the scope's id, again until none is left, since one
   * may fork meanwhile. Without {@code /proc} it finds nothing.
   */
  static void killMarked(String id) {
    for (int sweep = 0; sweep < MAX_SWEEPS && killMarkedOnce(id); sweep++) {
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private static boolean killMarkedOnce(String id) {
    String[] entries = new File("/proc").list();
    boolean found = false;
    for (String entry : entries == null ? new String[0] : entries) {
      if (Character.isDigit(entry.charAt(0)) && isMarked(entry, id)) {
        found = true;
        ProcessHandle.of(Long.parseLong(entry)).ifPresent(ProcessTrees::killTree);
      }
    }
    return found;
  }

  private static boolean isMarked(String pid, String id) {
    try (InputStream environment = new FileInputStream("/proc/" + pid + "/environ")) {
      return new String(environment.readAllBytes(), ISO_8859_1).contains(id);
    } catch (IOException goneOrNotOurs) {
      return false;
    }
  }
}
