package dev.jlit.runner.edit;

import dev.jlit.runner.edit.Subject.CheckUse;
import dev.jlit.runner.rehearsal.Recording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Updates a test's own checks in an editor's buffer. The guards are those of {@link Updater}, but
 * nothing is written or run, so there is no {@link Trial}.
 */
public final class BufferRepair {
  private BufferRepair() {}

  /**
   * The buffer with checks that accept what was recorded.
   *
   * @param recordings of the whole test, one for each cell
   */
  public static byte[] repair(List<Recording> recordings, byte[] buffer)
      throws IOException, RefusedUpdateException {
    List<Subject> cells = new ArrayList<>();
    for (Recording recording : recordings) {
      cells.add(new Subject(recording, true, () -> false));
    }
    Reference own = new Reference(cells.get(0).test().source().toRealPath(), "");
    List<CheckUse> uses = new ArrayList<>();
    for (Subject cell : cells) {
      OtherFailures.refuse(cell, cells);
      cell.checks().stream().filter(use -> own.equals(use.reference())).forEach(uses::add);
    }
    if (uses.isEmpty()) {
      throw new RefusedUpdateException(own.file() + " is not a source file of the suite");
    }
    return CheckRepair.repair(own.name(), buffer, uses).bytes();
  }
}
