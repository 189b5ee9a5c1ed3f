package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.text.PendingEdits;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import java.io.IOException;
import java.util.List;

/** Writes the checks of a generated test anew, where a hand-written one would be repaired. */
public interface Regenerator {
  /** Whether the header of this test says that its checks are of a sort that this writes. */
  boolean recognizes(byte[] test);

  /**
   * Edits the draft of the test's file, which the updater then tries and keeps or drops.
   *
   * @param cells the test in each cell in which it is to pass; no command but a check has failed
   * @param split whether cells that need different checks get prefixes of their own
   * @return false if it leaves the test to be repaired line by line after all
   */
  boolean regenerate(List<Recording> cells, PendingEdits drafts, boolean split)
      throws IOException, RefusedUpdateException;
}
