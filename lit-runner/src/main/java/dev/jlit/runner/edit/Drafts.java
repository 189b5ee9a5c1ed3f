package dev.jlit.runner.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.jlit.filecheck.update.RefusedUpdateException;
import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.util.AtomicFile;
import dev.jlit.runner.util.FileTrees;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Edits that are not yet written. Each draft has a scratch file, which commands read instead. */
final class Drafts implements AutoCloseable {
  private final Path scratch = Files.createTempDirectory("jlit-update");
  private final Map<Path, Draft> drafts = new LinkedHashMap<>();

  private static final class Draft {
    final byte[] original;
    final Path copy;
    byte[] content;

    Draft(byte[] original, Path copy) {
      this.original = original;
      this.copy = copy;
      this.content = original;
    }
  }

  Drafts() throws IOException {}

  /** The real paths of the edited files. */
  Set<Path> files() {
    return drafts.keySet();
  }

  /** Where a command is to read a file: the scratch file of its draft, or else the file. */
  Path standIn(Path file) throws IOException {
    Draft draft = Files.isRegularFile(file) ? drafts.get(file.toRealPath()) : null;
    return draft == null ? file : draft.copy;
  }

  /** The reverse of {@link #standIn}. */
  Path origin(Path file) {
    for (Map.Entry<Path, Draft> draft : drafts.entrySet()) {
      if (draft.getValue().copy.equals(file)) {
        return draft.getKey();
      }
    }
    return file;
  }

  byte[] read(Path file) throws IOException {
    return Files.readAllBytes(standIn(file));
  }

  /** {@code before} is what {@link #read} gave, from which {@code after} was made. */
  void edit(Path file, byte[] before, byte[] after) throws IOException {
    Path copy = scratch.resolve("draft-" + drafts.size());
    Draft draft = drafts.computeIfAbsent(file.toRealPath(), real -> new Draft(before, copy));
    draft.content = after;
    Files.write(draft.copy, after);
  }

  /** Writes every draft, unless somebody else has changed one of the files. */
  void commit() throws IOException, RefusedUpdateException {
    for (Map.Entry<Path, Draft> draft : drafts.entrySet()) {
      if (!holds(draft.getKey(), draft.getValue().original)) {
        throw new RefusedUpdateException(draft.getKey() + " was edited meanwhile");
      }
    }
    drafts.forEach((file, draft) -> AtomicFile.write(file, draft.content));
  }

  /** Undoes {@link #commit}, or the part of it that was done, but keeps anyone's later edit. */
  void rollBack() throws IOException {
    for (Map.Entry<Path, Draft> draft : drafts.entrySet()) {
      if (holds(draft.getKey(), draft.getValue().content)) {
        AtomicFile.write(draft.getKey(), draft.getValue().original);
      }
    }
  }

  private static boolean holds(Path file, byte[] content) throws IOException {
    return Files.isRegularFile(file, NOFOLLOW_LINKS)
        && Arrays.equals(Files.readAllBytes(file), content);
  }

  /** The hunks from a file's original to its draft, with a line of context. */
  List<String> hunks(Path file) throws IOException {
    Draft draft = Objects.requireNonNull(drafts.get(file));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<String> args = List.of("-U1", "-", draft.copy.toString());
    Rehearsal.invoke(
        "diff",
        new Invocation(
            args, scratch, Map.of(), new ByteArrayInputStream(draft.original), out, out));
    return out.toString(UTF_8).lines().dropWhile(line -> !line.startsWith("@@")).toList();
  }

  @Override
  public void close() throws IOException {
    FileTrees.delete(scratch);
  }
}
