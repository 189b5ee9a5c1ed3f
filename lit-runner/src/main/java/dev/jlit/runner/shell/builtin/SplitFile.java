package dev.jlit.runner.shell.builtin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.jlit.runner.command.Invocation;
import dev.jlit.runner.command.JavaCommand;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code split-file FILE FOLDER}: writes each part after a {@code //--- name} line to a file. */
final class SplitFile implements JavaCommand, ReadsFiles {
  private static final String HELP =
      """
      USAGE: split-file [options] filename directory

      Writes each part that follows a line matching '^(.|//)--- <name>' to directory/<name>.

        --leading-lines    - Preserve line numbers
        --no-leading-lines - Don't preserve line numbers (default)
      """;

  /** A part's text holds one char per byte. {@code line} is that of its separator. */
  private record Part(int line, StringBuilder text) {}

  private List<String> inputs = List.of();

  @Override
  public List<String> filesRead() {
    return inputs;
  }

  @Override
  public int run(Invocation call) throws IOException, RefusedUsageException {
    List<String> operands = new ArrayList<>();
    boolean leadingLines = false;
    boolean onlyOperands = false;
    for (String arg : call.args()) {
      if (onlyOperands || arg.equals("-") || !arg.startsWith("-")) {
        operands.add(arg);
        continue;
      }
      switch (arg) {
        case "--" -> onlyOperands = true;
        case "--leading-lines", "--leading-lines=true", "--leading-lines=1" -> leadingLines = true;
        case "--leading-lines=false", "--leading-lines=0" -> leadingLines = false;
        case "--no-leading-lines" -> {} // The default; it does not undo --leading-lines.
        case "--help", "-h", "--version" -> {
          call.stdout()
              .write((arg.equals("--version") ? "jlit split-file\n" : HELP).getBytes(UTF_8));
          return 0;
        }
        default -> {
          String hint = "'.  Try: 'split-file --help'";
          throw new RefusedUsageException(
              "split-file: Unknown command line argument '" + arg + hint);
        }
      }
    }
    if (operands.size() > 2) {
      return Io.fail(call, 1, "split-file: Too many positional arguments specified!");
    } else if (operands.isEmpty() || operands.get(0).isEmpty()) {
      return error(call, "input filename is not specified");
    } else if (operands.size() == 1 || operands.get(1).isEmpty()) {
      return error(call, "output directory is not specified");
    }
    inputs = operands.subList(0, 1);
    return split(call, operands.get(0), operands.get(1), leadingLines);
  }

  private static int split(Invocation call, String input, String output, boolean leadingLines)
      throws IOException {
    String culprit = input;
    try {
      String text = new String(Io.readAll(call, input), ISO_8859_1);
      culprit = output;
      Path folder = Io.path(call, output);
      if (!folder.toFile().isDirectory() || Files.isSymbolicLink(folder)) {
        if (folder.toFile().exists()
            && !Files.isRegularFile(folder)
            && !Files.isDirectory(folder)) {
          return error(call, output + ": output cannot be a special file");
        }
        if (Files.exists(folder, NOFOLLOW_LINKS)) {
          Files.delete(folder); // What an earlier version of the test left as %t.
        }
      }
      Map<String, Part> parts = new LinkedHashMap<>();
      int status = parse(call, input, text, parts);
      if (parts.isEmpty()) {
        return error(call, input + ": no part separator was found");
      }
      if (status != 0) {
        return status;
      }
      String lineEnd = !leadingLines ? "" : text.contains("\r\n") ? "\r\n" : "\n";
      for (Map.Entry<String, Part> part : parts.entrySet()) {
        culprit = output + "/" + part.getKey();
        write(Io.path(call, culprit), part.getValue(), lineEnd);
      }
      return 0;
    } catch (FileSystemException e) {
      return error(call, culprit + ": " + Io.operandFault(e));
    }
  }

  private static int parse(Invocation call, String input, String text, Map<String, Part> parts)
      throws IOException {
    int status = 0;
    StringBuilder current = new StringBuilder();
    int line = 0;
    for (int start = 0, end; start < text.length(); start = end) {
      end = text.indexOf('\n', start) + 1;
      end = end == 0 ? text.length() : end;
      line++;
      int marker = start + (text.startsWith("//", start) ? 2 : 1);
      if (marker >= end || !text.startsWith("--- ", marker)) {
        current.append(text, start, end);
        continue;
      }
      int nameEnd =
          text.startsWith("\r\n", end - 2) ? end - 2 : text.charAt(end - 1) == '\n' ? end - 1 : end;
      String name = new String(text.substring(marker + 4, nameEnd).getBytes(ISO_8859_1), UTF_8);
      String place = input + ":" + line + ": error: ";
      current = new StringBuilder();
      if (name.isEmpty()) {
        status = Io.fail(call, 1, place + "empty part name");
      } else if (!name.equals(name.trim())) {
        status = Io.fail(call, 1, place + "part name cannot have leading or trailing space");
      } else if (parts.putIfAbsent(name, new Part(line, current)) != null) {
        String separator = text.substring(start, marker + 4) + name;
        status = Io.fail(call, 1, place + "'" + separator + "' occurs more than once");
      }
    }
    return status;
  }

  private static void write(Path file, Part part, String leadingLineEnd) throws IOException {
    Path parent = file.getParent();
    if (parent != null) {
      Mkdir.createWithParents(parent);
    }
    Files.write(file, (leadingLineEnd.repeat(part.line()) + part.text()).getBytes(ISO_8859_1));
  }

  private static int error(Invocation call, String message) throws IOException {
    return Io.fail(call, 1, "split-file: error: " + message);
  }
}
