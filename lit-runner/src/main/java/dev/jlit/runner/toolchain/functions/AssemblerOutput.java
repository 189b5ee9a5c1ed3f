package dev.jlit.runner.toolchain.functions;

import dev.jlit.runner.toolchain.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code llvm-mc} printed. It has no functions, and answers each statement of its input.
 *
 * @param emitted in the order of the statements, each with the comment lines that follow it
 */
public record AssemblerOutput(List<List<String>> emitted, List<Complaint> complaints) {
  private static final Pattern PLACED =
      Pattern.compile("\\S.*?:(\\d{1,9})(:\\d+: (?:error|warning|note): .*)");
  private static final Pattern CARET = Pattern.compile("[ \t~]*\\^[ \t~]*");
  private static final Pattern COMMENT = Pattern.compile(" +(?:#|;|//|@|!)");

  /**
   * An error or a warning.
   *
   * @param line that of the input, from 1
   * @param rest the text from the colon after that number on
   */
  public record Complaint(int line, String rest) {
    /** Whether the statement emits nothing. A disassembler only warns of bytes that it skips. */
    public boolean rejects() {
      return Diagnostic.isError(rest) || rest.endsWith("invalid instruction encoding");
    }
  }

  /** Leaves out blank lines, notes, and the source that a complaint quotes. */
  public static AssemblerOutput of(String output) {
    List<String> lines = output.lines().toList();
    List<List<String>> emitted = new ArrayList<>();
    List<Complaint> complaints = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      Matcher placed = PLACED.matcher(line);
      if (placed.matches()) {
        if (Diagnostic.isErrorOrWarning(placed.group(2))) {
          complaints.add(new Complaint(Integer.parseInt(placed.group(1)), placed.group(2)));
        }
        i += i + 2 < lines.size() && CARET.matcher(lines.get(i + 2)).matches() ? 2 : 0;
      } else if (!emitted.isEmpty() && COMMENT.matcher(line).lookingAt()) {
        emitted.get(emitted.size() - 1).add(line);
      } else if (!line.isBlank()) {
        emitted.add(new ArrayList<>(List.of(line)));
      }
    }
    return new AssemblerOutput(emitted, complaints);
  }
}
