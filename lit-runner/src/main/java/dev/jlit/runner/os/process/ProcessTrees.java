package dev.jlit.runner.os.process;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Finds processes, and kills them with SIGKILL, which a test cannot ignore. */
public final class ProcessTrees {
  private static final int MAX_SWEEPS = 50;
  private static final long PAUSE_NANOS = 2_000_000;

  private ProcessTrees() {}

  /** Whether a process with this number exists. */
  public static boolean exists(long pid) {
    if (!ProcFileSystem.isForeign()) {
      return ProcessHandle.of(pid).isPresent();
    }
    ProcessBuilder ask = new ProcessBuilder("/bin/sh", "-c", "kill -0 " + pid);
    ask.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
    try {
      return ask.start().onExit().join().exitValue() == 0;
    } catch (IOException noShell) {
      return false;
    }
  }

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

  /** None where the numbers in {@code /proc} would name other processes. */
  public static List<ProcessHandle> descendantsOf(ProcessHandle root) {
    if (ProcFileSystem.isForeign()) {
      return List.of();
    }
    try {
      return root.descendants().toList();
    } catch (RuntimeException noDescriptorForProc) {
      // Killing the root frees some, and its orphans are then found by their marker.
      return List.of();
    }
  }

  /**
   * Kills each process whose environment holds the scope's id, again until none is left, since one
   * may fork meanwhile. Without a {@code /proc} of our own it finds nothing.
   */
  static void killMarked(String id) {
    if (ProcFileSystem.isForeign()) {
      return;
    }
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
    return ProcFileSystem.read("/proc/" + pid + "/environ").orElse("").contains(id);
  }
}
