package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.rewrite.Trial;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.repair.RecordedTest.CheckUse;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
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
    List<RecordedTest> cells = new ArrayList<>();
    for (Recording recording : recordings) {
      cells.add(new RecordedTest(recording, true, () -> false));
    }
    ExpectedText own = new ExpectedText(cells.get(0).test().source().toRealPath(), "");
    List<CheckUse> uses = new ArrayList<>();
    for (RecordedTest cell : cells) {
      OtherFailures.refuse(cell, cells);
      cell.checks().stream().filter(use -> own.equals(use.reference())).forEach(uses::add);
    }
    if (uses.isEmpty()) {
      throw new RefusedUpdateException(own.file() + " is not a source file of the suite");
    }
    return CheckRepair.repair(own.name(), buffer, uses).bytes();
  }
}
