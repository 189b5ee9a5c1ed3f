package dev.jlit.runner.cli;

import dev.jlit.runner.os.process.ProcessScope;
import dev.jlit.runner.os.process.Programs;
import dev.jlit.runner.util.Daemons;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The keys that the user presses under {@code --watch}. */
final class WatchKeys {
  enum Wish {
    ALL,
    FAILED,
    QUIT
  }

  static final String HELP = "a reruns all, f the failed, q quits";

  private final Queue<Wish> pressed = new ConcurrentLinkedQueue<>();

  WatchKeys(Host host) {
    if (host.terminal() && !Programs.WINDOWS) {
      takeKeysWithoutEnter();
    }
    Daemons.start("jlit-keys", this::read);
  }

  boolean any() {
    return !pressed.isEmpty();
  }

  @Nullable Wish take() {
    return pressed.poll();
  }

  private void read() {
    try {
      for (int key = System.in.read(); key >= 0; key = System.in.read()) {
        switch (key) {
          case 'a' -> pressed.add(Wish.ALL);
          case 'f' -> pressed.add(Wish.FAILED);
          case 'q' -> pressed.add(Wish.QUIT);
          default -> {}
        }
      }
    } catch (IOException noInput) {
      // Files are watched all the same.
    }
  }

  private static void takeKeysWithoutEnter() {
    Programs.Captured saved = stty("-g");
    if (saved.status() == 0) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stty(saved.stdout().strip())));
      stty("-icanon -echo");
    }
  }

  private static Programs.Captured stty(String settings) {
    return Programs.capture(
        List.of("/bin/sh", "-c", "stty $0 </dev/tty", settings),
        Path.of("").toAbsolutePath(),
        System.getenv(),
        new ProcessScope());
  }
}
