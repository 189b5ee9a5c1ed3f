package dev.jlit.runner.engine.watch;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The operating system's notifications of changes in folders. It only says when to look: network
 * and container mounts send none, and the system may refuse to watch more folders.
 */
final class FolderEvents {
  private final Set<Path> watched = new HashSet<>();
  private @Nullable WatchService service;

  FolderEvents() {
    try {
      service = FileSystems.getDefault().newWatchService();
    } catch (IOException noneLeft) {
      service = null;
    }
  }

  /** Watches these folders, and returns whether all of them can be. */
  boolean cover(Set<Path> folders) {
    watched.retainAll(folders);
    if (service == null) {
      return false;
    }
    try {
      for (Path folder : folders) {
        if (!watched.contains(folder)) {
          folder.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
          watched.add(folder);
        }
      }
      return true;
    } catch (IOException refused) {
      return false;
    }
  }

  /** Waits for an event that is not about a scratch file, and says whether one came in time. */
  boolean await(long millis) throws InterruptedException {
    if (service == null) {
      Thread.sleep(millis);
      return false;
    }
    boolean relevant = false;
    for (WatchKey key = service.poll(millis, TimeUnit.MILLISECONDS);
        key != null;
        key = service.poll()) {
      for (WatchEvent<?> event : key.pollEvents()) {
        relevant |= !FileStamps.isScratch(String.valueOf(event.context()));
      }
      if (!key.reset()) {
        watched.remove((Path) key.watchable());
      }
    }
    return relevant;
  }
}
