package dev.jlit.runner.rewrite.repair;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.jlit.runner.rewrite.record.Operand;
import dev.jlit.runner.rewrite.record.RecordedDiff;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.text.LocalPaths;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.suite.config.TestCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holds the first checks and expected files of a test to the guards of an update. */
public final class GenerationGuard {
  private GenerationGuard() {}

  /** Refuses a test that is not the suite's to change, or in which more than a comparison fails. */
  public static void requireSound(List<Recording> cells)
      throws IOException, RefusedUpdateException {
    List<RecordedTest> subjects = new ArrayList<>();
    for (Recording cell : cells) {
      subjects.add(new RecordedTest(cell, true, () -> false));
    }
    for (RecordedTest subject : subjects) {
      OtherFailures.refuse(subject, subjects);
      TestGroup.requireOwnFile(subject.test().source().toRealPath(), subject);
      for (RecordedDiff diff : subject.recording().diffs()) {
        OtherFailures.refuseFailedProducer(subject, diff.site());
      }
    }
  }

  /** The contents of the suite's files that a diff compares with an output, but does not find. */
  public static Map<Path, byte[]> missingFiles(List<Recording> cells)
      throws IOException, RefusedUpdateException {
    Map<Path, byte[]> files = new LinkedHashMap<>();
    for (Recording cell : cells) {
      for (RecordedDiff diff : cell.diffs()) {
        Operand missing = diff.left().exists() ? diff.right() : diff.left();
        Operand output = diff.left().exists() ? diff.left() : diff.right();
        if (!Files.exists(missing.path(), NOFOLLOW_LINKS)
            && !missing.exists()
            && output.exists()
            && isInSuite(missing, cell.test())
            && !isInSuite(output, cell.test())) {
          byte[] content = approved(missing.path(), output.content(), cell.test());
          byte[] other = files.put(missing.path(), content);
          if (other != null && !Arrays.equals(other, content)) {
            throw new RefusedUpdateException("two diffs need different text in " + missing.path());
          }
        }
      }
    }
    return files;
  }

  private static boolean isInSuite(Operand file, TestCase test) {
    return file.path().startsWith(test.suite().sourceRoot())
        && !file.path().equals(file.copy())
        && !file.path().startsWith(test.paths().outputFolder());
  }

  private static byte[] approved(Path file, byte[] content, TestCase test)
      throws IOException, RefusedUpdateException {
    String text = new String(content, UTF_8);
    Path folder = file.resolveSibling("");
    String objection = null;
    if (!Files.isDirectory(folder)) {
      objection = "needs its folder to exist";
    } else if (!folder.toRealPath().startsWith(test.suite().sourceRoot().toRealPath())) {
      objection = "would be outside the suite";
    } else if (text.isBlank()) {
      objection = "would be empty";
    } else if (text.lines().anyMatch(new LocalPaths(test.paths()))) {
      objection = "would hold a temporary path, or one of this machine";
    }
    if (objection != null) {
      throw new RefusedUpdateException(file + " " + objection);
    }
    return content;
  }
}
