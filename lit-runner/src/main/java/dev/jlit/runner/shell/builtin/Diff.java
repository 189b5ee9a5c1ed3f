package dev.jlit.runner.shell.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import dev.jlit.runner.util.Interrupts;
import dev.jlit.runner.util.IoErrors;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** lit's {@code diff}, which prints the context format by default and exits 1 on any trouble. */
final class Diff implements JavaCommand, ReadsFiles {
  /** From this size on, equal files are compared without being held in memory. */
  private static final long STREAMED_BYTES = 1 << 20;

  private List<String> inputs = List.of();

  @Override
  public List<String> filesRead() {
    return inputs;
  }

  @Override
  public int run(Invocation call) throws IOException, RefusedUsageException {
    try {
      GnuArguments options =
          new GnuArguments(
              call.args(), "wbcquI:U:r", FileComparison.STRIP_CR, "Unsupported: 'diff': ");
      FileComparison comparison = new FileComparison(options);
      List<String> names = options.operands();
      inputs = names;
      if (names.size() != 2) {
        throw new RefusedUsageException("Error: missing or extra operand");
      }
      if (!options.has("-r")) {
        return compareFiles(call, comparison, names.get(0), names.get(1));
      }
      if (names.contains("-")) {
        throw new RefusedUsageException("Error: cannot recursively compare '-'");
      }
      return compareTrees(
          call, comparison, Io.path(call, names.get(0)), Io.path(call, names.get(1)));
    } catch (FileSystemException e) {
      return Io.failOn(call, "diff", "", e);
    }
  }

  private static int compareFiles(Invocation call, FileComparison comparison, String a, String b)
      throws IOException {
    if (isLargeFile(call, a)
        && isLargeFile(call, b)
        && Files.mismatch(Io.path(call, a), Io.path(call, b)) < 0) {
      return 0;
    }
    return print(
        call, comparison.differences(label(call, a), read(call, a), label(call, b), read(call, b)));
  }

  private static boolean isLargeFile(Invocation call, String name) throws IOException {
    return !name.equals("-")
        && !Io.isStdinDevice(name)
        && Io.path(call, name).toFile().length() >= STREAMED_BYTES;
  }

  private static byte[] read(Invocation call, String name) throws IOException {
    try {
      return Io.readAll(call, name);
    } catch (FileSystemException e) {
      throw new FileSystemException(label(call, name), null, IoErrors.describe(e));
    }
  }

  private static String label(Invocation call, String name) throws IOException {
    return name.equals("-") ? name : Io.path(call, name).toString();
  }

  private static int compareTrees(Invocation call, FileComparison comparison, Path a, Path b)
      throws IOException {
    Interrupts.stopIfInterrupted();
    if (!Files.isDirectory(a) && !Files.isDirectory(b)) {
      return compareFiles(call, comparison, a.toString(), b.toString());
    }
    if (!Files.isDirectory(a) || !Files.isDirectory(b)) {
      return print(
          call, "File " + a + " is a " + kind(a) + " while file " + b + " is a " + kind(b) + "\n");
    }
    Set<Path> inA = names(a);
    Set<Path> inB = names(b);
    Set<Path> all = new TreeSet<>(inA);
    all.addAll(inB);
    int status = 0;
    for (Path name : all) {
      if (!inA.contains(name) || !inB.contains(name)) {
        status |= print(call, "Only in " + (inA.contains(name) ? a : b) + ": " + name + "\n");
      } else if (!(leadsBack(a.resolve(name)) && leadsBack(b.resolve(name)))) {
        status |= compareTrees(call, comparison, a.resolve(name), b.resolve(name));
      }
    }
    return status;
  }

  /** Whether this is a link to a folder that holds it, which a walk would never leave. */
  private static boolean leadsBack(Path path) throws IOException {
    return Files.isSymbolicLink(path)
        && Files.isDirectory(path)
        && path.resolveSibling(".").toRealPath().startsWith(path.toRealPath());
  }

  private static Set<Path> names(Path folder) throws IOException {
    Set<Path> names = new TreeSet<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        names.add(entry.getFileName());
      }
    }
    return names;
  }

  private static String kind(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      return "directory";
    }
    return Files.size(path) == 0 ? "regular empty file" : "regular file";
  }

  private static int print(Invocation call, String differences) throws IOException {
    call.stdout().write(differences.getBytes(UTF_8));
    return differences.isEmpty() ? 0 : 1;
  }
}
