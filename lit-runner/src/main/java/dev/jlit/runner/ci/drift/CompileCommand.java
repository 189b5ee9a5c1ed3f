package dev.jlit.runner.ci.drift;

import com.google.gson.stream.JsonToken;
import dev.jlit.runner.ci.store.JsonFiles;
import dev.jlit.runner.shell.syntax.ShellParser;
import dev.jlit.runner.shell.syntax.Syntax;
import dev.jlit.runner.support.JlitException;
import dev.jlit.runner.toolchain.ToolNames;
import dev.jlit.runner.util.Fields;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a {@code compile_commands.json}.
 *
 * @param words from the compiler on, without a launcher such as ccache
 */
record CompileCommand(Path folder, Path source, List<String> words) {
  private static final String KIND = "compilation database";
  private static final Set<String> LAUNCHERS = Set.of("ccache", "sccache", "distcc", "icecc");

  record Entry(
      String directory, String file, @Nullable String command, @Nullable List<String> arguments) {
    Entry {
      Fields.required(directory, "directory");
      Fields.required(file, "file");
      List<String> words =
          arguments == null ? List.of(Fields.required(command, "command")) : List.copyOf(arguments);
      if ((directory + file + words).indexOf('\0') >= 0) {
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
      List<String> words = entry.arguments() != null ? entry.arguments() : split(file, entry);
      int start = words.size() > 1 && LAUNCHERS.contains(ToolNames.of(words.get(0))) ? 1 : 0;
      if (words.isEmpty()) {
        throw new JlitException(file + ": the command for " + entry.file() + " is empty");
      }
      commands.add(
          new CompileCommand(
              folder,
              folder.resolve(entry.file()).normalize(),
              words.subList(start, words.size())));
    }
    return commands;
  }

  /** No shell ever gets the command. Of a list, such as CMake's for nvcc, the first one counts. */
  private static List<String> split(Path file, Entry entry) {
    try {
      return ShellParser.parse(String.valueOf(entry.command())).stream()
          .limit(1)
          .flatMap(pipeline -> pipeline.commands().get(0).words().stream())
          .map(Syntax.Word::text)
          .toList();
    } catch (Syntax.SyntaxException e) {
      throw new JlitException(
          file + ": cannot read the command for " + entry.file() + ": " + e.getMessage(), e);
    }
  }
}
