package dev.jlit.runner.ci.drift;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jlit.runner.toolchain.ToolNames;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Puts the words of a command's response files in their place, as its compiler would read them. */
final class ResponseFiles {
  private static final Set<String> NVCC_OPTIONS = Set.of("--options-file", "-optf");
  private static final int MAX_NESTING = 8;

  private final Path folder;
  private final String compiler;
  private final List<String> words = new ArrayList<>();
  private final List<String> missing = new ArrayList<>();
  private final CommandWords rules;

  /** The compiler is the one that will run, in the place of the command's own. */
  ResponseFiles(CompileCommand command, String compiler) throws IOException {
    folder = command.folder();
    this.compiler = ToolNames.of(compiler);
    List<String> given = command.words().subList(1, command.words().size());
    boolean isCl = this.compiler.equals("clang-cl") || given.contains("--driver-mode=cl");
    boolean isWindows =
        given.contains("--rsp-quoting=windows") || (isCl && !given.contains("--rsp-quoting=posix"));
    rules = isWindows ? CommandWords.WINDOWS : CommandWords.GNU;
    expand(given, 0);
  }

  /** The command's arguments. */
  List<String> words() {
    return words;
  }

  /** The files that do not exist, such as the module maps that only a build writes. */
  List<String> missing() {
    return missing;
  }

  private void expand(List<String> given, int depth) throws IOException {
    for (int i = 0; i < given.size(); i++) {
      String word = given.get(i);
      String[] option = word.split("=", 2);
      if (NVCC_OPTIONS.contains(option[0]) && (option.length > 1 || i + 1 < given.size())) {
        for (String name : (option.length > 1 ? option[1] : given.get(++i)).split(",", -1)) {
          read(name, File.separatorChar == '/' ? CommandWords.NVCC : CommandWords.WINDOWS, depth);
        }
      } else if (word.startsWith("@") && !isInstallName(word)) {
        read(word.substring(1), rules, depth);
      } else {
        words.add(word);
      }
    }
  }

  /** What Apple's linker takes as the start of a path. */
  private static boolean isInstallName(String word) {
    return word.matches("@(?:rpath|loader_path|executable_path)(?:/.*)?");
  }

  private void read(String name, CommandWords splitter, int depth) throws IOException {
    Path file = folder.resolve(name);
    if (depth == MAX_NESTING) {
      throw new IOException("response files are nested too deeply");
    } else if (Files.notExists(file)) {
      missing.add(name);
    } else {
      expand(splitter.split(decode(Files.readAllBytes(file))), depth + 1);
    }
  }

  /** Only LLVM's drivers know byte order marks. To the others they are part of the first word. */
  private String decode(byte[] bytes) throws IOException {
    boolean knowsMarks = !compiler.matches("gcc|g\\+\\+|gfortran|nvcc");
    boolean isWide = knowsMarks && bytes.length > 1 && (bytes[0] & bytes[1] & 0xfe) == 0xfe;
    String text = (isWide ? UTF_16 : UTF_8).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    return knowsMarks && text.startsWith("\ufeff") ? text.substring(1) : text;
  }
}
