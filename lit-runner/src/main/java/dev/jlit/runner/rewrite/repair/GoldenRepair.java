package dev.jlit.runner.rewrite.repair;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jlit.runner.rewrite.repair.RecordedTest.GoldenUse;
import dev.jlit.runner.rewrite.text.LocalPaths;
import dev.jlit.runner.rewrite.text.NewText;
import dev.jlit.runner.rewrite.text.PendingEdits;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Gives the expected file of a failed diff the content that it was compared with. */
final class GoldenRepair {
  private GoldenRepair() {}

  /** {@code uses} are all the diffs with one expected file, which must agree on its content. */
  static void repair(GoldenUse failed, List<GoldenUse> uses, PendingEdits drafts)
      throws IOException, RefusedUpdateException {
    ExpectedText reference = failed.reference();
    byte[] content = contentFor(failed);
    for (GoldenUse other : uses) {
      boolean objects =
          other.call().passed()
              || (other.subject().failed() && !Arrays.equals(content, contentFor(other)));
      if (objects) {
        throw RefusedUpdateException.conflict(reference.name(), failed.place(), other.place());
      }
    }
    byte[] before = failed.expected().content();
    approve(failed, new String(before, ISO_8859_1), new String(content, ISO_8859_1));
    reference.store(before, content, drafts);
  }

  private static byte[] contentFor(GoldenUse use) throws IOException {
    byte[] actual = use.actual().content();
    if (!use.call().site().command().call().contains("--strip-trailing-cr")) {
      return actual;
    }
    boolean crlf = new String(use.expected().content(), ISO_8859_1).contains("\r\n");
    String text = new String(actual, ISO_8859_1).replace("\r\n", "\n");
    return (crlf ? text.replace("\n", "\r\n") : text).getBytes(ISO_8859_1);
  }

  private static void approve(GoldenUse use, String old, String text)
      throws RefusedUpdateException {
    String name = use.reference().name();
    if (text.isBlank() && !old.isBlank()) {
      throw new RefusedUpdateException(name + " would be left empty");
    }
    LocalPaths localPaths = new LocalPaths(use.subject().test().paths());
    Set<String> oldLines = Set.copyOf(old.lines().toList());
    for (String line : text.lines().filter(line -> !oldLines.contains(line)).toList()) {
      if (localPaths.test(line)) {
        throw new RefusedUpdateException(
            name + " would hold a temporary path, or one of this machine");
      } else if (use.reference().isPart() && NewText.hasKeyword(line)) {
        throw new RefusedUpdateException("the new text would be read as a part of the test");
      }
    }
  }
}
