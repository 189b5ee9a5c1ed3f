package dev.jlit.runner.shell.internal;

import dev.jlit.runner.shell.syntax.Syntax.Command;
import dev.jlit.runner.shell.syntax.Syntax.Pipeline;
import dev.jlit.runner.shell.syntax.Syntax.Redirection;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.util.OneWord;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Frees a cancelled test's thread from opening a named pipe that has no other end. No interrupt
 * ends that wait, but opening the pipe for both reading and writing does.
 */
final class FifoWaker implements Runnable {
  private static final int FILE_TYPE_BITS = 0170000;
  private static final int FIFO_TYPE = 0010000;

  private record Running(Pipeline pipeline, Path folder) {}

  private volatile @Nullable Running running;

  void watch(Pipeline pipeline, Path folder) {
    running = new Running(pipeline, folder);
  }

  @Override
  public void run() {
    Running now = running;
    if (now == null) {
      return;
    }
    for (Command command : now.pipeline().commands()) {
      for (Word word : command.words()) {
        wake(now.folder(), word.text());
        wake(now.folder(), word.text().substring(word.text().indexOf('=') + 1));
      }
      for (Redirection redirection : command.redirections()) {
        wake(now.folder(), redirection.target().text());
      }
    }
  }

  private static void wake(Path folder, String word) {
    try {
      Path path = folder.resolve(OneWord.reveal(word));
      if (((int) Files.getAttribute(path, "unix:mode") & FILE_TYPE_BITS) == FIFO_TYPE) {
        new RandomAccessFile(path.toFile(), "rw").close();
      }
    } catch (IOException | IllegalArgumentException | UnsupportedOperationException noFifo) {
      // Most words name no file at all.
    }
  }
}
