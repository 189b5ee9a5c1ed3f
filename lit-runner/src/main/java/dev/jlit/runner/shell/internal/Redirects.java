package dev.jlit.runner.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.os.process.Capture;
import dev.jlit.runner.result.CommandResult;
import dev.jlit.runner.shell.common.NoVerdict;
import dev.jlit.runner.shell.syntax.Syntax.Operator;
import dev.jlit.runner.shell.syntax.Syntax.Redirection;
import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.util.OneWord;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a command's three streams lead, once its redirects are applied from left to right. */
record Redirects(Target stdin, Target stdout, Target stderr) {
  static final Redirects NONE = new Redirects(Standard.IN, Standard.OUT, Standard.ERR);

  sealed interface Target {}

  /** What the command would have had without redirects, or nothing. */
  enum Standard implements Target {
    IN,
    OUT,
    ERR,
    NULL
  }

  /** One opening of a file. Two streams share its position only if they share this object. */
  static final class ToFile implements Target {
    private static final int BYTES_SHOWN = 1024;

    final String name;
    final File file;
    private final boolean append;

    ToFile(String name, File file, boolean append) {
      this.name = name;
      this.file = file;
      this.append = append;
    }

    OutputStream open() throws IOException {
      return new FileOutputStream(file, append);
    }

    /** What the file starts with now, or null if it is no plain file that can be read. */
    CommandResult.@Nullable RedirectedOutput start() {
      if (!file.isFile()) {
        return null;
      }
      try (InputStream input = new FileInputStream(file)) {
        byte[] kept = input.readNBytes(Capture.LOG_BYTES);
        String shown = new String(kept, 0, Math.min(BYTES_SHOWN, kept.length), UTF_8);
        return new CommandResult.RedirectedOutput(
            name, shown, kept.length > BYTES_SHOWN, new String(kept, UTF_8));
      } catch (IOException unreadable) {
        return null;
      }
    }

    Redirect forProcess() {
      return append ? Redirect.appendTo(file) : Redirect.to(file);
    }
  }

  /** The streams after these redirects, for a command that would have had this object's. */
  Redirects with(List<Redirection> redirections, Path folder) throws NoVerdict {
    Redirects result = this;
    for (Redirection redirection : redirections) {
      result = result.then(redirection.operator(), redirection.target(), folder, this);
    }
    return result;
  }

  /** Whether both outputs lead to one place, and must keep their order. */
  boolean merged() {
    return stdout.equals(stderr);
  }

  /** As in lit, {@code >&2} writes a file named 2. */
  private Redirects then(Operator operator, Word word, Path folder, Redirects given)
      throws NoVerdict {
    String form = operator.descriptor() + operator.symbol();
    boolean append = form.endsWith(">>");
    return switch (form.equals("1>&") || form.equals("2>&") ? form + word.text() : form) {
      case "<", "0<" -> new Redirects(given.input(word, folder), stdout, stderr);
      case ">", ">>", "1>", "1>>" ->
          new Redirects(stdin, given.output(word, folder, append), stderr);
      case "2>", "2>>" -> new Redirects(stdin, stdout, given.output(word, folder, append));
      case "2>&1" -> new Redirects(stdin, stdout, stdout);
      case "1>&2" -> new Redirects(stdin, stderr, stderr);
      case "1>&1", "2>&2" -> this;
      case "&>", ">&" -> {
        Target both = given.output(word, folder, false);
        yield new Redirects(stdin, both, both);
      }
      default ->
          throw NoVerdict.refusal("Unsupported redirect: " + form + OneWord.reveal(word.text()));
    };
  }

  // The JVM's own standard streams are never opened: they belong to the user's terminal or IDE.
  private Target input(Word word, Path folder) throws NoVerdict {
    return switch (word.text()) {
      case "/dev/null" -> Standard.NULL;
      case "/dev/stdin", "/dev/fd/0" -> stdin;
      default -> file(word, folder, false);
    };
  }

  private Target output(Word word, Path folder, boolean append) throws NoVerdict {
    return switch (word.text()) {
      case "/dev/null" -> Standard.NULL;
      case "/dev/stdout", "/dev/fd/1" -> stdout;
      case "/dev/stderr", "/dev/fd/2" -> stderr;
      default -> file(word, folder, append);
    };
  }

  private static ToFile file(Word word, Path folder, boolean append) throws NoVerdict {
    List<String> names =
        word.glob() ? Glob.expand(word.text(), folder) : List.of(OneWord.reveal(word.text()));
    if (names.size() > 1) {
      throw NoVerdict.refusal("Unsupported: glob in redirect expanded to multiple files");
    }
    return new ToFile(names.get(0), folder.resolve(names.get(0)).toFile(), append);
  }
}
