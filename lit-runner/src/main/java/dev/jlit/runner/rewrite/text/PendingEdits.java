package dev.jlit.runner.rewrite.text;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.jlit.filecheck.explain.Terminal;
import dev.jlit.runner.shell.builtin.FileComparison;
import dev.jlit.runner.util.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Edits of the user's files that are written together, and can be undone together. */
public final class PendingEdits {
  private static final int MAX_DIFF_LINES = 200;
  private static final int MAX_DIFF_COLUMNS = 1000;

  private final Map<Path, Revision> drafts = new LinkedHashMap<>();

  /** The original is null for a new file. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Revision(byte @Nullable [] original, byte[] content) {}

  public boolean isEmpty() {
    return drafts.isEmpty();
  }

  /** The file's draft, or else its content. */
  public byte[] read(Path file) throws IOException {
    Revision draft = drafts.get(file.toRealPath());
    return draft == null ? Files.readAllBytes(file) : draft.content();
  }

  /** {@code before} is the content from which {@code after} was made. */
  public void edit(Path file, byte[] before, byte[] after)
      throws IOException, RefusedUpdateException {
    if (!Arrays.equals(read(file), before)) {
      throw editedMeanwhile(file);
    }
    if (!Arrays.equals(before, after)) {
      AtomicFile.requireWritable(file);
      drafts.merge(
          file.toRealPath(),
          new Revision(before, after),
          (first, next) -> new Revision(first.original(), next.content()));
    }
  }

  /** For a file that does not exist yet, in a folder that does. */
  public void create(Path file, byte[] content) {
    AtomicFile.requireWritable(file);
    drafts.put(file.toAbsolutePath(), new Revision(null, content));
  }

  /** Writes every draft, unless somebody else has changed one of the files. */
  public void commit() throws IOException, RefusedUpdateException {
    for (Map.Entry<Path, Revision> draft : drafts.entrySet()) {
      if (!holds(draft.getKey(), draft.getValue().original())) {
        throw editedMeanwhile(draft.getKey());
      }
    }
    drafts.forEach((file, draft) -> AtomicFile.write(file, draft.content()));
  }

  /** Undoes {@link #commit}, or the part of it that was done, but keeps anyone's later edit. */
  public void rollBack() throws IOException {
    for (Map.Entry<Path, Revision> draft : drafts.entrySet()) {
      byte[] original = draft.getValue().original();
      if (!holds(draft.getKey(), draft.getValue().content())) {
        continue;
      }
      if (original == null) {
        Files.delete(draft.getKey());
      } else {
        AtomicFile.write(draft.getKey(), original);
      }
    }
  }

  private static boolean holds(Path file, byte @Nullable [] content) throws IOException {
    return content == null
        ? !Files.exists(file, NOFOLLOW_LINKS)
        : Files.isRegularFile(file, NOFOLLOW_LINKS)
            && Arrays.equals(Files.readAllBytes(file), content);
  }

  private static RefusedUpdateException editedMeanwhile(Path file) {
    return new RefusedUpdateException(file + " was edited meanwhile");
  }

  /** A unified diff that is safe to print. Files under {@code folder} are named from there. */
  public List<String> diff(Path folder) throws IOException {
    Path base = folder.toRealPath();
    List<String> diff = new ArrayList<>();
    for (Map.Entry<Path, Revision> draft : drafts.entrySet()) {
      Path file = draft.getKey();
      String name =
          Terminal.harmless((file.startsWith(base) ? base.relativize(file) : file).toString());
      List<String> hunks =
          FileComparison.hunks(
              Objects.requireNonNullElse(draft.getValue().original(), new byte[0]),
              draft.getValue().content());
      diff.addAll(List.of("--- " + name, "+++ " + name));
      for (String line : hunks.subList(0, Math.min(MAX_DIFF_LINES, hunks.size()))) {
        diff.add(Terminal.fit(Terminal.harmless(line.replace('\t', ' ')), MAX_DIFF_COLUMNS));
      }
      if (hunks.size() > MAX_DIFF_LINES) {
        diff.add("(" + (hunks.size() - MAX_DIFF_LINES) + " more lines)");
      }
    }
    return diff;
  }
}
