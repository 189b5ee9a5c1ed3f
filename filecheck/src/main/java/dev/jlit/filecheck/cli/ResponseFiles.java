package dev.jlit.filecheck.cli;

import dev.jlit.filecheck.text.Ascii;
import dev.jlit.filecheck.text.EscapedBytes;
import dev.jlit.filecheck.text.Source;
import dev.jlit.filecheck.text.SourceReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Replaces each {@code @file} argument by the words in that file. */
final class ResponseFiles {
  private static final int MAX_BYTES = 16 << 20;
  private static final int MAX_FILES = 1000;

  private final Path folder;
  private final List<String> words = new ArrayList<>();
  private final List<String> open = new ArrayList<>();
  private int filesRead;

  private ResponseFiles(Path folder) {
    this.folder = folder;
  }

  /** An argument that names no file stays as it is. */
  static List<String> expand(List<String> arguments, Path folder)
      throws RefusedArgumentsException, IOException {
    ResponseFiles expansion = new ResponseFiles(folder);
    expansion.addAll(arguments);
    return expansion.words;
  }

  /** Splits at white space; quotes group, and a backslash takes the next character as it is. */
  static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\\' && at + 1 < text.length()) {
        word.append(text.charAt(++at));
      } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else if (quote != 0 || !(Ascii.isBlank(c) || Ascii.isLineEnd(c))) {
        word.append(c);
      } else if (word.length() > 0) {
        words.add(word.toString());
        word.setLength(0);
      }
    }
    if (word.length() > 0) {
      words.add(word.toString());
    }
    return words;
  }

  private void addAll(List<String> arguments) throws RefusedArgumentsException, IOException {
    for (String argument : arguments) {
      File file =
          argument.startsWith("@") ? LocalFiles.resolve(folder, argument.substring(1)) : null;
      if (file != null && file.exists()) {
        addFile(file);
      } else {
        words.add(argument);
      }
    }
  }

  private void addFile(File file) throws RefusedArgumentsException, IOException {
    try (InputStream in = new FileInputStream(file)) {
      String identity = file.getCanonicalPath();
      if (open.contains(identity)) {
        throw new RefusedArgumentsException(2, "recursive expansion of: '" + file + "'");
      }
      if (++filesRead > MAX_FILES) {
        throw new IOException("more than " + MAX_FILES + " response files, at '" + file + "'");
      }
      Source source = SourceReader.readRaw(identity, in, MAX_BYTES);
      String text = EscapedBytes.decode(source.bytes(), source.length());
      open.add(identity);
      addAll(split(text.startsWith("\uFEFF") ? text.substring(1) : text));
      open.remove(identity);
    } catch (FileNotFoundException e) {
      throw LocalFiles.cannotOpen("response", folder, file.toString(), e);
    }
  }
}
