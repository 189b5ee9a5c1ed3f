package dev.jlit.runner.shell.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.shell.syntax.Syntax.Word;
import dev.jlit.runner.util.Exhaustion;
import dev.jlit.runner.util.OneWord;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code %{readfile:PATH}}, the one substitution that waits until its command runs. */
public final class ReadFile {
  private static final String OPENING = "%{readfile:";
  private static final int MAX_BYTES = 1 << 20;

  private interface Replacement<E extends Exception> {
    String of(String path) throws E;
  }

  private ReadFile() {}

  /** The words with each file's contents in place. The contents are never split or globbed. */
  public static List<Word> expandIn(List<Word> words, Path folder) throws NoVerdict {
    List<Word> expanded = new ArrayList<>(words.size());
    for (Word word : words) {
      if (word.text().contains(OPENING)) {
        Replacement<NoVerdict> contents =
            path -> word.glob() ? OneWord.protect(read(folder, path)) : read(folder, path);
        expanded.add(new Word(replace(word.text(), contents), word.glob()));
      } else {
        expanded.add(word);
      }
    }
    return expanded;
  }

  /** The line as the log shows it: with the contents, if the files are there before it runs. */
  public static String forLog(String line, Path folder) {
    try {
      return line.contains(OPENING)
          ? replace(line, path -> OneWord.protect(read(folder, path)))
          : line;
    } catch (NoVerdict notYet) {
      return line;
    }
  }

  /** The line for bash, which also fails if one of the files is missing. */
  public static String forBash(String line) {
    StringBuilder guards = new StringBuilder();
    Replacement<RuntimeException> cat =
        path -> {
          guards.append(" && test -e ").append(path);
          return "$(cat " + path + ")";
        };
    return replace(line, cat) + guards;
  }

  private static <E extends Exception> String replace(String text, Replacement<E> replacement)
      throws E {
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (int start; (start = text.indexOf(OPENING, done)) >= 0 && text.indexOf('}', start) >= 0; ) {
      int close = text.indexOf('}', start);
      result.append(text, done, start);
      result.append(replacement.of(text.substring(start + OPENING.length(), close)));
      done = close + 1;
    }
    return result.append(text, done, text.length()).toString();
  }

  private static String read(Path folder, String name) throws NoVerdict {
    String refusal = "File specified in readfile substitution ";
    try (InputStream input = Files.newInputStream(folder.resolve(OneWord.reveal(name)))) {
      byte[] bytes = input.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw NoVerdict.refusal(refusal + "is over 1 MiB: " + OneWord.reveal(name));
      }
      return new String(bytes, UTF_8).replace("\r\n", "\n");
    } catch (NoSuchFileException e) {
      throw NoVerdict.refusal(refusal + "does not exist: " + e.getFile());
    } catch (IOException | InvalidPathException e) {
      Exhaustion.check(e);
      throw NoVerdict.refusal(refusal + "cannot be read: " + OneWord.reveal(name));
    }
  }
}
