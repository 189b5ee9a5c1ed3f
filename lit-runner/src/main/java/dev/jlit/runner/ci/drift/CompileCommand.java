package dev.jlit.runner.ci.drift;

import com.google.gson.stream.JsonToken;
import dev.jlit.runner.ci.store.JsonFiles;
import dev.jlit.runner.toolchain.ToolNames;
import dev.jlit.runner.util.Fields;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a {@code compile_commands.json}.
 *
 * @param words from the compiler on, without a launcher such as ccache; none if there is a problem
 * @param problem why its command cannot be read
 */
record CompileCommand(Path folder, Path source, List<String> words, Optional<String> problem) {
  private static final String KIND = "compilation database";
  private static final Set<String> LAUNCHERS = Set.of("ccache", "sccache", "distcc", "icecc");

  /** CMake writes lists of commands for nvcc, of which the first compiles. No shell gets them. */
  private static final Set<String> ENDS = Set.of("&&", "||", ";", "|", ">", ">>", "2>", "2>&1");

  record Entry(
      String directory, String file, @Nullable String command, @Nullable List<String> arguments) {
    Entry {
      Fields.required(directory, "directory");
      Fields.required(file, "file");
      arguments = arguments == null ? null : List.copyOf(arguments);
      if ((directory + file).indexOf('\0') >= 0) {
        throw new IllegalArgumentException("the entry for " + file + " has a NUL character");
      }
    }
  }

  static List<CompileCommand> readAll(Path file) {
    Entry[] entries =
        JsonFiles.stream(
            file,
            KIND,
            json -> {
              Entry[] all = JsonFiles.GSON.getAdapter(Entry[].class).read(json);
              if (json.peek() != JsonToken.END_DOCUMENT) {
                throw new IllegalArgumentException("something follows its array");
              }
              return List.of(all).toArray(Entry[]::new);
            });
    List<CompileCommand> commands = new ArrayList<>();
    for (Entry entry : entries) {
      Path folder = file.toAbsolutePath().resolveSibling(entry.directory()).normalize();
      Path source = folder.resolve(entry.file()).normalize();
      try {
        commands.add(new CompileCommand(folder, source, wordsOf(entry), Optional.empty()));
      } catch (IOException e) {
        String problem = "cannot read the command: " + e.getMessage();
        commands.add(new CompileCommand(folder, source, List.of(), Optional.of(problem)));
      }
    }
    return commands;
  }

  private static List<String> wordsOf(Entry entry) throws IOException {
    List<String> words = entry.arguments();
    if (words == null) {
      CommandWords rules = File.separatorChar == '/' ? CommandWords.DATABASE : CommandWords.WINDOWS;
      words =
          rules.split(entry.command() == null ? "" : entry.command()).stream()
              .takeWhile(word -> !ENDS.contains(word))
              .toList();
    }
    if (words.isEmpty() || words.toString().indexOf('\0') >= 0) {
      throw new IOException(words.isEmpty() ? "it is empty" : "it has a NUL character");
    }
    boolean isLaunched = words.size() > 1 && LAUNCHERS.contains(ToolNames.of(words.get(0)));
    return words.subList(isLaunched ? 1 : 0, words.size());
  }
}
