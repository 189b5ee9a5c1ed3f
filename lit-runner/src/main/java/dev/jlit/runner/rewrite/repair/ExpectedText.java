package dev.jlit.runner.rewrite.repair;

import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.result.RunLineResult;
import dev.jlit.runner.rewrite.record.Operand;
import dev.jlit.runner.rewrite.record.Recording;
import dev.jlit.runner.rewrite.text.PendingEdits;
import dev.jlit.runner.rewrite.text.RefusedUpdateException;
import dev.jlit.runner.rewrite.text.SplitFiles;
import dev.jlit.runner.suite.config.Suite;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The file, or the {@code split-file} part of one, that holds the text with which an output is
 * compared.
 *
 * @param file a real path
 * @param part the name of the {@code split-file} part of it, or "" for all of it
 */
record ExpectedText(Path file, String part) {
  boolean isPart() {
    return !part.isEmpty();
  }

  String name() {
    return isPart() ? part : String.valueOf(file.getFileName());
  }

  /** {@code before} is the text as the comparison read it. */
  void store(byte[] before, byte[] after, PendingEdits drafts)
      throws IOException, RefusedUpdateException {
    if (isPart()) {
      byte[] whole = drafts.read(file);
      drafts.edit(file, whole, SplitFiles.splice(whole, part, before, after));
    } else {
      drafts.edit(file, before, after);
    }
  }

  /** Traces the files that one test's comparisons read back to the suite. */
  static final class Tracer {
    private record Split(Path file, Path folder) {}

    private final Suite suite;
    private final List<Split> splits = new ArrayList<>();

    Tracer(Recording recording) {
      suite = recording.test().suite();
      for (RunLineResult line : recording.result().runLines()) {
        line.commands().forEach(this::noteSplit);
      }
    }

    private void noteSplit(CommandResult command) {
      if (command.program().equals(SplitFiles.PROGRAM) && command.status() == 0) {
        List<String> operands =
            command.call().stream().skip(1).filter(arg -> !arg.startsWith("-")).toList();
        Path folder = Path.of(command.folder());
        if (operands.size() == 2) {
          splits.add(
              new Split(
                  folder.resolve(operands.get(0)), folder.resolve(operands.get(1)).normalize()));
        }
      }
    }

    /** Null if it is missing, outside the suite, or an output of a test or of the build. */
    @Nullable ExpectedText find(Operand operand) throws IOException {
      Path path = operand.path();
      for (Split split : splits) {
        if (operand.exists() && path.startsWith(split.folder()) && isSource(split.file())) {
          String part = split.folder().relativize(path).toString().replace(File.separatorChar, '/');
          if (SplitFiles.hasPart(Files.readAllBytes(split.file()), part)) {
            return new ExpectedText(split.file().toRealPath(), part);
          }
        }
      }
      boolean isStream = path.equals(operand.copy());
      return !isStream && isSource(path) ? new ExpectedText(path.toRealPath(), "") : null;
    }

    private boolean isSource(Path file) throws IOException {
      if (!Files.isRegularFile(file)) {
        return false;
      }
      Path real = file.toRealPath();
      Path root = suite.sourceRoot().toRealPath();
      Path execRoot = suite.execRoot().toRealPath();
      if (!real.startsWith(root) || (real.startsWith(execRoot) && !root.startsWith(execRoot))) {
        return false;
      }
      for (Path name : root.relativize(real)) {
        if (name.toString().equals("Output")) {
          return false;
        }
      }
      return true;
    }
  }
}
